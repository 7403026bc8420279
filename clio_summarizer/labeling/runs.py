"""What the runtime records about each run, so that owed labels can be recomputed after a crash.

The put path writes no queue. Every change up to the watermark is in the ledger; later ones are found again by
scanning the store. An era is the rule patterns in force from some time on, which keeps that scan from
labeling a blob that is older than its rule. `begin`, `end` and `counts` are for when no labeler is running.
"""

import json
import sqlite3
from bisect import bisect_right
from contextlib import closing

from clio_summarizer.deriving.sqlite import Folder, get_mark, set_mark, transaction
from clio_summarizer.labeling import database
from clio_summarizer.labeling.rules import Rules
from clio_summarizer.labeling.settings import Settings
from clio_summarizer.protocol.labels import LABEL_STATES, LabelState
from clio_summarizer.protocol.patterns import Pattern


def begin(folder: Folder, settings: Settings, now_ns: int) -> bool:
    """Call before any put, with a time below every version to come. Returns whether work may be owed."""
    if not settings.rules and not database.exists(folder):
        return False
    with closing(database.connect(folder)) as db, transaction(db):
        lost = bool(get_mark(db, "runtime_up")) or changes_lost(db)
        if not lost:
            set_mark(db, "watermark", now_ns)
            db.execute("DELETE FROM eras")
        _open_era(db, settings.rules, now_ns)
        set_mark(db, "changes_lost", lost)
        set_mark(db, "runtime_up", True)
        return lost or db.execute("SELECT 1 FROM sources WHERE due IS NOT NULL").fetchone() is not None


def end(folder: Folder) -> None:
    """Call at a clean stop, once every change has been handed over and the labeler has exited."""
    if database.exists(folder):
        with closing(database.connect(folder)) as db:
            set_mark(db, "runtime_up", False)


def counts(folder: Folder) -> dict[LabelState, int]:
    found = dict.fromkeys(LABEL_STATES, 0)
    if database.exists(folder):
        with closing(database.connect(folder)) as db:
            found.update(db.execute("SELECT state, count(*) FROM sources GROUP BY state"))
    return found


def changes_lost(db: sqlite3.Connection) -> bool:
    """Whether a runtime or a labeler has died since the store was last scanned."""
    return bool(get_mark(db, "changes_lost") or get_mark(db, "labeler_up"))


def labeler_started(db: sqlite3.Connection, rules: Rules, now_ns: int) -> bool:
    """Returns whether the store must be scanned. Without a `begin`, history starts now."""
    with transaction(db):
        if db.execute("SELECT 1 FROM eras").fetchone() is None:
            set_mark(db, "watermark", now_ns)
            _open_era(db, rules, now_ns)
        lost = changes_lost(db)
        set_mark(db, "changes_lost", lost)
        set_mark(db, "labeler_up", True)
    return lost


def _open_era(db: sqlite3.Connection, rules: Rules, now_ns: int) -> None:
    patterns = json.dumps([(rule.tag_re.text, rule.blob_re.text) for rule in rules])
    latest = db.execute("SELECT patterns FROM eras ORDER BY since DESC").fetchone()
    if latest != (patterns,):
        db.execute("REPLACE INTO eras VALUES (?, ?)", (now_ns, patterns))


class History:
    """The eras, for asking whether a blob matched a rule when it was written."""

    def __init__(self, db: sqlite3.Connection) -> None:
        eras = db.execute("SELECT since, patterns FROM eras ORDER BY since").fetchall()
        self._starts = [since for since, _ in eras]
        self._patterns = [
            [(Pattern(tag), Pattern(blob)) for tag, blob in json.loads(text)] for _, text in eras
        ]

    def matched(self, tag_name: str, blob_name: str, version: int) -> bool:
        era = bisect_right(self._starts, version) - 1
        return era >= 0 and any(
            tag_re.search(tag_name) and blob_re.search(blob_name) for tag_re, blob_re in self._patterns[era]
        )
