"""Keeps a copy of each slice and synthesis in the store, as an ordinary blob.

What a blob should hold is recorded in the transaction that decides it, and carried out afterwards. A blob is
ours only if it was written below the summarizer and holds a text that was recorded for it. Any other is a
user's, and is left alone.
"""

import logging
import sqlite3

from xxhash import xxh3_128_digest

from clio_summarizer.concepts import database
from clio_summarizer.concepts.store import ConceptStore, read_whole
from clio_summarizer.deriving.sqlite import Folder, transaction
from clio_summarizer.deriving.store import Key, Stat
from clio_summarizer.protocol.errors import NoSpace
from clio_summarizer.protocol.records import CONCEPT_TAG_PREFIX, decode_name, encode_name

_LARGEST = 64 << 20  # no reply is as long, so a larger blob is not read
_DIGEST_BYTES = 16
_DIGESTS_KEPT = 16  # after a power cut, the store may hold a text from several writes ago

log = logging.getLogger("clio_summarizer")


class Publisher:
    def __init__(self, db: sqlite3.Connection, store: ConceptStore, folder: Folder) -> None:
        self._folder = folder
        self._db = db
        self._store = store

    def record(self, concept: str, blob: str, content: str | None) -> None:
        """Call inside a transaction. None deletes the blob."""
        key = encode_name(concept), blob
        found = self._db.execute("SELECT digests FROM blobs WHERE concept = ? AND name = ?", key).fetchone()
        if found is None and content is None:
            return
        digests = (b"" if content is None else xxh3_128_digest(content.encode())) + (
            found[0] if found else b""
        )
        self._db.execute(
            "INSERT INTO blobs VALUES (?1, ?2, NULL, 1, ?3, ?4) "
            "ON CONFLICT DO UPDATE SET owed = 1, digests = ?3, content = ?4",
            (*key, digests[: _DIGESTS_KEPT * _DIGEST_BYTES], content),
        )

    def doubt_all(self) -> None:
        self._db.execute("UPDATE blobs SET owed = 1")

    def publish(self) -> bool:
        """Bring the store into line. Returns False if it had no room for something, which stays owed."""
        db, complete = self._db, True
        if db.execute("SELECT 1 FROM blobs WHERE owed").fetchone() is None:
            return True
        database.sync_commits(self._folder)  # a blob that outlasted its record would pass for a user's
        with transaction(db):  # which keeps two workers' writes in order
            query = "SELECT rowid, concept, name, tag, digests, content FROM blobs WHERE owed"
            for row, concept, blob, tag, digests, content in db.execute(query).fetchall():
                try:
                    tag = self._write(CONCEPT_TAG_PREFIX + decode_name(concept), blob, tag, digests, content)
                except NoSpace:
                    complete = False
                    continue
                if content is None:
                    self._store.drop_tag_if_empty(CONCEPT_TAG_PREFIX + decode_name(concept))
                    db.execute("DELETE FROM blobs WHERE rowid = ?", (row,))
                else:
                    db.execute("UPDATE blobs SET owed = 0, tag = ? WHERE rowid = ?", (tag, row))
        return complete

    def owns(self, key: Key) -> bool:
        stat = self._store.stat(key) if key.blob.endswith(".md") and key.blob.isascii() else None
        if stat is None or stat.watched:
            return False
        query = "SELECT digests FROM blobs WHERE (tag = ? OR tag IS NULL) AND name = ?"
        return any(self._holds(key, stat, digests) for (digests,) in self._db.execute(query, key).fetchall())

    def _write(self, tag_name: str, blob: str, tag: int | None, digests: bytes, content: str | None) -> int:
        """A blob stays in its tag through a rename. Returns that tag."""
        while True:
            if tag is None or self._store.tag_name(tag) is None:
                if content is None and tag is not None:
                    return tag
                tag = self._store.make_tag(tag_name)
            if self._write_if_ours(tag_name, Key(tag, blob), digests, content):
                return tag

    def _write_if_ours(self, tag_name: str, key: Key, digests: bytes, content: str | None) -> bool:
        """Returns False if the blob changed between the look and the write, which then did nothing."""
        stat = self._store.stat(key)
        if stat is None:
            return content is None or self._store.put_blob(key, content.encode(), 0)
        if stat.watched or not self._holds(key, stat, digests):
            if content is not None:
                log.warning(
                    "%r in %r is a user's blob, so the summary is not copied there", key.blob, tag_name
                )
            return True
        if content is None:
            return self._store.drop_blob(key, stat.version)
        is_current = self._holds(key, stat, digests[:_DIGEST_BYTES])
        return is_current or self._store.put_blob(key, content.encode(), stat.version)

    def _holds(self, key: Key, stat: Stat, digests: bytes) -> bool:
        data = read_whole(self._store, key, stat.version, stat.size) if stat.size <= _LARGEST else None
        return data is not None and xxh3_128_digest(data) in digests
