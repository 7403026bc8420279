"""DOCX as text: the body with its headings marked as in Markdown, then notes, headers and footers.

The title leads. What stands above it, such as a letterhead or a mark of a draft, follows the body.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import docx
from docx.oxml.parser import parse_xml

from clio_summarizer.content.formats import markdown, office
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source, as_file

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACING = {f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}tab": "\t", f"{_W}ptab": "\t", f"{_W}noBreakHyphen": "-"}
_OTHER_PARTS = ("footnotes", "endnotes", "header", "footer")
_HEADING_STYLE = re.compile(r"title|heading ([1-9])")  # stored in English in every locale
_BODY_LEVEL = 9  # the outline level of text that is no heading
_TITLE_WITHIN = 12  # paragraphs
_BANNER_WORDS = 12
_SECTION_WORDS = 2  # so short a heading names a part, such as "Action items"


class _Paragraph(NamedTuple):
    text: str
    style: str


def read(source: Source) -> Content:
    file = docx.Document(as_file(source))
    levels = {style.get(f"{_W}styleId"): _style_level(style) for style in file.styles.element}
    others = (
        paragraph.text
        for kind in _OTHER_PARTS
        for link in file.part.rels.values()
        if link.reltype.endswith(f"/{kind}") and not link.is_external
        for paragraph in _paragraphs(parse_xml(link.target_part.blob), levels)
    )
    titles = {style.get(f"{_W}styleId") for style in file.styles.element if _name(style) == "title"}
    body = [paragraph for paragraph in _paragraphs(file.element, levels) if paragraph.text]
    top = _title_index(body, titles)
    texts = [paragraph.text for paragraph in body[top:] + body[:top]]
    return document("DOCX", "\n\n".join([*texts, *dict.fromkeys(others)]))  # sections repeat their headers


def _title_index(body: list[_Paragraph], title_styles: set[str]) -> int:
    """The paragraph in the Title style, or else the only top heading if just short lines precede it, or 0."""
    for index, paragraph in enumerate(body[:_TITLE_WITHIN]):
        if paragraph.style in title_styles:
            return index
    tops = [index for index, paragraph in enumerate(body) if paragraph.text.startswith("# ")]
    if len(tops) != 1 or tops[0] >= _TITLE_WITHIN or body[tops[0]].text.count(" ") <= _SECTION_WORDS:
        return 0
    return tops[0] if all(len(above.text.split()) <= _BANNER_WORDS for above in body[: tops[0]]) else 0


def _paragraphs(part: Any, levels: dict[str, int]) -> Iterator[_Paragraph]:
    """Those of a text box follow the paragraph that anchors it."""
    office.drop_repeats(part, f"{_W}moveFrom")
    pieces: dict[Any, list[str]] = {paragraph: [] for paragraph in part.iter(f"{_W}p")}
    for piece in part.iter(f"{_W}t", *_SPACING):
        if piece.getparent().tag != f"{_W}tabs":  # which defines tab stops
            owner = next(piece.iterancestors(f"{_W}p"), part)
            pieces.setdefault(owner, []).append(_SPACING.get(piece.tag) or piece.text or "")
    for paragraph, texts in pieces.items():
        text, style = "".join(texts), _value(paragraph, f"{_W}pPr/{_W}pStyle")
        level = _outline_level(paragraph) or levels.get(style)
        yield _Paragraph(markdown.heading(text, level) if level else text.strip(), style)


def _name(style: Any) -> str:
    return _value(style, f"{_W}name").lower()


def _style_level(style: Any) -> int:
    named = _HEADING_STYLE.fullmatch(_name(style))
    return int(named[1] or 1) if named else _outline_level(style)


def _outline_level(holder: Any) -> int:
    level = int(_value(holder, f"{_W}pPr/{_W}outlineLvl") or _BODY_LEVEL)
    return level + 1 if level < _BODY_LEVEL else 0


def _value(holder: Any, path: str) -> str:
    found = holder.find(path)
    return "" if found is None else str(found.get(f"{_W}val", ""))
