"""Threads for the tasks that may block. One is always waiting, so no task queues behind another's wait."""

import threading

from clio_summarizer.runtime._dispatch import Server

_IDLE_MAX = 4


class Workers:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._idle = 0
        self._lock = threading.Lock()
        self._add()

    def _add(self) -> None:
        threading.Thread(target=self._work, name="worker", daemon=True).start()
        self._idle += 1

    def _work(self) -> None:
        while (token := self._server.next_blocked()) is not None:
            with self._lock:
                self._idle -= 1
                if not self._idle:
                    self._add()
            self._server.run_blocked(token)
            with self._lock:
                if self._idle >= _IDLE_MAX:
                    return
                self._idle += 1
