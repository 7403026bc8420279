"""Keeps a text index in step with a store."""

import math
import time
from collections.abc import Container, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.content.extract import name_hint
from clio_summarizer.content.source import Source, first
from clio_summarizer.modules.indexer.reading import GONE, Text, name_version, read_text
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.methods import Flag
from clio_summarizer.protocol.records import decode_name, encode_name
from clio_summarizer.search.format import VECTORS
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record
from clio_summarizer.search.text import MAX_BYTES

if TYPE_CHECKING:
    from clio_summarizer.modules.indexer.meanings import Meanings

_DERIVED = int(Flag.DERIVED)


class Mirror:
    """Not safe for threads. A key is (tag id, blob name), or (tag id, "") for the tag itself."""

    def __init__(
        self, client: Client, folder: Path | None, *, behind: bool, model: str | None = None
    ) -> None:
        self.client = client
        self.index = TextIndex(folder)
        self.meanings: Meanings | None = None
        if model:
            from clio_summarizer.modules.indexer.meanings import Meanings

            self.meanings = Meanings(client, self.index, model, folder / VECTORS if folder else None)
        if folder:  # a draft that a crash left, and vectors that nothing would keep in step
            for file in folder.glob(f"{VECTORS}.*" if model else f"{VECTORS}*"):
                file.unlink()
        self._marked: dict[int, dict[str, None]] = {}
        self._tag_names: dict[int, str] = {}  # as indexed, for the tags met since the last save
        self._must_compare = behind or (folder is not None and self.index.is_empty())
        self.unsaved = False
        self.unsaved_since = time.monotonic()

    @property
    def backlog(self) -> bool:
        return self._must_compare or bool(self._marked)

    @property
    def unembedded(self) -> bool:
        return self.meanings is not None and self.meanings.backlog

    def mark(self, keys: Iterable[tuple[int, str]], *, everything: bool = False) -> None:
        for tag_id, blob in keys:
            self._marked.setdefault(tag_id, {})[blob] = None
        self._must_compare |= everything

    def step(self, seconds: float = math.inf, tags: Container[int] | None = None) -> None:
        """Bring marked keys up to date, in the given tags or in all. None is begun after `seconds`."""
        if not self.backlog:
            return
        if not self.unsaved:
            self.unsaved, self.unsaved_since = True, time.monotonic()
        deadline = time.monotonic() + seconds
        try:
            if self._must_compare:
                self._mark_differences()
            for tag_id in self._marked_tags() if tags is None else [t for t in self._marked if t in tags]:
                self._refresh_marked(Tag(self.client, None, tag_id), deadline)
                if time.monotonic() > deadline:
                    return
        except BaseException:
            self.distrust()
            raise

    def embed(self) -> None:
        """One short step towards a vector for every source."""
        try:
            if self.meanings:
                self.meanings.step()
        except BaseException:
            self.distrust()  # it may commit
            raise

    def distrust(self) -> None:
        """The index may have dropped its latest changes."""
        self._must_compare = True

    def save(self) -> None:
        """Make the index durable, with no deleted text left in its files."""
        if self.meanings:
            self.meanings.save()
        if self.unsaved:
            try:
                self.index.purge()
            except ClioError:
                self.distrust()
                raise
            self._tag_names.clear()
            self.unsaved = False

    def close(self) -> None:
        self.save()
        self.index.close()

    def _marked_tags(self) -> Iterator[int]:
        while self._marked:
            yield next(reversed(self._marked))

    def _mark_differences(self) -> None:
        indexed: dict[int, dict[bytes, int]] = {}
        for tag_id, blob, version in self.index.versions():
            indexed.setdefault(tag_id, {})[blob] = version
        if self.meanings:
            self.meanings.keep_only(indexed)
        self._tag_names.clear()
        for tag_id, name in self.client.tag_ids().items():
            versions = indexed.pop(tag_id, {})
            if versions and versions.pop(b"", None) != name_version(name):
                self.mark([(tag_id, "")])
            stored = Tag(self.client, None, tag_id).scan()
            self.mark(
                (tag_id, b.name) for b in stored if versions.pop(encode_name(b.name), None) != b.version
            )
            self.mark((tag_id, decode_name(blob)) for blob in versions)
        self.mark((tag_id, "") for tag_id in indexed)
        self._must_compare = False

    def _refresh_marked(self, tag: Tag, deadline: float) -> None:
        blobs = self._marked[tag.id]
        name = self._tag_names.get(tag.id)
        if name is None or "" in blobs:
            name = self._refresh_tag(tag.id)
            blobs.pop("", None)
        while name is not None and blobs:
            self._refresh_blob(tag, name, blobs.popitem()[0])
            if blobs and time.monotonic() > deadline:
                return
        del self._marked[tag.id]

    def _refresh_tag(self, tag_id: int) -> str | None:
        known = self._tag_names.pop(tag_id, None)
        if (name := self.client.tag_name(tag_id)) is None:
            self.index.delete_tag(tag_id)
            if self.meanings:
                self.meanings.tag_changed(tag_id, exists=False)
            return None
        indexed = self.index.committed_version(tag_id, b"") if known is None else name_version(known)
        if indexed != name_version(name):
            self.index.put_tag(tag_id, name_version(name), encode_name(name))
            if self.meanings:
                self.meanings.tag_changed(tag_id, exists=True)
        self._tag_names[tag_id] = name
        return name

    def _refresh_blob(self, tag: Tag, tag_name: str, blob: str) -> None:
        try:
            _, size, version, _, flags = tag.info(blob)
            source = Source(size, partial(tag.get, blob, version=version))
            is_label = bool(flags & _DERIVED)
            text = (
                Text(first(source, MAX_BYTES)) if is_label else read_text(source, name_hint(tag_name, blob))
            )
        except GONE:  # a change marks the key again
            is_source = False
            self.index.delete(tag.id, encode_name(blob))
        else:
            is_source = not is_label
            record = Record(
                tag.id, encode_name(blob), version, is_label, bool(text.verbatim), text.is_profile
            )
            self.index.put(record, text.verbatim, text.extracted)
        if self.meanings:
            self.meanings.changed((tag.id, encode_name(blob)), is_source=is_source)
