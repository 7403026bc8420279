"""The store of the labeling and concept engines, as an ordinary client of the pool below the summarizer."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.deriving.store import Key, Stat, Stored
from clio_summarizer.protocol.errors import (
    BlobChanged,
    BlobNotFound,
    ClioError,
    InvalidArgument,
    NameTaken,
    RuntimeUnavailable,
    TagNotFound,
)
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.methods import Flag, Method
from clio_summarizer.protocol.records import BlobInfo, read_scan

_DERIVED, _WATCHED = int(Flag.DERIVED), int(Flag.WATCHED)


class PoolStore:
    """A scan leaves out the blobs that `hides` picks, so that no backfill labels them."""

    def __init__(self, client: Client) -> None:
        self.hides: Callable[[Key], bool] | None = None
        self._client = client
        self._tag = lru_cache(maxsize=1024)(partial(Tag, client, None))

    def tags(self) -> dict[int, str]:
        return self._client.tag_ids()

    def renamed(self, newer_than: int) -> list[int]:
        tags = read_scan(self._client.session.call(Method.SCAN).reply)
        return [tag.version for tag in tags if tag.size > newer_than]  # see the scan in csrc/pools/core.c

    def tag_name(self, tag: int) -> str | None:
        try:
            return self._client.tag_name(tag)
        except RuntimeUnavailable:
            raise
        except ClioError:
            return ""

    def scan(self, tag: int, newer_than: int = 0) -> Iterator[tuple[str, Stat]]:
        hides, blobs = self.hides, self._tag(tag).scan(newer_than)
        return ((blob.name, _stat(blob)) for blob in blobs if not (hides and hides(Key(tag, blob.name))))

    def stat(self, key: Key) -> Stat | None:
        try:
            return _stat(self._tag(key.tag).info(key.blob))
        except BlobNotFound, InvalidArgument:
            return None

    def read(self, key: Key, version: int, offset: int, size: int) -> bytes | None:
        try:
            return self._tag(key.tag).get(key.blob, offset, size, version=version)
        except BlobNotFound, BlobChanged:
            return None

    def put_label(self, source: Key, version: int, text: str) -> Stored:
        try:
            self._call(Method.PUT_BLOB, source, text.encode(errors="replace"), version)
        except BlobChanged, TagNotFound:
            return Stored.STALE
        except NameTaken:
            return Stored.TAKEN
        return Stored.DONE

    def drop_label(self, source: Key) -> None:
        with suppress(BlobNotFound, TagNotFound, NameTaken):
            self._call(Method.DEL_BLOB, source)

    def make_tag(self, name: str) -> int:
        return self._client.tag(name).id

    def drop_tag_if_empty(self, name: str) -> None:
        with suppress(TagNotFound):
            self._client.delete_tag_if_empty(name)

    def put_blob(self, key: Key, data: bytes, if_version: int) -> bool:
        try:
            self._tag(key.tag).put(key.blob, data, if_version=if_version)
        except BlobChanged:
            return False
        return True

    def drop_blob(self, key: Key, if_version: int) -> bool:
        try:
            with suppress(BlobNotFound):
                self._tag(key.tag).delete(key.blob, if_version=if_version)
        except BlobChanged:
            return False
        return True

    def _call(self, method: Method, source: Key, data: bytes = b"", version: int = 0) -> None:
        name = source.blob + LABEL_SUFFIX
        self._client.session.call(
            method, data, about="the label", tag=source.tag, name=name, version=version, flags=_DERIVED
        )


def _stat(blob: BlobInfo) -> Stat:
    return Stat(blob.size, blob.version, bool(blob.flags & _DERIVED), bool(blob.flags & _WATCHED))
