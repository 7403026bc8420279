"""A `BlobStore` in a dictionary, with the writes that a user would make."""

import itertools
import time

from clio_summarizer.deriving.store import Key, Stat, Stored
from clio_summarizer.protocol.errors import NoSpace


class MemoryStore:
    def __init__(self):
        self.names: dict[int, str] = {}
        self.blobs: dict[Key, tuple[bytes, Stat]] = {}
        self.version = 0
        self.bytes_read = 0
        self.full = False
        self._ids = itertools.count(1)

    def tag(self, name: str) -> int:
        """Get or create."""
        found = next((tag for tag, known in self.names.items() if known == name), None) or next(self._ids)
        self.names[found] = name
        return found

    def put(self, key: Key, data: bytes, *, watched: bool = True, derived: bool = False) -> None:
        self.drop_label(key)
        self.version = max(self.version + 1, time.time_ns())
        self.blobs[key] = data, Stat(len(data), self.version, derived, watched)

    def delete(self, key: Key) -> None:
        self.drop_label(key)
        self.blobs.pop(key, None)

    def delete_tag(self, tag: int) -> None:
        del self.names[tag]
        self.blobs = {key: blob for key, blob in self.blobs.items() if key.tag != tag}

    def label(self, source: Key) -> str | None:
        found = self.blobs.get(_label_key(source))
        return found[0].decode() if found else None

    def tags(self):
        return dict(self.names)

    def renamed(self, newer_than):
        return []

    def tag_name(self, tag):
        return self.names.get(tag)

    def scan(self, tag, newer_than=0):
        for key, (_, stat) in list(self.blobs.items()):
            if key.tag == tag and stat.version > newer_than:
                yield key.blob, stat

    def stat(self, key):
        found = self.blobs.get(key)
        return found[1] if found else None

    def read(self, key, version, offset, size):
        found = self.blobs.get(key)
        if found is None or found[1].version != version:
            return None
        self.bytes_read += size
        return found[0][offset : offset + size]

    def put_label(self, source, version, text):
        stat, label = self.stat(source), self.stat(_label_key(source))
        if stat is None or stat.version != version:
            return Stored.STALE
        if label and not label.derived:
            return Stored.TAKEN
        if self.full:
            raise NoSpace("the tier is full")
        self.put(_label_key(source), text.encode(), watched=False, derived=True)
        return Stored.DONE

    def drop_label(self, source):
        label = self.stat(key := _label_key(source))
        if label and label.derived:
            del self.blobs[key]


def _label_key(source: Key) -> Key:
    return Key(source.tag, source.blob + "_label")
