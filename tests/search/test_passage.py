import pytest
from hypothesis import given
from hypothesis import strategies as st

from clio_summarizer.search import text
from clio_summarizer.search.passage import best_passage

FILLER = "Nothing of note happened on this day.\n" * 400


def passage(content, query, **weights):
    return best_passage(content.encode(), {term: weights.get(term, 1.0) for term in text.query_terms(query)})


def test_the_place_with_most_distinct_terms_wins():
    content = f"ice ice ice ice\n{FILLER}The sea ice\n  thinned.\n{FILLER}the sea"
    assert "The sea ice thinned." in passage(content, "sea ice")


def test_a_rare_term_outweighs_common_ones():
    assert "walrus" in passage(f"sea ice\n{FILLER}a walrus\n{FILLER}", "sea ice walrus", walrus=3.0)


@pytest.mark.parametrize(
    ("written", "query"),
    [
        ("Studying", "studies"),
        ("ZÜRICH", "zurich"),
        ("Tromsø", "tromso"),
        ("Ørsted", "orsted"),
        ("ЛЁД", "лед"),
    ],
)
def test_it_matches_as_the_index_does_and_shows_what_was_written(written, query):
    assert written in passage(f"{FILLER}{written}\n{FILLER}", query)


def test_words_that_only_begin_like_a_term_do_not_hide_it():
    assert " ice " in passage(f"{f'Iceland\n{FILLER}' * 10}the ice melts", "ice")


@pytest.mark.parametrize("before", range(3000, 3060, 7))
def test_unspaced_text_is_cut_between_characters(before):
    found = passage("天气" * before + "海冰" + "天气" * 3000, "海冰")
    assert "海冰" in found
    assert set(found) == set("天气海冰")


def test_a_match_deep_in_a_long_text_is_found():
    assert "walrus" in passage(FILLER * 300 + "walrus", "walrus")


def test_with_no_match_it_is_the_opening():
    assert passage(f"\n\nTitle\n\n{FILLER}", "").startswith("Title Nothing of note")


def test_rules_and_dot_leaders_take_no_room():
    assert (
        passage(f"Contents\n========\nIce {'. ' * 200}13, and so on...", "ice")
        == "Contents Ice 13, and so on..."
    )


@given(st.binary() | st.text().map(str.encode), st.text())
def test_any_content_gives_one_short_line(content, query):
    found = best_passage(content * 50, dict.fromkeys(text.query_terms(query), 1.0))
    assert len(found) < 250
    assert len(found.splitlines()) <= 1
