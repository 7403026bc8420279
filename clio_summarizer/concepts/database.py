"""The SQLite file that holds facts, slices and syntheses.

A fact names the slice that covers it, so it cannot be in two. After `sync`, commits survive a power cut.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path

from clio_summarizer.deriving.sqlite import Folder, open_file
from clio_summarizer.ipc.home import sync_path

FILE_NAME = "concepts.db"
FORMAT = 1

_SCHEMA = """
CREATE TABLE IF NOT EXISTS concepts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name BLOB NOT NULL UNIQUE, rule TEXT NOT NULL DEFAULT '',
    last_sequence_num INTEGER NOT NULL DEFAULT 0, erasures INTEGER NOT NULL DEFAULT 0,
    requests INTEGER NOT NULL DEFAULT 0, owes_synthesis INTEGER NOT NULL DEFAULT 0,
    failure TEXT NOT NULL DEFAULT '', failures INTEGER NOT NULL DEFAULT 0,
    claim_owner INTEGER, claim_token INTEGER, summarizing_at REAL
);
CREATE TABLE IF NOT EXISTS facts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, concept INTEGER NOT NULL, sequence_num INTEGER,
    attribution BLOB NOT NULL, time REAL NOT NULL, receipt TEXT,
    tag INTEGER, tag_name BLOB, blob BLOB, version INTEGER, text TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS facts_in_order ON facts (concept);
CREATE INDEX IF NOT EXISTS facts_by_slice ON facts (concept, sequence_num);
CREATE UNIQUE INDEX IF NOT EXISTS facts_by_source ON facts (tag, blob) WHERE tag IS NOT NULL;
CREATE UNIQUE INDEX IF NOT EXISTS facts_by_receipt ON facts (receipt) WHERE receipt IS NOT NULL;
CREATE TABLE IF NOT EXISTS slices (
    concept INTEGER NOT NULL, sequence_num INTEGER NOT NULL, is_complete INTEGER NOT NULL,
    model TEXT NOT NULL, time REAL NOT NULL, content TEXT NOT NULL, UNIQUE (concept, sequence_num)
);
CREATE UNIQUE INDEX IF NOT EXISTS one_open_slice ON slices (concept) WHERE NOT is_complete;
CREATE TABLE IF NOT EXISTS syntheses (
    concept INTEGER PRIMARY KEY, last_sequence_num INTEGER NOT NULL, facts INTEGER NOT NULL,
    content TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS replies (
    concept INTEGER NOT NULL, about TEXT NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL,
    request BLOB NOT NULL UNIQUE, text TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS replies_by_subject ON replies (concept, about, first, last);
CREATE TABLE IF NOT EXISTS blobs (
    concept BLOB NOT NULL, name TEXT NOT NULL, tag INTEGER, owed INTEGER NOT NULL, digests BLOB NOT NULL,
    content TEXT, UNIQUE (concept, name)
);
CREATE INDEX IF NOT EXISTS blobs_by_tag ON blobs (tag, name);
CREATE INDEX IF NOT EXISTS blobs_owed ON blobs (owed) WHERE owed;
"""


def exists(folder: Folder) -> bool:
    return Path(folder, FILE_NAME).exists()


def connect(folder: Folder) -> sqlite3.Connection:
    return open_file(Path(folder, FILE_NAME), "the concept database", FORMAT, _SCHEMA)


def sync_commits(folder: Folder) -> None:
    """Any process may call this. SQLite syncs the rest of the file whenever it empties the log."""
    with suppress(FileNotFoundError):
        sync_path(Path(folder, f"{FILE_NAME}-wal"))


def sync(folder: Folder) -> None:
    """Make every commit durable, with the names of the files and of the pool's folders above them."""
    sync_commits(folder)
    for path in (Path(folder), *Path(folder).parents[:3]):
        sync_path(path)
