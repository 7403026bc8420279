"""The first page of a PDF in the order that tells most: its title, then its text from the abstract on.

What stands above the title, running headers, page numbers and sideways stamps are margins. Nothing is lost.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import groupby, pairwise
from statistics import median_low
from typing import NamedTuple

from clio_summarizer.content.formats import markdown
from clio_summarizer.content.formats.typeset import Line

_STANDS_OUT = 1.12  # times the size of the other text
_COVER_SIZE = 14  # points, for a title with nothing to compare it to
_SUBTITLE_SIZE = 16
_RIVAL = 0.75  # of the largest size; a journal's name may be larger than the title
_SAME_SIZE = 0.04
_GAP = 1.35  # times the usual distance between lines
_DOUBLE_SPACED = 2.6  # times the size
_TITLE_CHARACTERS = range(4, 300)
_TITLE_WORDS = 3
_MOST_ABOVE = 600  # characters
_RIVALS = 20
_EDGE_LINES = 3

_WORD = re.compile(r"[^\W\d_]+")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")  # scripts with no spaces between words
_STAMP = re.compile(
    r"arxiv:\d|contents lists available|journal homepage|(?:https?://|www\.)\S+$"
    r"|(?:page )?\d{1,4}(?: ?(?:/|of) ?\d+)?$",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"(?:(?:original|research|review|regular) )*(?:article|paper|letter|review|research)|draft|preprint"
    r"|open access|confidential|abstract|introduction|(?:table of )?contents|references",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(r"\.[a-z]\w{1,3}$|_|^Microsoft \w+ - ")
_ABSTRACT = re.compile(
    r"(?:Abstract|ABSTRACT|a ?b ?s ?t ?r ?a ?c ?t|A B S T R A C T)(?:$|[.:—–] ?| (?=[A-Z]))"
)


class FrontPage(NamedTuple):
    text: str
    margins: str


def arrange(lines: Sequence[Line], stated_title: str, later_pages: Iterable[str]) -> FrontPage:
    """`stated_title` is the one in the file's metadata."""
    title = _title(lines, stated_title)
    running = {_letters(line) for page in later_pages for line in _edges(page.split("\n"))} - {""}
    edges = _edges(sorted(lines, key=lambda line: line.height))
    is_sideways_page = not any(line.size for line in lines)
    body: list[Line] = []
    margins: list[Line] = []
    for line in (line for line in lines if line not in title):
        is_margin = (
            not (line.size or is_sideways_page)
            or (title and line.height > title[0].height + title[0].size / 2)
            or (line in edges and (_letters(line.text) in running or _STAMP.match(line.text)))
        )
        (margins if is_margin else body).append(line)
    heading = ": ".join(map(_joined, _split(title, _DOUBLE_SPACED)))
    if not heading and _is_borne_out(stated_title, lines):
        heading = stated_title
    start = next((index for index, line in enumerate(body) if heading and _ABSTRACT.match(line.text)), 0)
    paragraphs = [*_paragraphs(body[start:]), *_paragraphs(body[:start])]
    return FrontPage(markdown.titled(heading, paragraphs), "\n".join(line.text for line in margins))


def _title(lines: Sequence[Line], stated: str) -> list[Line]:
    """The largest type, unless what is nearly as large is the stated title, or more like one.

    A title of a word or two keeps its subtitle.
    """
    runs = _split([line for line in lines if line.size and not _STAMP.match(line.text)], _DOUBLE_SPACED)
    # Elsevier sets a journal's name above its address.
    banners = {line for line, below in pairwise(lines) if below.text.lower().startswith("journal homepage")}
    worded = [run for run in runs if _may_be_title(_joined(run)) and run[-1] not in banners]
    large = nlargest(_RIVALS, worded, key=lambda run: run[0].size)
    rivals = [run for run in large if run[0].size >= _RIVAL * large[0][0].size and _stands_out(run, runs)]

    def merit(run: list[Line]) -> tuple[bool, bool, int]:
        return _letters(_joined(run)) == _letters(stated), _is_phrase(run), round(run[0].size)

    title = max(rivals, key=merit, default=[])
    below = next((after for run, after in pairwise(runs) if run is title), None)
    if below and not _is_phrase(title) and _is_phrase(below) and below[0].size >= _SUBTITLE_SIZE:
        return title + below
    return title


def _is_phrase(run: list[Line]) -> bool:
    text = _joined(run)
    return _may_be_title(text) and (len(text.split()) >= _TITLE_WORDS or bool(_UNSPACED.search(text)))


def _may_be_title(text: str) -> bool:
    words = _WORD.findall(text)
    is_wordy = sum(map(len, words)) * 2 > len(text)
    return len(text) in _TITLE_CHARACTERS and is_wordy and not _NO_TITLE.fullmatch(" ".join(words))


def _stands_out(run: list[Line], runs: list[list[Line]]) -> bool:
    """One of several headings of a size does not, unless it is first. Nor does one far into the text."""
    others = [other for other in runs if other is not run]
    if sum(len(line.text) for other in others for line in other if line.height > run[0].height) > _MOST_ABOVE:
        return False
    if run is not runs[0] and any(_is_same_size(other[0], run[0]) for other in others):
        return False
    sizes = [line.size for other in others for line in other for _ in line.text]
    return run[0].size >= (_STANDS_OUT * median_low(sizes) if sizes else _COVER_SIZE)


def _is_borne_out(stated: str, lines: Sequence[Line]) -> bool:
    """Metadata often has a file's name, or the title of the document that this one was copied from."""
    is_title = len(stated.split()) >= _TITLE_WORDS and _may_be_title(stated) and not _FILE_NAME.search(stated)
    return is_title and _letters(stated) in _letters(_joined(lines))


def _paragraphs(lines: Sequence[Line]) -> Iterator[str]:
    pitches = [step for above, line in pairwise(lines) if line.size and (step := _step(above, line)) > 0]
    for block in _split(lines, _GAP * max(median_low(pitches or [1]), 1)):
        for _, part in groupby(block, lambda line: bool(_ABSTRACT.fullmatch(line.text))):
            yield "\n".join(line.text for line in part)


def _split(lines: Sequence[Line], pitch: float) -> list[list[Line]]:
    """At a change of size, or a step down of over `pitch` times the size."""
    blocks = [[line] for line in lines[:1]]
    for above, line in pairwise(lines):
        if not line.size or (_is_same_size(above, line) and _step(above, line) <= pitch):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _step(above: Line, line: Line) -> float:
    return (above.end_height - line.height) / line.size


def _is_same_size(one: Line, other: Line) -> bool:
    return math.isclose(one.size, other.size, rel_tol=_SAME_SIZE)


def _edges[T](lines: list[T]) -> list[T]:
    return lines[:_EDGE_LINES] + lines[-_EDGE_LINES:]


def _joined(lines: Iterable[Line]) -> str:
    return " ".join(line.text for line in lines)


def _letters(text: str) -> str:
    return "".join(_WORD.findall(text)).casefold()
