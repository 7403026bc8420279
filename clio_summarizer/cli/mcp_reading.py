"""A range of a blob for an agent: of its text, or of its bytes."""

import base64
import codecs
from dataclasses import dataclass
from functools import partial
from typing import Literal

from clio_summarizer.client.tag import Tag
from clio_summarizer.content.extract import Content, Unreadable, extract, is_plain, name_hint
from clio_summarizer.content.source import Source
from clio_summarizer.protocol.errors import ClioError

type Form = Literal["auto", "extracted", "raw"]
type Origin = Literal["stored", "extracted", "profile"]


@dataclass
class Range:
    """The offsets and the size count the bytes of what `origin` names."""

    content: str
    encoding: Literal["utf-8", "base64"]
    origin: Origin
    offset: int
    total_size: int
    next_offset: int | None


class Reader:
    """Keeps the last extraction, so that reading a document page by page parses it once."""

    def __init__(self) -> None:
        self._last: tuple[object, Content] | None = None

    def read(self, tag: Tag, blob: str, form: Form, offset: int, size: int) -> Range:
        found = tag.info(blob)
        source = Source(found.size, partial(tag.get, blob, version=found.version))
        name = name_hint(tag.name or "", blob)
        # A table's cells say more than its profile.
        if form == "raw" or (form == "auto" and is_plain(source, name, or_table=True)):
            return _range(source, "stored", offset, size, exact=form == "raw")
        content = self._extract(source, name, key=(tag.name, blob, found.version))
        origin: Origin = "profile" if content.kind in ("dataset", "binary") else "extracted"
        return _range(content.text, "stored" if content.text is source else origin, offset, size, exact=False)

    def _extract(self, source: Source, name: str, key: object) -> Content:
        if (last := self._last) and last[0] == key:
            return last[1]
        try:
            content = extract(source, name)
        except Unreadable as error:
            raise ClioError(f"{error}; form 'raw' gives its bytes") from None
        if content.text is not source:  # which reads through this call's client
            self._last = key, content
        return content


def _range(source: Source, origin: Origin, offset: int, size: int, *, exact: bool) -> Range:
    """A character that the range cuts in two is left for the next one."""
    data = source.read(offset, min(size, source.size - offset)) if offset < source.size else b""
    encoding: Literal["utf-8", "base64"] = "utf-8"
    content, used = codecs.utf_8_decode(data, "replace", offset + len(data) >= source.size)
    if exact and ("\0" in content or content.encode() != data[:used]):
        content, used, encoding = base64.b64encode(data).decode(), len(data), "base64"
    end = offset + used
    return Range(content, encoding, origin, offset, source.size, end if end < source.size else None)
