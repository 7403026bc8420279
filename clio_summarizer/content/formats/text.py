"""Text in any encoding, which may turn out to be a table."""

import chardet

from clio_summarizer.content import sniff
from clio_summarizer.content.binary import is_utf8_text, telling_bytes
from clio_summarizer.content.formats import delimited, records
from clio_summarizer.content.outcome import LARGEST_CONVERSION, Content, converted, too_large
from clio_summarizer.content.source import Source, first


def encoding_of(source: Source) -> str | None:
    """None for binary data."""
    head = first(source, sniff.HEAD_BYTES)
    if is_utf8_text(telling := telling_bytes(source, head)):
        return "utf-8"
    encoding = chardet.detect(telling, prefer_superset=True, no_match_encoding=None)["encoding"]
    is_wide = encoding is not None and encoding.lower().endswith(("le", "be"))
    if telling != head and (encoding is None or is_wide):  # ASCII text, with something else further on
        return "utf-8"
    if encoding and is_wide:
        # Without a byte-order mark, an array of small integers also passes for UTF-16 or UTF-32.
        text = head.decode(encoding, "replace")
        if sum(" " <= character <= "~" for character in text) * 2 < len(text):
            return None
    return encoding


def decoded(source: Source) -> str | None:
    """None for binary data."""
    encoding = encoding_of(source)
    return encoding and source.read(0, source.size).decode(encoding, "replace").removeprefix("\ufeff")


def read(source: Source, suffix: str, *, whole: bool = True) -> Content | None:
    """None for binary data. If not `whole`, the source is the start of something longer."""
    if (encoding := encoding_of(source)) is None:
        return None
    start = first(source, sniff.HEAD_BYTES)
    head = start.decode(encoding, "replace").encode()
    if sniff.may_be_records(head, suffix):
        named = suffix in sniff.RECORD_SUFFIXES
        if table := records.read(source, encoding, named=named, whole=whole):
            return table
    if sniff.may_be_table(head, suffix):
        named = suffix in sniff.TABLE_SUFFIXES
        if table := delimited.read(source, encoding, named=named, whole=whole):
            return table
    # A huge log with a stray byte far into it is better read as it is than skipped.
    if whole and (encoding == "utf-8" or (source.size > LARGEST_CONVERSION and is_utf8_text(start))):
        return Content(source)
    if not whole or source.size > LARGEST_CONVERSION:
        raise too_large()
    return converted(source.read(0, source.size).decode(encoding, "replace"))
