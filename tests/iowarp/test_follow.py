"""`follow`, on one node."""

import threading

import pytest

from tests import composes as c
from tests.iowarp.nodes import eventually, label_for
from tests.waiting import until

pytestmark = pytest.mark.iowarp

READY = "following pool"


def labels_for(blobs):
    return {name: label_for(data) for name, data in blobs.items()}


def test_iowarps_search_finds_a_bundled_document_by_its_label(node, follow, model, name, tmp_path):
    model.script = lambda request: "A note on the cryosphere."
    (path := tmp_path / "ice.txt").write_text("The sea ice was thinner than in any year before.")
    searcher = node.connect("564.0")
    searcher.put("other", {f"decoy{i}": b"Nothing to do with it." for i in range(5)})
    follow(node, rules=[c.rule(tag_re=name, blob_re="^chunk_")]).says(READY)
    node.client.bundle(name, path)
    eventually(lambda: node.client.labels(name) == {"chunk_0": "A note on the cryosphere."})
    eventually(lambda: searcher.query("cryosphere", 1) == ["chunk_0_label"])
    node.client.delete(name, "chunk_0")
    eventually(lambda: "chunk_0_label" not in searcher.query("cryosphere", 100))


def test_labels_follow_writes_overwrites_and_deletes(node, follow, model, name):
    follower = follow(node).says(READY)
    blobs = {"a": b"first text", "b": b"other text", "line\nend é": b"third text"}
    node.client.put(name, blobs, 0.5)
    eventually(lambda: node.client.labels(name) == labels_for(blobs))

    model.script = lambda request: "short"
    node.client.put(name, {"a": b"FIRST"})
    node.client.delete(name, "b")
    eventually(lambda: node.client.labels(name) == {"a": "short", "line\nend é": label_for(b"third text")})
    assert model.requests[-1].prompt.endswith("FIRST text")
    assert len(model.requests) == 4

    node.client.destroy(name)
    node.client.put(name, {"again": b"in a new tag of that name"})
    eventually(lambda: node.client.labels(name) == {"again": "short"})
    assert follower.interrupt() == 0


def test_older_blobs_wait_for_backfill_and_labels_take_their_score(node, follow, model, name):
    node.client.put(name, {"old": b"was there", "edited": b"was there too"}, 0.5)
    follower = follow(node, rules=[c.rule(tag_re=name, blob_re="old|edited|new")]).says(READY)
    blobs = {"new": b"came later", "edited": b"changed since then"}
    node.client.put(name, blobs | {"unmatched": b"no rule yet"})
    eventually(lambda: node.client.labels(name) == labels_for(blobs))
    follower.interrupt()

    blobs["new too"] = b"while nobody followed"
    node.client.put(name, {"new too": blobs["new too"]})
    follower = follow(node).says(READY)  # a wider rule
    eventually(lambda: node.client.labels(name) == labels_for(blobs))
    follower.interrupt()
    assert len(model.requests) == 3

    follow(node, "--backfill").says("backfill: 2 queued")
    blobs |= {"old": b"was there", "unmatched": b"no rule yet"}
    eventually(lambda: node.client.labels(name) == labels_for(blobs))
    eventually(lambda: node.client.score(name, "old_label") == 0.5)


def test_a_users_own_label_is_left_alone(node, follow, model, name):
    follow(node).says(READY)
    node.client.put(name, {"a_label": b"mine", "a": b"one", "b": b"two"})
    eventually(lambda: "b" in node.client.labels(name))
    mine = "now mine, and longer than the model's"
    node.client.put(name, {"b_label": mine.encode(), "b": b"TWO"})
    node.client.delete(name, "a")
    node.client.put(name, {"last": b"three"})
    eventually(lambda: node.client.labels(name) == {"a": "mine", "b": mine, "last": label_for(b"three")})
    assert len(model.requests) == 2


def test_a_blob_that_changes_during_its_call_gets_the_label_of_its_new_content(node, follow, model, name):
    changed, usual = threading.Event(), model.script
    model.script = lambda request: changed.wait() and usual(request)
    follow(node).says(READY)
    node.client.put(name, {"a": b"before"})
    until(lambda: model.requests)
    node.client.put(name, {"a": b"after!"})
    changed.set()
    assert eventually(lambda: node.client.labels(name)) == labels_for({"a": b"after!"})


def test_a_write_is_found_when_the_telemetry_has_lost_it(node, follow, name):
    follower = follow(node).says(READY)
    node.client.put(name, {"first": b"one"})
    eventually(lambda: node.client.labels(name))
    with follower.paused():
        node.client.put(name, {"second": b"two"})
        node.client.put("noise", {str(i): b"x" for i in range(2500)})
    eventually(lambda: "second" in node.client.labels(name))


def test_names_long_enough_to_crash_iowarps_search_are_kept_from_it(own_node, follow, name):
    node = own_node().launch().wait()
    node.client.put("t" * 100_000, {"a": b"x"})
    node.client.put(f"odd {name}", {"b" * 100_000: b"one"})
    follow(node).says("cannot be followed").says(READY)
    node.client.put(name, {"plain": b"two"})
    eventually(lambda: node.client.labels(name) == labels_for({"plain": b"two"}))
    assert node.connect("564.0").query("summary", 1) == ["plain_label"]


def test_a_killed_follower_pays_again_only_for_calls_in_flight(node, follow, model, name):
    halfway, usual = threading.Event(), model.script
    model.script = lambda request: (len(model.requests) <= 100 or halfway.wait()) and usual(request)
    follower = follow(node, label_concurrency=4).says(READY)
    blobs = {f"doc{i}": f"text number {i}".encode() for i in range(200)}
    node.client.put(name, blobs)
    until(lambda: len(model.requests) > 100)
    follower.close()
    halfway.set()

    gone = next(iter(node.client.labels(name)))
    node.client.delete(name, gone)
    del blobs[gone]
    follow(node, label_concurrency=4)
    eventually(lambda: node.client.labels(name) == labels_for(blobs))
    assert 200 <= len(model.requests) <= 204


def test_it_waits_for_iowarp_and_misses_nothing_across_its_restart(own_node, follow, model, name):
    node = own_node(persistent=True)
    follower = follow(node).says("waiting for it")
    node.launch().wait()
    follower.says(READY)
    blobs = {"kept": b"stays as it is", "edited": b"version one"}
    node.client.put(name, blobs)
    eventually(lambda: node.client.labels(name) == labels_for(blobs))

    with follower.paused():
        node.client.put(name, unseen := {"edited": b"version two", "late": b"just before the stop"})
        node.stop()
        node.launch(fresh=False).wait()
    follower.says(READY, 2)
    node.client.put(name, after := {"after": b"the restart"})
    eventually(lambda: node.client.labels(name) == labels_for(blobs | unseen | after))
    assert len(model.requests) == 5

    outages = follower.log.count("waiting for it")
    node.close()
    assert follower.says("waiting for it", outages + 1).interrupt() == 0
    assert "Traceback" not in follower.log


def test_ctrl_c_works_while_iowarp_hangs(own_node, follow):
    node = own_node().launch().wait()
    follower = follow(node).says(READY)
    with node.paused():
        assert follower.interrupt() == 0


def test_what_cannot_work_is_refused_at_the_start(node, follow):
    first = follow(node).says(READY)
    for keys, reason in [
        ({}, "another follower"),
        ({"concept_matches": [{"tag_re": ".*", "model": "tiny"}]}, "cannot keep concepts"),
        ({"rules": [c.rule(whole_file="yes")]}, "whole_file should be true or false"),
        ({"rules": [c.rule(whole_file=True, blob_re="chunk_0")]}, "blob_re cannot choose"),
    ]:
        assert follow(node, **keys).says(reason).process.wait() == 1
    assert first.process.poll() is None
