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
    words = text.document_words(content.encode())
    assert set(text.query_terms(content)) <= set(text.ANALYZER.analyze(words))


@pytest.mark.parametrize("content", [b"sea \xff ice", b"caf\xe9 ice", b"sea\0ice", b"ice" + bytes(5000)])
def test_stray_bytes_do_not_hide_text(content):
    assert "ice" in text.document_words(content).split()


@pytest.mark.parametrize(
    ("name", "query"),
    [("SeaIce2019.nc", "ice"), ("SeaIce2019.nc", "seaice2019"), ("HTTPServer", "server"), ("run3b", "3")],
)
def test_a_name_is_found_whole_and_by_its_parts(name, query):
    assert query in text.name_words(name.encode()).split()


def test_stop_words_go_unless_nothing_else_is_asked():
    assert text.telling_terms("Which runs had the sea-ice?") == ["run", "sea", "ice"]
    assert text.telling_terms("The Who") == ["the", "who"]
