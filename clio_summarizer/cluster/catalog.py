"""What IOWarp does not record: lasting tag ids, versions, and which blobs are our labels.

It is one SQLite file, which one process holds. Writes are seen at once and kept by `commit`. They survive the
death of the process; a power cut may lose the last few.
"""

import sqlite3
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from clio_summarizer.deriving.sqlite import open_file
from clio_summarizer.deriving.store import Key

FILE_NAME = "catalog.db"
FORMAT = 1
STRAY_S = 30 * 86400  # for how long a label that has vanished is recognized if it turns up again

_SCHEMA = """
CREATE TABLE tags (tag INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE blobs (
    tag INTEGER, blob TEXT, size INTEGER NOT NULL, digests BLOB NOT NULL, version INTEGER NOT NULL,
    flags INTEGER NOT NULL, stamp INTEGER NOT NULL, score REAL NOT NULL, PRIMARY KEY (tag, blob)
) WITHOUT ROWID;
CREATE TABLE strays (digest BLOB PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
"""


class Entry(NamedTuple):
    size: int
    digests: bytes  # one for each piece of the content, or none if it has not been read
    version: int
    flags: int = 0
    stamp: int = 0  # IOWarp's time of writing when the content was read, or 0
    score: float = 1.0  # of an empty blob, which IOWarp cannot hold


_COLUMNS = ", ".join(Entry._fields)
_REPLACE = f"REPLACE INTO blobs (tag, blob, {_COLUMNS}) VALUES (?, ?{', ?' * len(Entry._fields)})"


class Catalog:
    """Any thread may use it. Raises `ConfigError` if the file is unusable, in use or from a newer release."""

    def __init__(self, folder: Path) -> None:
        self._lock = threading.RLock()
        self._db = open_file(folder / FILE_NAME, "the catalog", FORMAT, _SCHEMA, exclusive=True)
        self._run("DELETE FROM strays WHERE time < ?", time.time() - STRAY_S)
        self._db.autocommit = sqlite3.LEGACY_TRANSACTION_CONTROL  # a write begins a transaction
        self.tags: dict[int, str] = dict(self._run("SELECT tag, name FROM tags"))
        self.tag_ids = {name: tag for tag, name in self.tags.items()}
        self.version: int = self.mark("version") or 0

    def close(self) -> None:
        with self._lock:
            self.commit()
            self._db.close()

    def commit(self) -> None:
        with self._lock:
            if self._db.in_transaction:
                self.set_mark("version", self.version)
                self._db.commit()

    def tick(self) -> int:
        """A version above every earlier one."""
        with self._lock:
            self.version = max(self.version + 1, time.time_ns())
            return self.version

    def mark(self, name: str) -> Any:
        found = self._run("SELECT value FROM marks WHERE name = ?", name)
        return found[0][0] if found else None

    def set_mark(self, name: str, value: int | str) -> None:
        self._run("REPLACE INTO marks VALUES (?, ?)", name, value)

    def name_tag(self, name: str, tag: int | None = None) -> int:
        """Add a tag, or rename one."""
        tag = tag or self.tick()
        self._run("REPLACE INTO tags VALUES (?, ?)", tag, name)
        self.tag_ids.pop(self.tags.get(tag, ""), None)
        self.tags[tag], self.tag_ids[name] = name, tag
        return tag

    def remove_tag(self, tag: int) -> None:
        self._run("DELETE FROM blobs WHERE tag = ?", tag)
        self._run("DELETE FROM tags WHERE tag = ?", tag)
        del self.tag_ids[self.tags.pop(tag)]
        self.tick()

    def get(self, key: Key) -> Entry | None:
        found = self._run(f"SELECT {_COLUMNS} FROM blobs WHERE tag = ? AND blob = ?", *key)
        return Entry._make(found[0]) if found else None

    def entries(self, tag: int) -> dict[str, Entry]:
        found = self._run(f"SELECT blob, {_COLUMNS} FROM blobs WHERE tag = ?", tag)
        return {row[0]: Entry._make(row[1:]) for row in found}

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM blobs")[0][0])

    def put(self, key: Key, entry: Entry | None) -> None:
        if entry is None:
            self._run("DELETE FROM blobs WHERE tag = ? AND blob = ?", *key)
            self.tick()
        else:
            self._run(_REPLACE, *key, *entry)

    def doubt_stamps(self) -> None:
        """After a reboot IOWarp gives every blob the time 1, which so proves nothing across a restart."""
        self._run("UPDATE blobs SET stamp = 0 WHERE stamp = 1")

    def add_stray(self, digest: bytes) -> None:
        self._run("REPLACE INTO strays VALUES (?, ?)", digest, int(time.time()))

    def is_stray(self, digest: bytes) -> bool:
        return bool(self._run("SELECT 1 FROM strays WHERE digest = ?", digest))

    def _run(self, statement: str, *values: object) -> Sequence[Any]:
        with self._lock:
            return self._db.execute(statement, values).fetchall()
