"""Which job starts next.

The backlog is split into lanes, by model and by size of blob, and each lane has its own room. A paused model
or a run of huge blobs therefore holds up only its own lane. Only a page of keys per lane is in memory, and a
payload is read when its job starts. More jobs run than the endpoint has slots, so a slot never waits for one.
"""

import asyncio
import logging
import math
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from clio_summarizer.deriving.failures import RETRY_S
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.gateway import Gateway, Ticket
from clio_summarizer.labeling.job import Job
from clio_summarizer.labeling.ledger import Ledger, Row

LANE_BYTES = 32 << 20  # of payload in one lane's running jobs, beyond which no more start

_PAGE = 256

log = logging.getLogger("clio_summarizer")


@dataclass(eq=False, slots=True)
class _Lane:
    model: str
    index: int
    width: int
    jobs: int = 0
    bytes: int = 0
    ready: deque[Key] = field(default_factory=deque)
    next_due: float = 0.0  # no key outside `ready` is due before this
    rests_until: float = 0.0  # after a failure of the store or the ledger


class Scheduler:
    def __init__(
        self,
        ledger: Ledger,
        gateway: Gateway,
        slots: int,
        now: Callable[[], float],
        run: Callable[[Job, Row], Awaitable[None]],
    ) -> None:
        self._ledger = ledger
        self._gateway = gateway
        self._widths = (2 * slots + 2, max(slots // 2, 2), max(slots // 4, 2))
        self._now = now
        self._run = run
        self._loop = asyncio.get_running_loop()
        self._lanes: dict[tuple[str, int], _Lane] = {}
        self._jobs: dict[Key, Job] = {}  # an abandoned job leaves at once, though its task may linger
        self._endings: dict[Key, asyncio.Event] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._woken = False
        self._open = False

    def open(self) -> None:
        for model, index in self._ledger.lanes():
            self._lane(model, index)
        self._open = True
        self._wake()

    async def close(self) -> None:
        """Cancel the jobs. Their rows stay due."""
        self._open = False
        if self._alarm:
            self._alarm.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for key in list(self._jobs):
            self._release(key)

    def row_changed(self, key: Key, row: Row | None) -> None:
        """Any job for the row that was there before is over."""
        if key in self._jobs:
            self._release(key)
        if row is not None and row.due is not None:
            lane = self._lane(row.model, row.lane)
            if row.due < lane.next_due:
                lane.next_due = row.due
                self._wake()

    def start_now(self, key: Key, row: Row) -> tuple[Job, asyncio.Event]:
        """The source's job, started whatever its lane's room or its delay, and the event to wait for."""
        job = self._jobs.get(key) or self._start(self._lane(row.model, row.lane), key, row)
        return job, self._endings.setdefault(key, asyncio.Event())

    def end_waits(self, held_up: set[Ticket]) -> None:
        """Let go of whoever waits for a job that depends on one of these tickets. The job goes on."""
        for key in list(self._endings):
            job = self._jobs[key]
            if not held_up.isdisjoint((job.ticket, *job.leaders)):
                self._endings.pop(key).set()

    def _lane(self, model: str, index: int) -> _Lane:
        if (lane := self._lanes.get((model, index))) is None:
            lane = self._lanes[model, index] = _Lane(model, index, self._widths[index])
            self._wake()
        return lane

    def _wake(self) -> None:
        if not self._woken:
            self._woken = True
            self._loop.call_soon(self._pump)

    def _pump(self) -> None:
        self._woken = False
        if not self._open:
            return
        if self._alarm:
            self._alarm.cancel()
        try:
            wait = min(map(self._fill, self._lanes.values()), default=math.inf)
        except sqlite3.Error as error:
            log.warning("the label ledger cannot be used, so labeling waits: %s", error)
            wait = 5 * RETRY_S
        self._alarm = self._loop.call_later(max(wait, 0.001), self._wake) if wait < math.inf else None

    def _fill(self, lane: _Lane) -> float:
        """Start what fits. Returns how soon to look again, if no job ends and no row changes."""
        now = self._now()
        if now < lane.rests_until:
            return lane.rests_until - now
        if pause := self._gateway.pause(lane.model):
            return pause.until - time.monotonic()
        while lane.jobs < lane.width and lane.bytes < LANE_BYTES:
            if not lane.ready:
                if now < lane.next_due:
                    return lane.next_due - now
                self._refill(lane, now)
                continue
            key = lane.ready.popleft()
            row = self._ledger.get(key)
            if row and row.due is not None and row.due <= now and key not in self._jobs:
                self._start(lane, key, row)
        return math.inf

    def _refill(self, lane: _Lane, now: float) -> None:
        limit = _PAGE + len(self._jobs)
        page = self._ledger.backlog(lane.model, lane.index, now, limit)
        lane.ready.extend(key for key in page if key not in self._jobs)
        lane.next_due = now if len(page) == limit else self._ledger.next_due(lane.model, lane.index, now)

    def _start(self, lane: _Lane, key: Key, row: Row) -> Job:
        job = self._jobs[key] = Job(key, row.version)
        held = row.size if row.lane else 0
        lane.jobs += 1
        lane.bytes += held
        self._tasks.add(self._loop.create_task(self._work(lane, job, row, held)))
        return job

    async def _work(self, lane: _Lane, job: Job, row: Row, held: int) -> None:
        try:
            await self._run(job, row)
        except Exception as error:
            if self._now() >= lane.rests_until:
                log.warning("labeling waits, as the store or the ledger failed: %r", error)
            lane.rests_until = self._now() + RETRY_S
        finally:
            lane.jobs -= 1
            lane.bytes -= held
            if self._jobs.get(job.key) is job:  # its row is as it was, and still due
                self.row_changed(job.key, row)
            self._tasks.discard(asyncio.current_task())
            self._wake()

    def _release(self, key: Key) -> None:
        self._gateway.withdraw(self._jobs.pop(key).ticket)
        if ending := self._endings.pop(key, None):
            ending.set()
