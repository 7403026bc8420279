"""PDF as the text of its pages."""

from contextlib import closing

import pypdfium2 as pdfium  # type: ignore[import-untyped]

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


def read(source: Source) -> Content:
    try:
        file = pdfium.PdfDocument(as_file(source))
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise encrypted("PDF") from error
        raise
    pages, size, has_prose, has_scans = [], 0, False, False
    with closing(file):
        for page in file:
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
    return document("PDF", "\n\n".join(pages).replace("\r\n", "\n").replace("\ufffe", ""))
