"""What a search sees of the changes before it, on a real runtime."""

import random
import threading

import psutil
import pytest

import clio_summarizer as clio
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.search.text import MAX_BYTES
from tests.composes import chain, compose, core, indexer, summarizer
from tests.search.conftest import keys
from tests.waiting import until


@pytest.fixture(params=["search", "search_sources"])
def find(request, client):
    return lambda query, *rest, **filters: keys(getattr(client, request.param)(query, *rest, **filters))


def test_each_kind_of_write_is_seen(client, find):
    tag = client.tag("t")
    tag.put("a", b"walrus")
    assert find("walrus") == [("t", "a")]
    tag.put("a", b" narwhal", offset=6)
    assert find("narwhal") == find("walrus") == [("t", "a")]
    tag.truncate("a", 6)
    assert find("narwhal") == []
    tag.put("a", b"seal")
    assert (find("walrus"), find("seal")) == ([], [("t", "a")])
    tag.put_many({"b": b"orca", "c": b"orca orca", "empty": b""})
    tag.put_stream("d", [b"bel", b"uga"])
    assert (find("orca"), find("beluga")) == ([("t", "c"), ("t", "b")], [("t", "d")])


def test_deleted_blobs_and_tags_are_not_found(client, find):
    client.tag("t").put_many({"a": b"ice", "b": b"ice"})
    client.tag("u").put("a", b"ice")
    assert len(find("ice")) == 3
    client.tag("t").delete("a")
    assert sorted(find("ice")) == [("t", "b"), ("u", "a")]
    client.delete_tag("t")
    client.tag("t").put("c", b"fire")
    assert (find("ice"), find("fire")) == ([("u", "a")], [("t", "c")])


def test_hits_and_filters_follow_a_rename(client, find):
    client.tag("old").put("a", b"ice")
    assert find("ice") == [("old", "a")]
    client.rename_tag("old", "new")
    assert find("ice") == find("ice", tag_re="new") == [("new", "a")]
    assert find("ice", tag_re="old") == []


def test_replicas_are_not_indexed(client, find):
    tag = client.tag("t")
    tag.put("a", b"ice")
    tag.put("a", b"fire", replica=1)
    assert (find("ice"), find("fire")) == ([("t", "a")], [])
    tag.delete("a", replica=1)
    assert find("ice") == [("t", "a")]


def test_filters_match_whole_names_and_apply_before_the_cut(client, find):
    client.tag("many").put_many({f"n{i}": b"ice ice ice" for i in range(300)})
    client.tag("many").put("odd", b"ice and much else besides")
    client.tag("manyfold").put("n0", b"ice and much else besides")
    assert find("ice", 1, tag_re=".*fold") == [("manyfold", "n0")]
    assert find("ice", 1, tag_re="many", blob_re="o.*") == [("many", "odd")]
    assert find("ice", blob_re="n") == find("ice", tag_re="nothing") == find("ice", 0) == []
    assert [len(find("ice", k)) for k in (7, 10**30)] == [7, 302]
    with pytest.raises(InvalidArgument, match="not a regular expression"):
        find("ice", tag_re="(")


def test_any_query_and_any_name_will_do(client, find):
    tag, blob = "/caf\udce9/海冰", "x" * 4096
    client.tag(tag).put(blob, b"ice")
    for query in ["", " ", "AND (", '"*:', "\0", "\udce9", "_", "w " * 100_000]:
        assert find(query) == []
    assert find("ice\udce9 OR") == [(tag, blob)]


def test_binary_data_and_text_past_the_cap_are_not_indexed(client, find):
    tag = client.tag("t")
    tag.put("binary", b" walrus narwhal " + random.Random(0).randbytes(9000))
    tag.put("long", b"first\n" + (b"." * 63 + b"\n") * (MAX_BYTES // 64) + b"walrus")
    assert (find("walrus narwhal"), find("first")) == ([], [("t", "long")])


def test_a_change_through_a_lower_pool_is_never_answered_from_old_text(client, find):
    client.tag("t").put_many({"a": b"ice", "b": b"ice"})
    assert len(find("ice")) == 2
    with clio.connect("512.0", home=client.session.home) as below:
        below.tag("t").put("a", b"fire")
        below.tag("t").delete("b")
    assert find("ice") == []
    assert find("fire") == [("t", "a")]


def test_blobs_and_tags_made_through_a_lower_pool_are_found_at_once(client, find):
    assert find("ice") == []
    with clio.connect("512.0", home=client.session.home) as below:
        below.tag("t").put("a", b"ice")
        assert find("ice") == [("t", "a")]
        below.rename_tag("t", "u")
        below.tag("u").put_many({"b": b"fire"})
    assert (find("ice"), find("fire")) == ([("u", "a")], [("u", "b")])


def test_two_indexers_over_one_store_each_find_what_the_other_stored(start):
    start(compose(core(), indexer(), indexer() | {"pool_id": "565.0"}))
    with clio.connect("564.0") as one, clio.connect("565.0") as other:
        one.tag("t").put("a", b"ice")
        other.tag("t").put("b", b"ice")
        assert (
            sorted(keys(one.search("ice"))) == sorted(keys(other.search("ice"))) == [("t", "a"), ("t", "b")]
        )


def test_an_indexer_above_the_summarizer_finds_labels(start, model):
    client = start(compose(core(), summarizer(model.url), indexer(below="401.0")))
    client.tag("t.txt").put("a", b"ice")
    label = client.tag("t.txt").label("a")
    assert ("t.txt", "a_label") in keys(client.search(label))


def test_each_of_several_writers_finds_its_own_write(client, find):
    seen = {}

    def write(name):
        for turn in range(15):
            client.tag(name).put("blob", f"{name}w{turn}".encode())
            seen[name, turn] = find(f"{name}w{turn}")

    threads = [threading.Thread(target=write, args=(name,)) for name in "xyz"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == {(name, turn): [(name, "blob")] for name in "xyz" for turn in range(15)}


def test_the_engine_loads_once_there_is_work_and_catches_up_unasked(start):
    def engine_is_loaded():
        return any("tantivy" in mapping.path for mapping in psutil.Process(client.runtime.pid).memory_maps())

    client = start(chain())
    assert client.status()["index"]["current"]
    assert not engine_is_loaded()
    client.tag("t").put("a", b"ice")
    until(engine_is_loaded)
    until(lambda: client.status()["index"]["current"])
    assert keys(client.search("ice")) == [("t", "a")]


def test_sources_leave_out_summaries_unless_the_tag_pattern_asks_for_them(client):
    def tags(**filters):
        return [hit.tag for hit in client.search_sources("methane", 1, **filters)]

    client.tag("/papers/concept:a").put("synthesis.md", b"methane and many other words")
    assert tags() == ["/papers/concept:a"]
    client.tag("concept:/papers").put_many({f"slice-{n}.md": b"methane methane" for n in range(200)})
    assert tags() == tags(tag_re=".*") == tags(tag_re=".*papers.*") == ["/papers/concept:a"]
    assert tags(tag_re="concept:.*") == [client.search("methane", 1)[0].tag] == ["concept:/papers"]
    client.rename_tag("concept:/papers", "kept")
    assert tags() == ["kept"]
