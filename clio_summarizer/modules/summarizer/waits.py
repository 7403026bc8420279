"""Gathers the inline puts of one batch into one wait, so that their labels are made side by side.

The native hook names each source that a task must wait for, on that task's worker thread. One thread runs a
whole batch, and the hook gives an empty name before each source that is not the batch's last.
"""

import threading
from collections.abc import Callable

from clio_summarizer.protocol.labels import LABEL_SUFFIX


class LabelWaits(threading.local):
    def __init__(self, wait: Callable[[int, list[str]], None]) -> None:
        self._wait = wait
        self._tag = 0
        self._sources: list[str] = []
        self._more_follow = False

    def hear(self, tag: int, blob: str) -> None:
        if not blob:
            self._more_follow = True
            return
        if tag != self._tag:  # a batch that failed midway leaves its sources behind
            self._tag, self._sources = tag, []
        if not blob.endswith(LABEL_SUFFIX):
            self._sources.append(blob)
        if self._more_follow:
            self._more_follow = False
        elif sources := self._sources:
            self._sources = []
            self._wait(tag, sources)
