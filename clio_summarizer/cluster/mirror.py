"""Keeps a catalog true to the blobs in IOWarp, and each label true to its source.

IOWarp has no versions, so content is known by a digest of each piece. A blob is our label only while it
holds the bytes that we wrote. That is committed before the write, so a crash never disowns a label.
"""

from collections.abc import Iterator, Sequence
from itertools import batched

import xxhash

from clio_summarizer.cluster.bridge import Bindings, Span
from clio_summarizer.cluster.catalog import Catalog, Entry
from clio_summarizer.cluster.link import Link
from clio_summarizer.deriving.store import Key, Stored, label_of
from clio_summarizer.labeling.plan import SMALL_BLOB
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Flag

PIECE = 1 << 20
INTERNAL = "_clio_"  # starts the name of each tag that is not a user's

type Content = tuple[int, bytes]  # a size and the digests

_DIGEST = 8
_BATCH = 32
_BATCH_BYTES = 4 * PIECE


def digests_of(data: bytes) -> bytes:
    view = memoryview(data)
    return b"".join(xxhash.xxh3_64_digest(view[at : at + PIECE]) for at in range(0, len(data), PIECE))


def is_derived(entry: Entry | None) -> bool:
    return entry is not None and bool(entry.flags & Flag.DERIVED)


def _pieces(name: str, size: int, start: int = 0, end: int | None = None) -> list[Span]:
    """The whole pieces that hold a range."""
    return [(name, at, min(PIECE, size - at)) for at in range(start - start % PIECE, end or size, PIECE)]


def _signature(blob: str, digests: bytes) -> bytes:
    return xxhash.xxh3_128_digest(blob.encode() + digests)


class Mirror:
    """`remote` holds IOWarp's id for each of the catalog's tags, which lasts for one run of IOWarp."""

    def __init__(self, link: Link, catalog: Catalog) -> None:
        self.link = link
        self.catalog = catalog
        self.remote: dict[int, int] = {}

    def sizes(self, tag: int, names: Sequence[str]) -> list[int]:
        batches = batched(names, 16 * _BATCH, strict=False)
        return [
            size for batch in batches for size in self.link.call(Bindings.sizes, self.remote[tag], [*batch])
        ]

    def score(self, key: Key) -> float:
        return self.link.call(Bindings.scores, self.remote[key.tag], [key.blob])[0]

    def contents(
        self, tag: int, names: Sequence[str], keep: dict[str, bytes] | None = None
    ) -> dict[str, Content | None]:
        """Read the blobs through. None stands for one that is missing or empty. Small ones go in `keep`."""
        sizes = dict(zip(names, self.sizes(tag, names), strict=True))
        spans = [span for name, size in sizes.items() for span in _pieces(name, size)]
        digests = {name: bytearray() for name in names}
        for (name, _, _), data in zip(spans, self.fetch(tag, spans), strict=True):
            if data is None:
                sizes[name] = 0
            else:
                digests[name] += digests_of(data)
                if keep is not None and sizes[name] <= SMALL_BLOB:
                    keep[name] = data
        return {name: (size, bytes(digests[name])) if size else None for name, size in sizes.items()}

    def fetch(self, tag: int, spans: Sequence[Span]) -> Iterator[bytes | None]:
        batch: list[Span] = []
        for count, span in enumerate(spans, 1):
            batch.append(span)
            if count == len(spans) or len(batch) == _BATCH or sum(s[2] for s in batch) >= _BATCH_BYTES:
                yield from self.link.call(Bindings.read, self.remote[tag], batch)
                batch = []

    def read(self, key: Key, entry: Entry, offset: int, size: int) -> bytes | None:
        """The range, or None if the pieces that hold it are no longer those of the entry."""
        end = min(offset + size, entry.size)
        if offset >= end:
            return b""
        spans, parts = _pieces(key.blob, entry.size, offset, end), []
        for (_, at, _), data in zip(spans, self.fetch(key.tag, spans), strict=True):
            known = entry.digests[at // PIECE * _DIGEST :][:_DIGEST]
            if data is None or (known and known != digests_of(data)):
                return None
            parts.append(data[max(offset - at, 0) : end - at])
        return b"".join(parts)

    def looks_current(self, key: Key, entry: Entry) -> bool:
        """Checks the size and the first piece."""
        return self.sizes(key.tag, [key.blob]) == [entry.size] and self.read(key, entry, 0, 1) is not None

    def record(self, key: Key, content: Content | None, flags: int = 0, stamp: int = 0) -> None:
        """Give the blob a new version, or note that it is gone, and drop the label of what it held."""
        self.drop_label(key)
        self._disown(key, self.catalog.get(key))
        entry = None if content is None else Entry(*content, self.catalog.tick(), flags, stamp)
        self.catalog.put(key, entry)

    def observe(self, key: Key, content: Content | None, flags: int = 0, stamp: int = 0) -> bool:
        """Record what the blob was found to hold. Returns whether that is news."""
        old = self.catalog.get(key)
        if content == (old and old[:2]):
            if old and old.stamp != stamp:
                self.catalog.put(key, old._replace(stamp=stamp))
            return False
        if content and key.blob.endswith(LABEL_SUFFIX):
            flags = Flag.DERIVED if self.catalog.is_stray(_signature(key.blob, content[1])) else 0
        self.record(key, content, flags, stamp)
        return True

    def forget_tag(self, tag: int) -> None:
        for blob, entry in self.catalog.entries(tag).items():
            self._disown(Key(tag, blob), entry)
        self.catalog.remove_tag(tag)
        self.remote.pop(tag, None)

    def put_label(self, source: Key, data: bytes, witness: Key) -> Stored:
        """`witness` is the source or a part of it. It must look as recorded, and it gives the score."""
        label = label_of(source)
        if (entry := self.catalog.get(witness)) is None or not entry.size:
            return Stored.STALE
        size, start, score, label_size = self.link.call(
            Bindings.inspect, self.remote[label.tag], witness.blob, min(entry.size, PIECE), label.blob
        )
        if size != entry.size or start is None or not entry.digests.startswith(digests_of(start)):
            return Stored.STALE
        self.observe(label, self.contents(label.tag, [label.blob])[label.blob] if label_size else None)
        if not self.drop_label(source) and self.catalog.get(label):
            return Stored.TAKEN
        self.record(label, (len(data), digests_of(data)), Flag.DERIVED)
        self.catalog.commit()
        try:
            self.link.call(Bindings.write, self.remote[label.tag], label.blob, data, 0, score)
        except BaseException:
            self._disown(label, self.catalog.get(label))
            self.catalog.put(label, None)
            raise
        return Stored.DONE

    def drop_label(self, source: Key) -> bool:
        """Delete the source's label, unless it is or has become a user's. Returns whether it did."""
        label = label_of(source)
        if (entry := self.catalog.get(label)) is None or not is_derived(entry):
            return False
        if (content := self.contents(label.tag, [label.blob])[label.blob]) not in (None, entry[:2]):
            self.observe(label, content)
            return False
        self.link.call(Bindings.delete, self.remote[label.tag], label.blob)
        self.catalog.put(label, None)
        return True

    def _disown(self, key: Key, entry: Entry | None) -> None:
        """A label can come back: under a tag that was renamed, or from a node that was still recovering."""
        if entry and is_derived(entry):
            self.catalog.add_stray(_signature(key.blob, entry.digests))
