import time

import pytest

import clio_summarizer as clio


def test_a_name_always_gives_the_same_tag(client):
    first, other = client.tag("a"), client.tag("b")
    first.put("doc", b"x")
    assert client.tag("a").id == first.id != other.id
    assert (client.tag("a").blobs(), other.blobs()) == (["doc"], [])
    assert client.tag_name(first.id) == "a"
    assert client.tag_ids() == {first.id: "a", other.id: "b"}


def test_a_tag_can_be_looked_up_without_being_made(client):
    for verb in (lambda name: client.tag(name, create=False), client.delete_tag):
        with pytest.raises(clio.TagNotFound, match="'absent'"):
            verb("absent")
    assert client.tags() == []


def test_a_deleted_tag_takes_its_blobs_along(client):
    tag = client.tag("a")
    tag.put("doc", b"x")
    client.tag("b").put("doc", b"y")
    client.delete_tag("a")
    with pytest.raises(clio.BlobNotFound):
        tag.get("doc")
    assert (tag.blobs(), client.tags(), client.tag("b").get("doc")) == ([], ["b"], b"y")


def test_an_old_handle_works_again_after_its_tag_is_deleted(client):
    writer, batcher, reader = client.tag("a"), client.tag("a"), client.tag("a")
    client.delete_tag("a")
    writer.put("one", b"1")
    batcher.put_many({"two": b"2"})
    assert (reader.get("one"), reader.blobs()) == (b"1", ["one", "two"])


def test_a_rename_keeps_the_blobs_and_refuses_a_taken_name(client):
    client.tag("a").put("doc", b"x")
    client.tag("taken")
    with pytest.raises(clio.NameTaken):
        client.rename_tag("a", "taken")
    client.rename_tag("a", "b")
    assert (sorted(client.tags()), client.tag("b").get("doc")) == (["b", "taken"], b"x")


def test_patterns_match_whole_names(client):
    for tag in ("run1.txt", "run2.txt.bak", "line\nend"):
        client.tag(tag).put_many({"data": b"x", "data2": b"y"})
    assert client.find_tags(r".*\.txt") == ["run1.txt"]
    assert client.find_tags("l.*") == ["line\nend"]
    assert client.find_blobs("run.*", "data") == [("run1.txt", "data"), ("run2.txt.bak", "data")]
    assert len(client.find_blobs()) == 6
    with pytest.raises(clio.InvalidArgument, match="regular expression"):
        client.find_tags("*.txt")


def test_changes_are_found_by_time(client):
    tag = client.tag("a")
    tag.put_many({"old": b"1", "rewritten": b"1"})
    between = time.time_ns()
    tag.put("new", b"2")
    tag.put("rewritten", b"2")
    assert [change.blob for change in client.find_changes(between)] == ["new", "rewritten"]
    assert [change.blob for change in client.find_changes(0, between)] == ["old"]


def test_a_listing_longer_than_a_segment_comes_whole(client):
    names = [f"{i:0300}" for i in range(2500)]
    tag = client.tag("a")
    tag.put_many(dict.fromkeys(names, b"x"))
    assert tag.blobs() == names


def test_capacity_follows_what_is_stored(client):
    client.sync()
    before = client.capacity()
    client.tag("a").put("doc", bytes(1 << 20))
    assert client.capacity() == (before.total, before.used + (1 << 20))
    client.delete_tag("a")
    client.sync()
    assert client.capacity() == before


def test_an_unknown_method_ends_as_unsupported(client):
    for method in (999, 60_000):
        with pytest.raises(clio.Unsupported):
            client.session.call(method)


def test_status_lists_the_pools_from_the_top(client):
    status = client.status()
    assert status["pools"][0]["pool_id"] == client.pool_id
    assert status["labels"] == {"pending": 0, "done": 0, "partial": 0, "failed": 0, "skipped": 0}
    assert client.wait_for_labels(60)
