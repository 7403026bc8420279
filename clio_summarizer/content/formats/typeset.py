"""How the text of a PDF page is set: the size and place of its lines, and which characters are raised.

Asking PDFium about every character would cost more than the text does, so a few of each line stand for it.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from ctypes import c_double
from statistics import median_low
from typing import Any, NamedTuple

from pypdfium2 import raw  # type: ignore[import-untyped]

_LINE = re.compile(r"\S[^\r\n]*")
_CHARACTER = re.compile(r"\w")
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_ANY_WORD = re.compile(r"[^\W_]{3,}+(?![+−])")  # but no ion, such as Ca2+
_NUMBERED_WORD = re.compile(r"\d(?<=[a-z]{3}\d)\d*+(?![+−])")
_STEM = re.compile(r"[^\W\d_]{3,}|[A-Z][a-z]")  # unlike a unit or a symbol, such as km or R
_LONGEST_MARK = 3
_RAISED = 0.15  # of the type's size
_SMALLER = 0.9
_SLANT = 0.1  # radians
_SAMPLES = 5


class Line(NamedTuple):
    text: str
    size: float  # points; 0 if it is not horizontal
    height: float  # of its baseline, growing upwards
    end_height: float  # lower if a broken word has joined the next line to it


class _Glyph(NamedTuple):
    size: float
    height: float
    is_horizontal: bool


class Page:
    def __init__(self, page: Any) -> None:
        self._page = page.get_textpage()
        self._text: str = self._page.get_text_range()
        self._turn = math.radians(page.get_rotation())
        self._wide = [] if self._text.isascii() else [each.start() for each in _WIDE.finditer(self._text)]

    def text(self) -> str:
        """With a space between a word and the raised number of a note or a citation."""
        cuts = (each.start() for each in _NUMBERED_WORD.finditer(self._text))
        return self._parted(0, len(self._text), [cut for cut in cuts if self._is_mark(cut, cut - 1)])

    def lines(self) -> Iterator[Line]:
        """With a space between a word and any raised mark, such as the letter of an author's institute."""
        for line in _LINE.finditer(self._text):
            start, end = line.span()
            places = [each.start() for each in _CHARACTER.finditer(self._text, start, end)] or [start]
            sampled = {*places[:: math.ceil(len(places) / _SAMPLES)], places[-1]}
            glyphs = list(map(self._glyph, sampled))
            size = median_low(glyph.size * glyph.is_horizontal for glyph in glyphs)
            words = _ANY_WORD.finditer(self._text, start, end)
            cuts = [cut for word in words if (cut := self._cut(*word.span()))]
            heights = [glyph.height for glyph in glyphs if glyph.size >= _SMALLER * size]
            yield Line(self._parted(start, end, cuts), size, max(heights), min(heights))

    def _parted(self, start: int, end: int, cuts: list[int]) -> str:
        pieces = (self._text[left:right] for left, right in zip([start, *cuts], [*cuts, end], strict=True))
        # PDFium marks a hyphen that only breaks a line with U+FFFE.
        return " ".join(pieces).replace("\r\n", "\n").replace("\ufffe", "").strip()

    def _cut(self, start: int, end: int) -> int:
        """Where a mark at either end of a word meets it, or 0."""
        if self._height(start) == self._height(end - 1):
            return 0
        for length in range(1, min(_LONGEST_MARK + 1, end - start)):
            if _STEM.fullmatch(self._text, start, cut := end - length) and self._is_mark(cut, cut - 1):
                return cut
            if _STEM.fullmatch(self._text, cut := start + length, end) and self._is_mark(cut - 1, cut):
                return cut
        return 0

    def _is_mark(self, place: int, beside: int) -> bool:
        mark, word = self._glyph(place), self._glyph(beside)
        return mark.size < _SMALLER * word.size and mark.height - word.height > _RAISED * word.size

    def _glyph(self, place: int) -> _Glyph:
        index, matrix = self._index(place), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
        slant = math.remainder(math.atan2(matrix.b, matrix.a) - self._turn, math.tau)
        return _Glyph(size, self._height(place), abs(slant) < _SLANT)

    def _height(self, place: int) -> float:
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self._page, self._index(place), x, y)
        return y.value * math.cos(self._turn) - x.value * math.sin(self._turn)

    def _index(self, place: int) -> int:
        """PDFium counts in UTF-16, and has characters that its text lacks."""
        units = place + bisect_left(self._wide, place)
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._page, units))
