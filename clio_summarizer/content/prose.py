"""The paragraphs, sentences and headings of a text, and which of them say nothing of its subject.

Asides are known by English wording and by layout.
"""

import re
from collections.abc import Iterator
from itertools import groupby, islice

_LETTERS = 0.65  # the least share of letters and spaces in prose
_LETTERS_PER_SIGN = 40  # with more of the signs below, a paragraph is code
_LONGEST_LINE = 1000
_LEGAL_SHARE = 0.4
_HEADINGS = 40
_PAGE_LINES = 15
_LINES_PER_ASIDE = 5

_MARKUP = re.compile(
    r"</?[a-z][^<>]*>|<!--|-->|!\[[^\[\]]*\](?:\([^()]*\))?|\[([^\[\]]*)\]\([^()\s]*\)| \[\w+\]_|:\w+:`~?"
    r"|`_*|\*+|r?\"\"\"|'''|[@\\](?:brief|file)\b|-\*-.*|[-=~#/%]{3,}| ?\(https?://[^()\s]*\)"
)
_ADDRESS = re.compile(r"https?://[^\s)]*[^\s).,]")
_DECORATION = " \t#/=-~_^+|%;!>'"
_CODE_SIGN = re.compile(r"[={}]|\);|\":")
_HASHED = re.compile(r"(?:^#.*\n?)+", re.MULTILINE)
_SECTION = re.compile(r"^(#{1,3}) +((?:[^\W_a-z]|v\d).{0,80})$|^(\w.{0,80})\n([-=~*^])\4{3,}$", re.MULTILINE)
_FENCE = re.compile(r"^```.*?(?:^```|\Z)", re.MULTILINE | re.DOTALL)
# The next three are for lower case. A search is several times faster if each branch starts with a literal.
_LEGAL = re.compile(
    r"copyright|©|\(c\) |licen(?<!\wlicen)[cs](?:e[ds]?|ing)\b|public domain|redistribut|warrant(?:y|ies)"
    r"|free to use|merchantability|as is(?<!\was is)['\"]|consequential damages|rights reserved"
    r"|following (?:conditions|disclaimer)|with or without modification|permission (?:is|notice)"
    r"|liab(?<!\wliab)(?:le|ility)\b|written permission|prior permission|spdx(?<!\wspdx)\b"
)
_ASIDE_WITHIN = re.compile(
    r"contributors(?<!\wcontributors)\b|\$(?:id|revision)\b|@(?<=\w@)\w+\.\w|file(?<!\wfile) is part of\b"
    r"|doi(?<!\wdoi)(?:\.org|:)|do(?<!\wdo) not edit\b|code(?<!\wcode) adapted from\b"
    r"|\. ?(?:\. ?){4}| [|»›] [^|»›]{0,80} [|»›] "
)
_ASIDE_START = re.compile(
    # Credits and history.
    r"\W*(?:authors?|maintainers?|credits?|acknowledge?ments?|thanks|contact|e-?mail)\b|source:"
    r"|\W*(?:(?:this )?file (?:[iw]a?s )?|auto\w*[ -]?)?"
    r"(?:created|written|modified|adapted|updated|generated|last \w+) (?:on|by|for|from|in)\b"
    # Directions to tools.
    r"|(?:usr/)?bin/|\.\. |:::|\W*(?:(?:en)?coding[:=]|(?:cython|pylint|ruff|mypy|vim|flake8):|eslint)"
    r"|import [\w.]+(?:$| as | import | from )|from [\w.]+ import |\$ |(?:pip3?|conda) install "
    # Contents, navigation, remarks, and headings that any text could have.
    r"|(?:(?:table of )?contents|introduction|overview|readme|abstract|summary|index|home|menu|notes?"
    r"|install(?:ation|ing)?|usage|examples?|references?|contributing|documentation|conclusions?"
    r"|definition|description|synopsis)\W*$"
    r"|table of contents|contents:|skip to|back to"
    r"|(?:next|previous|note|warning|todo)(?::| -)|please\b|see\b"
)
_COLUMNS = re.compile(r"\S {3,}\S.{0,200}?\S {3,}\S|^:\w[\w ]*:|^\w+: \S+ {2,}\w+:", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"[.!?。！？](?:(?<=[。！？])|$|"
    r"(?<!(?<![\w'’])[^\W\d].)(?<!\b(?:al|vs|cf|Dr|Mr|Ms|St|No|et).)(?<!\b(?:Fig|Mrs|Inc|Ltd|Vol).)(?<!^\d.)"
    r"(?! (?:J[au]n|Feb|Mär|Apr|Mai|Jul|Aug|Sep|Okt|Nov|Dez)(?<=\d\. ...))"  # a German date
    r"[\"”]?(?= [^a-z]))"
)


def paragraphs(text: str) -> Iterator[str]:
    """Each on one line and without markup. Fenced code, a table and a list of fields are left out."""
    lines = _HASHED.sub(_set_apart, _FENCE.sub("", text)).splitlines()
    for filled, block in groupby(map(_plain, lines), bool):
        for paragraph in _around_asides(list(block)) if filled else ():
            if not (("  " in paragraph or ":" in paragraph) and _COLUMNS.search(paragraph)):
                yield " ".join(paragraph.split())


def telling(text: str) -> Iterator[str]:
    """The paragraphs that are prose and no aside, each once."""
    seen = set()
    for paragraph in paragraphs(text):
        if paragraph not in seen and _is_prose(paragraph) and not _is_aside(paragraph):
            seen.add(paragraph)
            yield paragraph


def headings(text: str) -> dict[str, str]:
    """Those of Markdown and reStructuredText, each with the mark of its level."""
    found = _SECTION.findall(_FENCE.sub("", text))[:_HEADINGS]
    marks = {_plain(after or above): hashes or rule for hashes, after, above, rule in found}
    return {words: mark for words, mark in marks.items() if words and not _is_aside(words)}


def is_licence(text: str) -> bool:
    """Whether legal terms open the text, and are much of it."""
    if not any(_LEGAL.search(paragraph.lower()) for paragraph in islice(paragraphs(text), 2)):
        return False
    found = list(paragraphs(text))
    legal = [paragraph for paragraph in found if _LEGAL.search(paragraph.lower())]
    return len(legal) > 1 and sum(map(len, legal)) > _LEGAL_SHARE * sum(map(len, found))


def sentences(paragraph: str) -> list[str]:
    return [sentence.strip(" .:") for sentence in _SENTENCE_END.split(paragraph)]


def is_title(paragraph: str) -> bool:
    return not (paragraph.endswith(":") or _SENTENCE_END.search(paragraph))


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rsplit(" ", 1)[0] + "…"


def _set_apart(hashed: re.Match[str]) -> str:
    """A Markdown heading is a paragraph, whereas several lines with a single `#` are a comment."""
    lines = hashed[0].splitlines()
    is_comment = len(lines) > 1 and not any(line.startswith("## ") for line in lines)
    return hashed[0] if is_comment else "".join(f"\n{line}\n\n" for line in lines)


def _plain(line: str) -> str:
    bare = _ADDRESS.sub("…", _MARKUP.sub(r"\1", line[:_LONGEST_LINE]))
    return bare.lstrip(_DECORATION).rstrip(" \t#/|")


def _around_asides(lines: list[str]) -> list[str]:
    """A page of a PDF is one block, which a line of credits must not make an aside as a whole."""
    if len(lines) >= _PAGE_LINES:
        runs = [(aside, list(run)) for aside, run in groupby(lines, _is_aside)]
        if sum(len(run) for aside, run in runs if aside) * _LINES_PER_ASIDE <= len(lines):
            return ["\n".join(run) for _, run in runs]
    return ["\n".join(lines)]


def _is_prose(paragraph: str) -> bool:
    letters = sum(map(str.isalpha, paragraph)) + paragraph.count(" ")
    signs = len(_CODE_SIGN.findall(paragraph))
    return letters > _LETTERS * len(paragraph) and letters > _LETTERS_PER_SIGN * signs


def _is_aside(text: str) -> bool:
    text = text.lower()
    return bool(_ASIDE_START.match(text) or _LEGAL.search(text) or _ASIDE_WITHIN.search(text))
