"""Search by meaning, on a real runtime."""

import subprocess
import sys

import numpy as np
import pytest
import yaml

import clio_summarizer as clio
from clio_summarizer.inference.exchange import Fault
from clio_summarizer.search.blend import blended
from clio_summarizer.search.meaning.gist import gist
from clio_summarizer.search.meaning.model import located, prepare
from clio_summarizer.search.meaning.vectors import Vectors
from tests.composes import FILE, chain, compose, core, indexer
from tests.search.tiny_bert import write_bert
from tests.waiting import kill, until

FILES = {"a": "car", "b": "doctor", "ocean": "tides"}


@pytest.fixture
def unprepared(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return write_bert(tmp_path / "bert")


@pytest.fixture
def bert(unprepared):
    prepare(unprepared)
    return unprepared


@pytest.fixture
def file(home):
    return home / "pools" / "564.0" / "index" / "vectors"


def using(model):
    return compose(core(FILE), indexer() | {"embedding_model": model})


def fill(client, files=FILES):
    for name, text in files.items():
        client.tag(name).put("data", text.encode())
    return client


def embedded(client):
    client.search_sources("")
    until(lambda: client.status()["index"]["embedded"])
    return client


def found(client, query, **filters):
    return [hit.tag for hit in client.search_sources(query, **filters)]


def test_a_synonym_finds_a_source_by_its_text_or_name(start, bert):
    client = embedded(fill(start(using(bert))))
    assert [(hit.tag, hit.passage) for hit in client.search_sources("automobile")] == [("a", "car")]
    assert found(client, "sea") == ["ocean"]
    assert found(client, "cake") == found(client, "") == client.search("automobile") == []
    assert found(client, "automobile", tag_re="b") == found(client, "automobile", blob_re="other") == []


def test_what_is_replaced_deleted_or_renamed_is_not_found_and_leaves_the_file(start, bert, file):
    client = embedded(fill(start(using(bert)), FILES | {"c": "cake"}))
    until(lambda: len(Vectors(file)) == 4)
    assert file.stat().st_mode & 0o777 == 0o600
    fill(client, {"a": "cake"})
    client.tag("b").delete("data")
    client.delete_tag("c")
    client.rename_tag("ocean", "doctor")
    assert found(client, "automobile") == found(client, "sea") == []
    assert found(embedded(client), "physician") == ["doctor"]
    until(lambda: len(Vectors(file)) == 2)


def test_a_dataset_comes_before_a_text_that_is_as_alike(start, bert):
    client = embedded(fill(start(using(bert)), {"a.txt": "car", "b.csv": "car,year\n1,2\n3,4\n"}))
    assert found(client, "automobile") == ["b.csv", "a.txt"]


def test_vectors_outlast_a_stop(start, bert):
    embedded(fill(start(using(bert)))).runtime.stop()
    assert found(start(using(bert)), "physician") == ["b"]


def test_a_crash_leaves_no_vector_of_replaced_text(start, bert, file):
    embedded(fill(start(using(bert)))).runtime.stop()
    before = file.read_bytes()
    embedded(fill(start(using(bert)), {"a": "cake"})).runtime.stop()
    file.write_bytes(before)
    kill(start(using(bert)).runtime.pid)
    client = start(using(bert))
    assert found(client, "automobile") == []
    assert found(client, "physician") == ["b"]


def test_a_damaged_file_is_made_again(start, bert, file):
    embedded(fill(start(using(bert)))).runtime.stop()
    file.write_bytes(file.read_bytes()[:-1] + b"\x7f")
    assert len(Vectors(file)) == 0
    assert found(embedded(start(using(bert))), "physician") == ["b"]


def test_without_the_key_the_vectors_go(start, bert, file):
    embedded(fill(start(using(bert)))).runtime.stop()
    assert file.exists()
    assert found(start(using(None)), "physician") == []
    assert not file.exists()


def test_words_serve_until_the_model_is_there(start, unprepared):
    client = fill(start(using(unprepared)))
    assert (found(client, "car"), found(client, "automobile")) == (["a"], [])
    assert not client.status()["index"]["embedded"]
    prepare(unprepared)
    assert found(embedded(client), "automobile") == ["a"]


def test_words_serve_if_the_model_is_broken(start, bert):
    embedded(fill(start(using(bert)))).runtime.stop()
    (located(bert) / "model.bin").write_bytes(b"broken")
    client = start(using(bert))
    assert (found(client, "car"), found(client, "automobile")) == (["a"], [])


def test_add_prepares_the_model(home, unprepared, model, tmp_path):
    document = chain(model.url, tier=FILE)
    document["compose"][1]["embedding_model"] = unprepared
    home.mkdir(0o700)
    (home / "compose.yaml").write_text(yaml.safe_dump(document))
    (tmp_path / "note").write_text("car")
    subprocess.run([sys.executable, "-m", "clio_summarizer", "add", tmp_path / "note"], check=True)
    with clio.connect() as client:
        assert found(embedded(client), "automobile") == [str(tmp_path / "note")]


def test_a_bad_setting_or_model_is_refused(start, unprepared, tmp_path):
    with pytest.raises(clio.ConfigError, match="embedding_model"):
        start(using(True))
    with pytest.raises(Fault, match="model_type"):
        prepare(write_bert(tmp_path / "other", model_type="llama"))


def test_the_vectors_of_another_model_are_dropped():
    vectors = Vectors(None)
    vectors.use("one")
    vectors.put((1, b"a"), (1, 1), np.ones(4, np.float32))
    vectors.use("one")
    assert (1, b"a") in vectors
    vectors.use("two")
    assert (1, b"a") not in vectors


def test_the_best_match_by_words_is_not_buried():
    scores = blended({"rare": 9} | dict.fromkeys("abcdef", 0), lambda key: 0 if key == "rare" else 0.8)
    assert "rare" in sorted(scores, key=scores.get, reverse=True)[:3]


def test_a_source_without_a_vector_keeps_its_lead():
    scores = blended({"new": 9, "old": 8}, {"old": 0.7}.get)
    assert scores["new"] > scores["old"]


def test_a_chance_match_of_one_word_does_not_outweigh_meaning():
    scores = blended({"chance": 0.2, "alike": 0}, {"chance": 0.1, "alike": 0.3}.get)
    assert scores["alike"] > scores["chance"]


@pytest.mark.parametrize(("words", "hits"), [(0, set()), (0.2, {"word", "near"}), (2, {"word"})])
def test_a_slight_likeness_is_shown_only_beside_weak_hits(words, hits):
    assert set(blended({"word": words, "near": 0}, {"word": 0.1, "near": 0.2}.get)) == hits


@pytest.mark.parametrize(
    ("name", "text", "is_profile", "start"),
    [
        (
            "/home/ann/harbour/tools/LowTide.py",
            '# Copyright Ann\r\n\r\nimport os\r\ndef find_ebb():\r\n    """When boats ground."""\r\n',
            False,
            "Low Tide (harbour tools). find ebb: When boats ground. Copyright Ann import",
        ),
        ("casts.csv", "Table of 2 rows.\n- sea_depth: number; 1 to 9", True, "casts. sea depth"),
    ],
)
def test_a_vector_is_made_from_what_tells_most(name, text, is_profile, start):
    assert " ".join(gist(name, text.encode(), is_profile=is_profile).split()).startswith(start)


@pytest.mark.model
def test_the_built_in_model_knows_synonyms(start):
    model = "sentence-transformers/all-MiniLM-L6-v2"
    prepare(model)
    files = {"a": "The physician examined the child.", "b": "Knead the dough, then bake it."}
    client = embedded(fill(start(using(model)), files))
    assert found(client, "doctor sees a kid") == ["a"]
    assert found(client, "bread recipe") == ["b"]
    assert found(client, "guitar chords") == []
