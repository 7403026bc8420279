"""Replies already paid for.

Any source may use a reply, but each that does gets its own row, so forgetting a source removes exactly the
text that only it accounts for. A row's position is a running total of the bytes stored, so the cache is
bounded by deleting each position more than the limit behind the newest. Writes wait for the ledger's commit.
"""

import sqlite3
from collections.abc import Sequence

from clio_summarizer.inference.exchange import Reply
from clio_summarizer.labeling.database import encode
from clio_summarizer.labeling.store import Key

LIMIT_BYTES = 256 << 20

_ROW_OVERHEAD = 100


class ReplyCache:
    def __init__(self, db: sqlite3.Connection, limit: int = LIMIT_BYTES) -> None:
        self._db = db
        self._limit = limit
        (self._head,) = db.execute("SELECT coalesce(max(position), 0) FROM replies").fetchone()
        self._fresh: dict[bytes, Reply] = {}
        self._writes: list[tuple[str, Sequence[object]]] = []  # in order, as a delete may follow an insert

    @property
    def unsaved(self) -> bool:
        return bool(self._writes)

    def get(self, request: bytes) -> Reply | None:
        if (reply := self._fresh.get(request)) is not None:
            return reply
        found = self._db.execute(
            "SELECT text, prompt_tokens, reply_tokens FROM replies WHERE request = ? LIMIT 1", (request,)
        ).fetchone()
        return Reply(*found) if found else None

    def add(self, request: bytes, source: Key, version: int, reply: Reply) -> None:
        blob = encode(source.blob)
        self._head += len(reply.text.encode()) + 2 * len(blob) + _ROW_OVERHEAD
        self._fresh[request] = reply
        row = (
            self._head,
            source.tag,
            blob,
            request,
            version,
            reply.text,
            reply.prompt_tokens,
            reply.reply_tokens,
        )
        self._writes.append(("REPLACE INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row))

    def forget(self, source: Key, *, keeping: int = -1) -> None:
        """Drop the source's rows, but for those of the version `keeping`."""
        statement = "DELETE FROM replies WHERE tag = ? AND blob = ? AND version != ?"
        self._writes.append((statement, (source.tag, encode(source.blob), keeping)))

    def write(self) -> None:
        """Call inside a transaction, and call `saved` once that has committed."""
        for statement, values in self._writes:
            self._db.execute(statement, values)
        if self._head > self._limit:
            self._db.execute("DELETE FROM replies WHERE position <= ?", (self._head - self._limit,))

    def saved(self) -> None:
        self._writes.clear()
        self._fresh.clear()
