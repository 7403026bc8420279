import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from clio_summarizer.search import index as index_module
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record
from tests.search.conftest import fill, found, put


@pytest.fixture(params=[0, 400], ids=["committed", "recent"])
def either(request, index):
    fill(index, request.param)
    return index


def test_rare_words_repeats_and_short_documents_rank_higher(either):
    put(either, "long", "ice " + "other " * 30)
    put(either, "short", "ice other other")
    put(either, "twice", "ice ice other")
    put(either, "rare", "walrus other other")
    assert found(either, "ice") == ["twice", "short", "long"]
    ranked = found(either, "ice walrus")
    assert ranked.index("rare") < ranked.index("short")


def test_a_search_sees_replacements_and_deletions(either):
    put(either, "a", "ice")
    put(either, "b", "ice")
    put(either, "a", "ice", tag=2)
    either.flush()
    put(either, "a", "fire", version=2)
    either.delete(1, b"b")
    either.delete(1, b"never there")
    assert [match.record[:3] for match in either.search("ice")] == [(2, b"a", 1)]
    assert [match.record[:3] for match in either.search("fire")] == [(1, b"a", 2)]
    either.delete_tag(1)
    put(either, "c", "fire")
    assert found(either, "fire") == ["c"]


def test_names_tags_and_versions_come_back_exactly(either):
    keys = {(2**63 - 1, bytes(range(256)) * 16 + b"_label", 2**64 - 1), (0, b"", 0), (1, b"1/", 3)}
    for key in keys:
        either.put(Record(*key), b"ice")
    assert {match.record[:3] for match in either.search("ice")} == keys
    assert {key for key in either.versions() if key[0] != 99} == keys


@pytest.mark.parametrize("others", [(), range(1000, 3000)])
def test_tags_narrow_a_search_and_leave_scores_alone(either, others):
    for tag in (1, 2, 3):
        put(either, f"in{tag}", "ice " * tag, tag=tag)
    assert list(either.search("ice", tags=[1, 3, *others], first=1)) == [
        match for match in either.search("ice") if match.record.tag != 2
    ]
    assert found(either, "ice", tags=others) == []


@pytest.mark.parametrize("first", [0, 1, 10, 10**12])
def test_consuming_on_gives_every_match_once_in_order(index, first):
    fill(index, 400)
    put(index, "filler3", "common common", tag=99)
    put(index, "new", "common padding padding padding padding")
    matches = list(index.search("common", first=first))
    scores = [match.score for match in matches]
    assert len(matches) == len({match.record.blob for match in matches}) == 401
    assert scores == sorted(scores, reverse=True)
    assert scores[-1] > 0


def test_an_uncommitted_document_scores_as_its_committed_twin(index):
    put(index, "old", "sea ice and more ice, common")
    fill(index, 400)
    put(index, "new", "sea ice and more ice, common")
    scores = {match.record.blob: match.score for match in index.search("ice common")}
    assert scores[b"new"] == pytest.approx(scores[b"old"], rel=1e-4)


def test_iterators_keep_the_state_of_their_call(either):
    put(either, "a", "ice")
    matches = either.search("ice")
    versions = either.versions()
    either.delete(1, b"a")
    either.flush()
    assert [match.record.blob for match in matches] == [b"a"]
    assert (1, b"a", 1) in versions


def test_versions_spans_pages(index, monkeypatch):
    monkeypatch.setattr(index_module, "_VERSIONS_PAGE", 7)
    fill(index, 50)
    index.delete(99, b"filler0")
    assert sorted(index.versions()) == sorted((99, b"filler%d" % i, 1) for i in range(1, 50))


def test_calls_may_come_from_different_threads(index):
    for name in "abc":
        with ThreadPoolExecutor(1) as pool:
            pool.submit(put, index, name, "ice").result()
        assert name in found(index, "ice")


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_agree_with_a_dictionary(tmp_path, seed):
    rng = random.Random(seed)
    words = [f"w{i}" for i in range(12)]
    model = {}
    with closing(TextIndex(tmp_path)) as index:
        fill(index, 200)
        for version in range(150):
            key, roll = (rng.randrange(4), b"%d" % rng.randrange(10)), rng.random()
            if roll < 0.7:
                model[key] = version, rng.sample(words, 3)
                index.put(Record(*key, version), " ".join(model[key][1]).encode())
            elif roll < 0.92:
                model.pop(key, None)
                index.delete(*key)
            elif roll < 0.95:
                model = {other: value for other, value in model.items() if other[0] != key[0]}
                index.delete_tag(key[0])
            else:
                index.purge()
            word = rng.choice(words)
            assert sorted(match.record[:3] for match in index.search(word, first=2)) == sorted(
                (*key, version) for key, (version, held) in model.items() if word in held
            )
