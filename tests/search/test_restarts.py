"""The index of a persistent store, across stops, crashes and damage."""

import shutil

import pytest
import tantivy

import clio_summarizer as clio
from clio_summarizer.search.format import FORMAT
from tests.composes import FILE, compose, core, indexer
from tests.search.conftest import keys
from tests.waiting import kill, until

INDEXED = compose(core(FILE), indexer())
SECRET = b"zq7xk2vw9"
TRACES = {"words", "blob_name", "tag_name", "file"}
PAGE = b"<!DOCTYPE html><html><body><p>The <b>%s</b> walrus</p></body></html>"


@pytest.fixture
def folder(home):
    return home / "pools" / "564.0" / "index"


@pytest.fixture
def filled(start):
    """A home whose stopped runtime indexed three blobs."""
    client = start(INDEXED)
    client.tag("kept").put_many({"a": b"ice", "b": b"ice"})
    client.tag("doomed").put("a", b"ice")
    assert len(client.search("ice")) == 3
    client.runtime.stop()


def change(client):
    client.tag("kept").put("a", b"fire")
    client.tag("kept").delete("b")
    client.tag("new").put("a", b"ice")
    client.delete_tag("doomed")
    client.rename_tag("kept", "walrus")


def assert_changed(client):
    assert keys(client.search("ice")) == [("new", "a")]
    assert keys(client.search("fire")) == keys(client.search_sources("walrus")) == [("walrus", "a")]
    assert client.search_sources("kept doomed") == []


def traces(folder):
    """Where the secret is: among the terms of a field, or spelt out in a file."""
    try:
        searcher = tantivy.Index.open(str(folder / "segments")).searcher()
        found = {field for field in TRACES - {"file"} if searcher.doc_freq(field, SECRET.decode())}
        return found | {"file" for file in (folder / "segments").iterdir() if SECRET in file.read_bytes()}
    except FileNotFoundError, ValueError:  # the engine is replacing files
        return TRACES


def test_a_clean_stop_leaves_nothing_to_do(filled, start, folder):
    before = sorted(folder.rglob("*.idx"))
    client = start(INDEXED)
    assert client.status()["index"]["current"]
    assert len(client.search("ice")) == len(client.search_sources("ice")) == 3
    client.runtime.stop()
    assert sorted(folder.rglob("*.idx")) == before


def test_changes_just_before_a_stop_are_found(filled, start):
    client = start(INDEXED)
    change(client)
    client.runtime.stop()
    assert_changed(start(INDEXED))


@pytest.mark.parametrize("searched", [False, True])
def test_changes_before_a_kill_are_found(filled, start, searched):
    client = start(INDEXED)
    change(client)
    if searched:
        assert_changed(client)
        client.tag("late").put("a", b"narwhal")
    kill(client.runtime.pid)
    client = start(INDEXED)
    assert_changed(client)
    assert len(client.search("narwhal")) == searched


def test_changes_made_without_the_indexer_are_found(filled, start):
    client = start(compose(core(FILE)))
    change(client)
    client.runtime.stop()
    assert_changed(start(INDEXED))


@pytest.mark.parametrize("damaged", ["*.store", "meta.json", None])
def test_a_damaged_or_missing_index_is_rebuilt(filled, start, folder, damaged):
    if damaged:
        file = next(folder.rglob(damaged))
        file.write_bytes(b"\xff\xfe" + file.read_bytes()[2:])
    else:
        shutil.rmtree(folder)
    assert len(start(INDEXED).search_sources("ice")) == 3


def test_an_index_of_the_first_format_is_rebuilt(filled, start, folder):
    (folder / "format").write_text("1\n")
    old_segments = set(folder.rglob("*.store"))
    assert len(start(INDEXED).search_sources("ice")) == 3
    assert old_segments and not any(file.exists() for file in old_segments)


def test_a_newer_index_stops_the_start_and_is_left_alone(filled, start, folder):
    (folder / "format").write_text(f"{FORMAT + 1}\n")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    with pytest.raises(clio.ConfigError, match="Upgrade clio-summarizer"):
        start(INDEXED)
    assert {file: file.read_bytes() for file in before} == before


@pytest.mark.parametrize("clean_up", ["stop", "quiet", "kill"])
def test_deleted_text_and_names_leave_the_files(start, folder, clean_up):
    client = start(INDEXED)
    client.tag("kept").put_many({"page.html": PAGE % SECRET, SECRET.decode(): SECRET, "other": b"ice"})
    client.tag(SECRET.decode()).put("a", b"ice")
    assert len(client.search_sources(SECRET.decode())) == 3
    assert traces(folder) == TRACES
    client.tag("kept").put("page.html", PAGE % b"public")
    client.tag("kept").delete(SECRET.decode())
    client.delete_tag(SECRET.decode())
    if clean_up == "quiet":
        until(lambda: not traces(folder))
    elif clean_up == "kill":
        assert client.search_sources(SECRET.decode()) == []
        kill(client.runtime.pid)
        client = start(INDEXED)
        assert len(client.search("ice")) == 1
    client.runtime.stop()
    assert not traces(folder)
