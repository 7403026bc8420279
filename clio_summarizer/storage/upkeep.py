"""When a persistent store is synced, compacted and cleared of what was deleted.

Clearing waits for a pause in the writes: a busy store soon writes over its freed space, which is faster than
filling a hole, and a rewrite of the journal holds writers up.
"""

import logging
import threading
import time
from collections.abc import Callable

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.storage._store import Store

ROUND_S = 1.0
ERASE_QUIET_S, ERASE_DELAY_MAX_S = 1.0, 30.0
FORGET_QUIET_S, FORGET_DELAY_MAX_S = 3.0, 300.0
FORGET_REST = 100  # times as long as the last rewrite took

log = logging.getLogger("clio_summarizer")


class Upkeep:
    """`where` names the store in warnings."""

    def __init__(self, store: Store, where: str) -> None:
        self._store, self._where = store, where
        self._stopping = threading.Event()
        self._failing: set[Callable[[], object]] = set()
        self._version = 0
        self._changed_at = self._erased_at = self._no_old_names_at = self._rested_at = time.monotonic()

    def start(self) -> None:
        threading.Thread(target=self._run, name="upkeep", daemon=True).start()

    def stop(self) -> None:
        """Raises only if the store cannot be synced. The next start clears what this could not."""
        self._stopping.set()
        self._store.sync()
        self._attempt(self._store.erase)
        self._attempt(self._store.forget_names)
        self._store.seal()

    def _run(self) -> None:
        while not self._stopping.wait(ROUND_S):
            now, (_, _, version) = time.monotonic(), self._store.counts
            if version != self._version:
                self._version, self._changed_at = version, now
            self._erase_if_due(now)  # before the sync, so that what it frees has a round to be reused in
            self._attempt(self._store.sync)
            self._attempt(self._store.compact)
            self._forget_if_due(now)

    def _erase_if_due(self, now: float) -> None:
        if now - self._changed_at >= ERASE_QUIET_S or now - self._erased_at >= ERASE_DELAY_MAX_S:
            self._attempt(self._erase)

    def _erase(self) -> None:
        """In a busy store this does one batch, and the next round does another."""
        if self._store.erase(gives_way=True):
            self._erased_at = time.monotonic()

    def _forget_if_due(self, now: float) -> None:
        if not self._store.has_old_names:
            self._no_old_names_at = now
            return
        due = now - self._changed_at >= FORGET_QUIET_S or now - self._no_old_names_at >= FORGET_DELAY_MAX_S
        if due and now >= self._rested_at:
            began = time.monotonic()
            self._attempt(self._store.forget_names)
            self._no_old_names_at = ended = time.monotonic()
            self._rested_at = ended + FORGET_REST * (ended - began)

    def _attempt(self, chore: Callable[[], object]) -> None:
        """A chore that keeps failing is reported once."""
        try:
            chore()
            self._failing.discard(chore)
        except ClioError as error:
            if chore not in self._failing:
                log.warning("%s: %s", self._where, error)
            self._failing.add(chore)
