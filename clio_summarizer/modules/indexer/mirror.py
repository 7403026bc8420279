"""Keeps a text index in step with a store. A hit counts only if its blob is still at the indexed version."""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import PIECE, Tag
from clio_summarizer.protocol.errors import BlobChanged, BlobNotFound, ClioError, Damaged
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Flag
from clio_summarizer.protocol.patterns import NameFilter
from clio_summarizer.protocol.records import Hit, decode_name, encode_name
from clio_summarizer.search.index import TextIndex


class Mirror:
    """Not safe for threads. A key is (tag id, blob name), or (tag id, "") for the tag itself."""

    def __init__(self, client: Client, folder: Path | None, *, behind: bool) -> None:
        self._client = client
        self._index = TextIndex(folder)
        self._marked: dict[tuple[int, str], None] = {}
        self._must_compare = behind or (folder is not None and self._index.is_empty())
        self.unsaved = False
        self.unsaved_since = time.monotonic()

    @property
    def backlog(self) -> bool:
        return self._must_compare or bool(self._marked)

    def mark(self, keys: Iterable[tuple[int, str]], *, everything: bool = False) -> None:
        self._marked.update(dict.fromkeys(keys))
        self._must_compare |= everything

    def step(self, limit: int | None = None) -> None:
        """Bring up to `limit` marked keys up to date."""
        if not self.backlog:
            return
        if not self.unsaved:
            self.unsaved, self.unsaved_since = True, time.monotonic()
        try:
            if self._must_compare:
                self._mark_differences()
            tag = Tag(self._client, None, 0)
            for _ in range(min(limit or len(self._marked), len(self._marked))):
                (tag.id, blob), _ = self._marked.popitem()
                self._refresh(tag, blob)
        except BaseException:
            self._must_compare = True  # the index may have dropped its latest changes
            raise

    def search(self, query: str, k: int, tag_re: str | None, blob_re: str | None) -> list[Hit]:
        wanted_tag, wanted_blob = NameFilter(tag_re), NameFilter(blob_re)
        self.step()
        tags = None
        if not wanted_tag.admits_all:
            tags = [tag_id for tag_id, name in self._client.tag_ids().items() if wanted_tag(name)]
        matches = self._index.search(query, tags=tags, first=min(k, 1000))
        hits = (
            self._confirm(match.tag, blob, match.version, match.score)
            for match in matches
            if wanted_blob(blob := decode_name(match.blob))
        )
        return list(islice(filter(None, hits), min(k, 2**62)))

    def save(self) -> None:
        """Make the index durable, with no deleted text left in its files."""
        if self.unsaved:
            try:
                self._index.purge()
            except ClioError:
                self._must_compare = True
                raise
            self.unsaved = False

    def close(self) -> None:
        self.save()
        self._index.close()

    def _mark_differences(self) -> None:
        indexed: dict[int, dict[bytes, int]] = {}
        for tag_id, blob, version in self._index.versions():
            indexed.setdefault(tag_id, {})[blob] = version
        for tag_id in self._client.tag_ids():
            versions = indexed.pop(tag_id, {})
            stored = Tag(self._client, None, tag_id).scan()
            self.mark(
                (tag_id, b.name) for b in stored if versions.pop(encode_name(b.name), None) != b.version
            )
            self.mark((tag_id, decode_name(blob)) for blob in versions)
        self.mark((tag_id, "") for tag_id in indexed)
        self._must_compare = False

    def _refresh(self, tag: Tag, blob: str) -> None:
        if not blob:
            if self._client.tag_name(tag.id) is None:
                self._index.delete_tag(tag.id)
            return
        try:
            _, size, version, _, _ = tag.info(blob)
            pieces = (tag.get(blob, at, PIECE, version=version) for at in range(0, size, PIECE))
            self._index.put(tag.id, encode_name(blob), version, pieces)
        except BlobNotFound, BlobChanged, Damaged:  # a change marks the key again
            self._index.delete(tag.id, encode_name(blob))

    def _confirm(self, tag_id: int, blob: str, version: int, score: float) -> Hit | None:
        with suppress(BlobNotFound):
            info = Tag(self._client, None, tag_id).info(blob)
            if info.version == version and (tag := self._client.tag_name(tag_id)) is not None:
                return Hit(
                    tag, blob, score, blob.removesuffix(LABEL_SUFFIX) if info.flags & Flag.DERIVED else blob
                )
        self.mark([(tag_id, blob)])  # it was changed through a pool further down
        return None
