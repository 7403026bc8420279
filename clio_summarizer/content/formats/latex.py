"""LaTeX as its title, abstract, headings and prose, then its authors. No file that it names is read.

Lines of the source with a word that this leaves out, such as comments and citations, are kept for search.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from clio_summarizer.content.formats import markdown
from clio_summarizer.content.formats.text import decoded
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source

_LARGEST = 1 << 20  # the parser is slow, so a larger file stays text
_RUN = 4096  # characters
_LEVELS = {"chapter": 2, "section": 2, "frametitle": 2, "subsection": 3, "subsubsection": 4, "paragraph": 4}
_CREDITS = ("author", "affil", "affiliation", "address", "institute", "email", "date", "thanks", "keywords")
_FRONT = ("title", "subtitle", "abstract", *_CREDITS)
_KEPT = ("texttt", "textsf", "textup", "textmd", "mbox", "href", "caption")  # their last argument
_DROPPED = (
    "cite", "citep", "citet", "ref", "eqref", "autoref", "cref", "Cref", "includegraphics", "input",
    "include", "maketitle", "today", "bibliographystyle", "pagestyle", "thispagestyle",
)  # fmt: skip
_ARGUMENTS = {
    **dict.fromkeys([*_LEVELS, *_FRONT, "caption"], "*[{"),
    **dict.fromkeys(["bibliographystyle", "pagestyle", "thispagestyle"], "{"),
    "href": "{{",
}
_STRUCTURE = re.compile(r"\\(?:documentclass|title|chapter|(?:sub)*section|begin\{(?:document|abstract))\b")
_SUBSCRIPT = re.compile(r"(?<=[A-Z])_(?=\d)")  # CO_2 is sought as CO2
_UNMARKED = re.compile(r"[^\\{}$%]+")
_WORD = re.compile(r"[^\W_]+")


def read(source: Source) -> Content | None:
    """None if it is better read as the text that it is."""
    if source.size > _LARGEST or (markup := decoded(source)) is None or not _STRUCTURE.search(markup):
        return None
    markup = re.sub(r"\r\n?", "\n", markup)
    try:
        text = _prose(markup)
    except MemoryError:
        raise
    except Exception:  # TeX can redefine its own syntax, so what the parser refuses need not be damaged
        return None
    if not (words := set(_WORD.findall(text))):
        return None
    rest = (line for line in markup.splitlines() if not words.issuperset(_WORD.findall(line)))
    return document("LaTeX", text)._replace(unshown="\n".join(dict.fromkeys(rest)).encode(errors="replace"))


def _prose(markup: str) -> str:
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category(
        "ours", [macrospec.MacroSpec(*entry) for entry in _ARGUMENTS.items()], prepend=True
    )
    markup = _UNMARKED.sub(_in_short_runs, markup)
    nodes = latexwalker.LatexWalker(markup, syntax, tolerant_parsing=True).get_latex_nodes()[0]
    writer = _Writer()
    body = writer.body(nodes)
    title, *others = writer.front["title"] or [""]
    opening = [*writer.front["subtitle"], *writer.front["abstract"]]
    credits = [text for name in _CREDITS for text in writer.front[name]]
    text = _SUBSCRIPT.sub("", markdown.titled(title, [*opening, body, *others, *credits]))
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


def _in_short_runs(run: re.Match[str]) -> str:
    """The parser copies a run of text for each character it adds. An empty group in a word ends the run."""
    text = run[0]
    cuts = [at for at in range(_RUN, len(text), _RUN) if text[at - 1 : at + 1].isalnum()]
    return "{}".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))


class _Writer:
    """Front matter is set aside in `front`, wherever it stands."""

    def __init__(self) -> None:
        self.front: dict[str, list[str]] = {name: [] for name in _FRONT}
        rules = latex2text.get_default_latex_context_db()
        macros = [latex2text.MacroTextSpec(*rule) for rule in self._macros()]
        abstract = latex2text.EnvironmentTextSpec("abstract", self._abstract)
        rules.add_context_category("ours", macros, [abstract], prepend=True)
        self._text: Callable[[list[Any]], str] = latex2text.LatexNodes2Text(rules).nodelist_to_text

    def body(self, nodes: list[Any]) -> str:
        """Of a preamble, only the front matter counts."""
        for index, node in enumerate(nodes):
            if getattr(node, "environmentname", "") == "document":
                self._text([each for each in nodes[:index] if _is_front(each)])
                return self._text(node.nodelist)
        return self._text(nodes)

    def _macros(self) -> Iterator[tuple[str, Callable[[Any], str]]]:
        yield from ((name, self._heading) for name in _LEVELS)
        yield from ((name, self._set_aside) for name in _FRONT)
        yield from ((name, self._argument) for name in _KEPT)
        yield from ((name, lambda node: "") for name in _DROPPED)

    def _argument(self, node: Any) -> str:
        return self._text(node.nodeargd.argnlist[-1:]) if node.nodeargd else ""

    def _heading(self, node: Any) -> str:
        return f"\n\n{markdown.heading(self._argument(node), _LEVELS[node.macroname])}\n\n"

    def _set_aside(self, node: Any) -> str:
        self.front[node.macroname].append(self._argument(node).strip())
        return ""

    def _abstract(self, node: Any) -> str:
        self.front["abstract"].append(self._text(node.nodelist).strip())
        return ""


def _is_front(node: Any) -> bool:
    return (getattr(node, "macroname", "") or getattr(node, "environmentname", "")) in _FRONT
