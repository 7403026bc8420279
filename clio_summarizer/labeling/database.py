"""The SQLite file that holds the ledger and the reply cache.

A power cut may lose the last few commits, but the watermark goes back with them.
"""

import sqlite3
from pathlib import Path

from clio_summarizer.deriving.sqlite import Folder, open_file

FILE_NAME = "labels.db"
FORMAT = 1

_SCHEMA = """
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
