"""DOCX as text: the body with its headings marked as in Markdown, then notes, headers and footers."""

import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.parser import parse_xml

from clio_summarizer.content.formats import markdown
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source, as_file

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACING = {f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}noBreakHyphen": "-"}
_DUPLICATES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", f"{_W}moveFrom")
_OTHER_PARTS = ("footnotes", "endnotes", "header", "footer")
_HEADING_STYLE = re.compile(r"title|heading ([1-9])", re.IGNORECASE)  # stored in English in every locale
_BODY_LEVEL = 9  # the outline level of text that is no heading


def read(source: Source) -> Content:
    file = docx.Document(as_file(source))
    levels = {style.get(f"{_W}styleId"): _style_level(style) for style in file.styles.element}
    others = (
        paragraph
        for kind in _OTHER_PARTS
        for link in file.part.rels.values()
        if link.reltype.endswith(f"/{kind}") and not link.is_external
        for paragraph in _paragraphs(parse_xml(link.target_part.blob), levels)
    )
    # Sections repeat their headers.
    return document("DOCX", "\n\n".join([*_paragraphs(file.element, levels), *dict.fromkeys(others)]))


def _paragraphs(part: Any, levels: dict[str, int]) -> Iterator[str]:
    """Those of a text box follow the paragraph that anchors it."""
    for duplicate in list(part.iter(*_DUPLICATES)):
        duplicate.getparent().remove(duplicate)
    pieces: dict[Any, list[str]] = {paragraph: [] for paragraph in part.iter(f"{_W}p")}
    for piece in part.iter(f"{_W}t", *_SPACING):
        if piece.getparent().tag != f"{_W}tabs":  # which defines tab stops
            owner = next(piece.iterancestors(f"{_W}p"), part)
            pieces.setdefault(owner, []).append(_SPACING.get(piece.tag) or piece.text or "")
    for paragraph, texts in pieces.items():
        level = _outline_level(paragraph) or levels.get(_value(paragraph, f"{_W}pPr/{_W}pStyle"))
        yield markdown.heading("".join(texts), level) if level else "".join(texts).strip()


def _style_level(style: Any) -> int:
    named = _HEADING_STYLE.fullmatch(_value(style, f"{_W}name"))
    return int(named[1] or 1) if named else _outline_level(style)


def _outline_level(holder: Any) -> int:
    level = int(_value(holder, f"{_W}pPr/{_W}outlineLvl") or _BODY_LEVEL)
    return level + 1 if level < _BODY_LEVEL else 0


def _value(holder: Any, path: str) -> str:
    found = holder.find(path)
    return "" if found is None else str(found.get(f"{_W}val", ""))
