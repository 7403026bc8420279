"""What `content: auto` shows the model. Every format is chosen here."""

from typing import NamedTuple

from clio_summarizer.content import binary
from clio_summarizer.content.source import Source, in_memory

_SNIFF_BYTES = 8192


class Content(NamedTuple):
    text: Source  # UTF-8, perhaps with invalid bytes
    is_profile: bool = False  # facts about the blob, worth one call whatever the rule's `reduce`


def extract(source: Source) -> Content:
    if binary.is_binary(source.read(0, min(source.size, _SNIFF_BYTES))):
        return Content(in_memory(binary.profile(source).encode()), is_profile=True)
    return Content(source)
