"""Opening and writing a SQLite file that has a format number, and a table of named marks.

Names are stored as bytes, since they may not be UTF-8. Commits survive the death of the process.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from clio_summarizer.protocol.errors import ConfigError

PATIENCE_MS = 10_000

type Folder = str | os.PathLike[str]
type Mark = Literal["watermark", "runtime_up", "labeler_up", "changes_lost", "facts_follow"]

_MARKS = "CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;"


def open_file(
    path: Path, what: str, format: int, schema: str, *, exclusive: bool = False
) -> sqlite3.Connection:
    """Open or create a database. Raises `ConfigError` if it is unusable or from a newer release.

    An `exclusive` connection shuts out all others, does not wait for one, and may be used by any thread.
    """
    db = None
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing a descriptor would drop the locks of this process's other connections
            path.touch(mode=0o600)  # SQLite gives its side files the same mode
        patience_s = 0 if exclusive else PATIENCE_MS / 1000
        db = sqlite3.connect(path, autocommit=True, timeout=patience_s, check_same_thread=not exclusive)
        if exclusive:
            db.execute("PRAGMA locking_mode = EXCLUSIVE").fetchall()
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > format:
            db.close()
            raise ConfigError(f"{path} has format {found}, and this release reads {format}: upgrade it")
        _use_log(db, patience_s)
        db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
            "PRAGMA wal_autocheckpoint = 4000; PRAGMA cache_size = -8192;"
        )
        if found == 0:
            db.executescript(f"BEGIN IMMEDIATE; {_MARKS} {schema} PRAGMA user_version = {format}; COMMIT;")
    except (OSError, sqlite3.Error) as error:
        if db is not None:
            db.close()
        raise ConfigError(f"cannot open {what} {path}: {error}") from error
    return db


def _use_log(db: sqlite3.Connection, patience_s: float) -> None:
    """For this change of mode, SQLite does not wait for another writer by itself."""
    deadline = time.monotonic() + patience_s
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.in_transaction:
            db.execute("ROLLBACK")


def get_mark(db: sqlite3.Connection, name: Mark) -> int:
    found = db.execute("SELECT value FROM marks WHERE name = ?", (name,)).fetchone()
    return found[0] if found else 0


def set_mark(db: sqlite3.Connection, name: Mark, value: int) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?)", (name, value))
