"""The few lines of a text that best match a query.

Blocks are first ranked by a cheap test for the start of each term. The best ones are then analyzed as the
index analyzes them.
"""

import heapq
import math
import re
import time
from collections.abc import Iterator, Mapping
from operator import itemgetter

from clio_summarizer.search import text

_BLOCK_BYTES = 4096
_BLOCKS_ANALYZED = 16
_ALWAYS_SCANNED = 256 << 10
_SCAN_S = 0.008  # of processor time, after which a longer text is scanned only until some term is found
_PIECE = re.compile(r"\S.{0,59}(?!\S)|\S{1,60}")  # whole words, in a script that has spaces
_PIECES = 4
_DECORATION = re.compile(r"([-=.*_~#])(?: ?\1){3,}|\0")  # rules, dot leaders and padding


def best_passage(content: bytes, terms: Mapping[str, float]) -> str:
    """About 240 characters on one line: those whose distinct terms weigh most, or else the first."""
    best_weight, best = 0.0, ""
    for at_most, block in heapq.nlargest(_BLOCKS_ANALYZED, _likely_blocks(content, terms), key=itemgetter(0)):
        if best_weight >= at_most:
            break
        best_weight, best = max([(best_weight, best), *_windows(block, terms)], key=itemgetter(0))
    if best:
        return best
    opening = one_line(content[:_BLOCK_BYTES])
    return _joined(opening, list(_PIECE.finditer(opening))[:_PIECES])


def _likely_blocks(content: bytes, terms: Mapping[str, float]) -> Iterator[tuple[float, bytes]]:
    # A stem is its word's start, but for the last letter: "study" gives "studi".
    starts = {term: f" {term[: max(len(term) - 1, 3)]}" if term.isascii() else term for term in terms}
    deadline = time.thread_time() + _SCAN_S
    at, found_any = 0, False
    while terms and at < len(content):
        if found_any and at > _ALWAYS_SCANNED and time.thread_time() > deadline:
            return
        end = _block_end(content, at + _BLOCK_BYTES)
        words = f" {text.rough_words(content[at:end])}"
        if weight := math.fsum(terms[term] for term, start in starts.items() if start in words):
            found_any = True
            yield weight, content[at:end]
        at = end


def _block_end(content: bytes, limit: int) -> int:
    if limit >= len(content):
        return len(content)
    for boundary in (b"\n\n", b"\n", b" "):
        if (at := content.rfind(boundary, limit - _BLOCK_BYTES // 4, limit)) >= 0:
            return at + 1
    return next((at for at in range(limit, limit - 4, -1) if content[at] & 0xC0 != 0x80), limit)


def _windows(block: bytes, terms: Mapping[str, float]) -> Iterator[tuple[float, str]]:
    """Each run of pieces that starts one piece before a match, with the weight of its terms."""
    line = one_line(block)
    pieces = list(_PIECE.finditer(line))
    # The character after a piece completes the pair that a cut in an unspaced script would split.
    held = [terms.keys() & text.terms(line[piece.start() : piece.end() + 1]) for piece in pieces]
    for at in (at for at, found in enumerate(held) if found):
        start = max(min(at - 1, len(pieces) - _PIECES), 0)
        found = set[str]().union(*held[start : start + _PIECES])
        yield math.fsum(terms[term] for term in found), _joined(line, pieces[start : start + _PIECES])


def one_line(block: bytes) -> str:
    return " ".join(_DECORATION.sub(" ", block.decode(errors="replace")).split())


def _joined(line: str, pieces: list[re.Match[str]]) -> str:
    return line[pieces[0].start() : pieces[-1].end()] if pieces else ""
