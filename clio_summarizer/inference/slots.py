"""Decides which request goes next, and when.

Tickets take turns, hurried ones before the rest. A request starts only while fewer than `limit` are
in flight, no hold is on, and the pace allows. Anyone who waits can be woken empty-handed, to look again
at whether there is still a reason to wait.
"""

import asyncio
import time
from collections import OrderedDict, deque


class Ticket:
    """Identifies one job. Being hurried or withdrawn lasts for the ticket's life."""

    __slots__ = ("hurried", "withdrawn")

    def __init__(self) -> None:
        self.hurried = False
        self.withdrawn = False


type _Line = OrderedDict[Ticket, deque[asyncio.Future[bool]]]


class Slots:
    def __init__(self, ceiling: int, requests_per_minute: float | None) -> None:
        self.limit = self._ceiling = ceiling
        self.in_flight = 0
        self._interval = 60 / requests_per_minute if requests_per_minute else 0.0
        self._paced_until = 0.0
        self._held_until = 0.0
        self._halved_at = 0.0
        self._successes = 0
        self._hurried: _Line = OrderedDict()
        self._ordinary: _Line = OrderedDict()
        self._resting: dict[asyncio.Future[bool], Ticket] = {}
        self._timer: asyncio.TimerHandle | None = None

    async def acquire(self, ticket: Ticket) -> bool:
        """Wait for the ticket's turn. True means that the caller has a slot and must release it."""
        if not (self._hurried or self._ordinary) and self.in_flight < self.limit and self._delay() <= 0:
            self._take()
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        (self._hurried if ticket.hurried else self._ordinary).setdefault(ticket, deque()).append(turn)
        self._dispatch()
        try:
            return await turn
        except asyncio.CancelledError:
            if turn.done() and not turn.cancelled() and turn.result():
                self.release()
            raise

    def release(self) -> None:
        self.in_flight -= 1
        self._dispatch()

    async def rest(self, ticket: Ticket, seconds: float | None) -> None:
        """Wait out of line until the time has passed or someone calls `wake`."""
        alarm: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._resting[alarm] = ticket
        try:
            await asyncio.wait([alarm], timeout=seconds)
        finally:
            del self._resting[alarm]

    def wake(self, ticket: Ticket | None = None) -> None:
        """End the waits of one ticket, or of all, without a slot."""
        waits = [alarm for alarm, owner in self._resting.items() if ticket in (None, owner)]
        for line in (self._hurried, self._ordinary):
            for owner in [ticket] if ticket else list(line):
                waits += line.pop(owner, ())
        for wait in waits:
            if not wait.done():
                wait.set_result(False)

    def hurry(self, ticket: Ticket) -> None:
        ticket.hurried = True
        if ticket in self._ordinary:
            self._hurried[ticket] = self._ordinary.pop(ticket)
        if ticket in self._hurried:
            self._hurried.move_to_end(ticket, last=False)

    def hurried(self) -> set[Ticket]:
        """The hurried tickets that are waiting for a slot."""
        return set(self._hurried)

    def hold(self, seconds: float) -> None:
        """Start nothing for this long."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    @property
    def held_for(self) -> float:
        return max(0.0, self._held_until - time.monotonic())

    def note_overload(self, started: float) -> None:
        """Halve the limit, once for all the requests that were in flight together."""
        if started > self._halved_at:
            self.limit = max(1, self.limit // 2)
            self._halved_at = time.monotonic()
        self._successes = 0

    def note_success(self) -> None:
        """Raise the limit by one after a full round of successes."""
        self._successes += 1
        if self._successes >= self.limit and self.limit < self._ceiling:
            self.limit += 1
            self._successes = 0

    def _delay(self) -> float:
        return max(self._held_until, self._paced_until) - time.monotonic()

    def _take(self) -> None:
        self.in_flight += 1
        if self._interval:
            self._paced_until = time.monotonic() + self._interval

    def _dispatch(self) -> None:
        while self.in_flight < self.limit and (line := self._hurried or self._ordinary):
            if (delay := self._delay()) > 0:
                if self._timer is None:
                    self._timer = asyncio.get_running_loop().call_later(max(delay, 0.001), self._resume)
                return
            ticket, turns = line.popitem(last=False)
            turn = turns.popleft()
            if turns:
                line[ticket] = turns
            if not turn.done():  # a cancelled wait stays in line until its turn comes
                self._take()
                turn.set_result(True)

    def _resume(self) -> None:
        self._timer = None
        self._dispatch()
