"""A label describes its source's present content, or is absent."""

import os
import signal
from contextlib import suppress

import pytest

import clio_summarizer as clio
from tests import composes as c
from tests.summarizer.test_dispatch import hold, label_of
from tests.waiting import kill, until


@pytest.fixture
def client(start, model):
    """A persistent chain in which a.txt holds the labeled blob `doc`."""
    client = start(c.chain(model.url, tier=c.FILE))
    client.tag("a.txt").put("doc", b"first text")
    assert client.tag("a.txt").label("doc") == label_of("first text")
    return client


def stored_label(tag="a.txt", blob="doc"):
    return clio.connect("512.0").tag(tag).label(blob)


def search_finds_the_first_label(client):
    return bool(client.search(label_of("first text").split()[1]))


CHANGES = {
    "overwrite": (lambda tag: tag.put("doc", b"second"), "second"),
    "in place": (lambda tag: tag.put("doc", b"FIRST", offset=0), "FIRST text"),
    "truncate": (lambda tag: tag.truncate("doc", 5), "first"),
    "delete": (lambda tag: tag.delete("doc"), None),
    "delete the tag": (lambda tag: tag.client.delete_tag("a.txt"), None),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_old_label_is_gone_when_the_change_returns(client, model, change):
    make, content = CHANGES[change]
    assert search_finds_the_first_label(client)
    released = hold(model)
    make(client.tag("a.txt"))
    assert (stored_label(), search_finds_the_first_label(client)) == (None, False)
    released.set()
    assert client.tag("a.txt").label("doc") == (content and label_of(content))
    assert client.status()["labels"]["done"] == (content is not None)


def test_a_change_below_the_summarizer_drops_the_label_too(client):
    clio.connect("512.0").tag("a.txt").put("doc", b"second")
    assert (client.tag("a.txt").label("doc"), search_finds_the_first_label(client)) == (None, False)


@pytest.mark.parametrize("change", ["overwrite", "delete", "delete the tag"])
def test_a_reply_about_content_that_has_gone_is_not_stored(start, model, change):
    released = hold(model)
    client = start(c.chain(model.url))
    client.tag("a.txt").put("doc", b"first text")
    until(lambda: model.requests)
    make, content = CHANGES[change]
    make(client.tag("a.txt"))
    released.set()
    assert client.wait_for_labels()
    assert stored_label() == (content and label_of(content))


def test_a_rename_takes_labels_away_and_brings_them(client):
    client.tag("b.bin").put("doc", b"other text")
    assert client.wait_for_labels()
    client.rename_tag("b.bin", "b.txt")
    client.rename_tag("a.txt", "a.bin")
    assert client.wait_for_labels()
    assert (stored_label("a.bin"), stored_label("b.txt")) == (None, label_of("other text"))
    assert not search_finds_the_first_label(client)


def test_a_rename_just_before_a_kill_still_brings_its_labels(start, model, client):
    client.tag("b.bin").put("doc", b"other text")
    client.runtime.stop()
    runtime = start(c.chain(model.url, tier=c.FILE)).runtime
    os.kill(labeler := client.status()["labeler"]["pid"], signal.SIGSTOP)  # so that it cannot hear of it
    client.rename_tag("b.bin", "b.txt")
    kill(runtime.pid)
    with suppress(ProcessLookupError):
        kill(labeler)
    assert start(c.chain(model.url, tier=c.FILE)).wait_for_labels()
    assert stored_label("b.txt") == label_of("other text")


def test_the_same_bytes_cost_no_call_and_a_new_score_keeps_the_label(client, model):
    tag = client.tag("a.txt")
    tag.put("doc", b"first text")
    assert tag.label("doc") == label_of("first text")
    tag.set_score("doc", 0.25)
    assert (stored_label(), tag.score("doc_label"), len(model.requests)) == (label_of("first text"), 0.25, 1)


def test_a_users_own_label_is_never_touched(client):
    tag = client.tag("a.txt")
    tag.put("doc_label", b"my own words")
    tag.put("doc", b"second")
    assert client.wait_for_labels()
    assert tag.label_info("doc").state == "skipped"
    tag.delete("doc")
    assert tag.get("doc_label") == b"my own words"


def test_a_burst_of_writes_is_labeled_whole(client, model):
    tag = client.tag("a.txt")
    for i in range(200):
        tag.put("log", b"word ", offset=5 * i)
    assert tag.label("log") == label_of("word " * 200)
    assert len(model.requests) < 50


def test_the_longest_name_has_a_label(client):
    client.tag("a.txt").put("n" * 4096, b"text")
    assert client.tag("a.txt").label("n" * 4096) == label_of("text")


def test_a_deleted_blobs_label_leaves_the_ledgers_files(client, home):
    def lingers():
        return any(
            label_of("first text").encode() in path.read_bytes() for path in home.glob("pools/401.0/*/*")
        )

    until(lingers)
    client.tag("a.txt").delete("doc")
    assert until(lambda: not lingers())


def test_older_blobs_wait_for_a_backfill_and_a_changed_rule_redoes_them(start, model):
    with start(c.chain(tier=c.FILE)).runtime:
        clio.connect().tag("a.txt").put_many({"one": b"1", "two": b"2"})
    for rule, calls in [(c.rule(), 2), (c.rule(), 0), (c.rule(model="better"), 2)]:
        model.requests.clear()
        client = start(c.chain(model.url, rule, tier=c.FILE))
        assert (client.backfill(dry_run=True).calls, client.wait_for_labels(), model.requests) == (
            calls,
            True,
            [],
        )
        assert (client.backfill().blobs, client.wait_for_labels(), len(model.requests)) == (
            calls,
            True,
            calls,
        )
        assert client.tag("a.txt").label_info("one").model == rule["model"]
        client.runtime.stop()


@pytest.mark.parametrize("victim", ["runtime", "labeler"])
def test_after_a_kill_only_requests_in_flight_are_paid_twice(start, model, victim):
    released = hold(model)
    held = model.script
    model.script = lambda request: (
        held(request) if len(model.requests) > 100 else label_of(request.prompt[17:])
    )
    compose = c.chain(model.url, tier=c.FILE, label_concurrency=4)
    client = start(compose)
    client.tag("a.txt").put_many({str(i): b"text %d" % i for i in range(300)})
    until(lambda: len(model.requests) > 100)
    kill(client.runtime.pid if victim == "runtime" else client.status()["labeler"]["pid"])
    released.set()
    if victim == "runtime":
        start(compose)
    assert client.wait_for_labels()
    below = clio.connect("512.0").tag("a.txt")
    assert [below.label(str(i)) for i in range(300)] == [label_of(f"text {i}") for i in range(300)]
    assert 300 <= len(model.requests) <= 304
