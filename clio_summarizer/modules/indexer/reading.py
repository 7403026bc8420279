"""From a blob to the text that is indexed for it."""

from typing import NamedTuple

from clio_summarizer.content.binary import is_binary
from clio_summarizer.content.extract import Unreadable, extract
from clio_summarizer.content.source import Source
from clio_summarizer.search.text import MAX_BYTES

_SNIFF_BYTES = 8192


class Text(NamedTuple):
    verbatim: bytes = b""  # the blob's own first bytes, if they are text
    extracted: bytes = b""


def head(source: Source) -> bytes:
    return source.read(0, min(source.size, MAX_BYTES))


def read_text(source: Source, name: str) -> Text:
    """A table in a text format gives both its profile and its cells. Binary data gives nothing."""
    try:
        content = extract(source, name)
    except Unreadable:
        return Text(_if_text(source))
    if content.kind == "binary":
        return Text()
    if content.text is source:
        return Text(head(source))
    return Text(_if_text(source) if content.kind == "dataset" else b"", head(content.text))


def _if_text(source: Source) -> bytes:
    start = source.read(0, min(source.size, _SNIFF_BYTES))
    return b"" if is_binary(start) or start.startswith(b"%PDF-") else head(source)
