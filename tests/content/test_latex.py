import re

import pytest

from clio_summarizer.content.source import in_memory
from clio_summarizer.modules.indexer.reading import read_text
from tests.content.files import quoted, read

PAPER = r"""% Ask Rahul about the gaps
\documentclass[12pt]{article}
\usepackage{amsmath}
\newcommand{\site}{Stordalen}
\title[Snow]{Snow depth controls \\ winter \emph{soil} respiration\thanks{Funded by Formas.}}
\author{A. M\"uller}
\begin{document}
\maketitle
\begin{abstract}
Deep snow raises CO$_2$ loss by 40\%.
\end{abstract}
\section*{Methods}\label{sec:how}
We used \texttt{fluxcalc}\citep{natali2019} and \href{https://example.org/code}{our \unknown{own} code}.
\subsection[Short]{Chambers}
\begin{figure}[t]\includegraphics{chamber.png}\caption{A closed chamber.}\end{figure}
\begin{verbatim}
make fluxes
\end{verbatim}
\end{document}
Cut paragraph on lemmings.
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_latex_gives_its_title_abstract_headings_and_prose(ending):
    kind, text, _ = read(PAPER.replace("\n", ending), "ms.tex")
    assert kind == "document"
    assert text.split("\n\n") == [
        "# Snow depth controls winter soil respiration",
        "Deep snow raises CO2 loss by 40%.",
        "## Methods",
        "We used fluxcalc and our own code.",
        "### Chambers",
        "A closed chamber.",
        "A. Müller",
        "Funded by Formas.",
    ]
    assert quoted(PAPER, "ms.tex") == 'Text that says "Snow depth controls winter soil respiration".'


def test_every_word_of_the_source_is_indexed():
    indexed = read_text(in_memory(PAPER.encode()), "ms.tex").extracted.decode()
    assert set(re.findall(r"[^\W_]+", PAPER)) <= set(re.findall(r"[^\W_]+", indexed))


def test_a_file_that_it_names_is_not_read(tmp_path):
    (other := tmp_path / "other.tex").write_text("walrus")
    assert (
        read(rf"\section{{Ice}} Thin.\input{{{other}}}\include{{{other}}}", "a.tex")[1] == "## Ice\n\nThin."
    )


def test_an_unfinished_file_is_read():
    text = read(r"\title{Ice}\begin{document}It is \textbf{thin", "a.tex")[1]
    assert text == "# Ice\n\nIt is thin"


@pytest.mark.parametrize(
    "text",
    [r"\def\site{Stordalen}", r"\documentclass{article}", r"\section{Ice}" + "{" * 9999, PAPER * 2000],
    ids=["macros", "no prose", "too deep", "too large"],
)
def test_what_is_not_converted_stays_text(text):
    assert read(text, "a.tex") == ("plain", text, "")


def test_a_long_stretch_without_markup_keeps_every_word():
    prose = "\n\n".join(f"Core{number} was drilled -- by hand." for number in range(999))
    assert read(f"\\section{{Ice}}\n{prose}", "a.tex")[1].endswith(prose.replace("--", "–"))
