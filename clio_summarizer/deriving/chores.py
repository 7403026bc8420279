"""An engine's background loops: working off its inbox, and tidying its file."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from itertools import islice

from clio_summarizer.deriving.failures import RETRY_S
from clio_summarizer.deriving.store import Key

TIDY_S = 1.0  # from a change to its commit, and to the erasure of any text that it deleted

log = logging.getLogger("clio_summarizer")

type Step = Callable[[], Awaitable[None]]


class Chores:
    """True between the first `start` and `stop`."""

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []

    def __bool__(self) -> bool:
        return bool(self._tasks)

    def start(self, what: str, step: Step, after_s: float = 0.0) -> None:
        """Repeat the step for ever, with one warning for each spell of failures."""
        self._tasks.append(asyncio.create_task(_repeat(what, step, after_s)))

    def stop(self) -> Awaitable[object]:
        """No step runs after this call. The result completes once all have unwound."""
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        return asyncio.gather(*tasks, return_exceptions=True)


async def _repeat(what: str, step: Step, after_s: float) -> None:
    if after_s:
        await asyncio.sleep(after_s)
    failing = False
    while True:
        try:
            await step()
            failing = False
        except Exception as error:
            if not failing:
                log.warning("%s failed, and will be tried again: %r", what, error)
            failing = True
            await asyncio.sleep(RETRY_S)


class Inbox:
    """Reported keys, oldest first. A key leaves only once `take` has returned, so it may be taken twice."""

    def __init__(self, take: Callable[[list[Key]], None], batch: int) -> None:
        self._take = take
        self._batch = batch
        self._keys: OrderedDict[Key, None] = OrderedDict()
        self._has_mail = asyncio.Event()

    def __bool__(self) -> bool:
        return bool(self._keys)

    def add(self, keys: Iterable[Key]) -> None:
        self._has_mail.set()
        for key in keys:
            self._keys[key] = None

    def take_batch(self) -> None:
        if keys := list(islice(self._keys, self._batch)):
            self._take(keys)
            for key in keys:
                del self._keys[key]

    def take_all(self) -> None:
        while self._keys:
            self.take_batch()

    async def work_off(self, gather_s: float = 0.0, rest: Step = lambda: asyncio.sleep(0)) -> None:
        """Wait for mail and `gather_s` more, then take it all, with a `rest` between batches."""
        await self._has_mail.wait()
        if gather_s:
            await asyncio.sleep(gather_s)
        self.take_batch()
        while self._keys:
            await rest()
            self.take_batch()
        self._has_mail.clear()


class Tidier:
    """Calls `tidy` once for each burst of requests, and again for as long as it says that work is left."""

    def __init__(self, tidy: Callable[[], bool]) -> None:
        self._tidy = tidy
        self._untidy = asyncio.Event()

    def request(self) -> None:
        self._untidy.set()

    async def step(self) -> None:
        await self._untidy.wait()
        await asyncio.sleep(TIDY_S)
        if not self._tidy():
            self._untidy.clear()
