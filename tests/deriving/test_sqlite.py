"""The SQLite file beside other connections."""

import sqlite3
import threading
from contextlib import closing
from functools import partial

import pytest

from clio_summarizer.deriving import scrubber as scrubbing
from clio_summarizer.deriving.sqlite import open_file
from clio_summarizer.labeling import database
from clio_summarizer.protocol.errors import ConfigError


def outsider(folder):
    return closing(sqlite3.connect(folder / database.FILE_NAME, autocommit=True, check_same_thread=False))


def test_a_new_file_is_opened_once_another_writer_lets_go(tmp_path):
    with outsider(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        release = threading.Timer(0.1, other.execute, ["ROLLBACK"])
        release.start()
        try:
            with closing(database.connect(tmp_path)) as db:
                assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        finally:
            release.join()


def test_an_exclusive_file_is_refused_to_a_second_opener(tmp_path):
    opener = partial(open_file, tmp_path / "a.db", "the file", 1, "", exclusive=True)
    for _ in ("created", "opened again"):
        with closing(opener()), pytest.raises(ConfigError, match="locked"):
            opener()


def test_a_reader_defers_a_paced_scrub_and_the_log_does_not_grow(tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "_SCRUB_SHARE", float("inf"))
    log = tmp_path / f"{database.FILE_NAME}-wal"
    with closing(database.connect(tmp_path)) as db, outsider(tmp_path) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM marks").fetchall()
        release = threading.Timer(8, reader.execute, ["ROLLBACK"])  # a scrub that waited would outlast it
        release.start()
        scrubber = scrubbing.Scrubber(db)
        scrubber.due = True
        sizes = set()
        for _ in range(3):
            scrubber.run(paced=True)
            sizes.add(log.stat().st_size)
        release.cancel()
        assert scrubber.due and len(sizes) == 1
        assert db.execute("PRAGMA busy_timeout").fetchone() == (10_000,)

        reader.execute("ROLLBACK")
        scrubber.run(paced=True)
        assert not scrubber.due and log.stat().st_size == 0
