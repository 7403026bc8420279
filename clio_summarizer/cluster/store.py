"""The labeling engine's store, over the tags that this node of IOWarp owns.

The engine sees the catalog, which `look` brings up to date a tag at a time. Whatever is read for the model
is checked against the catalog, so a label describes only the version that it names. The catalog holds just
the blobs that match a rule, their labels, and the parts of whole files.
"""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache

import xxhash

from clio_summarizer.cluster import files
from clio_summarizer.cluster.bridge import NAME_MAX, Bindings
from clio_summarizer.cluster.catalog import Entry
from clio_summarizer.cluster.files import PART, Layout
from clio_summarizer.cluster.mirror import Content, Mirror, digests_of, is_derived
from clio_summarizer.deriving.store import Key, Stat, Stored
from clio_summarizer.labeling.rules import WHOLE_FILE, Rules
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Flag

SETTLE_NS = 2 * 10**9  # for which a whole file must be seen to stand still

_WRITE_NS = 10**9  # a time of writing this recent may belong to a write that is still under way
_KEPT = 1024
_STEP = 256  # blobs read between turns of the event loop

# Whether a blob that is seen for the first time is owed a label, from its tag's name, its own and its time.
type IsNew = Callable[[str, str, int], bool]


class FollowedStore:
    """`suspect` hears of a tag that needs a look, from any thread. `wrote` hears of each label's write."""

    def __init__(
        self,
        mirror: Mirror,
        rules: Rules,
        suspect: Callable[[int], None],
        wrote: Callable[[int, int, int], None],
    ) -> None:
        self._mirror = mirror
        self._catalog = mirror.catalog
        self._rules = rules
        self._suspect = suspect
        self._wrote = wrote
        self._layouts: dict[int, Layout] = {}  # of the tags that are labeled as one file
        self._looked: dict[int, int] = {}  # when the last thorough look at such a tag began
        self._kept: OrderedDict[Key, bytes] = OrderedDict()  # from a look, to save the job a round trip
        self._part = lru_cache(maxsize=4)(self._read_part)  # a file's parser makes many small reads

    async def look(self, tag: int, is_new: IsNew, *, thorough: bool) -> list[Key] | None:
        """Find what has changed in a tag, or None if it is gone. The catalog is committed.

        A blob that another node holds shows no time. Only a `thorough` look reads those that it knows again.
        """
        mirror, name = self._mirror, self._catalog.tags[tag]
        began, recent = self._catalog.tick(), time.monotonic_ns() - _WRITE_NS
        listing = await asyncio.to_thread(mirror.link.call, Bindings.stamps, name, mirror.remote[tag])
        if listing is None:
            return None
        mirror.remote[tag], stamps = listing
        known = self._catalog.entries(tag)
        layout, size = self._file_in(tag, stamps)
        if layout:
            self._layouts[tag] = layout
        else:
            self._layouts.pop(tag, None)

        doubtful = [
            blob
            for blob, stamp in stamps.items()
            if (
                (entry.stamp != stamp if stamp else thorough)
                if (entry := known.get(blob))
                else self._concerns(name, blob, layout)
            )
        ]
        doubtful += [blob for blob in known.keys() - stamps.keys() if not (layout and blob == WHOLE_FILE)]
        doubtful.sort(key=lambda blob: not blob.endswith(LABEL_SUFFIX))  # a source's change drops its label
        changed = []
        for at in range(0, len(doubtful), _STEP):
            small: dict[str, bytes] = {}
            contents = await asyncio.to_thread(mirror.contents, tag, doubtful[at : at + _STEP], small)
            for blob, content in contents.items():
                key, stamp = Key(tag, blob), stamps.get(blob, 0)
                if is_derived(entry := self._catalog.get(key)) and entry and entry.version > began:
                    continue  # written since the listing
                flags = Flag.WATCHED if entry or is_new(name, blob, stamp) else 0
                if mirror.observe(key, content, flags, stamp if stamp < recent else 0):
                    changed.append(key)
                    self._keep(key, small.get(blob) if flags and not layout else None)
        if layout:
            key = Key(tag, WHOLE_FILE)
            new = WHOLE_FILE in known or is_new(name, WHOLE_FILE, max(stamps.values()))
            changed = [key for key in changed if not layout.holds(key.blob)]
            if mirror.observe(key, self._assemble(tag, layout, size), Flag.WATCHED if new else 0):
                changed.append(key)
            if thorough:
                self._looked[tag] = began
        self._catalog.commit()
        return changed

    def forget(self, tag: int) -> None:
        self._mirror.forget_tag(tag)
        self._layouts.pop(tag, None)
        self._looked.pop(tag, None)

    def tags(self) -> dict[int, str]:
        return dict(self._catalog.tags)

    def renamed(self, newer_than: int) -> list[int]:
        return []  # IOWarp dates no rename

    def tag_name(self, tag: int) -> str | None:
        return self._catalog.tags.get(tag)

    def scan(self, tag: int, newer_than: int = 0) -> Iterator[tuple[str, Stat]]:
        for blob, entry in self._catalog.entries(tag).items():
            if entry.version > newer_than and not self._is_part(Key(tag, blob)):
                yield blob, _stat(entry)

    def stat(self, key: Key) -> Stat | None:
        entry = None if self._is_part(key) else self._catalog.get(key)
        return _stat(entry) if entry else None

    def read(self, key: Key, version: int, offset: int, size: int) -> bytes | None:
        if (entry := self._catalog.get(key)) is None or entry.version != version:
            return None
        if (kept := self._kept.pop(key, None)) and digests_of(kept) == entry.digests:
            return kept[offset : offset + size]
        if not (layout := self._layout(key)):
            data = self._mirror.read(key, entry, offset, size)
        elif self._looked.get(key.tag, 0) > version + SETTLE_NS:
            data = self._read_file(key.tag, layout, offset, min(offset + size, entry.size))
        else:
            data = None
        if data is None:
            self._suspect(key.tag)
        return data

    def put_label(self, source: Key, version: int, text: str) -> Stored:
        if (entry := self._catalog.get(source)) is None or entry.version != version:
            return Stored.STALE
        witness = source
        if layout := self._layout(source):
            first = Key(source.tag, layout.part(0))
            witness = first if self._catalog.get(first) else Key(source.tag, layout.header)
        data, began = text.encode(errors="replace"), time.monotonic_ns()
        stored = self._mirror.put_label(source, data, witness)
        if stored is Stored.DONE:
            self._wrote(self._mirror.remote[source.tag], len(data), began)
        else:
            self._suspect(source.tag)
        return stored

    def drop_label(self, source: Key) -> None:
        self._mirror.drop_label(source)

    def _keep(self, key: Key, data: bytes | None) -> None:
        self._kept.pop(key, None)
        if data and not key.blob.endswith(LABEL_SUFFIX):
            self._kept[key] = data
            if len(self._kept) > _KEPT:
                self._kept.popitem(last=False)

    def _concerns(self, tag_name: str, blob: str, layout: Layout | None) -> bool:
        if layout and layout.holds(blob):
            return True
        source = blob.removesuffix(LABEL_SUFFIX)
        wanted = len(source.encode()) <= NAME_MAX and not files.is_metadata(tag_name, source)
        return wanted and self._rules.match(tag_name, source) is not None

    def _layout(self, key: Key) -> Layout | None:
        return self._layouts.get(key.tag) if key.blob == WHOLE_FILE else None

    def _is_part(self, key: Key) -> bool:
        return key.tag in self._layouts and self._layouts[key.tag].holds(key.blob)

    def _file_in(self, tag: int, blobs: Collection[str]) -> tuple[Layout | None, int]:
        """The layout and size of the file that the tag holds, if a rule labels it whole."""
        rule = self._rules.match(self._catalog.tags[tag], WHOLE_FILE)
        for layout in files.LAYOUTS if rule and rule.whole_file and WHOLE_FILE not in blobs else ():
            if layout.header in blobs:
                (header,) = self._mirror.fetch(tag, [(layout.header, 0, files.HEADER_MAX)])
                if (size := layout.size_in(header or b"")) is not None:
                    return layout, size
        return None, 0

    def _assemble(self, tag: int, layout: Layout, size: int) -> Content | None:
        """The file's size and one digest of its parts, or None while it is empty or incomplete."""
        if not size:
            return None
        parts = _parts(layout, self._catalog.entries(tag), size)
        if not layout.sparse and sum(min(e.size, PART, size - n * PART) for n, e in parts) < size:
            return None
        return size, xxhash.xxh3_128_digest(b"".join(n.to_bytes(8) + entry.digests for n, entry in parts))

    def _read_file(self, tag: int, layout: Layout, offset: int, end: int) -> bytes | None:
        pieces = []
        for start in range(offset - offset % PART, end, PART):
            key = Key(tag, layout.part(start // PART))
            entry = self._catalog.get(key)
            if (part := self._part(key, entry) if entry else b"") is None:
                self._part.cache_clear()
                return None
            pieces.append(part.ljust(PART, b"\0")[max(offset - start, 0) : end - start])
        return b"".join(pieces)

    def _read_part(self, key: Key, entry: Entry) -> bytes | None:
        return self._mirror.read(key, entry, 0, PART)


def _parts(layout: Layout, entries: Mapping[str, Entry], size: int) -> list[tuple[int, Entry]]:
    numbered = ((layout.number(blob), entry) for blob, entry in entries.items())
    return sorted(
        (number, entry) for number, entry in numbered if number is not None and number * PART < size
    )


def _stat(entry: Entry) -> Stat:
    return Stat(entry.size, entry.version, is_derived(entry), bool(entry.flags & Flag.WATCHED))
