"""The labeler: keeps a true label beside every blob that matches a rule.

    changed ▶ tracker ▶ ledger ▶ scheduler ▶ worker ▶ plan ▶ draft ▶ asker ▶ gateway

Reported keys wait in an inbox, which is worked off in slices between other tasks. A call that acts on the
ledger first empties it, and so sees every earlier report. `status` only reads: call `catch_up` before it.
"""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.chores import Chores, Inbox, Tidier
from clio_summarizer.deriving.sqlite import Folder, set_mark
from clio_summarizer.deriving.store import BlobStore, Key
from clio_summarizer.inference.backends import slots_for
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.labeling import database, runs
from clio_summarizer.labeling.job import LabelMemory
from clio_summarizer.labeling.ledger import Ledger, Row
from clio_summarizer.labeling.scheduler import LANE_BYTES, Scheduler
from clio_summarizer.labeling.settings import Settings
from clio_summarizer.labeling.survey import Selection, Survey
from clio_summarizer.labeling.tracker import Tracker
from clio_summarizer.labeling.worker import Worker
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.labels import Backfill, LabelInfo

SWEEP_S = 600.0

_SLICE = 128
_RESTS, _REST_S = 10, 0.004
_CAUSES_SHOWN = 20

log = logging.getLogger("clio_summarizer")


class Labeler:
    """Used on one event loop, between `start` and `close`. A gateway that is passed in is left open.

    `on_change` hears of each source whose label may have been stored or removed.
    """

    def __init__(
        self,
        settings: Settings,
        store: BlobStore,
        folder: Folder,
        gateway: Gateway | None = None,
        on_change: Callable[[Key], None] | None = None,
    ) -> None:
        self._on_change = on_change
        self._settings = settings
        self._store = store
        self._folder = folder
        self._gateway = gateway or Gateway(settings.endpoint)
        self._owns_gateway = gateway is None
        self._inbox = Inbox(self._take, _SLICE)
        self._reported_through = 0
        self._tidier = Tidier(self._tidy)
        self._nothing_pending = asyncio.Event()
        self._chores = Chores()

    async def start(self) -> None:
        """Open the ledger and, after a crash, work out what is owed. A bad ledger is a `ConfigError`."""
        self._db = database.connect(self._folder)
        try:
            changes_lost = runs.labeler_started(self._db, self._settings.rules, time.time_ns())
            self._assemble()
            if changes_lost:
                await self._survey.recover()
                self._ledger.cache.scrubber.due = True  # an erasure may have been cut short
                self._ledger.scrub()
                set_mark(self._db, "changes_lost", False)
            self._scheduler.open()
        except BaseException:
            self._db.close()
            raise
        self._chores.start("reading changes", self._read_mail)
        self._chores.start("saving the ledger", self._tidier.step)
        self._chores.start("checking labels against the store", self._sweep, SWEEP_S if changes_lost else 0.0)

    async def close(self) -> None:
        """Stop at once. Unfinished work stays pending, and waiting callers return."""
        if self._chores:
            stopped = self._chores.stop()
            self._nothing_pending.set()
            await self._scheduler.close()
            await stopped
            try:
                self.catch_up()
                self._ledger.scrub()
                set_mark(self._db, "labeler_up", False)
            except (ClioError, sqlite3.Error) as error:
                log.warning("the last changes were not recorded, so the next start looks for them: %s", error)
            finally:
                self._db.close()
        if self._owns_gateway:
            await self._gateway.close()

    def changed(self, keys: list[Key], through: int) -> None:
        """These keys were put, truncated or deleted, and every change up to `through` has been reported."""
        self._inbox.add(keys)
        self._reported_through = max(self._reported_through, through)

    def catch_up(self) -> None:
        """Act on every report so far."""
        self._inbox.take_all()
        self._raise_watermark()

    @property
    def working(self) -> bool:
        """Whether more labels may be on their way."""
        return bool(self._chores and (self._inbox or self._ledger.counts["pending"]))

    def tag_changed(self, tag: int, old_name: str | None = None) -> None:
        """The tag was renamed or deleted. `old_name` tells which of its blobs matched a rule already."""
        self._tracker.review_tag(tag, renamed=True, old_name=old_name)
        self._tidier.request()

    async def attempt(self, *keys: Key) -> None:
        """Hurry the pending sources whose models are not paused. Wait for each job to end or to time out."""
        if not self._chores:
            return
        self.catch_up()
        started: deque[tuple[asyncio.Event, int]] = deque()
        held = 0
        for key in keys:
            while held >= LANE_BYTES:  # a hurried job starts whatever its lane's room
                ended, size = started.popleft()
                await ended.wait()
                held -= size
            row = self._ledger.get(key) if self._chores else None
            if row and row.state == "pending" and not self._gateway.pause(row.model):
                job, ended = self._scheduler.start_now(key, row)
                self._asker.hurry(job)
                started.append((ended, row.size))
                held += row.size
        for ended, _ in started:
            await ended.wait()

    async def idle(self) -> None:
        """Return once nothing is pending, or the labeler has closed."""
        while self._chores:
            if self._ledger.counts["pending"]:
                self._nothing_pending.clear()
                await self._nothing_pending.wait()
            elif self._inbox:
                self._inbox.take_batch()
                await asyncio.sleep(0)
            else:
                return

    def info(self, key: Key) -> LabelInfo | None:
        self.catch_up()
        self._tracker.review(key)
        if (row := self._ledger.get(key)) is None:
            return None
        pause = self._gateway.pause(row.model) if row.state == "pending" else None
        reason = pause.reason if pause else row.reason
        tokens = row.prompt_tokens, row.reply_tokens
        return LabelInfo(row.state, reason, row.model, row.fingerprint, *tokens, row.time)

    def status(self) -> dict[str, Any]:
        ledger = self._ledger
        causes = [
            {"state": state, "reason": reason, "count": count}
            for (state, reason), count in ledger.causes.most_common()
        ]
        return {
            "labels": dict(ledger.counts),
            "failures": [cause for cause in causes if cause["state"] != "skipped"][:_CAUSES_SHOWN],
            "skips": [cause for cause in causes if cause["state"] == "skipped"][:_CAUSES_SHOWN],
            "tokens": {"prompt": ledger.prompt_tokens, "reply": ledger.reply_tokens},
            "replies_reused": self._asker.reused,
            "endpoint": self._gateway.status(),
        }

    def retry(self, tag_re: str | None = None, blob_re: str | None = None) -> int:
        """Queue the failed and partial sources, and those whose label was deleted. Returns how many."""
        selection = Selection(tag_re, blob_re)
        self.catch_up()
        queued = self._survey.retry(selection)
        self._ledger.flush()
        return queued

    async def backfill(
        self, dry_run: bool = False, tag_re: str | None = None, blob_re: str | None = None
    ) -> Backfill:
        """Queue each matching blob that has no label from its present rule. Does not wait for the labels."""
        selection = Selection(tag_re, blob_re)
        self.catch_up()
        found = await self._survey.backfill(selection, dry_run=dry_run)
        self._ledger.flush()  # no scan would find this work again
        return found

    def _assemble(self) -> None:
        endpoint, store = self._settings.endpoint, self._store
        slots = slots_for(endpoint)
        self._plenty = 4 * slots + _SLICE
        ledger = self._ledger = Ledger(self._db)
        tracker = Tracker(self._settings.rules, store, ledger, runs.History(self._db), self._row_changed)
        ledger.make_pending_due(tracker.now())
        self._tracker = tracker
        self._asker = Asker(endpoint, self._gateway, LabelMemory(ledger))
        self._survey = Survey(store, ledger, tracker, self._asker)
        worker = Worker(store, tracker, self._asker, window=slots + 1)
        self._scheduler = Scheduler(ledger, self._gateway, slots, tracker.now, worker.run)
        self._gateway.on_timeout = self._scheduler.end_waits

    def _row_changed(self, key: Key, row: Row | None) -> None:
        self._scheduler.row_changed(key, row)
        if self._on_change:
            self._on_change(key)
        self._tidier.request()
        if not self._ledger.counts["pending"]:
            self._nothing_pending.set()

    def _take(self, keys: list[Key]) -> None:
        for key in keys:
            self._tracker.reported(key)

    def _raise_watermark(self) -> None:
        """Call with an empty inbox."""
        if self._reported_through > self._ledger.watermark:
            self._ledger.watermark = self._reported_through
            self._tidier.request()

    async def _read_mail(self) -> None:
        await self._inbox.work_off(rest=self._rest)
        self._raise_watermark()

    async def _rest(self) -> None:
        """While the model has plenty to do, leave the cores to the writers."""
        await asyncio.sleep(0)
        for _ in range(_RESTS):
            if self._ledger.counts["pending"] > self._plenty:
                await asyncio.sleep(_REST_S)

    def _tidy(self) -> bool:
        self._ledger.scrub(paced=True)
        return self._ledger.cache.scrubber.due

    async def _sweep(self) -> None:
        await self._survey.sweep()
        await asyncio.sleep(SWEEP_S)
