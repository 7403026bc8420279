"""What a text says of itself at its start, and a label that only quotes it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

HEAD_BYTES = 32 << 10  # how much of a text the functions here are meant for

# How a quoted label starts, which tells it from a model's.
QUOTED = _SAYS, _DEFINES, _COMMONEST, _BEGINS = (
    "Text that says",
    "Code that defines",
    "Text whose commonest words are",
    "Text that begins",
)

_LONGEST_QUOTE = 200
_SHORT_TITLE = 6  # words; a shorter title is quoted with the sentence after it
_NAMES = 6
_LETTERS = 0.65  # the least share of letters and spaces in prose
_TITLE_WITHIN = 600
_LONGEST_LINE = 1000

_TITLE = re.compile(r"^(?:title|subject): *(\S.*)", re.IGNORECASE | re.MULTILINE)
_CODE = re.compile(
    r"^(?:import [\w.{*\"(]+(?:$|[,;]| as | from )|from [\w.]+ import |# ?(?:include|define|ifn?def) "
    r"|(?:def|class|function|fn|func) \w+ ?[(:{<]|.{1,200}\) ?\{$|[\w.]+ = .*;$)",
    re.MULTILINE,
)
_DEFINED = re.compile(
    r"^(?:(?:(?:export|pub|async) )*(?:def|class|function|fn|func|struct) ([A-Za-z]\w*)"
    r"|(?:[\w$]+\.)*([A-Za-z]\w*) = function"
    r"|(?:\w+[ *]+){1,4}([A-Za-z]\w*) ?\((?!.*;$))",
    re.MULTILINE,
)
_MARKUP = re.compile(r"<[^<>\n]*>|\]\([^()\s]*\)| \[\w+\]_|!?\[|\]|:\w+:(?=`)|[`*]+|r?\"\"\"|'''")
_DECORATION = " \t#*/=-~_^+|%;!>"
_BOILERPLATE = re.compile(
    r"copyright|©|\blicensed\b|licen[cs]e(?::|-)|public domain|redistribut|warrant(?:y|ies)|free to use"
    r"|permission is|\$id\b|^\W*(?:authors?|created on|coding)\b|^usr/bin|^\.\. ",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[\w)]{3})[.!?](?= [^a-z]|$)|[。！？]")
_WORD = re.compile(r"\b[^\W\d_]\w{1,40}\b")


def lead(head: str) -> str:
    """The title or first sentence, of code its leading comment. Empty if the text opens with neither."""
    if title := _TITLE.search(head[:_TITLE_WITHIN]):
        return _clip(title[1].strip())
    if code := _CODE.search(head):
        head = head[: code.start()]
    first, *others = list(islice(_sentences(head), 3)) or [""]
    full = [sentence for sentence in others if len(sentence.split()) >= _SHORT_TITLE]
    if full and len(first.split()) < _SHORT_TITLE:
        return _clip(f"{first.rstrip(',')}: {full[0]}")
    return _clip(first)


def definitions(head: str) -> list[str]:
    """The first public names that code defines at its top level."""
    found = _DEFINED.finditer(head) if _CODE.search(head) else ()
    return list(dict.fromkeys("".join(match.groups("")) for match in found))[:_NAMES]


def quoted_label(head: str) -> str:
    """One sentence that claims nothing but what the text holds."""
    if words := lead(head):
        return f'{_SAYS} "{words}".'
    if names := definitions(head):
        return f"{_DEFINES} {_clip(', '.join(names))}."
    counts = Counter(_WORD.findall(head)).most_common(_NAMES)
    if common := [word for word, count in counts if count > 1]:
        return f"{_COMMONEST} {', '.join(common)}."
    return f'{_BEGINS} "{_clip(" ".join(head.split()))}".'


def _sentences(head: str) -> Iterator[str]:
    """The first sentence of each paragraph that is prose, and is no legal notice."""
    lines = (_MARKUP.sub("", line[:_LONGEST_LINE]).strip(_DECORATION) for line in head.splitlines())
    for paragraph in re.split(r"\n\n+", "\n".join(lines)):
        text = " ".join(paragraph.split())
        sentence = _SENTENCE_END.split(text, maxsplit=1)[0].strip(".:")
        letters = sum(character.isalpha() or character == " " for character in sentence)
        is_prose = letters > _LETTERS * len(sentence) and '":' not in sentence
        if is_prose and not _BOILERPLATE.search(text):
            yield sentence


def _clip(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
