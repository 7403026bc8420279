"""The label that stands in for a small model's."""

import pytest

from clio_summarizer.content.outline import HEAD_BYTES, outline
from clio_summarizer.content.quotation import QUOTED, quoted_label


def quoted(text):
    return quoted_label(outline(text), text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "# Incident 0412\n\nCheckout was down for 47 minutes on Tuesday. It is up.",
            'Text that says "Incident 0412: Checkout was down for 47 minutes on Tuesday".',
        ),
        ("Viewer 1.1\n\nTitle: Births by region\n", 'Text that says "Births by region".'),
        ('# Copyright Ann\n\nr"""Tide tables."""\nimport os\n', 'Python code that says "Tide tables".'),
        (
            "import os\n\ndef _a(): ...\ndef ebb(): ...\nclass Tide: ...\n",
            "Python code that defines Tide, ebb.",
        ),
        ("#include <math.h>\nint ebb(int);\nstatic int flow(int a)\n{}\n", "C/C++ code that defines flow."),
        (
            '[{"site": 1, "depth": 2}, {"site": 3, "depth": 4}]',
            "Text whose frequent words include site, depth.",
        ),
        (
            "tides\n=====\n\nLow water in the Bay of Fundy\n------\n\n* ebb.csv: the times of low water.",
            'Text that says "tides: Low water in the Bay of Fundy".',
        ),
        (
            "## Set-up\n\nThe moon pulls at the sea.\n\n## Neap tides\n",
            'Text that says "The moon pulls at the sea" and has sections such as "Set-up", "Neap tides".',
        ),
        (
            '"""Harbour: tools for pilots."""\nimport os\ndef ebb():\n    """Find low tide."""',
            'Python code that says "Harbour: tools for pilots" and defines ebb ("Find low tide").',
        ),
        ("double ebb(void);\n\ndouble flow(int a)\n{\n  return a;\n}\n", "Source code that defines flow."),
        (
            "".join(f"## v1.{n}\n\n- Mend the table of tides.\n\n" for n in range(4)),
            'Text that has sections such as "v1.0", "v1.1", "v1.2".',
        ),
        ("# Neap tides — Harbour docs\n\n# Neap tides\n", 'Text that says "Neap tides".'),
        ("cimport cython\n\ndef ebb(a):\n    pass\n", "Cython code that defines ebb."),
        ("const ebb = (a) => {\n  return a;\n}\n", "JavaScript code that defines ebb."),
        (
            "#!/bin/bash\n#SBATCH --nodes=4\n\n# Run the tide model for Fundy\nsrun ./tides",
            'Source code that says "Run the tide model for Fundy".',
        ),
        (
            "library(lme4)\n\n# Fit a model of the tides\nd <- 1\nfit <- function(d) {\n}",
            'Source code that says "Fit a model of the tides" and defines fit.',
        ),
        ("Proben vom 14. Juli\n", 'Text that says "Proben vom 14. Juli".'),
        ("1 2\n3 4\n", 'Text that begins "1 2 3 4".'),
        ("北极海冰正在变薄。我们钻了孔。", 'Text that says "北极海冰正在变薄".'),
    ],
)
def test_a_quoted_label_takes_what_the_text_says_of_itself(text, label):
    assert quoted(text) == label


@pytest.mark.parametrize("unit", ["a", "a ", "a.", "<", "](", "1,", "=", "word\n", "int *"])
def test_a_quoted_label_is_one_short_line(unit):
    label = quoted("import os\n" * (unit == "a.") + unit * (HEAD_BYTES // len(unit)))
    assert QUOTED.match(label)
    assert len(label) < 300
    assert "\n" not in label


@pytest.mark.parametrize(
    "boilerplate",
    [
        "This file is part of Ebb and is released under the BSD license.",
        "Written by Ann Lee and friends.",
        "This file is generated from the tables by a script.",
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
    assert quoted(text) == 'Text that says "Tides follow the moon".'


@pytest.mark.parametrize(
    "sentence", ["This profile is part of the tide survey", "A barcode adapted from eels"]
)
def test_the_end_of_a_word_does_not_make_boilerplate(sentence):
    assert quoted(f"{sentence}.") == f'Text that says "{sentence}".'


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
    assert quoted(text) == f'Text that says "{sentence}".'


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (
            "/* Keep it all global */\nwindow.a = {};\nfunction ebb() {\n}\n",
            "JavaScript code that defines ebb.",
        ),
        (
            'import os\n\ndef ebb():\n    """Find low tide."""\n',
            'Python code that defines ebb ("Find low tide").',
        ),
        ("# Author: Ann\n\nimport os\n", "Source code in Python."),
        ("Copyright Ann\n\nPermission is granted.\n\nBe kind.\n", "Text of a licence or copyright notice."),
        ("MIT License\n\nCopyright Ann\n\nPermission is granted.\n", 'Text that says "MIT License".'),
    ],
)
def test_a_text_with_no_opening_sentence_is_labeled_by_its_kind(text, label):
    assert quoted(text) == label
