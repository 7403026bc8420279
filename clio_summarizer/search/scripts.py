"""The steps of folding that need Unicode's tables."""

import unicodedata
from collections.abc import Callable, Iterable

import regex

# Accents, Hebrew and Arabic vowel points, tatweel, soft hyphen, joiners and variation selectors.
# The marks of Indic scripts and Thai are spelling, and stay.
_OPTIONAL = regex.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670"
    r"\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\U000e0100-\U000e01ef]+"
)
_SEPARATORS = regex.compile(r"[^\x00-\x7f\p{L}\p{N}\p{M}]+")
# The bound on a run bounds the list of its pairs.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Line_Break=SA}]{1,4096}")


def fold(text: str, split_run: Callable[[str], Iterable[str]]) -> str:
    """`split_run` makes words of a run in a script that has no spaces."""
    text = _letters(text)  # first, or "Clio™" would become "cliotm"
    text = _letters(unicodedata.normalize("NFKD", text).casefold())
    text = unicodedata.normalize("NFC", text)  # Hangul syllables and voiced kana are one character
    return _UNSPACED.sub(lambda run: f" {' '.join(split_run(run[0]))} ", text)


def _letters(text: str) -> str:
    return _SEPARATORS.sub(" ", _OPTIONAL.sub("", text))
