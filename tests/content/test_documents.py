import gzip
import json
import random

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from clio_summarizer.content.extract import Unreadable
from tests.content import files
from tests.content.files import SENTENCE, pdf, picture, read

PAGE = """<!DOCTYPE html><title>Ice &amp; snow</title><style>p { color: red }</style><script>track()</script>
<nav><a href="/">Home</a><svg></svg></nav><h1>Survey</h1><p>Thick<b>ness</b> fell
  near Tromsø.<table><tr><td>Alert<td>1.25</table>"""
PAGE_TEXT = "# Ice & snow\n\n# Survey\n\nThickness fell near Tromsø.\n\nAlert 1.25"


def test_a_pdf_gives_the_text_of_every_page():
    assert read(pdf(SENTENCE, picture(), "The end.")) == ("document", f"{SENTENCE}\n\nThe end.", "")


def test_a_docx_gives_headings_paragraphs_and_tables():
    assert read(files.word()) == ("document", "# Ice report\n\nThickness fell.\n\nAlert\n\n1.25", "")


@pytest.mark.parametrize(
    ("above", "heading", "level", "leads"),
    [
        ("DRAFT v3 - do not circulate", "Winter carbon", 0, True),
        ("DRAFT v3 - do not circulate", "Winter carbon losses", 1, True),
        ("Minutes of the June meeting", "Action items", 1, False),
        (SENTENCE, "What we do next", 1, False),
    ],
)
def test_a_docx_begins_with_its_title(above, heading, level, leads):
    document = docx.Document()
    document.add_paragraph(above)
    document.add_heading(heading, level)
    document.add_paragraph("We ask for a sledge.")
    rest = [f"# {heading}", "We ask for a sledge."]
    assert read(files.saved(document.save))[1].split("\n\n") == ([*rest, above] if leads else [above, *rest])


def test_a_docx_gives_text_boxes_notes_headers_and_footers():
    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    document = docx.Document()
    document.add_heading("Method", 2)
    anchor = document.add_paragraph("Before")
    anchor.add_run().element.append(
        parse_xml(f"<w:txbxContent {nsdecls('w')}>{paragraph('Boxed')}</w:txbxContent>")
    )
    anchor.add_run(" and after.")
    section = document.sections[0]
    section.header.paragraphs[0].text = section.first_page_header.paragraphs[0].text = "Polar Institute"
    section.footer.paragraphs[0].text = "Draft"
    notes = f"<w:footnotes {nsdecls('w')}><w:footnote>{paragraph('By drill.')}</w:footnote></w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    text = read(files.saved(document.save))[1]
    assert text.split("\n\n") == [
        "## Method",
        "Before and after.",
        "Boxed",
        "By drill.",
        "Polar Institute",
        "Draft",
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_html_gives_what_a_reader_sees(encoding):
    page = PAGE.replace("<title>", '<meta charset="windows-1252"><title>') if encoding == "cp1252" else PAGE
    assert read(page.encode(encoding), "page.HTML") == ("document", PAGE_TEXT, "")


def test_html_gives_its_title_once_and_no_navigation():
    page = """<html><div role="navigation" class="navbar"><ul class="nav"><li>Index</ul></div>
    <title>Ice</title><h1>Ice<a class="headerlink">¶</a></h1>
    <div class="navigation"><p>By sextant.</div><h3>Thin<br>ice</h3><h2></h2>"""
    assert read(page)[1] == "# Ice\n\nBy sextant.\n\n### Thin ice"


def test_a_notebook_gives_cells_and_written_output():
    outputs = [{"data": {"image/png": "iVBOR" * 999, "text/plain": ["<Figure>"]}}, {"text": "1.25"}]
    cells = [
        {"cell_type": "markdown", "source": ["# Ice\n", "Trends"]},
        {"cell_type": "code", "source": "plot(ice)", "outputs": outputs},
    ]
    notebook = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)
    text = "# Ice\n\nTrends\n\n```\nplot(ice)\n```\n\n```text\n<Figure>\n```\n\n```text\n1.25\n```"
    assert read(notebook) == ("document", text, "")


@pytest.mark.parametrize(
    ("metadata", "prose", "start"),
    [
        ({}, "![badge](b.svg)\n# Ice", "# Ice\n\n```python\n# Setup\n```\n\n![badge](b.svg)"),
        ({}, "Ice\n===\nTrends", "# Ice\n\n```python"),
        ({}, '<h1 align="center">Ice</h1>', "# Ice\n\n```python"),
        ({"title": "Survey"}, "# Ice", "# Survey\n\n```python"),
        ({}, "## Method\n# Results", "```python"),
    ],
)
def test_a_notebook_begins_with_its_title(metadata, prose, start):
    cells = [{"cell_type": "code", "source": "# Setup"}, {"cell_type": "markdown", "source": prose}]
    metadata = metadata | {"language_info": {"name": "python"}}
    assert read(json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}))[1].startswith(start)


@pytest.mark.parametrize("data", [pdf(SENTENCE), PAGE.encode(), files.hdf5()], ids=["pdf", "html", "hdf5"])
def test_gzip_changes_nothing(data):
    assert read(gzip.compress(data)) == read(data)


def locked_zip():
    data = bytearray(files.word())
    data[data.rindex(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSED = {
    "password.pdf": (pdf(SENTENCE, password="secret"), "PDF file is encrypted"),
    "scan.pdf": (pdf(picture(), "Page 2"), "scanned"),
    "blank.pdf": (pdf(" "), "holds no text"),
    "cut.pdf": (pdf(SENTENCE)[:300], "PDF file is damaged"),
    "noise.pdf": (random.Random(0).randbytes(999), "lacks that format's signature"),
    "cut.docx": (files.word()[:9000], "DOCX file is damaged"),
    "password.docx": (b"\xd0\xcf\x11\xe0" + bytes(999) + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "password.zip": (locked_zip(), "ZIP file is encrypted"),
    "cut.ipynb": (b'{"cells": [{"cell_type": "code", "sou', "notebook file is damaged"),
    "cut.gz": (gzip.compress(SENTENCE.encode())[:40], "gzip file is damaged"),
    "cut.h5": (files.hdf5()[:9000], "HDF5 file is damaged"),
    "cut.parquet": (files.parquet()[:-20], "Parquet file is damaged"),
    "empty.xlsx": (files.workbook(Sheet=[]), "holds no cells"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unreadable_file_gives_its_reason(name):
    data, reason = REFUSED[name]
    with pytest.raises(Unreadable, match=reason):
        read(data, name)
