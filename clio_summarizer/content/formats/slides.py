"""PPTX as text: each slide's title as a heading, then its text, tables and diagrams, then its notes."""

from collections.abc import Iterator
from typing import Any

from pptx.oxml import parse_xml
from pptx.package import Package

from clio_summarizer.content.formats import markdown, office
from clio_summarizer.content.outcome import Content, document
from clio_summarizer.content.source import Source, as_file

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_DRAWN_PARTS = ("/chart", "/diagramData")
_TITLES = frozenset({"title", "ctrTitle"})
_MARGINS = frozenset({"hdr", "ftr", "dt"})


def read(source: Source) -> Content:
    # `pptx.Presentation` would refuse slide shows and templates.
    deck = Package.open(as_file(source)).presentation_part.presentation
    blocks: list[str] = []
    margins: dict[str, None] = {}  # slides repeat them
    for number, slide in enumerate(deck.slides):
        paragraphs = [paragraph for part in _parts(slide) for paragraph in _paragraphs(part)]
        title = " ".join(text for role, text in paragraphs if role in _TITLES)
        blocks.append(markdown.heading(title, 2 if number else 1))
        blocks += (text for role, text in paragraphs if role not in _TITLES | _MARGINS)
        margins |= {text: None for role, text in paragraphs if role in _MARGINS}
    return document("PPTX", "\n\n".join([*blocks, *margins]))


def _parts(slide: Any) -> Iterator[Any]:
    yield slide.element
    for link in slide.part.rels.values():
        if link.reltype.endswith(_DRAWN_PARTS) and not link.is_external:
            yield parse_xml(link.target_part.blob)
    if slide.has_notes_slide:
        yield slide.notes_slide.element


def _paragraphs(part: Any) -> Iterator[tuple[str, str]]:
    """Each with the type of its placeholder, if it is in one. Slide numbers are left out."""
    office.drop_repeats(part)
    for paragraph in part.iter(f"{_A}p"):
        holder = paragraph.find(f"../../{_P}nvSpPr/{_P}nvPr/{_P}ph")
        role = "" if holder is None else holder.get("type", "")
        pieces = paragraph.iter(f"{_A}t", f"{_A}br")
        if role != "sldNum":
            yield role, "".join("\n" if each.tag == f"{_A}br" else each.text or "" for each in pieces).strip()
