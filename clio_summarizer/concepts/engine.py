"""The concept engine: takes in facts, and keeps their summaries true and current.

Reported sources wait in an inbox. A call that reads or acts on a concept first empties it, and so sees every
earlier report.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import batched, islice
from typing import Any

from clio_summarizer.concepts import database, reading
from clio_summarizer.concepts.archive import Archive, Record
from clio_summarizer.concepts.claims import Claims
from clio_summarizer.concepts.ids import fact_id, fact_number
from clio_summarizer.concepts.intake import Changes, Intake
from clio_summarizer.concepts.publisher import Publisher
from clio_summarizer.concepts.scheduler import Scheduler
from clio_summarizer.concepts.settings import ConceptRules, is_name
from clio_summarizer.concepts.store import ConceptStore
from clio_summarizer.inference.backends import slots_for
from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.labeling.asker import Asker
from clio_summarizer.labeling.database import Folder, get_mark, set_mark, transaction
from clio_summarizer.labeling.engine import repeat
from clio_summarizer.labeling.store import Key
from clio_summarizer.protocol.concepts import (
    CONCEPT_NAME_MAX,
    FACT_MAX,
    ConceptInfo,
    ConceptReport,
    ConceptState,
    Fact,
    Slice,
    cited_ids,
)
from clio_summarizer.protocol.errors import ClioError, ConfigError, InvalidArgument, NoSpace

GATHER_S = 0.02  # reports are taken in batches
TIDY_S = 1.0  # from an erasure to the rewriting of the file
POLL_S = 0.01

_BATCH = 256

log = logging.getLogger("clio_summarizer")


class Concepts:
    """Used on one event loop, between `start` and `close`. Constructing it opens the database.

    Reports may come before `start`. `labels_coming` says whether the labeler has work under way.
    """

    def __init__(
        self,
        rules: ConceptRules,
        endpoint: Endpoint,
        store: ConceptStore,
        folder: Folder,
        gateway: Gateway,
        labels_coming: Callable[[], bool] = lambda: False,
    ) -> None:
        self._rules = rules
        self._db = db = database.connect(folder)
        self._claims = Claims(db, folder)
        self._publisher = Publisher(db, store, folder)
        self._archive = archive = Archive(db, self._publisher)
        self._intake = Intake(rules, store, archive)
        self._inbox: dict[Key, None] = {}
        self._has_mail = asyncio.Event()
        self._untidy = asyncio.Event()
        self._chores: list[asyncio.Task[None]] = []
        self._scheduler = Scheduler(
            rules,
            archive,
            self._claims,
            gateway,
            Asker(endpoint, gateway, archive.replies),
            slots_for(endpoint),
            lambda: bool(self._inbox) or labels_coming(),
            self._publish,
        )
        # The mark names the rules by which the facts match the store. It is 0 while they may lag behind.
        self._in_step = get_mark(db, "facts_follow") == rules.fingerprint
        set_mark(db, "facts_follow", 0)
        database.sync_commits(folder)

    async def start(self) -> None:
        """After a crash or a change of rules, this compares the facts and the blobs with the store."""
        if not self._in_step:
            sources = (source for tag in self._intake.tags() for source in self._intake.sources(tag))
            for batch in batched(sources, _BATCH, strict=False):
                self._intake.review(batch)
                await asyncio.sleep(0)
            self._publisher.doubt_all()
            self._archive.scrubber.due = True
        self._publish()
        self._scheduler.open()
        self._chores = [
            asyncio.create_task(repeat("taking in facts", self._read_mail)),
            asyncio.create_task(repeat("storing concept summaries", self._tidy)),
        ]

    async def close(self) -> None:
        """Stop at once. Unfinished work goes on at the next start."""
        chores, self._chores = self._chores, []
        for chore in chores:
            chore.cancel()
        await asyncio.gather(self._scheduler.close(), *chores, return_exceptions=True)
        try:
            if chores:
                self._absorb()
                self._archive.scrubber.run()
                set_mark(self._db, "facts_follow", self._rules.fingerprint)
        except (ClioError, sqlite3.Error) as error:
            log.warning("the last facts were not recorded, so the next start looks for them: %s", error)
        finally:
            self._db.close()
            self._claims.close()

    def label_changed(self, source: Key) -> None:
        self._inbox[source] = None
        self._has_mail.set()

    def tag_changed(self, tag: int) -> None:
        """The tag was renamed or deleted."""
        for source in self._intake.sources(tag):
            self.label_changed(source)

    def owns(self, key: Key) -> bool:
        """Whether the blob is the copy of a slice or a synthesis."""
        return self._publisher.owns(key)

    def add_facts(self, name: str, facts: Sequence[tuple[str, str]], receipt: str) -> list[str]:
        """All or none, each with its attribution. The same `receipt` again adds nothing."""
        for text, attribution in facts:
            if not text.strip() or len(text) + len(attribution) > FACT_MAX:
                raise InvalidArgument(f"a fact is not blank, and has up to {FACT_MAX:,} characters")
        self._require_rule(name, self._find(name))
        if not facts:
            return []
        with transaction(self._db):
            concept = self._archive.open_concept(name).id
            numbers = [
                self._archive.add_given(
                    concept, text.encode(errors="replace").decode(), by, f"{receipt}:{place}"
                )
                for place, (text, by) in enumerate(facts)
            ]
        self._scheduler.changed(concept)
        return list(map(fact_id, numbers))

    def delete_facts(self, name: str, ids: Sequence[str] | None) -> int:
        """Delete facts that a user added or, with None, all of them. Returns how many there were."""
        if (record := self._find(name)) is None:
            return 0
        facts = self.facts(name, ids=ids)
        if ids is not None and (label := next((fact for fact in facts if fact.tag is not None), None)):
            raise InvalidArgument(
                f"fact {label.id} is the label of {label.blob!r} in {label.tag!r}, and goes only with it"
            )
        numbers = [fact_number(fact.id) or 0 for fact in facts if fact.tag is None]
        with transaction(self._db):
            erased = sum(self._archive.erase(record.id, number) for number in numbers)
        self._apply(Changes(set(), {record.id} if erased else set()))
        return erased

    def request(self, name: str) -> None:
        """Cover every fact and synthesize, whatever the rule says and though no slice is complete."""
        if record := self._find(name):
            self._require_rule(name, record)
            self._archive.request(record.id)
            self._scheduler.changed(record.id)

    def retry(self) -> int:
        """Queue the concepts that failed. Returns how many."""
        failed = [record.id for record in self._archive.all() if record.failures]
        for concept in failed:
            self._archive.forgive(concept)
            self._scheduler.changed(concept)
        return len(failed)

    def is_idle(self, name: str | None = None) -> bool:
        """For a caller who is waiting: it also cuts short the wait for the end of a burst."""
        if not self._chores:
            return True
        self._absorb()
        record = None if name is None else self._find(name)
        if name is not None and record is None:
            return True
        concept = record.id if record else None
        self._scheduler.end_quiet(concept)
        return not self._scheduler.is_pending(concept)

    async def idle(self, name: str | None = None) -> None:
        """Return once nothing is pending for the concept, or for any."""
        while not self.is_idle(name):
            await asyncio.sleep(POLL_S)

    def status(self) -> dict[str, Any]:
        self._absorb()
        total, failed = self._db.execute("SELECT count(*), total(failures > 0) FROM concepts").fetchone()
        return {"total": total, "pending": len(self._scheduler.pending), "failed": int(failed)}

    def infos(self) -> list[ConceptInfo]:
        self._absorb()
        return list(map(self._info, self._archive.all()))

    def info(self, name: str) -> ConceptInfo | None:
        return self._info(record) if (record := self._find(name)) else None

    def facts(
        self, name: str, after: str | None = None, limit: int = -1, ids: Sequence[str] | None = None
    ) -> list[Fact]:
        """Oldest first: those with the given ids, or else a page of those that follow the id `after`."""
        if (record := self._find(name)) is None:
            return []
        if ids is not None:
            return reading.facts_among(self._db, record.id, filter(None, map(fact_number, map(str, ids))))
        return reading.facts_after(self._db, record.id, fact_number(after or "") or 0, limit)

    def slices(self, name: str) -> list[Slice]:
        return reading.slices(self._db, record.id) if (record := self._find(name)) else []

    def synthesis(self, name: str) -> str | None:
        return reading.synthesis(self._db, record.id) if (record := self._find(name)) else None

    def report(self, name: str, slices: bool = True) -> ConceptReport | None:
        if (info := self.info(name)) is None:
            return None
        synthesis, shown = self.synthesis(name), self.slices(name) if slices else []
        ids = cited_ids("\n".join([synthesis or "", *(each.content for each in shown)]))
        return ConceptReport(info, synthesis, shown, self.facts(name, ids=ids))

    def _find(self, name: str) -> Record | None:
        if not is_name(name):
            raise InvalidArgument(f"a concept's name is text of 1 to {CONCEPT_NAME_MAX:,} bytes")
        self._absorb()
        return self._archive.find(name)

    def _require_rule(self, name: str, record: Record | None) -> None:
        if self._rules.for_concept(name, record.rule if record else "") is None:
            raise ConfigError(f"no rule in concept_matches applies to the concept {name!r}")

    def _info(self, record: Record) -> ConceptInfo:
        facts, _, _, synthesized = counts = reading.counts(self._db, record.id)
        rule = self._scheduler.rule_for(record)
        state: ConceptState = "current" if synthesized == facts else "behind"
        if reason := self._scheduler.pause(record.id):
            state = "paused"
        elif self._scheduler.is_pending(record.id):
            state = "pending"
        elif reason := record.failure:
            state = "failed"
        return ConceptInfo(record.name, state, reason, bool(rule and rule.automatic), *counts)

    def _absorb(self, limit: int | None = None) -> None:
        """A source leaves the inbox only once it is dealt with."""
        if sources := list(islice(self._inbox, limit)):
            changes = self._intake.review(sources)
            for source in sources:
                del self._inbox[source]
            self._apply(changes)

    def _apply(self, changes: Changes) -> None:
        for concept in changes.shrunk:
            self._scheduler.interrupt(concept)
        for concept in changes.grown | changes.shrunk:
            self._scheduler.changed(concept)
        if changes.shrunk:
            self._publish()

    def _publish(self) -> None:
        """What fails here is left to `_tidy`."""
        self._untidy.set()
        with suppress(ClioError, sqlite3.Error):
            self._publisher.publish()

    async def _read_mail(self) -> None:
        await self._has_mail.wait()
        await asyncio.sleep(GATHER_S)
        while self._inbox:
            self._absorb(_BATCH)
            await asyncio.sleep(0)
        self._has_mail.clear()

    async def _tidy(self) -> None:
        await self._untidy.wait()
        await asyncio.sleep(TIDY_S)
        self._archive.scrubber.run(paced=True)
        if not self._publisher.publish():
            raise NoSpace("the store has no room for a concept's blobs")
        if not self._archive.scrubber.due:
            self._untidy.clear()
