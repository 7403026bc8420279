import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from clio_summarizer import InvalidArgument
from clio_summarizer.protocol import patterns
from clio_summarizer.protocol.patterns import NameFilter

PIECES = [
    *"ab7.*+?|()^$é",
    r"\.",
    r"\d",
    r"\\",
    r"\$",
    "[ab]",
    "[^a]",
    "{2}",
    "{0,1}",
    "(?i)",
    r"\x61",
    "{e<=1}",
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), st.data())
def test_the_hint_never_hides_a_match(text, data):
    try:
        compiled = regex.compile(text, regex.DOTALL)
    except regex.error:
        with pytest.raises(InvalidArgument):
            NameFilter(text)
        return
    names = data.draw(st.lists(st.text("aAb7.é\\$", max_size=3), min_size=20, max_size=20))
    wanted = NameFilter(text)
    hinted = [name for name in names if all(part in name.encode() for part in wanted.hint.split(b"\0"))]
    assert wanted.select(hinted) == [name for name in names if compiled.fullmatch(name)]


@pytest.mark.parametrize(
    ("text", "hint"),
    [(r"run-\d*77", b"77\0run-"), (r"^.*\.txt$", b".txt"), ("abc?d", b"d\0ab"), ("a|b", b""), ("(?i)a", b"")],
)
def test_the_hint_has_the_plain_texts(text, hint):
    assert NameFilter(text).hint == hint


@pytest.mark.parametrize("text", ["(a|aa)+", ".*a.*a.*a.*a.*a.*a.*[^a][^a]"])
def test_a_slow_pattern_is_refused(monkeypatch, text):
    monkeypatch.setattr(patterns, "MATCH_TIMEOUT_S", 0.01)
    with pytest.raises(InvalidArgument, match="takes over"):
        NameFilter(text).select(["a" * 4000 + "b"])
