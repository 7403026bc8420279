"""Timeouts that do not count the time a request spends behind our other requests.

A server with one slot answers our requests in turn, so each answer restarts the clocks of the rest.
A request that too many answers have overtaken is stuck, not queued, and its clock runs out.
"""

import asyncio
import time
from collections.abc import Awaitable


class Deadlines:
    def __init__(self, timeout_s: float | None, restarts: int) -> None:
        self._timeout_s = timeout_s
        self._restarts = restarts
        self._answers = 0
        self._answered_at = 0.0
        self._clocks: dict[asyncio.Timeout, asyncio.TimerHandle | None] = {}

    async def within[T](self, work: Awaitable[T]) -> T:
        """Return the result of `work`, or cancel it and raise `TimeoutError`."""
        async with asyncio.Timeout(None) as scope:
            self._wind(scope, self._timeout_s, self._answers)
            try:
                return await work
            finally:
                if timer := self._clocks.pop(scope):
                    timer.cancel()

    def note_answer(self) -> None:
        self._answers += 1
        self._answered_at = time.monotonic()

    def answered_since(self, moment: float) -> bool:
        return self._answered_at > moment

    def expire_all(self) -> None:
        for scope in self._clocks:
            _expire(scope)

    def _wind(self, scope: asyncio.Timeout, seconds: float | None, answers_before: int) -> None:
        loop = asyncio.get_running_loop()
        self._clocks[scope] = loop.call_later(seconds, self._ring, scope, answers_before) if seconds else None

    def _ring(self, scope: asyncio.Timeout, answers_before: int) -> None:
        left = self._answered_at + (self._timeout_s or 0.0) - time.monotonic()
        if left > 0 and self._answers - answers_before <= self._restarts:
            self._wind(scope, left, answers_before)
        else:
            _expire(scope)


def _expire(scope: asyncio.Timeout) -> None:
    if not scope.expired():
        scope.reschedule(0)
