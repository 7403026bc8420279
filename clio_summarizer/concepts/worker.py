"""One pass over one concept: slice its uncovered facts, then synthesize if that is owed.

No transaction is open while the model is asked. A slice that fails costs only itself.
"""

import asyncio
from collections.abc import Callable
from itertools import batched

from clio_summarizer.concepts import reading, slicing
from clio_summarizer.concepts.archive import Archive, Record
from clio_summarizer.concepts.claims import Claim, ClaimLost
from clio_summarizer.concepts.prompts import Line
from clio_summarizer.concepts.replies import About, Question
from clio_summarizer.concepts.settings import ConceptRule
from clio_summarizer.concepts.slicing import Batch
from clio_summarizer.concepts.writer import Writer
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.failures import storable
from clio_summarizer.deriving.sqlite import transaction
from clio_summarizer.inference.exchange import PAUSING, Fault
from clio_summarizer.inference.gateway import Ticket, Withdrawn

_FAILURES_IN_A_ROW = 3  # end the slicing, as the fault is then likely to meet every other batch too


class Pass:
    """`window` is how many slices are written at once. `on_saved` is called after each commit."""

    def __init__(
        self,
        archive: Archive,
        asker: Asker[Question],
        rule: ConceptRule,
        claim: Claim,
        ticket: Ticket,
        window: int,
        on_saved: Callable[[], None],
    ) -> None:
        self._archive = archive
        self._asker = asker
        self._rule = rule
        self._claim = claim
        self._ticket = ticket
        self._window = window
        self._on_saved = on_saved
        self._failure = ""

    async def run(self) -> None:
        """Records how it ended, unless it raises `ClaimLost`, `Withdrawn` or the `Fault` of a pause."""
        requests = self._record().requests
        await self._slice()
        record = self._record()
        synthesized = False
        if record.owes_synthesis or (requests and not self._failure):
            synthesized = await self._synthesize()
        if self._ticket.withdrawn:
            raise Withdrawn
        self._archive.conclude(
            self._claim, self._failure, requests if synthesized and not self._failure else 0
        )

    async def _slice(self) -> None:
        archive, concept = self._archive, self._claim.concept
        batches = slicing.plan(
            archive.open_slice(concept), archive.facts_in(concept, None), self._rule.batch_size
        )
        parts_of_open_slice: set[bytes] = set()
        failed_in_a_row = 0
        for window in batched(batches, self._window, strict=False):
            writers = [self._writer("facts", min(batch.facts), max(batch.facts)) for batch in window]
            outcomes = await asyncio.gather(
                *map(self._write, writers, window, strict=True), return_exceptions=True
            )
            saved = [(b, text) for b, text in zip(window, outcomes, strict=True) if isinstance(text, str)]
            for batch, text in saved:
                archive.save_slice(self._claim, batch, text, self._rule.model)
            self._on_saved()
            for outcome in outcomes:
                if isinstance(outcome, BaseException):
                    self._fail(outcome)
            failed_in_a_row = 0 if saved else failed_in_a_row + len(window)
            if failed_in_a_row >= _FAILURES_IN_A_ROW:
                return
            if not window[-1].is_complete:
                parts_of_open_slice = writers[-1].requests
        if batches and not self._failure:
            with transaction(archive.db):
                archive.replies.keep_only(concept, "facts", parts_of_open_slice)

    async def _write(self, writer: Writer, batch: Batch) -> str:
        facts = reading.facts_among(self._archive.db, self._claim.concept, batch.facts)
        if len(facts) < len(batch.facts):
            raise Withdrawn
        return await writer.slice([Line(fact.id, fact.text, fact.attribution) for fact in facts])

    async def _synthesize(self) -> bool:
        writer = self._writer(
            "slices", 0, 0
        )  # first: an erasure after this keeps its replies out of the cache
        if not (slices := reading.slice_texts(self._archive.db, self._claim.concept)):
            return False
        try:
            text = await writer.synthesis(slices)
        except Fault as fault:
            self._fail(fault)
            return False
        saved = self._archive.save_synthesis(self._claim, list(slices), text, writer.requests)
        self._on_saved()
        return saved

    def _writer(self, about: About, first: int, last: int) -> Writer:
        record = self._record()
        question = Question(record.id, record.erasures, about, first, last, ticket=self._ticket)
        return Writer(self._asker, self._archive.replies, self._rule, question, self._window)

    def _record(self) -> Record:
        if (record := self._archive.get(self._claim.concept)) is None:
            raise ClaimLost
        return record

    def _fail(self, error: BaseException) -> None:
        if not isinstance(error, Fault) or error.kind in PAUSING:
            raise error
        self._failure = self._failure or storable(str(error))
