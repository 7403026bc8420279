"""Bytes that are read by range, so that a large blob need not be held whole."""

from collections.abc import Callable
from typing import NamedTuple


class Source(NamedTuple):
    size: int
    read: Callable[[int, int], bytes]  # offset, size; the range lies inside the source


def in_memory(data: bytes) -> Source:
    return Source(len(data), lambda offset, size: data[offset : offset + size])


def spread(source: Source, count: int, size: int) -> list[bytes]:
    """Evenly spaced samples from the start to the end, or the whole source if they would cover it."""
    if source.size <= count * size:
        return [source.read(0, source.size)]
    return [source.read((source.size - size) * index // max(count - 1, 1), size) for index in range(count)]
