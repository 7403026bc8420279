"""A tag: a named group of blobs."""

import json
from collections.abc import Iterator
from itertools import batched
from typing import TYPE_CHECKING, Any

from clio_summarizer.client import arguments
from clio_summarizer.client._blobs import Blobs
from clio_summarizer.client._calls import read_names
from clio_summarizer.protocol.errors import (
    BlobNotFound,
    ClioError,
    TagNotFound,
    Unsupported,
)
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.labels import LABEL_SUFFIX, LabelInfo
from clio_summarizer.protocol.methods import Method, Status
from clio_summarizer.protocol.records import BlobInfo, decode_name, read_scan

if TYPE_CHECKING:
    from clio_summarizer.client.client import Client

PIECE = 1 << 20

_AWAITED_AT_ONCE = 1024  # each gets a job at once


class Tag(Blobs):
    """Follows its tag through a rename. If the tag is deleted, a put creates it again under `name`.

    A handle with no name stands for one id only.
    """

    __slots__ = ("client", "name")

    def __init__(self, client: Client, name: str | None, id: int) -> None:
        super().__init__(client.session, id)
        self.client = client
        self.name = name

    def __repr__(self) -> str:
        return f"<Tag {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tag, (self.client, self.name, self.id)

    def __contains__(self, name: str) -> bool:
        try:
            self.size(name)
        except BlobNotFound:
            return False
        return True

    def blobs(self) -> list[str]:
        """The names of the blobs, labels included, oldest first."""
        return read_names(self._list(Method.GET_CONTAINED_BLOBS))

    def scan(self, newer_than: int = 0) -> Iterator[BlobInfo]:
        """Each blob whose version is above `newer_than`, as they all were at one moment."""
        return read_scan(self._list(Method.SCAN, arguments.integer(newer_than, "newer_than")))

    def info(self, name: str, *, replica: int | None = None) -> BlobInfo:
        return BlobInfo(*self._stat(name, replica))

    def placement(self, name: str) -> dict[str, int]:
        """The blob's bytes on each tier that has any, by the tier's path."""
        shares = memoryview(self._call(Method.GET_BLOB_INFO, name).reply).cast("Q")
        return {tier.path: share for tier, share in zip(self.client.targets(), shares, strict=False) if share}

    def total_size(self) -> int:
        """The sizes of the blobs, added up."""
        try:
            return self._call(Method.GET_TAG_SIZE).size
        except TagNotFound:
            return 0

    def stream(self, name: str, version: int | None = None) -> Iterator[bytes]:
        """One version of a blob, a MiB at a time. Raises `BlobChanged` if that is replaced on the way."""
        info = self.info(name)
        version = arguments.integer(version, "a version") if version else info.version
        return (self.get(name, at, PIECE, version=version) for at in range(0, info.size, PIECE))

    def truncate(self, name: str, size: int) -> None:
        """Cut a blob to `size` bytes, or extend it with zeros."""
        self._call(Method.TRUNCATE_BLOB, name, size=arguments.integer(size, "a size"))

    def set_score(self, name: str, score: float) -> None:
        """Change the score of a blob and of its label, and move them to the tier that it calls for."""
        self._call(Method.REORGANIZE_BLOB, name, score=arguments.score(score))

    def label(self, name: str) -> str | None:
        """The blob's label. If one is pending, it goes to the front and this waits for the attempt."""
        try:
            return self.get(arguments.text(name, "a name") + LABEL_SUFFIX).decode(errors="replace")
        except BlobNotFound:
            return None

    def label_info(self, name: str) -> LabelInfo | None:
        """Where the blob's label stands, or None if no rule has taken the blob up."""
        self._resolve(create=False)
        try:
            fields = json.loads(self._call(Method.LABEL_INFO, name).reply)
        except Unsupported:
            return None
        return LabelInfo(**fields) if fields else None

    def _list(self, method: Method, newer_than: int = 0) -> bytes:
        try:
            return self._call(method, version=newer_than).reply
        except TagNotFound:
            return b""

    def _await_attempts(self, names: list[str]) -> None:
        """Wait as an inline put does, for many blobs at once."""
        for some in batched(names, _AWAITED_AT_ONCE, strict=False):
            self.client.session.ask(Method.AWAIT_ATTEMPTS, tag=self.id, blobs=some)

    def _resolve(self, create: bool) -> bool:
        """If the id is no longer a tag's, find the one that has the name. Returns whether the id changed."""
        session = self.client.session
        if self.name is None or not session.send(Method.GET_TAG_NAME, tag=self.id).status:
            return False
        old = self.id
        try:
            self.id = self.client.tag(self.name, create=create).id
        except TagNotFound:
            return False
        return self.id != old

    def _error(self, status: int, name: str | None, reply: bytes) -> ClioError:
        subject = f"tag {self.name!r}" if self.name else f"tag {self.id}"
        if name is not None:
            subject = f"blob {name!r} in {subject}"
            status = Status.NO_BLOB if status == Status.NO_TAG else status
        return error_for(status, decode_name(reply), subject)
