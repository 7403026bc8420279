import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clio_summarizer.search import text
from tests.search.conftest import found, put


@pytest.mark.parametrize(
    ("document", "query", "miss"),
    [
        ("Running MODELS", "run model", "runner"),
        ("sea_ice", "sea ice", "seaice"),
        ("sea-ice", "ice", "se"),
        ("sea\u2013ice “extent”", "sea_ice", "extents2"),
        ("Café Zürich", "CAFE", "caf"),
        ("cafe", "cafe\u0301", "caff"),
        ("Tromsø", "tromso", "troms2"),
        ("Straße", "STRASSE", "stra"),
        ("ﬁeld ＡＢＣ", "field", "eld"),
        ("Clio™", "clio", "cliotm"),
        ("hy\u00adphen", "hyphen", "phen"),
        ("İstanbul", "istanbul", "stanbul"),
        ("北极海冰面积减少", "海冰", "冰海"),
        ("北极海冰面积减少", "冰", "火"),
        ("2024年のCO2データを解析した", "データ", "テスト"),
        ("2024年のCO2データを解析した", "co2", "co"),
        ("ﾃﾞｰﾀ", "データ", "テー"),
        ("북극의 해빙은 줄었다", "해빙", "바다"),
        ("북극의 해빙은 줄었다", "빙", "비"),
        ("น้ำแข็งทะเลลดลง", "น้ำแข็ง", "ภูเขา"),
        ("Морской ЛЁД", "лед", "мор"),
        ("Θαλάσσιος πάγος", "ΠΑΓΟΣ", "παγ"),
        ("الجَلِيد البحري", "الجليد", "الج"),
        ("समुद्री बर्फ़ किताब", "किताब", "कताब"),
        ("समुद्री बर्फ़ किताब", "समुद्री", "सम"),
    ],
)
def test_a_query_finds_its_word_and_no_other(index, document, query, miss):
    put(index, "doc", document)
    assert found(index, query) == ["doc"]
    assert found(index, miss) == []


@pytest.mark.parametrize("query", ["", "  ", "?!*", '"', "()", "。、", "\0", "\ud800"])
def test_a_query_without_words_finds_nothing(index, query):
    put(index, "doc", "sea ice ?!* () 。、")
    assert found(index, query) == []


@pytest.mark.parametrize(
    "query", ["-ice", "NOT ice", 'key:"ice', "ice AND fire", "ice^2~ [a TO", "\udc80ice"]
)
def test_a_query_has_no_syntax(index, query):
    put(index, "doc", "sea ice")
    assert found(index, query) == ["doc"]


def test_a_long_query_is_cut():
    assert len(text.query_terms(" ".join(f"w{i}" for i in range(100_000)))) == text.MAX_QUERY_TERMS


@given(st.text())
def test_any_text_has_every_term_that_it_asks_for(content):
    words = text.document_words([content.encode(), b" padding" * len(content) * 4])
    assert set(text.query_terms(content)) <= set(text.ANALYZER.analyze(words))


def test_pieces_may_be_cut_anywhere():
    content = "Морской лёд, 海冰 and sea ice".encode()
    assert text.document_words([b"", *(bytes([b]) for b in content)]) == text.document_words([content])


@pytest.mark.parametrize("content", [b"sea \xff ice", b"caf\xe9 ice", b"sea\0ice", b"ice" + bytes(5000)])
def test_stray_bytes_do_not_hide_text(content):
    assert "ice" in text.document_words([content]).split()


@pytest.mark.parametrize("body", [random.Random(0).randbytes(9000), b"\0\0\x01\0" * 3000, b"\xff" * 9000])
def test_binary_is_recorded_but_neither_indexed_nor_read_through(index, body):
    pieces = iter([b"ice " + body, b"rest"])
    index.put(1, b"doc", 7, pieces)
    assert found(index, "ice") == []
    assert list(index.versions()) == [(1, b"doc", 7)]
    assert list(pieces) == [b"rest"]


def test_reading_stops_at_the_cap():
    count = itertools.count()
    words = text.document_words(b"piece%d".ljust(1 << 20) % next(count) + b" " for _ in itertools.count())
    assert next(count) == text.MAX_BYTES >> 20
    assert words.split() == [f"piece{i}" for i in range(text.MAX_BYTES >> 20)]
