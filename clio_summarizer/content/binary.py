"""Telling text from binary data by a blob's first bytes, and UTF-8 from other encodings."""

import codecs
import re
from collections.abc import Iterator

from clio_summarizer.content.source import WINDOW_BYTES, WINDOWS, Source, spread

_CONTROLS = bytes(code for code in range(32) if code not in b"\b\t\n\v\f\r\x1b")
_SNIFFED = 8192
_REPLACEMENT = "\ufffd"
_BEYOND_ASCII = bytes(range(128, 256))
_CONTEXT = 200  # bytes of ASCII on each side of a character
_PASSAGE = re.compile(rb"[\0-\x7f]*+([\x80-\xff]++)[\0-\x7f]{0,%d}" % _CONTEXT)


def is_binary(head: bytes) -> bool:
    """Whether it is not worth reading as UTF-8. Text in a legacy Latin encoding still is."""
    return _has_controls(head) or head.decode(errors="replace").count(_REPLACEMENT) > 0.4 * len(head)


def is_utf8_text(head: bytes) -> bool:
    """Invalid bytes are allowed if they are few beside the valid characters beyond ASCII."""
    if _has_controls(head):
        return False
    if head.isascii():
        return True
    text, used = codecs.utf_8_decode(head, "replace", False)  # the last character may be cut
    if _REPLACEMENT not in text:
        return used == len(head) or len(head) > _SNIFFED or not text.isascii()
    return (text.count(_REPLACEMENT) - head.count(_REPLACEMENT.encode())) * 4 <= used - len(text)


def telling_bytes(source: Source, head: bytes) -> bytes:
    """The bytes to judge an encoding by: the head, or if that is ASCII, as much later text that is not."""
    if source.size <= len(head) or not head.isascii() or _has_controls(head):
        return head
    later = bytearray()
    for passage in _passages_beyond_ascii(source):
        later += passage
        if len(later) >= len(head):
            break
    telling = bytes(later[: len(head)])
    return telling if telling and not _has_controls(telling) else head


def _passages_beyond_ascii(source: Source) -> Iterator[bytes]:
    for window in spread(source, WINDOWS, WINDOW_BYTES):
        if source.size > WINDOWS * WINDOW_BYTES:  # its edges may cut a character
            window = window.strip(_BEYOND_ASCII)
        end = len(window) if window.isascii() else 0
        while found := _PASSAGE.match(window, end):
            yield window[max(found.start(1) - _CONTEXT, end) : found.end()]
            end = found.end()


def _has_controls(head: bytes) -> bool:
    """Text may have NUL padding and a few stray control bytes."""
    start = head[:_SNIFFED]
    start = start.rstrip(b"\0") or start
    return (len(start) - len(start.translate(None, _CONTROLS))) * 20 > len(start)
