"""A PDF's title, margins and raised marks."""

import pypdfium2
import pytest
from fpdf import FPDF

from tests.content.files import SENTENCE, quoted, read, saved

TITLE = "Methane emissions from thawing mires double after collapse"
TITLE_LINES = [("Methane emissions from thawing", 16), ("mires double after collapse", 16)]
BODY = [(SENTENCE, 10)] * 3
TEXT = "\n".join([SENTENCE] * 3)


def paper(*pages, title=None, stamp=None):
    """A page is a list of lines, each its text and size. `^` raises and `_` lowers, up to the next `^`."""
    document = FPDF()
    if title:
        document.set_title(title)
    for lines in pages:
        document.add_page()
        if stamp:
            document.set_font("helvetica", size=20)
            with document.rotation(90, 8, 200):
                document.text(8, 200, stamp)
        for text, size in lines:
            document.set_font("helvetica", size=size)
            for index, piece in enumerate(text.replace("_", "^_").split("^")):
                document.char_vpos = ("SUB" if piece.startswith("_") else "SUP") if index % 2 else "LINE"
                document.write(size * 0.42, piece.lstrip("_"))
            document.ln(size * 0.42)
    return bytes(document.output())


@pytest.mark.parametrize(
    "above",
    [
        [],
        [("Biogeosciences, 20, 1141-1158, 2023", 8), ("1", 8)],
        [("Research Article", 20)],
        [("Scientific Reports", 20)],
        [("arXiv:2403.01822v2 [physics.geo-ph] 12 Mar 2024", 20)],
        [("Soil Biology and Biochemistry", 18), ("journal homepage: www.example.org/soil", 8)],
    ],
)
def test_the_title_leads_and_what_is_above_it_comes_last(above):
    data = paper([*above, *TITLE_LINES, *BODY], [("The end.", 10)])
    margins = "\n".join(text for text, _ in above)
    assert read(data)[1] == f"# {TITLE}\n\n{TEXT}\n\nThe end.\n\n{margins}".strip()
    assert quoted(data) == f'Text that says "{TITLE}".'


def test_a_short_title_keeps_its_subtitle():
    cover = [("Field Guides", 48), ("Getting started with drills", 24), ("Polar Institute", 12)]
    assert read(paper(cover))[1] == "# Field Guides: Getting started with drills\n\nPolar Institute"


def test_a_sideways_stamp_is_no_title():
    text = read(paper([*TITLE_LINES, *BODY], stamp="Downloaded by a guest reader"))[1]
    assert text == f"# {TITLE}\n\n{TEXT}\n\nDownloaded by a guest reader"


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_page_that_is_stored_turned_has_its_title(turn):
    file = pypdfium2.PdfDocument(paper([*TITLE_LINES, *BODY]))
    page = file[0]
    for drawn in page.get_objects():
        drawn.transform(
            pypdfium2.PdfMatrix().translate(-297, -600).rotate(turn, ccw=True).translate(297, 400)
        )
    page.set_rotation(turn)
    page.gen_content()
    assert read(saved(file.save))[1] == f"# {TITLE}\n\n{TEXT}"


def test_the_stated_title_wins_over_slightly_larger_type():
    data = paper([("Journal of Cold Regions", 18), *TITLE_LINES, *BODY], title=TITLE)
    assert read(data)[1].startswith(f"# {TITLE}\n\n")


@pytest.mark.parametrize(
    ("stated", "is_used"),
    [("Thinner ice across the northern strait", True), ("Minutes of another meeting", False), ("ice", False)],
)
def test_without_larger_type_a_stated_title_must_be_on_the_page(stated, is_used):
    assert read(paper(BODY, title=stated))[1] == (f"# {stated}\n\n{TEXT}" if is_used else TEXT)


@pytest.mark.parametrize(
    "lines",
    [
        [*BODY, ("How we drilled it", 14), *BODY, ("What we found there", 14), *BODY],
        [*BODY * 4, ("How we drilled it", 14), *BODY],
        [("1 Introduction", 14), *BODY],
    ],
)
def test_a_heading_is_no_title(lines):
    assert read(paper(lines))[1].split() == " ".join(text for text, _ in lines).split()


def test_a_running_header_does_not_lead_a_page_without_a_title():
    first = [("Polar Institute, sheet 1", 10), ("1", 10), *BODY]
    text = read(paper(first, [("Polar Institute, sheet 2", 10), ("The end.", 10)]))[1]
    assert text == f"{TEXT}\n\nPolar Institute, sheet 2\nThe end.\n\nPolar Institute, sheet 1\n1"


def test_the_abstract_comes_before_the_authors_and_a_gap_ends_a_paragraph():
    lines = [*TITLE_LINES, ("Olga Petrova", 11), ("Abstract", 10), *BODY, ("", 10), ("It grew.", 10)]
    assert read(paper(lines))[1].split("\n\n") == [f"# {TITLE}", "Abstract", TEXT, "It grew.", "Olga Petrova"]


def test_a_broken_word_ends_no_paragraph():
    lines = [*BODY, ("It was thin in the north-", 10), ("ern strait, and", 10), *BODY]
    assert read(paper(lines))[1] == f"{TEXT}\nIt was thin in the northern strait, and\n{TEXT}"


@pytest.mark.parametrize(
    ("written", "word", "page"),
    [
        ("Olga Petrova^1^ and", "Petrova", 0),
        ("Wei Li^12^ and", "Li", 0),
        ("Ian Brown^a^ and", "Brown", 0),
        ("at ^b^University of", "University", 0),
        ("in permafrost^12^ and", "permafrost", 1),
        ("of CO_2^ and", "CO2", 0),
        ("5 km^2^ of", "km2", 0),
        ("of Ca^2+^ in", "Ca2+", 0),
        ("in run12 and", "run12", 1),
    ],
)
def test_only_a_raised_mark_is_parted_from_its_word(written, word, page):
    assert word in read(paper(*[BODY] * page, [(written, 10)]))[1].split()
