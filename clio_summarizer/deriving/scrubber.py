"""Clearing a SQLite file and its log of the text that was erased from it."""

import sqlite3
import time

from clio_summarizer.deriving.sqlite import PATIENCE_MS

_SCRUB_SHARE = 0.02
_PACED_PATIENCE_MS = 50


def _checkpoint(db: sqlite3.Connection, patience_ms: int) -> bool:
    """Put every commit on the disk and empty the log, where deleted text lingers. False if it is busy."""
    db.execute(f"PRAGMA busy_timeout = {patience_ms}")  # it waits for readers too
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")


class Scrubber:
    """Rewrites a file from which text was erased. Set `due` to ask for that.

    `secure_delete` is not enough: it misses the copies that SQLite leaves when it moves a row.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._rest_until = 0.0
        self._held_up = False
        self.due = False

    def run(self, *, paced: bool = False) -> None:
        """`paced`, it keeps to a small share of the time, whatever the size, and gives way to readers."""
        began = time.monotonic()
        if self.due and not (paced and began < self._rest_until):
            patience_ms = _PACED_PATIENCE_MS if paced else PATIENCE_MS
            # While a reader holds the log, each rewrite would add a copy of the whole file to it.
            if not (paced and self._held_up) or _checkpoint(self._db, patience_ms):
                self._db.execute("VACUUM")
                self.due = self._held_up = not _checkpoint(self._db, patience_ms)
            self._rest_until = began + (time.monotonic() - began) / _SCRUB_SHARE
