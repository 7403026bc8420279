"""What a text says of itself at its start, and a label that claims no more than that."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

HEAD_BYTES = 32 << 10  # how much of a text the functions here are meant for

# How a quoted label starts, which tells it from a model's.
QUOTED = _SAYS, _DEFINES, _SOURCE, _TERMS, _COMMONEST, _BEGINS = (
    "Text that says",
    "Code that defines",
    "Source code in",
    "Text of a licence or copyright notice",
    "Text whose commonest words are",
    "Text that begins",
)

_LONGEST_QUOTE = 200
_SHORT_TITLE = 6  # words; a shorter title is quoted with the sentence after it
_NAMES = 6
_LETTERS = 0.65  # the least share of letters and spaces in prose
_TITLE_WITHIN = 600
_LONGEST_LINE = 1000
_PARAGRAPHS = 12  # prose that starts later is a detail

_TITLE = re.compile(r"^(?:title|subject): *(\S.*)", re.IGNORECASE | re.MULTILINE)
_CODE = re.compile(
    r"^(?:import [\w.{*\"(]+(?:$|[,;]| as | from )|from [\w.]+ import |# ?(?:include|define|ifn?def) "
    r"|(?:def|class|function|fn|func) \w+ ?[(:{<]|.{1,200}\) ?\{$|(?:(?:var|let|const) )?[\w.]+ = .*;$)",
    re.MULTILINE,
)
_DEFINED = re.compile(
    r"^(?:(?:(?:export|pub|async) )*(?:def|class|function|fn|func|struct) ([A-Za-z]\w*)"
    r"|(?:[\w$]+\.)*([A-Za-z]\w*) = function"
    r"|(?:\w+[ *]+){1,4}([A-Za-z]\w*) ?\((?!.*;$))",
    re.MULTILINE,
)
_COMMENTS = re.compile(
    r"(?:\s*(?:/\*.*?(?:\*/|\Z)|r?(\"{3}|'{3}).*?(?:\1|\Z)"
    r"|(?://|#(?! ?(?:include|define|if|pragma)))[^\n]*))*",
    re.DOTALL,
)
_IMPORT = re.compile(r"\s*(?:import |from |#)")
_SYNTAX = {
    "Python": re.compile(
        r"^(?:from [\w.]+ import |import [\w.]+(?: as \w+)?$| *def \w+\(.*:$)", re.MULTILINE
    ),
    "C": re.compile(r"^# ?(?:include ?[<\"]|(?:define|ifn?def) [A-Z_]{2})", re.MULTILINE),
    "JavaScript": re.compile(r"^\s?(?:function \w+ ?\(|var \w+(?: =|;))|= function ?\(", re.MULTILINE),
}
_CPP = re.compile(r"std::|^(?:namespace |template ?<|class \w+|#include <\w+>)", re.MULTILINE)
_DOCSTRING = re.compile(r":\n +r?\"\"\"(.*?)\"\"\"", re.DOTALL)
_MARKUP = re.compile(r"<[^<>\n]*>|\]\([^()\s]*\)| \[\w+\]_|!?\[|\]|:\w+:(?=`)|[`*]+|r?\"\"\"|'''")
_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_DECORATION = " \t#*/=-~_^+|%;!>"
_LEGAL = re.compile(
    r"copyright|©|\(c\) |\blicen[cs](?:e[ds]?|ing)\b|public domain|redistribut|warrant(?:y|ies)|free to use"
    r"|permission (?:is|notice)|rights reserved|\bliab(?:le|ility)\b|\bspdx\b|(?:written|prior) permission",
    re.IGNORECASE,
)
_LICENCE_NAME = re.compile(r"(?:[\w.-]+ ){1,5}licen[cs]e\b.{0,40}", re.IGNORECASE)
_BOILERPLATE = re.compile(
    # Credits and history.
    r"^\W*(?:authors?|maintainers?|credits?|acknowledge?ments?|thanks|contact|e-?mail)\b|\bcontributors\b"
    r"|^\W*(?:created|written|modified|adapted|updated|generated|last \w+) (?:on|by|for|from|in)\b"
    r"|\$id\b|\w@\w+\.\w|\bfile is part of\b"
    # Directions to tools.
    r"|^usr/bin|^\.\. |^:::|^\W*(?:(?:en)?coding[:=]|(?:cython|pylint|ruff|mypy|vim|flake8):|eslint)"
    # Contents, navigation and asides.
    r"|^(?:(?:table of )?contents|introduction|overview|readme|abstract|summary|index|home|menu)\W*$"
    r"|^(?:table of contents|contents:|skip to|back to)"
    r"|^(?:(?:next|previous|note|warning|todo)(?::| -)|please\b|see\b)"
    r"|(?:\. ?){5}| [|»›] .* [|»›] ",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(
    r"\b(?:previous|preceding|last|next) (?:notebook|section|chapter|page|part|guide|tutorial|post)"
    r"|^(?:however|moreover|but|also|first|then|next),",
    re.IGNORECASE,
)
_ABOUT_ITSELF = re.compile(
    r"(?:here,? we|(?:in )?this (?:notebook|guide|tutorial|document|page|report|paper|chapter|directory))\b",
    re.IGNORECASE,
)
_COLUMNS = re.compile(r"\S {3,}\S.* {3,}\S|^:\w[\w ]*:|^\w+: \S+ {2,}\w+:", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"(?<!(?<![\w'’])[^\W\d])(?<!\b(?:al|vs|cf|Dr|Mr|Ms|St|No))(?<!\b(?:Fig|Mrs|Inc|Ltd|Vol))"
    r"[.!?][\"”]?(?= [^a-z])|[.!?]$|[。！？]"
)
_WORD = re.compile(r"\b[^\W\d_]\w{1,40}\b")


def language(head: str) -> str:
    """The language of source code, by its syntax. Empty for prose, and for a language not known here."""
    if not _is_source(head):
        return ""
    counts = {name: len(syntax.findall(head)) for name, syntax in _SYNTAX.items()}
    name = max(counts, key=counts.__getitem__)
    if name == "C" and _CPP.search(head):
        return "C++"
    return name if counts[name] else ""


def lead(head: str) -> str:
    """The title or first sentence, of code its leading comment. Empty if the text opens with neither."""
    if title := _TITLE.search(head[:_TITLE_WITHIN]):
        return _clip(_sentences(title[1].strip())[0])
    if not _is_source(head):
        return _subject(_HEADING.sub("\\g<0>\n", _CODE.split(head, maxsplit=1)[0]))
    comments, code = _split(head)
    if not (code.startswith("\n\n") or _IMPORT.match(code) or comments.endswith(('"""', "'''"))):
        comments = comments.rpartition("\n\n")[0]  # a comment that touches code is about that code
    return _subject(comments)


def definitions(head: str) -> list[str]:
    """The first public names that code defines at its top level."""
    found = _DEFINED.finditer(head) if _CODE.search(head) else ()
    return list(dict.fromkeys("".join(match.groups("")) for match in found))[:_NAMES]


def quoted_label(head: str) -> str:
    """One sentence that claims nothing but what the text holds."""
    if _is_licence(head):
        name = _LICENCE_NAME.fullmatch(_sentences(next(_paragraphs(head)))[0])
        return f'{_SAYS} "{_clip(name[0])}".' if name else f"{_TERMS}."
    if words := lead(head):
        return f'{_SAYS} "{words}".'
    if names := definitions(head):
        return f"{_DEFINES} {_clip(', '.join(names))}{_purpose(head) if len(names) == 1 else ''}."
    if name_of_language := language(head):
        return f"{_SOURCE} {name_of_language}."
    counts = Counter(_WORD.findall(head)).most_common(_NAMES)
    if common := [word for word, count in counts if count > 1]:
        return f"{_COMMONEST} {', '.join(common)}."
    return f'{_BEGINS} "{_clip(" ".join(head.split()))}".'


def _split(head: str) -> tuple[str, str]:
    """The comments that open a text, and the rest."""
    end = comments.end() if (comments := _COMMENTS.match(head)) else 0
    return head[:end], head[end:]


def _is_source(head: str) -> bool:
    """Whether there is code with only comments before it, unlike in a notebook or a manual."""
    code = _split(head)[1].lstrip()
    find = _CODE.search if head.startswith(("/*", "//", '"""', "#!")) else _CODE.match
    return bool(find(code))


def _is_licence(head: str) -> bool:
    """Whether legal terms open the text, and are most of it."""
    paragraphs = list(_paragraphs(head))
    legal = [paragraph for paragraph in paragraphs if _LEGAL.search(paragraph)]
    return (
        not _CODE.search(head)
        and any(paragraph in legal for paragraph in paragraphs[:2])
        and 2 * sum(map(len, legal)) > sum(map(len, paragraphs))
        and len(legal) > 1
    )


def _purpose(head: str) -> str:
    """What the docstring of the first public definition says, in brackets."""
    start = next(_DEFINED.finditer(head)).start()
    body = re.split(r"\n(?=[\w@])| def (?!__init__)", head[start:], maxsplit=1)[0]
    words = (
        _subject(docstring[1].strip().partition("\n\n")[0]) if (docstring := _DOCSTRING.search(body)) else ""
    )
    return f' ("{words}")' if words else ""


def _subject(text: str) -> str:
    """The first opening sentence. A short title takes with it a sentence that closely follows."""
    openers = [_opener(paragraph) for paragraph in islice(_paragraphs(text), _PARAGRAPHS)]
    for index, (first, is_sentence) in enumerate(openers):
        if not first:
            continue
        if not is_sentence and len(first.split()) < _SHORT_TITLE:
            for second, is_whole in openers[index + 1 : index + 3]:
                if is_whole and len(second.split()) >= _SHORT_TITLE:
                    return _clip(f"{first.rstrip(',')}: {second}")
        return _clip(first)
    return ""


def _opener(paragraph: str) -> tuple[str, bool]:
    """The sentence in which the text announces itself, or else the first, and whether that is no mere title.

    It is empty for a paragraph that says nothing of the subject.
    """
    sentences = _sentences(paragraph)
    opener = next(filter(_ABOUT_ITSELF.match, sentences), sentences[0])
    is_aside = _LEGAL.search(paragraph) or _BOILERPLATE.search(paragraph) or _ELSEWHERE.search(opener)
    is_sentence = paragraph.endswith(":") or bool(_SENTENCE_END.search(paragraph))
    return opener if _is_prose(opener) and not is_aside else "", is_sentence


def _paragraphs(text: str) -> Iterator[str]:
    """Each on one line and without markup. A table or a list of fields is empty."""
    lines = (_MARKUP.sub("", line[:_LONGEST_LINE]).strip(_DECORATION) for line in text.splitlines())
    for paragraph in re.split(r"\n\n+", "\n".join(lines)):
        if paragraph.strip():
            yield "" if _COLUMNS.search(paragraph) else " ".join(paragraph.split())


def _sentences(paragraph: str) -> list[str]:
    return [sentence.strip(" .:") for sentence in _SENTENCE_END.split(paragraph)]


def _is_prose(sentence: str) -> bool:
    letters = sum(character.isalpha() or character == " " for character in sentence)
    return letters > _LETTERS * len(sentence) and '":' not in sentence


def _clip(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
