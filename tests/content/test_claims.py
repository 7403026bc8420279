"""What is kept of a small model's sentence, and what stands in for it."""

import pytest

from clio_summarizer.content.claims import borne_out
from clio_summarizer.content.opening import HEAD_BYTES, QUOTED, quoted_label

INCIDENT = """# Incident 0412

Checkout was down for 47 minutes on Tuesday. The disk of the Postgres server filled up. No orders were lost.
"""
ABOUT = "This text is about the checkout incident"


@pytest.mark.parametrize(
    ("rest", "kept"),
    [
        (" on Tuesday.", " on Tuesday."),
        (", with no lost orders", ", with no lost orders"),
        (", with lost orders", ""),
        (", with no filled disk", ""),
        (" on Tuesday, resulting in data loss", " on Tuesday"),
        (" on the MySQL server", ""),
        (" that was down for 74 minutes", " that was down"),
        (" (on Tuesday, in Oslo)", ""),
        (" caused by hackers", ""),
        ("\n\nThe disk filled up", ""),
    ],
)
def test_a_reply_ends_before_what_the_text_does_not_bear_out(rest, kept):
    assert borne_out(ABOUT + rest, [INCIDENT], INCIDENT) == ABOUT + kept


@pytest.mark.parametrize("reply", ["This text is about a bank robbery", "This text is about a file", "..."])
def test_nothing_is_kept_of_an_invented_or_empty_subject(reply):
    assert borne_out(reply, [INCIDENT], INCIDENT) == ""


def test_the_subject_leads_the_text_or_recurs_in_it():
    passages = ["Field manual", "Drill the ice.", "Weigh the ice. Radios need batteries.", "Store the ice."]
    kept = [
        subject
        for subject in ("a field manual", "ice", "radio batteries")
        if borne_out(f"This text is about {subject}", passages, "\n\n".join(passages))
    ]
    assert kept == ["a field manual", "ice"]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (INCIDENT, 'Text that says "Incident 0412: Checkout was down for 47 minutes on Tuesday".'),
        ("Viewer 1.1\n\nTitle: Births by region\n", 'Text that says "Births by region".'),
        ('# Copyright Ann\n\nr"""Tide tables."""\nimport os\n', 'Text that says "Tide tables".'),
        ("import os\n\ndef _a(): ...\ndef ebb(): ...\nclass Tide: ...\n", "Code that defines ebb, Tide."),
        ("#include <math.h>\nint ebb(int);\nstatic int flow(int a)\n{}\n", "Code that defines flow."),
        ('[{"site": 1, "depth": 2}, {"site": 3, "depth": 4}]', "Text whose commonest words are site, depth."),
        ("1 2\n3 4\n", 'Text that begins "1 2 3 4".'),
        ("北极海冰正在变薄。我们钻了孔。", 'Text that says "北极海冰正在变薄".'),
    ],
)
def test_a_quoted_label_takes_what_the_text_says_of_itself(text, label):
    assert quoted_label(text) == label


@pytest.mark.parametrize("unit", ["a", "a ", "a.", "<", "](", "1,", "=", "word\n", "int *"])
def test_a_quoted_label_is_one_short_line(unit):
    label = quoted_label("import os\n" * (unit == "a.") + unit * (HEAD_BYTES // len(unit)))
    assert label.startswith(QUOTED)
    assert len(label) < 300
    assert "\n" not in label


@pytest.mark.parametrize(
    "boilerplate",
    [
        "This file is part of Ebb and is released under the BSD license.",
        "Written by Ann Lee and friends.",
        "Please see the website for all the contributors.",
        "Contents",
        "Tides . . . . . . 3",
        "Home | About us | Tide pages",
        "The previous chapter showed how waves form.",
        ":::{warning}\nThis is a draft.\n:::",
        "name    type    meaning",
    ],
)
def test_boilerplate_is_passed_over(boilerplate):
    text = f"{boilerplate}\n\nTides follow the moon. They turn twice a day.\n"
    assert quoted_label(text) == 'Text that says "Tides follow the moon".'


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Paths run in 2D or 3D. However, they are long.", "Paths run in 2D or 3D"),
        (
            "Dr. Lee and J. Ito saw tides, e.g. Fundy's. It rained.",
            "Dr. Lee and J. Ito saw tides, e.g. Fundy's",
        ),
        ("Title: Tides turn. Boats wait.", "Tides turn"),
        ("Tides turn.\n\nBoats wait in the harbour for hours.", "Tides turn"),
        ("Plots have many uses. Here we draw networks. It is quick.", "Here we draw networks"),
    ],
)
def test_one_sentence_is_quoted(text, sentence):
    assert quoted_label(text) == f'Text that says "{sentence}".'


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("/* Keep it all global */\nwindow.a = {};\nfunction ebb() {\n}\n", "Code that defines ebb."),
        ('import os\n\ndef ebb():\n    """Find low tide."""\n', 'Code that defines ebb ("Find low tide").'),
        ("# Author: Ann\n\nimport os\n", "Source code in Python."),
        ("Copyright Ann\n\nPermission is granted.\n\nBe kind.\n", "Text of a licence or copyright notice."),
        ("MIT License\n\nCopyright Ann\n\nPermission is granted.\n", 'Text that says "MIT License".'),
    ],
)
def test_a_text_with_no_opening_sentence_is_labeled_by_its_kind(text, label):
    assert quoted_label(text) == label


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("This text is about a Python function that parses times", ""),
        ("This text is about a C++ function that parses times", ""),
        (
            "This text is about a C function that parses times",
            "This text is about a C function that parses times",
        ),
        ("This text is about parsing times in Python", "This text is about parsing times"),
    ],
)
def test_a_language_must_be_that_of_the_code(reply, kept):
    code = '/* Parse times in C, for Python. */\n\n#include "Python.h"\n'
    assert borne_out(reply, [code], code) == kept


def test_prose_may_be_about_any_language():
    text = "Calling Python from Rust\n\n#include <Python.h>\n"
    reply = "This text is about calling Python from Rust"
    assert borne_out(reply, [text], text) == reply
