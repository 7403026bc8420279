"""The little that an engine needs from a blob store.

A tag is known by its id, which survives a rename and is never reused. A version is a time in nanoseconds
since the epoch, and each change to a blob's content takes a higher one than any before it in the store.
Names may hold lone surrogates, which stand for bytes that are not UTF-8.
"""

import enum
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from clio_summarizer.protocol.labels import LABEL_SUFFIX


class Key(NamedTuple):
    tag: int
    blob: str


def label_of(source: Key) -> Key:
    return Key(source.tag, source.blob + LABEL_SUFFIX)


class Stat(NamedTuple):
    size: int
    version: int
    derived: bool  # a label that the engine stored, as opposed to a blob that a user wrote
    watched: bool  # last written through the summarizer's pool, as opposed to a pool below it


class Stored(enum.Enum):
    """How an attempt to store a label ended."""

    DONE = enum.auto()
    STALE = enum.auto()  # the source has changed or is gone
    TAKEN = enum.auto()  # a user's own blob has the label's name


class BlobStore(Protocol):
    """Calls block, but briefly. Any of them may raise `RuntimeUnavailable`, and any thread may make them."""

    def tags(self) -> dict[int, str]: ...

    def renamed(self, newer_than: int) -> list[int]:
        """The tags whose last rename has a version above `newer_than`."""

    def tag_name(self, tag: int) -> str | None:
        """None if the tag is gone. The empty string if it exists but its name cannot be found."""

    def scan(self, tag: int, newer_than: int = 0) -> Iterator[tuple[str, Stat]]:
        """The tag's blobs, labels included, whose version is above `newer_than`.

        The store may change, and the tag may be gone, before or between the iterator's steps.
        """

    def stat(self, key: Key) -> Stat | None: ...

    def read(self, key: Key, version: int, offset: int, size: int) -> bytes | None:
        """A private copy of the range, or None if the blob is no longer at `version`. May raise `Damaged`."""

    def put_label(self, source: Key, version: int, text: str) -> Stored:
        """Replace the source's label, with the source's score, if it is at `version`. May raise `NoSpace`.

        The store itself drops the label when its source next changes or is deleted.
        """

    def drop_label(self, source: Key) -> None:
        """Delete the source's label if the engine stored it."""
