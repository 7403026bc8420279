"""Bytes that are read by range, so that a large blob need not be held whole."""

import errno
import io
from collections.abc import Buffer, Callable
from typing import BinaryIO, NamedTuple

WINDOWS, WINDOW_BYTES = 16, 256 << 10  # the sample that stands for a large text


class Source(NamedTuple):
    size: int
    read: Callable[[int, int], bytes]  # offset, size; the range lies inside the source


def in_memory(data: bytes) -> Source:
    return Source(len(data), lambda offset, size: data[offset : offset + size])


def first(source: Source, size: int) -> bytes:
    return source.read(0, min(source.size, size))


def with_head(source: Source, head: bytes) -> Source:
    """The same bytes, with reads inside `head` served from it."""

    def read(offset: int, size: int) -> bytes:
        return head[offset : offset + size] if offset + size <= len(head) else source.read(offset, size)

    return Source(source.size, read)


def spread(source: Source, count: int, size: int, align: int = 1) -> list[bytes]:
    """Evenly spaced samples from the start to the end, or the whole source if they would cover it."""
    if source.size <= count * size:
        return [source.read(0, source.size)]
    last = -((size - source.size) // align)  # in units of `align`, rounded up
    offsets = (last * index // max(count - 1, 1) * align for index in range(count))
    return [source.read(offset, min(size, source.size - offset)) for offset in offsets]


def as_file(source: Source) -> BinaryIO:
    return io.BufferedReader(_File(source), 64 << 10)


class _File(io.RawIOBase):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._source.size)[whence]
        if position < 0:
            raise OSError(errno.EINVAL, "an offset lies before the start of the file")
        self._position = position
        return position

    def readinto(self, buffer: Buffer) -> int:
        view = memoryview(buffer).cast("B")
        if size := max(min(len(view), self._source.size - self._position), 0):
            view[:size] = self._source.read(self._position, size)
            self._position += size
        return size
