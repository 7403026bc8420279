"""PDF as the text of its pages, led by its title. The margins of the first page come last."""

from contextlib import closing

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from clio_summarizer.content.formats import frontpage, typeset
from clio_summarizer.content.outcome import (
    LARGEST_CONVERSION,
    Content,
    Unreadable,
    document,
    encrypted,
    too_large,
)
from clio_summarizer.content.source import Source, as_file

_STAMP_CHARACTERS = 40  # a page with an image and no more text than this is a scan with a number or a stamp
_COMPARED_PAGES = 2  # for running headers, which may differ between left and right
_LAID_OUT_CHARACTERS = 20_000  # a first page with more is a map or a chart


def read(source: Source) -> Content:
    try:
        file = pdfium.PdfDocument(as_file(source))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise encrypted("PDF") from error
        raise
    pages, size, has_prose, has_scans = [], 0, False, False
    lines: list[typeset.Line] = []
    with closing(file):
        stated_title = _stated_title(file)
        for page in file:
            with closing(page):
                text = (setting := typeset.Page(page)).text()
                if not size and len(text) <= _LAID_OUT_CHARACTERS:
                    lines = list(setting.lines())
                if len(text) > _STAMP_CHARACTERS:
                    has_prose = True
                elif not has_prose and not has_scans:
                    has_scans = any(True for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
            if (size := size + len(text)) > LARGEST_CONVERSION:
                raise too_large()
            if text:
                pages.append(text)
    if has_scans and not has_prose:
        raise Unreadable("the PDF file is scanned, and has images but no text: run it through OCR")
    if lines:
        front = frontpage.arrange(lines, stated_title, pages[1 : 1 + _COMPARED_PAGES])
        pages = [front.text, *pages[1:], front.margins]
    return document("PDF", "\n\n".join(pages))


def _stated_title(file: pdfium.PdfDocument) -> str:
    try:
        return str(file.get_metadata_value("Title"))
    except UnicodeDecodeError:
        return ""
