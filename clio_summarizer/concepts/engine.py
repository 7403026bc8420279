"""The concept engine: takes in facts, and keeps their summaries true and current.

Reported sources wait in an inbox. `catch_up` empties it, and `status` only reads.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from itertools import batched
from typing import Any

from clio_summarizer.concepts import database
from clio_summarizer.concepts.archive import Archive
from clio_summarizer.concepts.claims import Claims
from clio_summarizer.concepts.intake import Changes, Intake
from clio_summarizer.concepts.publisher import Publisher
from clio_summarizer.concepts.scheduler import Scheduler
from clio_summarizer.concepts.settings import ConceptRules
from clio_summarizer.concepts.store import ConceptStore
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.chores import Chores, Inbox, Tidier
from clio_summarizer.deriving.sqlite import Folder, get_mark, set_mark
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.backends import slots_for
from clio_summarizer.inference.exchange import Endpoint
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.protocol.errors import ClioError, NoSpace

GATHER_S = 0.02  # reports are taken in batches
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
        self.rules = rules
        self._db = db = database.connect(folder)
        self._claims = Claims(db, folder)
        self._publisher = Publisher(db, store, folder)
        self.archive = archive = Archive(db, self._publisher)
        self._intake = Intake(rules, store, archive)
        self._inbox = Inbox(self._take, _BATCH)
        self._tidier = Tidier(self._tidy)
        self._chores = Chores()
        self.scheduler = Scheduler(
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
            self.archive.scrubber.due = True
        self._publish()
        self.scheduler.open()
        self._chores.start("taking in facts", lambda: self._inbox.work_off(GATHER_S))
        self._chores.start("storing concept summaries", self._tidier.step)

    async def close(self) -> None:
        """Stop at once. Unfinished work goes on at the next start."""
        started = bool(self._chores)
        await asyncio.gather(self._chores.stop(), self.scheduler.close(), return_exceptions=True)
        try:
            if started:
                self.catch_up()
                self.archive.scrubber.run()
                set_mark(self._db, "facts_follow", self.rules.fingerprint)
        except (ClioError, sqlite3.Error) as error:
            log.warning("the last facts were not recorded, so the next start looks for them: %s", error)
        finally:
            self._db.close()
            self._claims.close()

    def label_changed(self, source: Key) -> None:
        self._inbox.add([source])

    def tag_changed(self, tag: int) -> None:
        """The tag was renamed or deleted."""
        self._inbox.add(self._intake.sources(tag))

    def catch_up(self) -> None:
        """Act on every report so far. Whatever was written from a fact that has gone leaves the store."""
        self._inbox.take_all()

    def apply(self, changes: Changes) -> None:
        """Follow up on facts that have come or gone."""
        for concept in changes.shrunk:
            self.scheduler.interrupt(concept)
        for concept in changes.grown | changes.shrunk:
            self.scheduler.changed(concept)
        if changes.shrunk:
            self._publish()

    def owns(self, key: Key) -> bool:
        """Whether the blob is the copy of a slice or a synthesis."""
        return self._publisher.owns(key)

    def retry(self) -> int:
        """Queue the concepts that failed. Returns how many."""
        failed = [record.id for record in self.archive.all() if record.failures]
        for concept in failed:
            self.archive.forgive(concept)
            self.scheduler.changed(concept)
        return len(failed)

    def is_idle(self, name: str | None = None) -> bool:
        """For a caller who is waiting: it also cuts short the wait for the end of a burst."""
        if not self._chores:
            return True
        self.catch_up()
        record = None if name is None else self.archive.find(name)
        if name is not None and record is None:
            return True
        concept = record.id if record else None
        self.scheduler.end_quiet(concept)
        return not self.scheduler.is_pending(concept)

    async def idle(self, name: str | None = None) -> None:
        """Return once nothing is pending for the concept, or for any."""
        while not self.is_idle(name):
            await asyncio.sleep(POLL_S)

    def status(self) -> dict[str, Any]:
        total, failed = self._db.execute("SELECT count(*), total(failures > 0) FROM concepts").fetchone()
        return {"total": total, "pending": len(self.scheduler.pending), "failed": int(failed)}

    def _take(self, sources: list[Key]) -> None:
        self.apply(self._intake.review(sources))

    def _publish(self) -> None:
        """What fails here is left to `_tidy`."""
        self._tidier.request()
        with suppress(ClioError, sqlite3.Error):
            self._publisher.publish()

    def _tidy(self) -> bool:
        self.archive.scrubber.run(paced=True)
        if not self._publisher.publish():
            raise NoSpace("the store has no room for a concept's blobs")
        return self.archive.scrubber.due
