"""From bytes to the terms that are indexed and searched.

Documents and queries are folded alike: case, accents and compatibility forms go, and whatever is not a
letter, digit or mark separates words. Scripts written without spaces become overlapping pairs of characters.
The result is a string of words between spaces, which the engine stems through `ANALYZER`.

A change to the terms that any input gives needs a new `format.FORMAT`.
"""

import math
import operator
import re
from collections.abc import Callable, Iterable

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

MAX_BYTES = 8 << 20
MAX_WORD_BYTES = 128
MAX_QUERY_CHARACTERS = 16_384
MAX_QUERY_TERMS = 256

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.whitespace())
    .filter(Filter.remove_long(MAX_WORD_BYTES + 1))
    .filter(Filter.ascii_fold())  # ø, ł, æ: letters that Unicode does not decompose
    .filter(Filter.stemmer("english"))
    .build()
)
_UNSTEMMED = TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.ascii_fold()).build()

_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also an and any are as at be been before but by can could did do does each every
        for from had has have how i if in into is it its just many me might much my not of on once only or
        other our out over own should so some such than that the their them then there these they this
        those to too very was we were what when where whether which who whose why will with without would
        you your""",
    )
)
_NAME_PARTS = re.compile(rb"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[0-9]|[A-Z][a-z])|(?<=[0-9])(?=[A-Za-z])")
_FOLD_ASCII = bytes(c if c > 127 or chr(c).isalnum() else ord(" ") for c in range(256)).lower()
# Stretches that need the slow Unicode steps, which mostly-ASCII text then largely avoids.
_NOT_ASCII = re.compile(r"[^\x00-\x7f]++(?:[\x00-\x7f]{1,64}+[^\x00-\x7f]++){0,1000}")


def document_words(content: bytes) -> str:
    """Invalid UTF-8 separates words."""
    if content.isascii():
        return content.translate(_FOLD_ASCII).decode()
    return _fold(content.decode(errors="replace"), _singles_and_pairs)


def parted(name: bytes) -> bytes:
    """`SeaIce2019` becomes `Sea Ice 2019`."""
    return _NAME_PARTS.sub(b" ", name)


def name_words(name: bytes) -> str:
    """A name has its parts as words too."""
    parts = parted(name)
    return document_words(name if len(parts) == len(name) else name + b" " + parts)


def rough_words(content: bytes) -> str:
    """The terms before stemming, between spaces. It is cheap, as unspaced scripts stay whole."""
    words = _fold(content.decode(errors="replace"), lambda run: [run])
    return words if words.isascii() else " ".join(_UNSTEMMED.analyze(words))


def terms(text: str) -> list[str]:
    """The terms under which a text is indexed."""
    return ANALYZER.analyze(_fold(text, _singles_and_pairs))


def query_terms(query: str) -> list[str]:
    """The distinct terms that the query begins with."""
    return _distinct_terms(_fold(query[:MAX_QUERY_CHARACTERS], _pairs))


def telling_terms(query: str) -> list[str]:
    """Without the words that only make it an English sentence, unless it has no others."""
    words = _fold(query[:MAX_QUERY_CHARACTERS], _pairs)
    telling = " ".join(word for word in words.split() if word not in _STOP_WORDS)
    return _distinct_terms(telling or words)


def rarity(having: int, among: int) -> float:
    """BM25's inverse document frequency."""
    return math.log1p((max(among - having, 0) + 0.5) / (having + 0.5))


def _distinct_terms(words: str) -> list[str]:
    return list(dict.fromkeys(ANALYZER.analyze(words)))[:MAX_QUERY_TERMS]


def _fold(text: str, split_run: Callable[[str], Iterable[str]]) -> str:
    if not text.isascii():
        from clio_summarizer.search import scripts  # slow to load, and ASCII needs none of it

        text = _NOT_ASCII.sub(lambda span: scripts.fold(span[0], split_run), text)
    return text.encode().translate(_FOLD_ASCII).decode()


def _pairs(run: str) -> list[str]:
    return list(map(operator.add, run, run[1:], strict=False)) or [run]


def _singles_and_pairs(run: str) -> list[str]:
    return [*run, *_pairs(run)] if len(run) > 1 else [run]
