"""What `content: auto` shows the model and the search index."""

from typing import Literal, NamedTuple

from clio_summarizer.content import binary
from clio_summarizer.content.source import Source, in_memory

__all__ = ["Content", "Unreadable", "extract"]

_SNIFF_BYTES = 8192


class Unreadable(Exception):
    """The blob is encrypted, scanned, damaged or over a limit. The message is the reason."""


class Content(NamedTuple):
    text: Source  # UTF-8, perhaps with invalid bytes
    kind: Literal["plain", "document", "dataset", "binary"] = "plain"
    label: str = ""  # for a dataset or binary data: one sentence made from the facts alone


def extract(source: Source, name: str = "") -> Content:
    """Blocks, and is safe across threads. Raises `Unreadable`, and whatever the source raises."""
    if binary.is_binary(source.read(0, min(source.size, _SNIFF_BYTES))):
        label = f"Binary data of {source.size:,} bytes."
        return Content(in_memory(binary.profile(source).encode()), "binary", label)
    return Content(source)
