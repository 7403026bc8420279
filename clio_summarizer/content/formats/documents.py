"""PDF, DOCX, HTML and notebooks as text. Each function imports its own library."""

import json
import re
from contextlib import closing
from typing import Any

from clio_summarizer.content.formats.text import encoding_of
from clio_summarizer.content.outcome import (
    LARGEST_CONVERSION,
    Content,
    Unreadable,
    converted,
    encrypted,
    too_large,
)
from clio_summarizer.content.source import Source, as_file, first

_STAMP_CHARACTERS = 40  # a page with an image and no more text than this is a scan with a number or a stamp
_OUTPUT_CHARACTERS = 1000  # of each output of a notebook's cell

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_SPACING = {f"{_WORD}p": "\n\n", f"{_WORD}br": "\n", f"{_WORD}tab": "\t", f"{_WORD}noBreakHyphen": "-"}
_WORD_DUPLICATES = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_WORD}moveFrom",
)

_HTML_UNSEEN = "script, style, template, noscript, svg, nav, [hidden]"
_HTML_BLOCKS = (
    "title, p, div, h1, h2, h3, h4, h5, h6, li, dt, dd, tr, br, hr, pre, blockquote, section, article, aside,"
    " header, footer, main, figcaption, caption, option, summary, address"
)
_BREAK = "\u2029"


def read_pdf(source: Source) -> Content:
    import pypdfium2 as pdfium  # type: ignore[import-untyped]

    try:
        document = pdfium.PdfDocument(as_file(source))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise encrypted("PDF") from error
        raise
    pages, size, has_prose, has_scans = [], 0, False, False
    with closing(document):
        for page in document:
            with closing(page):
                text = page.get_textpage().get_text_range().strip()
                if len(text) > _STAMP_CHARACTERS:
                    has_prose = True
                elif not has_prose and not has_scans:
                    has_scans = any(True for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
            if (size := size + len(text)) > LARGEST_CONVERSION:
                raise too_large()
            pages.append(text)
    if has_scans and not has_prose:
        raise Unreadable("the PDF file is scanned, and has images but no text: run it through OCR")
    # PDFium marks a hyphen that only breaks a line with U+FFFE.
    return _document("PDF", "\n\n".join(pages).replace("\r\n", "\n").replace("\ufffe", ""))


def read_docx(source: Source) -> Content:
    import docx

    body = docx.Document(as_file(source)).element.body
    for duplicate in list(body.iter(*_WORD_DUPLICATES)):
        duplicate.getparent().remove(duplicate)
    elements = body.iter(f"{_WORD}t", *_WORD_SPACING)
    return _document("DOCX", "".join(_WORD_SPACING.get(each.tag) or each.text or "" for each in elements))


def read_html(source: Source) -> Content | None:
    from selectolax.lexbor import LexborHTMLParser

    if (markup := _decoded(source)) is None:
        return None
    page = LexborHTMLParser(markup)
    for unseen in reversed(page.css(_HTML_UNSEEN)):
        unseen.decompose()
    for block in page.css(_HTML_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for cell in page.css("td, th"):
        cell.insert_after(" ")
    blocks = (" ".join(block.split()) for block in (page.root.text() if page.root else "").split(_BREAK))
    return _document("HTML", "\n\n".join(blocks))


def read_notebook(source: Source) -> Content | None:
    """None for other JSON that begins as a notebook does."""
    if not re.search(rb'"(cell_type|nbformat|metadata)"', first(source, 1 << 20).replace(b"\0", b"")):
        return None
    notebook = json.loads(_decoded(source) or "")
    if "nbformat" not in notebook:
        return None
    parts = []
    for sheet in notebook.get("worksheets", [notebook]):  # format 3 has worksheets
        for cell in sheet["cells"]:
            parts.append(_joined(cell.get("source") or cell.get("input")))
            for output in cell.get("outputs", ()):
                shown = output.get("text") or output.get("data", {}).get("text/plain")
                parts.append(_joined(shown)[:_OUTPUT_CHARACTERS])
    return _document("notebook", "\n\n".join(parts))


def _joined(lines: Any) -> str:
    return "".join(lines or ())


def _decoded(source: Source) -> str | None:
    encoding = encoding_of(source)
    return encoding and source.read(0, source.size).decode(encoding, "replace").removeprefix("\ufeff")


def _document(title: str, text: str) -> Content:
    if not (text := re.sub(r"\n{3,}", "\n\n", text).strip()):
        raise Unreadable(f"the {title} file holds no text")
    return converted(text)
