"""From a blob to the text that is indexed for it."""

import zlib
from typing import NamedTuple

from clio_summarizer.content import sniff
from clio_summarizer.content.binary import is_binary
from clio_summarizer.content.extract import Unreadable, extract
from clio_summarizer.content.source import Source, first
from clio_summarizer.protocol.errors import BlobChanged, BlobNotFound, Damaged
from clio_summarizer.protocol.records import encode_name
from clio_summarizer.search.text import MAX_BYTES

GONE = (BlobNotFound, BlobChanged, Damaged)

_UNSHOWN = b"\n\x1e\n"  # white space, before the extracted text that no model is to see


class Text(NamedTuple):
    verbatim: bytes = b""  # the blob's own first bytes, if they are text
    extracted: bytes = b""
    is_profile: bool = False


def read_text(source: Source, name: str) -> Text:
    """A table in text or in a workbook gives both its profile and its cells. Binary data gives nothing."""
    try:
        content = extract(source, name)
    except Unreadable:
        return Text(_if_text(source))
    if content.kind == "binary":
        return Text()
    text = first(content.text, MAX_BYTES)
    if content.text is source:
        return Text(text)
    if content.unshown:
        text = (text + _UNSHOWN + content.unshown)[:MAX_BYTES]
    return Text(_if_text(source), text, is_profile=True) if content.kind == "dataset" else Text(b"", text)


def shown(extracted: bytes) -> bytes:
    """Without the part that is only there to be found by its words."""
    return extracted.partition(_UNSHOWN)[0]


def name_version(name: str) -> int:
    """What stands for the version of a tag, which has none that a rename changes."""
    encoded = encode_name(name)
    return zlib.crc32(encoded) << 32 | zlib.adler32(encoded)


def _if_text(source: Source) -> bytes:
    """Some binary formats begin with what looks like text."""
    head = first(source, sniff.HEAD_BYTES)
    is_text = sniff.format_of(head, "") in (None, "html", "notebook") and not is_binary(head)
    return first(source, MAX_BYTES) if is_text else b""
