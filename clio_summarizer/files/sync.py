"""Storing files: each is the blob `data` of the tag that is its real path.

A replica of the blob, which no rule labels and no search finds, holds the file's stamp: its inode, size and
times, with the blob's version. An equal stamp means an unchanged file. With any other, the bytes decide.
A file written just before it was read could change again within the same tick of its clock, so its stamp
has the version alone. Once the file is gone, the blob is dropped only if it still has the stamp's version.
A store with no replicas, such as IOWarp's, keeps no stamps: every file is compared, and none is dropped.
"""

import enum
import os
import re
import stat
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import PurePath
from typing import BinaryIO

from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import PIECE, Tag
from clio_summarizer.files import BLOB
from clio_summarizer.files.keys import holds_private_key
from clio_summarizer.files.walk import is_within
from clio_summarizer.protocol.errors import BlobChanged, BlobNotFound, Damaged, TagNotFound, Unsupported

STAMP_REPLICA = 254
SETTLED_NS = 2_000_000_000  # the coarsest file clock, FAT's

_VERSION = re.compile(rb"[0-9a-f]{1,16}")


class Outcome(enum.StrEnum):
    STORED = "stored"
    UNCHANGED = "unchanged"
    KEY = "skipped as private keys"


class Sync:
    """One pass over some files. `on_bytes` hears of each piece that is read."""

    def __init__(self, client: Client, on_bytes: Callable[[int], None]) -> None:
        self._client = client
        self._on_bytes = on_bytes
        self.tags = {name: Tag(client, name, number) for number, name in client.tag_ids().items()}

    def is_current(self, path: str, found: os.stat_result) -> bool:
        """Whether the stamp shows, with no read of the file, that the store has its content."""
        with suppress(KeyError, Damaged, Unsupported):
            tag = self.tags[path]
            return tag.get(BLOB, replica=STAMP_REPLICA) == _stamp(found, tag.info(BLOB).version)
        return False

    def store(self, path: str) -> Outcome:
        """Raises `OSError` if the file cannot be read, and leaves the old blob as it was."""
        outcome, held_still = self._read_in(path)
        if not held_still:  # once more, as the copy may mix two versions; a log may never hold still
            again, _ = self._read_in(path)
            return outcome if again is Outcome.UNCHANGED else again
        return outcome

    def drop_gone(self, folders: Iterable[str], present: set[str]) -> list[str]:
        """Drop the files that were stored from these folders and no longer exist. Returns their paths."""
        missed = self.tags.keys() - present
        candidates = {path for folder in folders for path in missed if is_within(path, folder)}
        return [path for path in sorted(candidates) if _is_gone(path) and self._drop(path)]

    def kept_under(self, excluded: set[str], present: set[str]) -> Counter[str]:
        """How many files the store has at or below each excluded path, other than those `present`."""
        kept: Counter[str] = Counter()
        for path in sorted(self.tags.keys() - present) if excluded else ():
            place = next((p for p in (path, *map(str, PurePath(path).parents)) if p in excluded), None)
            if place and BLOB in self.tags[path]:
                kept[place] += 1
        return kept

    def _read_in(self, path: str) -> tuple[Outcome, bool]:
        began = time.time_ns()
        with open(path, "rb", opener=_open_regular) as file:
            before = os.fstat(file.fileno())
            if holds_private_key(path, file.read(PIECE)):
                self._drop(path)
                return Outcome.KEY, True
            tag = self.tags[path] = self._client.tag(path)
            if BLOB not in tag:  # vouches for no blob, but marks the empty tag that a kill would leave
                _put_stamp(tag, b"")
            version = self._version_if_same(tag, file, before.st_size)
            outcome = Outcome.UNCHANGED if version else Outcome.STORED
            if not version:
                try:
                    version = tag.put_stream(BLOB, self._pieces(file))
                except BaseException:
                    self._drop_if_empty(path)
                    raise
        held_still = _stamp(os.lstat(path), version) == _stamp(before, version)
        settled = held_still and before.st_ctime_ns + SETTLED_NS < began
        _put_stamp(tag, _stamp(before if settled else None, version))
        return outcome, held_still

    def _version_if_same(self, tag: Tag, file: BinaryIO, size: int) -> int | None:
        with suppress(BlobNotFound, BlobChanged, Damaged):
            blob = tag.info(BLOB)
            pairs = zip_longest(tag.stream(BLOB, blob.version), self._pieces(file))
            if blob.size == size and all(stored == read for stored, read in pairs):
                return blob.version
        return None

    def _pieces(self, file: BinaryIO) -> Iterator[bytes]:
        file.seek(0)
        while piece := file.read(PIECE):
            self._on_bytes(len(piece))
            yield piece

    def _drop(self, path: str) -> bool:
        """Other blobs in the tag stay, as does a `data` whose version is not the one in the stamp."""
        try:
            stamp = self.tags[path].get(BLOB, replica=STAMP_REPLICA)
        except KeyError, Damaged, Unsupported:
            return False
        with suppress(KeyError):  # a killed put leaves only the stamp
            try:
                self.tags[path].delete(BLOB, if_version=_version_in(stamp))
            except BlobChanged:
                return False
        self._drop_if_empty(path)
        return True

    def _drop_if_empty(self, path: str) -> None:
        with suppress(TagNotFound):
            if not self._client.delete_tag_if_empty(path):
                return
        del self.tags[path]


def _stamp(found: os.stat_result | None, version: int) -> bytes:
    file = (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if found else ()
    return b" ".join(b"%x" % number for number in (*file, version))


def _version_in(stamp: bytes) -> int:
    """0, which no blob has, for a stamp that is blank or not ours."""
    digits = stamp.rpartition(b" ")[2]
    return int(digits, 16) if _VERSION.fullmatch(digits) else 0


def _put_stamp(tag: Tag, stamp: bytes) -> None:
    with suppress(Unsupported):
        tag.put(BLOB, stamp, replica=STAMP_REPLICA)


def _open_regular(path: str, flags: int) -> int:
    """The name may have come to mean a link or a pipe since the walk saw it."""
    descriptor = os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise OSError("not a regular file")
    return descriptor


def _is_gone(path: str) -> bool:
    """Only a definite answer counts: a file in a folder that cannot be read may well be there."""
    try:
        return not stat.S_ISREG(os.lstat(path).st_mode) or os.path.realpath(path) != path
    except FileNotFoundError, NotADirectoryError:
        return True
    except OSError, ValueError:
        return False
