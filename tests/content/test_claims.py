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
