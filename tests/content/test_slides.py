import io
import zipfile

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from clio_summarizer.content.extract import Unreadable
from tests.content.files import read, saved

BOX = (0, 0, 99, 99)


def talk():
    deck = pptx.Presentation()
    cover, slide = (deck.slides.add_slide(deck.slide_layouts[index]) for index in (0, 1))
    cover.shapes.title.text, cover.placeholders[1].text = "Zero curtain\vemissions", "EGU 2024"
    slide.shapes.title.text, slide.placeholders[1].text = "Method", "Chambers\nTowers"
    slide.shapes.title.element.getparent().append(slide.shapes.title.element)  # drawn last
    slide.shapes.add_group_shape().shapes.add_textbox(*BOX).text = "Grouped"
    slide.shapes.add_table(1, 1, *BOX).table.cell(0, 0).text = "Alert"
    (data := CategoryChartData()).categories = ["a"]
    data.add_series("b", [1])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, *BOX, data).chart.chart_title.text_frame.text = "Flux"
    slide.notes_slide.notes_text_frame.text = "Mention the snow."
    return saved(deck.save)


def test_slides_give_titles_text_and_notes():
    kind, text, _ = read(talk())
    assert kind == "document"
    assert text.split("\n\n") == [
        *("# Zero curtain emissions", "EGU 2024"),
        *("## Method", "Chambers", "Towers", "Grouped", "Alert", "Flux", "Mention the snow."),
    ]


def test_a_slide_show_is_read_as_a_presentation_is():
    with zipfile.ZipFile(io.BytesIO(talk())) as old, zipfile.ZipFile(show := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"presentation.main+xml", b"slideshow.main+xml"))
    assert read(show.getvalue(), "a.ppsx") == read(talk())


@pytest.mark.parametrize(
    ("data", "reason"),
    [(talk()[:9000], "PPTX file is damaged"), (saved(pptx.Presentation().save), "holds no text")],
    ids=["cut", "empty"],
)
def test_an_unreadable_deck_gives_its_reason(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read(data, "a.pptx")
