"""What a model is shown of a text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from clio_summarizer.content.claims import borne_out
from clio_summarizer.content.outline import outline
from clio_summarizer.content.quotation import QUOTED, quoted_label


def shown(text):
    return outline(text).text(800)


def test_prose_gives_its_title_opening_and_headings():
    text = """# Tides
[![build](https://example.org/b.svg)](https://example.org)

Tides follow the [moon](https://example.org),
and turn **twice** a day.

```python
# Not a heading
low = ebb()
```

## Spring tides

## Installation

## Neap tides
"""
    assert shown(text).splitlines() == [
        "Tides",
        "Tides follow the moon, and turn twice a day.",
        "Sections: Spring tides; Neap tides",
    ]


def test_code_gives_its_header_and_its_longest_public_definitions():
    text = '''# Licensed to the harbour under one
# or more agreements with it.

# Tables of tides
# for small harbours.

import math

def _moon():
    """Find the moon."""

def ebb():
    """Find low tide."""

class Harbour:
    """A place for boats.

    It has a wall.
    """
'''
    assert shown(text).splitlines() == [
        "A Python file.",
        "Tables of tides for small harbours.",
        "It defines:",
        "- Harbour: A place for boats.",
        "- ebb: Find low tide.",
    ]


def test_what_code_exports_comes_before_what_is_long():
    text = '__all__ = ["ebb"]\n\ndef ebb(): ...\n\ndef helper():\n    return 1 + 2 + 3\n'
    assert [name for name, _ in outline(text).definitions] == ["ebb"]


def test_a_comment_above_a_c_function_is_its_purpose():
    text = (
        "#include <math.h>\n\n/* Find low tide. */\nint ebb(\n    int day, // from 1\n    int hour)\n{\n}\n"
    )
    assert outline(text).definitions == [("ebb", "Find low tide.")]


def test_a_page_without_blank_lines_loses_only_its_credits():
    page = "Thin ice at Alert\nann@example.org\nAbstract\n" + "We drilled the ice in spring.\n" * 20
    found = outline(page)
    assert (found.title, found.first_sentence) == ("Thin ice at Alert", "We drilled the ice in spring")


PIECES = [
    *'\n\n\n .:,()[]<>`*#/"',
    "def a(",
    "import os",
    '"""',
    "/*",
    "*/",
    "Title: ",
    "ice",
    "No",
    "C",
    "1",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS.map(str.strip).filter(bool), TEXTS)
def test_any_text_and_reply_give_a_label_of_one_line(text, reply):
    found = outline(text)
    assert len(found.text(60)) <= 60
    assert QUOTED.match(label := quoted_label(found, text))
    assert "\n" not in label + borne_out(reply, found.text(800), found)
