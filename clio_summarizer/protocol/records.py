"""What the store's verbs return."""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

CONCEPT_TAG_PREFIX = "concept:"  # and the concept's name: the tag that holds its slices and synthesis

_SCAN_ITEM = struct.Struct("<QQdII")


class BlobInfo(NamedTuple):
    """`version` is the time of the last change to the content, in nanoseconds since the epoch."""

    name: str
    size: int
    version: int
    score: float
    flags: int


class Hit(NamedTuple):
    """A blob that a search found. `source` is the blob that it describes if it is a label, else itself."""

    tag: str
    blob: str
    score: float
    source: str


class SourceHit(NamedTuple):
    """A blob that a search found by its label, its text or its name, with the passage that matches best."""

    tag: str
    blob: str
    score: float
    label: str | None
    passage: str


class Change(NamedTuple):
    tag: str
    blob: str
    time_ns: int


class Target(NamedTuple):
    """A storage tier. One that is not `active` takes no new bytes, but is still read."""

    path: str
    bdev_type: str
    score: float
    capacity: int
    used: int
    active: bool


class Capacity(NamedTuple):
    total: int
    used: int


def encode_name(name: str) -> bytes:
    """A name is UTF-8, in which lone surrogates stand for other bytes, as in file names."""
    return name.encode(errors="surrogateescape")


def decode_name(name: bytes) -> str:
    return name.decode(errors="surrogateescape")


def pack_names(names: Iterable[str]) -> bytes:
    """The reply to a listing."""
    return b"".join(len(name).to_bytes(2, "little") + name for name in map(encode_name, names))


def pack_scan(items: Iterable[BlobInfo]) -> bytes:
    return b"".join(_SCAN_ITEM.pack(*item[1:], len(name := encode_name(item.name))) + name for item in items)


def read_scan(reply: bytes) -> Iterator[BlobInfo]:
    at = 0
    while at < len(reply):
        size, version, score, flags, length = _SCAN_ITEM.unpack_from(reply, at)
        at += _SCAN_ITEM.size + length
        yield BlobInfo(decode_name(reply[at - length : at]), size, version, score, flags)
