"""From a plan to the text of a label: ask about each chunk, then join or merge the replies.

A fault that concerns one request costs only that part of the label. A pause or a withdrawal ends the draft,
once the requests in flight have come back. Each overflow that is answered by halving uses up one of
`max_chunks` splits, and one that halving cannot cure ends all splitting, so the number of calls is bounded.

A profile has a label of its own. That stands in for a reply that strays from a dataset's facts, and for the
embedded model, which invents a subject for data. That model's reply about an outline is cut back to what the
outline bears out, and if nothing is left, the label quotes the text.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from clio_summarizer.content.claims import borne_out
from clio_summarizer.content.grounding import is_grounded
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.inference.exchange import PAUSING, Fault, FaultKind
from clio_summarizer.inference.gateway import Withdrawn
from clio_summarizer.labeling import reduce
from clio_summarizer.labeling.job import Job
from clio_summarizer.labeling.plan import Plan
from clio_summarizer.labeling.rules import Rule

_TOO_SHORT_TO_SPLIT = 128


class Draft:
    """`window` is how many requests it has waiting or in flight at once."""

    def __init__(self, asker: Asker[Job], job: Job, rule: Rule, window: int) -> None:
        self._asker = asker
        self._job = job
        self._rule = rule
        self._window = window
        self._splits_left = rule.max_chunks
        self._merge_failed = False
        self.fault: Fault | None = None  # why a part is missing; a transient one if there is any
        self.cut_off = False
        self.prompt_tokens = self.reply_tokens = 0

    async def write(self, plan: Plan) -> str:
        """Empty if every chunk failed. Raises `Withdrawn`, or the `Fault` that paused the model."""
        if plan.spares_embedded_model and self._asker.embedded:
            return plan.label
        parts = await self._each(self._describe, plan.chunks)
        while plan.merge and len(parts) > 1 and not self._merge_failed:
            parts = await self._each(self._merge, list(reduce.groups(parts, plan.budget)))
        text = reduce.SEPARATOR.join(parts).decode()
        if text and plan.facts and (self.cut_off or not is_grounded(text, plan.facts)):
            self.cut_off = False
            return plan.label
        if text and plan.outline and self._asker.embedded:
            self.cut_off = False
            return borne_out(text, plan.chunks[0].decode(), plan.outline) or plan.label
        return text

    async def _describe(self, chunk: bytes) -> list[bytes]:
        try:
            return [await self._ask(chunk)]
        except Fault as fault:
            if not self._may_split(fault, chunk):
                return []
        parts = []
        for half in chunking.halve(chunk):
            if not half.isspace():
                parts += await self._describe(half)
        self._note_split(chunk)
        return parts

    async def _merge(self, group: list[bytes]) -> list[bytes]:
        """One reply for the group, or more if it overflows. A group that fails stays as it is."""
        if len(group) == 1:
            return group
        text = reduce.SEPARATOR.join(group)
        try:
            return [await self._ask(text)]
        except Fault as fault:
            if not self._may_split(fault, text):
                self._merge_failed = True
                return group
        if len(group) > 2:
            middle = (len(group) + 1) // 2
            parts = await self._merge(group[:middle]) + await self._merge(group[middle:])
        else:
            room = max(map(chunking.weight, group)) // 2
            parts = await self._merge([chunking.clip(part, room) for part in group])
        self._note_split(text)
        return parts

    async def _ask(self, text: bytes) -> bytes:
        reply = await self._asker.ask(self._job, self._rule, text)
        self.prompt_tokens += reply.prompt_tokens
        self.reply_tokens += reply.reply_tokens
        self.cut_off |= reply.cut_off
        return reply.text.encode()

    def _may_split(self, fault: Fault, text: bytes) -> bool:
        """If not, the fault is recorded, or raised again if it is a pause."""
        if fault.kind in PAUSING:
            raise fault
        if fault.kind is FaultKind.OVERFLOW:
            if self._splits_left and len(text) > _TOO_SHORT_TO_SPLIT:
                self._splits_left -= 1
                return True
            self._splits_left = 0
        if self.fault is None or fault.kind is FaultKind.TRANSIENT:
            self.fault = fault
        return False

    def _note_split(self, text: bytes) -> None:
        if self._splits_left:  # otherwise splitting was no cure, and the whole deserves another try
            self._asker.remember_overflow(self._job, self._rule, text)

    async def _each[T](self, step: Callable[[T], Awaitable[list[bytes]]], items: Sequence[T]) -> list[bytes]:
        """Run the step over the items, a window at a time, and chain the results in order."""
        if len(items) == 1:
            return await step(items[0])
        results: list[list[bytes]] = [[]] * len(items)
        waiting = enumerate(items)
        stops: list[Exception] = []

        async def work() -> None:
            for index, item in waiting:
                if stops:
                    return
                try:
                    results[index] = await step(item)
                except (Fault, Withdrawn) as stop:
                    stops.append(stop)

        async with asyncio.TaskGroup() as workers:
            for _ in range(min(self._window, len(items))):
                workers.create_task(work())
        if stops:
            raise stops[0]
        return [part for result in results for part in result]
