"""The SQLite file that holds the ledger and the reply cache.

Names are stored as bytes, since they may hold lone surrogates. Commits survive the death of the process. A
power cut may lose the last few, but the watermark goes back with them.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from clio_summarizer.protocol.errors import ConfigError

FILE_NAME = "labels.db"
FORMAT = 1

_SCRUB_SHARE = 0.02
_PATIENCE_MS = 10_000
_PACED_PATIENCE_MS = 50

type Folder = str | os.PathLike[str]
type Mark = Literal["watermark", "runtime_up", "labeler_up", "changes_lost", "facts_follow"]

_SCHEMA = """
CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS eras (since INTEGER PRIMARY KEY, patterns TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS tags (tag INTEGER PRIMARY KEY, name BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS sources (
    tag INTEGER, blob BLOB, state TEXT NOT NULL, version INTEGER NOT NULL, size INTEGER NOT NULL,
    model TEXT NOT NULL, fingerprint TEXT NOT NULL, lane INTEGER NOT NULL, time REAL NOT NULL, due REAL,
    reason TEXT NOT NULL, rounds INTEGER NOT NULL,
    prompt_tokens INTEGER NOT NULL, reply_tokens INTEGER NOT NULL, PRIMARY KEY (tag, blob)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS backlog ON sources (model, lane, due) WHERE due IS NOT NULL;
CREATE TABLE IF NOT EXISTS replies (
    position INTEGER PRIMARY KEY, tag INTEGER NOT NULL, blob BLOB NOT NULL, request BLOB NOT NULL,
    version INTEGER NOT NULL, text TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL, reply_tokens INTEGER NOT NULL, UNIQUE (tag, blob, request)
);
CREATE INDEX IF NOT EXISTS requests ON replies (request);
"""


def exists(folder: Folder) -> bool:
    return Path(folder, FILE_NAME).exists()


def connect(folder: Folder) -> sqlite3.Connection:
    return open_file(Path(folder, FILE_NAME), "the label ledger", FORMAT, _SCHEMA)


def open_file(path: Path, what: str, format: int, schema: str) -> sqlite3.Connection:
    """Open or create a database. Raises `ConfigError` if it is unusable or from a newer release."""
    db = None
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing a descriptor would drop the locks of this process's other connections
            path.touch(mode=0o600)  # SQLite gives its side files the same mode
        db = sqlite3.connect(path, autocommit=True, timeout=_PATIENCE_MS / 1000)
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > format:
            db.close()
            raise ConfigError(f"{path} has format {found}, and this release reads {format}: upgrade it")
        _use_log(db)
        db.executescript(
            "PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
            "PRAGMA wal_autocheckpoint = 4000; PRAGMA cache_size = -8192;"
        )
        if found == 0:
            db.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {format}; COMMIT;")
    except (OSError, sqlite3.Error) as error:
        if db is not None:
            db.close()
        raise ConfigError(f"cannot open {what} {path}: {error}") from error
    return db


def _use_log(db: sqlite3.Connection) -> None:
    """For this change of mode, SQLite does not wait for another writer by itself."""
    deadline = time.monotonic() + _PATIENCE_MS / 1000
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


def checkpoint(db: sqlite3.Connection, patience_ms: int = _PATIENCE_MS) -> bool:
    """Put every commit on the disk and empty the log, where deleted text lingers. False if it is busy."""
    db.execute(f"PRAGMA busy_timeout = {patience_ms}")  # it waits for readers too
    try:
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")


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
            patience_ms = _PACED_PATIENCE_MS if paced else _PATIENCE_MS
            # While a reader holds the log, each rewrite would add a copy of the whole file to it.
            if not (paced and self._held_up) or checkpoint(self._db, patience_ms):
                self._db.execute("VACUUM")
                self.due = self._held_up = not checkpoint(self._db, patience_ms)
            self._rest_until = began + (time.monotonic() - began) / _SCRUB_SHARE


def get_mark(db: sqlite3.Connection, name: Mark) -> int:
    found = db.execute("SELECT value FROM marks WHERE name = ?", (name,)).fetchone()
    return found[0] if found else 0


def set_mark(db: sqlite3.Connection, name: Mark, value: int) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?)", (name, value))


def encode(name: str) -> bytes:
    return name.encode("utf-8", "surrogatepass")


def decode(name: bytes) -> str:
    return name.decode("utf-8", "surrogatepass")
