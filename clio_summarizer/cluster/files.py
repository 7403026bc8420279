"""How IOWarp's writers lay a file out in a tag: a header blob that has its true size, and 1 MiB parts.

Parts may be longer than their share of the file, and outlast it, since nothing shortens a blob.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

PART = 1 << 20
HEADER_MAX = 256


def _bundle_size(header: bytes) -> int | None:
    found = re.match(rb"binary<size=(\d{1,18}),", header)
    return int(found[1]) if found else None


def _inode_size(header: bytes) -> int | None:
    return int.from_bytes(header[8:16], "little") if header.startswith(b"CFI1") else None


class Layout(NamedTuple):
    header: str
    prefix: str  # of a part's name, before its number
    size_in: Callable[[bytes], int | None]
    sparse: bool  # whether a missing part is a hole, as opposed to one that is still to come

    def part(self, number: int) -> str:
        return f"{self.prefix}{number}"

    def number(self, blob: str) -> int | None:
        found = re.fullmatch(rf"{self.prefix}(0|[1-9][0-9]{{0,17}})", blob)
        return int(found[1]) if found else None

    def holds(self, blob: str) -> bool:
        return blob == self.header or self.number(blob) is not None


FUSE = Layout("~i", "", _inode_size, sparse=True)
BUNDLE = Layout("description", "chunk_", _bundle_size, sparse=False)
LAYOUTS = (FUSE, BUNDLE)


def is_metadata(tag_name: str, blob: str) -> bool:
    """Whether the blob is an inode or a directory's page."""
    return blob == FUSE.header or (tag_name.startswith("/") and re.fullmatch(r"d\.[0-9]+", blob) is not None)
