"""A Jupyter notebook as Markdown: its title, its prose, and its code and written output in fences."""

import json
import re
from collections.abc import Iterator
from typing import Any

from clio_summarizer.content.formats import markdown
from clio_summarizer.content.formats.text import decoded
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source, first

_OUTPUT_CHARACTERS = 1000  # of each output of a cell
_UNDERLINED = re.compile(r"\A\s*(\w.*)\n(?:(=)=+|--+) *$", re.MULTILINE)
_TAGGED = re.compile(r"^ *<h([1-6])\b[^<>]*>([^<>\n]+)</h\1> *$", re.MULTILINE)
_HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)


def read(source: Source) -> Content | None:
    """None for other JSON that begins as a notebook does."""
    if not re.search(rb'"(cell_type|nbformat|metadata)"', first(source, 1 << 20).replace(b"\0", b"")):
        return None
    notebook = json.loads(decoded(source) or "")
    if "nbformat" not in notebook:
        return None
    metadata = notebook.get("metadata") or {}
    language = (metadata.get("language_info") or {}).get("name", "")
    sheets = notebook.get("worksheets", [notebook])  # format 3 has worksheets
    blocks = [block for sheet in sheets for cell in sheet["cells"] for block in _blocks(cell, language)]
    return document("notebook", markdown.titled(str(metadata.get("title") or _take_title(blocks)), blocks))


def _blocks(cell: Any, language: str) -> Iterator[str]:
    text = _joined(cell.get("source") or cell.get("input"))
    match cell.get("cell_type"):
        case "code":
            yield markdown.fenced(text, language)
        case "heading":  # format 3
            yield markdown.heading(text, cell.get("level", 1))
        case _:
            text = _UNDERLINED.sub(lambda found: markdown.heading(found[1], 1 if found[2] else 2), text)
            yield _TAGGED.sub(lambda found: markdown.heading(found[2], int(found[1])), text)
    for output in cell.get("outputs", ()):
        shown = output.get("text") or output.get("data", {}).get("text/plain")
        yield markdown.fenced(_joined(shown)[:_OUTPUT_CHARACTERS], "text")


def _take_title(blocks: list[str]) -> str:
    """Removes the first heading if it is the only one of the top level. Badges often precede it."""
    headings = [
        (index, found)
        for index, block in enumerate(blocks)
        for found in _HEADING.finditer(block.partition("```")[0])
    ]
    if [each for each in headings if each[1][1] == "#"] != headings[:1] or not headings:
        return ""
    index, found = headings[0]
    blocks[index] = blocks[index][: found.start()] + blocks[index][found.end() :]
    return found[2]


def _joined(lines: Any) -> str:
    return "".join(lines or ())
