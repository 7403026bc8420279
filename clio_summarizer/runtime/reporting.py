"""The runtime's log: to standard error, with the latest warnings kept for the status."""

import logging
from collections import deque

from clio_summarizer.protocol.display import printable

_WARNINGS_KEPT = 100


class Reporter(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self, level: int) -> None:
        super().__init__()
        self.warnings: deque[str] = deque(maxlen=_WARNINGS_KEPT)
        log = logging.getLogger("clio_summarizer")
        log.setLevel(level)
        log.addHandler(self)
        log.propagate = False

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING and record.getMessage() not in self.warnings:
            self.warnings.append(record.getMessage())
        super().emit(record)

    def format(self, record: logging.LogRecord) -> str:
        return f"clio-summarizer: {record.levelname.lower()}: {printable(super().format(record), lines=True)}"
