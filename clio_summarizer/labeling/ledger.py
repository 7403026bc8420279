"""One row for each source: where its label stands, and when it is next due for an attempt.

The rows that have a due time are the backlog. Writes are seen at once, and wait in memory for `flush`, which
commits them with the cache's and with the watermark. The file never holds a reply without its source.
"""

import math
import sqlite3
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clio_summarizer.deriving.sqlite import get_mark, set_mark, transaction
from clio_summarizer.deriving.store import Key
from clio_summarizer.labeling.cache import ReplyCache
from clio_summarizer.protocol.labels import LABEL_STATES, LabelState
from clio_summarizer.protocol.records import decode_name, encode_name

_PAGE = 500
_REMEMBERED = 8192


class Row(NamedTuple):
    state: LabelState
    version: int
    size: int
    model: str
    fingerprint: str
    lane: int
    time: float  # when the state was reached
    due: float | None = None
    reason: str = ""
    rounds: int = 0  # later rounds granted to this version
    prompt_tokens: int = 0
    reply_tokens: int = 0


_COLUMNS = ", ".join(Row._fields)
_SELECT = f"SELECT {_COLUMNS} FROM sources WHERE tag = ? AND blob = ?"
_BACKLOG = (
    f"SELECT tag, blob, {_COLUMNS} FROM sources "
    "WHERE model = ? AND lane = ? AND due <= ? ORDER BY due LIMIT ?"
)
_DELETE = "DELETE FROM sources WHERE tag = ? AND blob = ?"
_REPLACE = f"REPLACE INTO sources (tag, blob, {_COLUMNS}) VALUES (?, ?{', ?' * len(Row._fields)})"


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.cache = ReplyCache(db)
        self.watermark = self._saved_watermark = get_mark(db, "watermark")
        self.counts: dict[LabelState, int] = dict.fromkeys(LABEL_STATES, 0)
        self.causes: Counter[tuple[LabelState, str]] = Counter()
        self.prompt_tokens = self.reply_tokens = 0
        self._unsaved: dict[Key, Row | None] = {}
        self._remembered: dict[Key, Row | None] = {}
        self._unsaved_names: dict[int, str | None] = {}
        for state, reason, *totals in db.execute(
            "SELECT state, reason, count(*), sum(prompt_tokens), sum(reply_tokens) FROM sources GROUP BY 1, 2"
        ):
            self._tally(state, reason, *totals)

    @property
    def unsaved(self) -> bool:
        rows = self._unsaved or self._unsaved_names
        return bool(rows) or self.cache.unsaved or self.watermark != self._saved_watermark

    def get(self, key: Key) -> Row | None:
        if key in self._remembered:
            return self._remembered[key]
        if key in self._unsaved:
            return self._unsaved[key]
        found = self._db.execute(_SELECT, (key.tag, encode_name(key.blob))).fetchone()
        return self._remember(key, Row._make(found) if found else None)

    def put(self, key: Key, row: Row | None) -> None:
        """None removes the row, and the source's cached replies with it."""
        if (old := self.get(key)) is not None:
            self._tally(old.state, old.reason, -1, -old.prompt_tokens, -old.reply_tokens)
        if row is not None:
            self._tally(row.state, row.reason, 1, row.prompt_tokens, row.reply_tokens)
        elif old is not None:
            self.cache.forget(key)
        self._unsaved[key] = self._remember(key, row)

    def tag_name(self, tag: int) -> str | None:
        """The name under which the tag's rows were last judged."""
        if tag in self._unsaved_names:
            return self._unsaved_names[tag]
        found = self._db.execute("SELECT name FROM tags WHERE tag = ?", (tag,)).fetchone()
        return decode_name(found[0]) if found else None

    def put_tag_name(self, tag: int, name: str | None) -> None:
        self._unsaved_names[tag] = name

    def tags(self) -> list[int]:
        self.flush()
        return [tag for (tag,) in self._db.execute("SELECT tag FROM tags")]

    def keys(self, tag: int) -> Iterator[Key]:
        """The tag's sources, a page at a time. The ledger may change between steps."""
        self.flush()
        query = f"SELECT blob FROM sources WHERE tag = ? AND blob >= ? ORDER BY blob LIMIT {_PAGE}"
        page = self._db.execute(query, (tag, b"")).fetchall()
        while page:
            yield from (Key(tag, decode_name(blob)) for (blob,) in page)
            page = (
                self._db.execute(query, (tag, page[-1][0] + b"\0")).fetchall() if len(page) == _PAGE else []
            )

    def troubled(self, reason: str) -> list[Key]:
        """The sources that are failed or partial, or have this reason."""
        self.flush()
        query = "SELECT tag, blob FROM sources WHERE state IN ('failed', 'partial') OR reason = ?"
        return [Key(tag, decode_name(blob)) for tag, blob in self._db.execute(query, (reason,))]

    def lanes(self) -> list[tuple[str, int]]:
        """Each model and lane that has a backlog."""
        self.flush()
        return self._db.execute("SELECT DISTINCT model, lane FROM sources WHERE due IS NOT NULL").fetchall()

    def backlog(self, model: str, lane: int, now: float, limit: int) -> list[Key]:
        """The keys that have been due longest in a lane."""
        self.flush()
        keys = []
        for found in self._db.execute(_BACKLOG, (model, lane, now, limit)):
            keys.append(key := Key(found[0], decode_name(found[1])))
            self._remember(key, Row._make(found[2:]))
        return keys

    def next_due(self, model: str, lane: int, now: float) -> float:
        """The lane's first due time after `now`, or infinity."""
        self.flush()
        query = "SELECT min(due) FROM sources WHERE model = ? AND lane = ? AND due > ?"
        return self._db.execute(query, (model, lane, now)).fetchone()[0] or math.inf

    def make_pending_due(self, now: float) -> None:
        """Call before any other use. The delays of an earlier process, and of its clock, no longer apply."""
        self._db.execute("UPDATE sources SET due = ?1 WHERE due > ?1 AND state = 'pending'", (now,))

    def flush(self) -> None:
        """Commit. If this raises, the writes stay in memory for the next call."""
        if not self.unsaved:
            return
        db = self._db
        with transaction(db):
            rows = self._unsaved.items()
            db.executemany(_REPLACE, [(tag, encode_name(blob), *row) for (tag, blob), row in rows if row])
            db.executemany(_DELETE, [(tag, encode_name(blob)) for (tag, blob), row in rows if not row])
            for tag, name in self._unsaved_names.items():
                if name is None:
                    db.execute("DELETE FROM tags WHERE tag = ?", (tag,))
                else:
                    db.execute("REPLACE INTO tags VALUES (?, ?)", (tag, encode_name(name)))
            self.cache.write(erasures=True)
            if self.watermark != self._saved_watermark:
                set_mark(db, "watermark", self.watermark)
        self._saved_watermark = self.watermark
        self._unsaved.clear()
        self._unsaved_names.clear()
        self.cache.saved(erasures=True)

    def flush_replies(self) -> None:
        """Commit the new replies, and nothing else unless one of their sources has an unsaved row."""
        if any(source in self._unsaved for source in self.cache.additions):
            self.flush()
        elif self.cache.additions:
            with transaction(self._db):
                self.cache.write(erasures=False)
            self.cache.saved(erasures=False)

    def scrub(self, *, paced: bool = False) -> None:
        """Commit, and clear the file of deleted replies."""
        self.flush()
        self.cache.scrubber.run(paced=paced)

    def _remember(self, key: Key, row: Row | None) -> Row | None:
        if len(self._remembered) >= _REMEMBERED:
            self._remembered.clear()
        self._remembered[key] = row
        return row

    def _tally(
        self, state: LabelState, reason: str, rows: int, prompt_tokens: int, reply_tokens: int
    ) -> None:
        self.counts[state] += rows
        self.prompt_tokens += prompt_tokens
        self.reply_tokens += reply_tokens
        if reason:
            self.causes[state, reason] += rows
            if not self.causes[state, reason]:
                del self.causes[state, reason]
