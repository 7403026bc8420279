"""What is kept of a small model's sentence."""

import pytest

from clio_summarizer.content.claims import borne_out
from clio_summarizer.content.outline import outline

INCIDENT = """# Checkout incident

Checkout was down for 47 minutes on Tuesday. The disk of the Postgres server filled up. No orders were lost.
It had been checked in 2019.
"""
ABOUT = "This text is about the checkout incident"


def kept(reply, text):
    found = outline(text)
    return borne_out(reply, found.text(800), found)


@pytest.mark.parametrize(
    ("rest", "stays"),
    [
        (" on Tuesday.", " on Tuesday"),
        (", with no lost orders", ", with no lost orders"),
        (", with lost orders", ""),
        (", with no filled disk", ""),
        (" on Tuesday, resulting in data loss", " on Tuesday"),
        (" on the MySQL server", ""),
        (" that was down for 74 minutes", " that was down"),
        (" (on Tuesday, in Oslo)", ""),
        (" caused by hackers", ""),
        (" in 2019", ""),
        (" for the checkout", ""),
        (" on Tuesday with the Postgres disk", " on Tuesday"),
        (" on Tuesday and the Postgres disk", " on Tuesday and the Postgres disk"),
        (". The disk filled up", ""),
        ("\n\nThe disk filled up", ""),
    ],
)
def test_a_reply_ends_before_what_the_text_does_not_bear_out(rest, stays):
    assert kept(ABOUT + rest, INCIDENT) == f"{ABOUT}{stays}."


@pytest.mark.parametrize("subject", ["a bank robbery", "a file", "the Postgres server", "checkout", "..."])
def test_nothing_is_kept_of_an_invented_empty_or_minor_subject(subject):
    assert kept(f"This text is about {subject}", INCIDENT) == ""


@pytest.mark.parametrize(
    ("subject", "stays"),
    [
        ("a Python function that parses times", ""),
        ("a C++ function that parses times", ""),
        ("a C/C++ function that parses times", "a C/C++ function that parses times"),
        ("parsing times in Python", "parsing times"),
    ],
)
def test_a_language_must_be_that_of_the_code(subject, stays):
    code = '/* Parse times in C, for Python. */\n\n#include "Python.h"\n'
    assert kept(f"This text is about {subject}", code) == (stays and f"This text is about {stays}.")


def test_a_projects_banner_is_not_the_subject_of_its_code():
    code = '"""Tools for harbour pilots."""\nimport os\ndef ebb():\n    """Find low tide."""'
    assert kept("This text is about tools for harbour pilots", code) == ""


@pytest.mark.parametrize("end", [" monoxide.", "…"])
def test_a_reply_does_not_end_inside_a_term(end):
    text = f"# Methanol synthesis\n\nThis is a model of methanol synthesis from carbon{end}"
    assert kept("It is about methanol synthesis from carbon", text) == "It is about methanol synthesis."


def test_prose_may_be_about_any_language():
    reply = "This text is about calling Python from Rust."
    assert kept(reply, "Calling Python from Rust\n\n#include <Python.h>\n") == reply
