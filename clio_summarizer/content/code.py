"""What source code says of itself: its leading comments, and what it defines. No language is parsed."""

import re
from itertools import pairwise
from typing import NamedTuple

from clio_summarizer.content import prose

_REACH = 3000  # characters between a definition and the far end of its comment or docstring
_REMARK_WORDS = 6
_STATEMENTS = 0.15  # the least share of lines that end like a statement of C, if nothing else tells

_CODE = re.compile(
    r"^(?:c?import [\w.{*\"(]+(?:$|[,;]| as | from | +#)|from [\w.]+ c?import |# ?(?:include|define|ifn?def) "
    r"|(?:def|class|function|fn|func) \w+ ?[(:{<]|.{1,200}\) ?\{$|(?:(?:var|let|const) )?[\w.]+ = .*;$"
    r"|(?:const|static|typedef|export) .{0,200}[=(;{]|(?:module|program|subroutine) \w+(?:$| ?\()"
    r"|__\w+__ = |package [\w.:]+;?$|use \w+::|library\(\w+\)|[\w.]+ <- |[\w.#:*][\w.#:*, >-]{0,99} \{$)",
    re.MULTILINE,
)
_DEFINED = re.compile(
    r"^(?:(?:(?:export|default|pub|async) ){0,3}(?:def|class|function|fn|func|struct|subroutine)"
    r" (\w+)(?= ?[^\w ;]| extends )"
    r"|(?:[\w$]+\.){0,4}(\w+) (?:=|<-) function|(?:export )?const (\w+) = (?:async )?\([^()]{0,200}\) =>"
    r"|(?:\w+[ *]+){0,4}(\w+) ?\("
    r"(?=(?:[^{};=()]|\([^()]{0,200}\)){0,1500}+\)\s{0,9}(?:nogil:|\{)))",
    re.MULTILINE,
)
_STATEMENT_END = re.compile(r"(?:[\w)\]];|\) ?\{|^\s{0,20}\})$", re.MULTILINE)
_SOURCE_STARTS = ("/*", "//", "'''", "'use strict'", '"use strict"')
_UNTELLING = re.compile(r"if|for|while|switch|catch|function|main|PyInit_\w+|module_\w+|__\w+")
_COMMENTS = re.compile(
    r"(?:\s*(?:/\*.*?(?:\*/|\Z)|r?(\"{3}|'{3}).*?(?:\1|\Z)"
    r"|(?://|#(?! ?(?:include|define|if|pragma)))[^\n]*))*",
    re.DOTALL,
)
_PREAMBLE = re.compile(r"(?:(?:(?:import |from |set -|#!|#SBATCH|#PBS|library\().*|)\n)++")
_IMPORT = re.compile(r"\s*(?:import |from |#)")
_DOCSTRING = re.compile(r":(?: +#.*)?\n+ +r?(?:\"{3}|'{3})((?s:.*?))(?:\"{3}|'{3}|\Z)")
_NEXT_DEFINITION = re.compile(r"\n(?=[\w@])| def (?!__init__)")
_EXPORTS = re.compile(r"^__all__ = [\[(]([^\])]*)", re.MULTILINE)
_SYNTAX = {
    "Python": re.compile(
        r"^(?:from [\w.]+ c?import |import [\w.]+(?: as \w+)?$| *def \w+\(.*:$)", re.MULTILINE
    ),
    "C/C++": re.compile(r"^# ?(?:include ?[<\"]|(?:define|ifn?def) [A-Z_]{2})", re.MULTILINE),
    "JavaScript": re.compile(
        r"^\s?(?:function \w+ ?\(|var \w+(?: =|;))|= (?:function ?|require)\(|\) => ?\{$", re.MULTILINE
    ),
}
_CYTHON = re.compile(r"^(?:cp?def|(?:from \S+ )?cimport) ", re.MULTILINE)


class Definition(NamedTuple):
    name: str
    purpose: str  # the first paragraph of its docstring, or of the comment above it


def is_source(head: str) -> bool:
    """Whether there is code with only comments before it, unlike in a notebook or a manual."""
    if head.startswith(("#!", '"""', 'r"""')):
        return True
    if "```" not in head and len(_STATEMENT_END.findall(head)) > _STATEMENTS * head.count("\n") + 1:
        return True
    find = _CODE.search if head.startswith(_SOURCE_STARTS) else _CODE.match
    return bool(find(_split(head)[1].lstrip()))


def language(head: str) -> str:
    """By its syntax. Empty for a language not known here."""
    counts = {name: len(syntax.findall(head)) for name, syntax in _SYNTAX.items()}
    name = max(counts, key=counts.__getitem__)
    if name == "Python" and _CYTHON.search(head):
        return "Cython"
    return name if counts[name] else ""


def header(head: str) -> str:
    """The comments that are about the whole file."""
    comments, code = _split(head)
    if code.startswith("\n\n") or _IMPORT.match(code) or comments.endswith(('"""', "'''")):
        return comments
    return comments.rpartition("\n\n")[0]  # a comment that touches code is about that code


def first_remark(head: str) -> str:
    """In a script, the comment between its imports or directives and its first statement."""
    comments, code = _split(head[preamble.end() :]) if (preamble := _PREAMBLE.match(head)) else ("", "")
    is_on_a_definition = _DEFINED.match(code.lstrip()) or code.lstrip().startswith("@")
    return "" if is_on_a_definition or len(comments.split()) < _REMARK_WORDS else comments


def definitions(head: str, most: int) -> list[Definition]:
    """The main names at the top level, longest definition first: exports or tests, else public, else any."""
    matches = list(_DEFINED.finditer(head))
    edges = pairwise([*(match.start() for match in matches), len(head)])
    spans = {"".join(match.groups("")): span for match, span in zip(matches, edges, strict=False)}
    names = [name for name in spans if not _UNTELLING.fullmatch(name)]
    listed = set(re.findall(r"\w+", exports[1])) if (exports := _EXPORTS.search(head)) else set()
    main = (
        [name for name in names if name in listed or name.startswith(("test_", "Test"))]
        or [name for name in names if name[0] != "_"]
        or names
    )
    main.sort(key=lambda name: spans[name][0] - spans[name][1])
    return [Definition(name, _purpose(head, spans[name][0])) for name in main[:most]]


def _split(head: str) -> tuple[str, str]:
    """The comments that open a text, and the rest."""
    end = comments.end() if (comments := _COMMENTS.match(head)) else 0
    return head[:end], head[end:]


def _purpose(head: str, start: int) -> str:
    body = _NEXT_DEFINITION.split(head[start : start + _REACH], maxsplit=1)[0]
    if docstring := _DOCSTRING.search(body):
        return next(prose.telling(docstring[1].strip().partition("\n\n")[0]), "")
    above = head[max(start - _REACH, 0) : start].rstrip()
    if above.endswith("*/"):
        _, opened, comment = above.rpartition("\n/*")
        return next(prose.telling(comment), "") if opened and comment.count("*/") == 1 else ""
    lines = above.rpartition("\n\n")[2].splitlines()
    is_comment = all(line.startswith(("//", "# ", "#'")) for line in lines)
    return next(prose.telling("\n".join(lines)), "") if is_comment else ""
