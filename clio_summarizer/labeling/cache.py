"""Replies already paid for.

Any source may use a reply, but each that does gets its own row, so forgetting a source removes exactly the
text that only it accounts for. A row's position is a running total of the bytes stored, so the cache is
bounded by deleting each position more than the limit behind the newest. Writes wait for the ledger's commit.
"""

import sqlite3
from itertools import chain

from clio_summarizer.deriving.scrubber import Scrubber
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.exchange import Reply
from clio_summarizer.protocol.records import encode_name

LIMIT_BYTES = 256 << 20

_ROW_OVERHEAD = 100

type _Entry = tuple[int, int, bytes, bytes, int, str, int, int]  # a row of `replies`
_VERSION = 4


class ReplyCache:
    def __init__(self, db: sqlite3.Connection, limit: int = LIMIT_BYTES) -> None:
        self._db = db
        self._limit = limit
        (self._head,) = db.execute("SELECT coalesce(max(position), 0) FROM replies").fetchone()
        self.scrubber = Scrubber(db)
        self._fresh: dict[bytes, Reply] = {}
        self.additions: dict[Key, list[_Entry]] = {}  # unsaved, by source
        self._erasures: list[tuple[int, bytes, int]] = []

    @property
    def unsaved(self) -> bool:
        return bool(self.additions or self._erasures)

    def get(self, request: bytes) -> Reply | None:
        if (reply := self._fresh.get(request)) is not None:
            return reply
        found = self._db.execute(
            "SELECT text, prompt_tokens, reply_tokens FROM replies WHERE request = ? LIMIT 1", (request,)
        ).fetchone()
        return Reply(*found) if found else None

    def add(self, request: bytes, source: Key, version: int, reply: Reply) -> None:
        blob = encode_name(source.blob)
        self._head += len(reply.text.encode()) + 2 * len(blob) + _ROW_OVERHEAD
        self._fresh[request] = reply
        entry = (
            self._head,
            source.tag,
            blob,
            request,
            version,
            reply.text,
            reply.prompt_tokens,
            reply.reply_tokens,
        )
        self.additions.setdefault(source, []).append(entry)

    def forget(self, source: Key, *, keeping: int = -1) -> None:
        """Drop the source's rows, but for those of the version `keeping`."""
        if entries := self.additions.get(source):
            entries[:] = [entry for entry in entries if entry[_VERSION] == keeping]
        self._erasures.append((source.tag, encode_name(source.blob), keeping))

    def write(self, *, erasures: bool) -> None:
        """Call inside a transaction, and call `saved` once that has committed."""
        if erasures:  # first, as every addition that is left came after them or is spared by them
            statement = "DELETE FROM replies WHERE tag = ? AND blob = ? AND version != ?"
            self.scrubber.due |= self._db.executemany(statement, self._erasures).rowcount > 0
        entries = chain.from_iterable(self.additions.values())
        self._db.executemany("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", entries)
        if self._head > self._limit:
            evicted = self._db.execute("DELETE FROM replies WHERE position <= ?", (self._head - self._limit,))
            self.scrubber.due |= evicted.rowcount > 0

    def saved(self, *, erasures: bool) -> None:
        self.additions.clear()
        self._fresh.clear()
        if erasures:
            self._erasures.clear()
