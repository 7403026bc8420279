"""Cutting UTF-8 text into pieces that fit a model's context.

A budget is a number of bytes, at three bytes per token. A text's weight is its size, or three times its
estimated tokens if that is more, so dense text gets shorter chunks and no chunk is over the budget.

A cut falls in the last part of the longest piece that fits. Of the best kind of boundary there, it takes the
one whose following bytes hash lowest. That choice depends on the text and hardly on where the chunk began, so
after an insertion the cuts soon fall where they fell before.
"""

import re
import string
from collections.abc import Iterator

from xxhash import xxh3_64_intdigest

BYTES_PER_TOKEN = 3
SHORTEST = 0.7  # of the longest piece that fits

_SMALL_BUDGET = 256
_HASHED_BYTES = 48
_BOUNDARIES = tuple(  # best first; a cut follows the match
    re.compile(pattern)
    for pattern in (
        rb"\n[ \t\r]*\n",
        rb"\n",
        rb"[.!?] |\xe3\x80\x82",  # a sentence's end, the ideographic full stop included
        rb"[ \t,]",
        rb"(?=[^\x80-\xbf])",  # the start of a character
    )
)


def _kind(code: int) -> bytes:
    kinds = {b"a": string.ascii_lowercase, b"A": string.ascii_uppercase, b"0": string.digits, b" ": " \r\n\t"}
    if code > 127:
        return b"u"
    return next((kind for kind, members in kinds.items() if chr(code) in members), b".")


_KINDS = b"".join(map(_kind, range(256)))
_TOKENS = {
    b"a": 0.22,
    b"A": 0.6,
    b"0": 1.0,
    b" ": 0.05,
    b".": 0.9,
    b"u": 0.6,  # a byte of a character beyond ASCII
    # On top of those: spaces and small letters are cheap only between and inside words.
    b" 0": 0.95,
    b"0a": 0.8,
    b"aA": 1.0,
    b"a" * 16: 10.0,
}


def budget_for(context_length: int, instruction: str) -> int | None:
    """The most bytes of text in one request. None means no limit."""
    if context_length <= 0:
        return None
    budget = context_length * 3 // 4 * BYTES_PER_TOKEN
    if (rest := budget - len(instruction.encode(errors="replace"))) > _SMALL_BUDGET:
        return rest
    return budget or _SMALL_BUDGET


def estimate_tokens(text: bytes) -> int:
    """Errs high, and never falls as text is appended."""
    kinds = text.translate(_KINDS)
    return int(sum(kinds.count(run) * tokens for run, tokens in _TOKENS.items()))


def weight(text: bytes) -> int:
    return max(len(text), BYTES_PER_TOKEN * estimate_tokens(text))


def fits(text: bytes, budget: int | None) -> bool:
    if budget is None or len(text) * BYTES_PER_TOKEN <= budget:
        return True
    return len(text) <= budget and weight(text) <= budget


def valid_utf8(data: bytes) -> bytes:
    return data if data.isascii() else data.decode(errors="replace").encode()


def split(text: bytes, budget: int | None) -> Iterator[bytes]:
    """Pieces that join to `text`. Each fits the budget, unless it is a single character."""
    if budget is None or fits(text, budget):
        yield text
        return
    start = 0
    while start < len(text):
        end = _longest_fit(text, start, budget)
        if end < len(text):
            end = _cut(text, start + max(int((end - start) * SHORTEST), 1), end)
        yield text[start:end]
        start = end


def halve(text: bytes) -> tuple[bytes, bytes]:
    middle = _cut(text, len(text) * 2 // 5, len(text) * 3 // 5)
    return text[:middle], text[middle:]


def clip(text: bytes, budget: int) -> bytes:
    """The longest start of `text` that fits."""
    return text[: _longest_fit(text, 0, budget)]


def _longest_fit(text: bytes, start: int, budget: int) -> int:
    size = min(budget, len(text) - start)
    while size > 1 and (heavy := weight(text[start : start + size])) > budget:
        size = min(size * budget // heavy, size * 49 // 50)
    end = start + size
    while end > start and _inside_character(text, end):
        end -= 1
    return end if end > start else _next_character(text, start + 1)


def _cut(text: bytes, low: int, high: int) -> int:
    for boundary in _BOUNDARIES:
        if ends := [match.end() for match in boundary.finditer(text, low, high)]:
            return min(reversed(ends), key=lambda end: xxh3_64_intdigest(text[end : end + _HASHED_BYTES]))
    return _next_character(text, high)


def _inside_character(text: bytes, position: int) -> bool:
    return position < len(text) and text[position] & 0xC0 == 0x80


def _next_character(text: bytes, position: int) -> int:
    while _inside_character(text, position):
        position += 1
    return position
