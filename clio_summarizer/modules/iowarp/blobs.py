"""Our core's semantics, on IOWarp's storage. Not safe for threads.

IOWarp holds the bytes and the scores, and the catalog holds the versions and flags. Another client's write
gets a version when it is noticed: by a change of size, or by a read that does not match the digests. An empty
blob is only in the catalog, as IOWarp refuses one.
"""

import posixpath
from collections.abc import Iterator

from clio_summarizer.cluster.bridge import LABEL_NAME_MAX, NAME_MAX, Bindings
from clio_summarizer.cluster.catalog import Entry
from clio_summarizer.cluster.mirror import INTERNAL, PIECE, Mirror, digests_of, is_derived
from clio_summarizer.cluster.rewrites import Rewrites
from clio_summarizer.deriving.store import Key, Stored, label_of
from clio_summarizer.protocol.errors import (
    BlobChanged,
    BlobNotFound,
    Damaged,
    InvalidArgument,
    NameTaken,
    TagNotFound,
    Unsupported,
)
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.records import BlobInfo, encode_name

BLOB_MAX = 1 << 31  # a put is held in memory whole


def check_name(name: str, *, of_blob: bool) -> None:
    limit = LABEL_NAME_MAX if of_blob and name.endswith(LABEL_SUFFIX) else NAME_MAX
    if not 0 < len(encode_name(name)) <= limit:
        raise InvalidArgument(f"a name has from 1 to {NAME_MAX:,} bytes")
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise Unsupported("a name that is not UTF-8 is not supported on IOWarp")


class Blobs:
    """An error with no message is worded by the client, which knows the names."""

    def __init__(self, mirror: Mirror, rewrites: Rewrites) -> None:
        self._rewrites = rewrites
        self._mirror, self._catalog, self._link = mirror, mirror.catalog, mirror.link

    def tags(self) -> dict[int, str]:
        names = {name for name in self._link.call(Bindings.tags, True) if not name.startswith(INTERNAL)}
        for name in self._catalog.tag_ids.keys() - names:
            self._mirror.forget_tag(self._catalog.tag_ids[name])
        for name in sorted(names - self._catalog.tag_ids.keys()):
            self._catalog.name_tag(name)
        return dict(sorted(self._catalog.tags.items()))

    def find_tag(self, name: str, *, create: bool = False) -> int:
        check_name(name, of_blob=False)
        if name.startswith(INTERNAL):
            raise Unsupported(f"tag names that start with {INTERNAL} are IOWarp's own")
        if name.startswith("/") and name != (plain := posixpath.normpath("/" + name.lstrip("/"))):
            raise Unsupported(f"IOWarp reads tag {name!r} as a path: write it as {plain!r}")
        tag = self._catalog.tag_ids.get(name)
        found = self._link.call(Bindings.create_tag, name) if create else None
        if found is None and (found := self._link.call(Bindings.find_tag, name, True)) is None:
            if tag:
                self._mirror.forget_tag(tag)
            raise TagNotFound
        tag = tag or self._catalog.name_tag(name)
        self._mirror.remote[tag] = found
        return tag

    def tag_name(self, tag: int, *, create: bool = False) -> str:
        """Also renews IOWarp's id for it, since IOWarp takes puts under the id of a tag that is gone."""
        if (name := self._catalog.tags.get(tag)) is None:
            raise TagNotFound
        self.find_tag(name, create=create)
        return name

    def delete_tag(self, tag: int) -> None:
        name = self.tag_name(tag)
        folder = name.rstrip("/") + "/"
        if name.startswith("/") and any(n.startswith(folder) and n != name for n in self.tags().values()):
            raise Unsupported(f"IOWarp would also delete the tags under {name!r}: delete those first")
        for blob in self._link.call(Bindings.blobs, self._mirror.remote[tag]):
            self._link.call(Bindings.delete, self._mirror.remote[tag], blob)  # so that its indexer hears
        self._link.call(Bindings.delete_tag, name)
        self._mirror.forget_tag(tag)

    def entries(self, tag: int) -> dict[str, Entry]:
        """Oldest first."""
        self.tag_name(tag)
        known = self._catalog.entries(tag)
        listed = self._link.call(Bindings.blobs, self._mirror.remote[tag])
        names = sorted(known.keys() | {name for name in listed if len(name.encode()) <= LABEL_NAME_MAX})
        names.reverse()  # each label before its source, whose change drops it
        for name, size in zip(names, self._mirror.sizes(tag, names), strict=True):
            self._reconcile(Key(tag, name), known.get(name), size)
        return dict(sorted(self._catalog.entries(tag).items(), key=lambda item: item[1].version))

    def scan(self, tag: int, newer_than: int) -> Iterator[BlobInfo]:
        entries = {name: entry for name, entry in self.entries(tag).items() if entry.version > newer_than}
        for name, entry in entries.items():
            yield BlobInfo(name, entry.size, entry.version, self.score(Key(tag, name), entry), entry.flags)

    def find(self, key: Key, version: int = 0) -> Entry:
        if (entry := self._current(key)) is None:
            raise BlobNotFound
        if version not in (0, entry.version):
            raise BlobChanged
        return entry

    def score(self, key: Key, entry: Entry) -> float:
        return self._mirror.score(key) if entry.size else entry.score

    def get(self, key: Key, version: int, offset: int, size: int) -> tuple[Entry, bytes]:
        entry = self.find(key, version)
        if (data := self._mirror.read(key, entry, offset, size)) is None:
            if not entry.digests and self._current(key) == entry:
                raise Damaged(f"IOWarp lists blob {key.blob!r}, but cannot read it")
            self._mirror.record(key, (entry.size, b""))
            return self.get(key, version, offset, size)
        return entry, data

    def put(self, key: Key, data: bytes, offset: int | None, score: float | None, flags: int) -> Entry:
        self.tag_name(key.tag, create=True)
        old = self._current(key, renewed=True)
        end = (offset or 0) + len(data)
        size = max(end, old.size) if old and offset is not None else end
        if end > BLOB_MAX:
            raise InvalidArgument(f"a blob on IOWarp has up to {BLOB_MAX:,} bytes")
        if score is None:
            score = self.score(key, old) if old else 1.0
        remote = self._mirror.remote[key.tag]
        self._mirror.drop_label(key)
        if old and 0 < size < old.size:
            self._rewrites.replace(key, data, score, flags)
            return self._entry(key)
        if old and size < old.size:
            self._link.call(Bindings.delete, remote, key.blob)
        if data:
            self._link.call(Bindings.write, remote, key.blob, data, offset or 0, score)
        elif size > (old.size if old else 0):
            self._link.call(Bindings.write, remote, key.blob, b"\0", size - 1, score)
        self._mirror.record(key, (size, digests_of(data) if len(data) == size else b""), flags)
        if not size:
            self.set_score(key, score)
        return self._entry(key)

    def put_label(self, label: Key, data: bytes, version: int) -> Entry:
        source = Key(label.tag, label.blob.removesuffix(LABEL_SUFFIX))
        if source == label or not data:
            raise InvalidArgument
        self.tag_name(label.tag)
        if (entry := self._current(source)) is None or entry.version != version:
            raise BlobChanged
        if is_derived(entry):
            raise InvalidArgument
        if not entry.digests and (content := self._mirror.contents(source.tag, [source.blob])[source.blob]):
            self._catalog.put(source, entry._replace(digests=content[1]))
        match self._mirror.put_label(source, data, source):
            case Stored.TAKEN:
                raise NameTaken
            case Stored.STALE:
                self._mirror.record(source, (entry.size, b""), entry.flags)
                raise BlobChanged
        return self._entry(label)

    def truncate(self, key: Key, size: int, flags: int) -> Entry:
        if size >= self.find(key).size:
            return self.put(key, b"", size, None, flags)
        return self.put(key, self.get(key, 0, 0, size)[1], None, None, flags)

    def set_score(self, key: Key, score: float) -> None:
        if not (entry := self.find(key)).size:
            self._catalog.put(key, entry._replace(score=score))
            return
        for blob in (key, label_of(key)) if self.has_label(key) else (key,):
            self._link.call(Bindings.set_score, self._mirror.remote[key.tag], blob.blob, score)

    def delete(self, key: Key, *, only_label: bool) -> None:
        if not is_derived(self.find(key)) and only_label:
            raise NameTaken
        self._mirror.drop_label(key)
        self._link.call(Bindings.delete, self._mirror.remote[key.tag], key.blob)
        self._mirror.record(key, None)

    def has_label(self, key: Key) -> bool:
        return is_derived(self._catalog.get(label_of(key)))

    def _entry(self, key: Key) -> Entry:
        entry = self._catalog.get(key)
        assert entry
        return entry

    def _current(self, key: Key, *, renewed: bool = False) -> Entry | None:
        """A blob that seems to be missing may be under a tag that another client has made again."""
        size = self._mirror.sizes(key.tag, [key.blob])[0] if key.tag in self._mirror.remote else 0
        if not size and not renewed:
            self.tag_name(key.tag)
            (size,) = self._mirror.sizes(key.tag, [key.blob])
        self._reconcile(key, self._catalog.get(key), size)
        if is_derived(self._catalog.get(key)):
            source = Key(key.tag, key.blob.removesuffix(LABEL_SUFFIX))
            entry = self._catalog.get(source)
            if entry is None or not self._mirror.looks_current(source, entry):
                (size,) = self._mirror.sizes(key.tag, [source.blob])
                self._mirror.record(source, (size, b"") if size else None)
        return self._catalog.get(key)

    def _reconcile(self, key: Key, entry: Entry | None, size: int) -> None:
        if size == (entry.size if entry else 0):
            return
        if key.blob.endswith(LABEL_SUFFIX) and size <= PIECE:  # its content tells whether it is ours
            self._mirror.observe(key, self._mirror.contents(key.tag, [key.blob])[key.blob])
        else:
            self._mirror.record(key, (size, b"") if size else None)
