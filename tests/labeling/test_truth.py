"""A label describes its source as it is now, and a user's own blobs are left alone."""

import asyncio

import pytest

from clio_summarizer.deriving.store import Key
from clio_summarizer.labeling import engine, tracker
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.protocol.labels import LABEL_STATES, Backfill
from tests.inference.harness import on_loop, until
from tests.labeling.harness import Gate, label_for, prose


@pytest.mark.parametrize("api", ["ollama", "openai"])
@on_loop
async def test_a_matching_blob_is_labeled_and_accounted_for(rig, api):
    async with rig.running(pool={"label_api": api}) as labeler:
        other = rig.put("doc", b"unmatched", tag="notes.md")
        key = await rig.labeled("doc", b"sea ice")
        assert (rig.store.label(key), rig.texts) == (label_for(b"sea ice"), ["sea ice"])
        info, status = labeler.info(key), labeler.status()
        assert (info.state, info.model, labeler.info(other)) == ("done", "m", None)
        assert status["labels"] == dict.fromkeys(LABEL_STATES, 0) | {"done": 1}
        assert status["tokens"] == {"prompt": info.prompt_tokens, "reply": info.reply_tokens}
        assert info.tokens > 0


@on_loop
async def test_a_burst_of_writes_is_one_job_over_the_whole_content(rig):
    async with rig.running() as labeler:
        for size in range(1, 50):
            key = rig.put("doc", b"x" * size)
            assert rig.state(key) == "pending"
        await labeler.idle()
        assert rig.texts == ["x" * 49]


@on_loop
async def test_an_attempt_skips_the_settle_delay(rig, monkeypatch):
    monkeypatch.setattr(tracker, "SETTLE_S", 3600)
    monkeypatch.setattr(tracker, "LONGEST_SETTLE_S", 3600)
    async with rig.running() as labeler:
        waiting, hurried = rig.put("a", b"one"), rig.put("b", b"two")
        await labeler.attempt(hurried)
        await labeler.attempt(rig.key("never written"))
        assert (rig.state(waiting), rig.store.label(hurried)) == ("pending", label_for(b"two"))


@on_loop
async def test_a_blob_that_keeps_changing_is_asked_about_less_and_less(rig):
    rig.server.script = gate = Gate()
    async with rig.running(pool={"label_concurrency": 64}) as labeler:
        for count in range(30):
            key = rig.put("log", b"%d lines" % count)
            await asyncio.sleep(0.02)
        gate.open()
        await labeler.attempt(key)
        assert rig.store.label(key) == label_for(b"29 lines")
        assert rig.calls < 15


@on_loop
async def test_a_reply_about_replaced_content_is_not_stored(rig):
    rig.server.script = gate = Gate(lambda text: text == "old")
    async with rig.running() as labeler:
        key = rig.put("doc", b"old")
        await rig.asked(1)
        await rig.labeled("doc", b"new")
        gate.open()
        await until(lambda: not labeler.status()["endpoint"]["in_flight"])
        assert rig.store.label(key) == label_for(b"new")
    assert not rig.on_disk(label_for(b"old"))


@pytest.mark.parametrize("reported", [True, False])
@on_loop
async def test_a_reply_about_a_deleted_blob_is_not_stored(rig, reported):
    rig.server.script = gate = Gate()
    async with rig.running() as labeler:
        key = rig.put("doc", b"secret")
        await rig.asked(1)
        rig.delete("doc") if reported else rig.store.delete(key)
        gate.open()
        await until(lambda: not labeler.status()["endpoint"]["in_flight"] and not rig.counts())
        assert rig.store.blobs == {}
    assert not rig.on_disk(label_for(b"secret"))


@pytest.mark.parametrize("how", ["delete", "overwrite", "delete below", "overwrite below", "delete tag"])
@on_loop
async def test_the_text_of_a_blob_that_is_gone_leaves_the_disk_unaided(rig, monkeypatch, how):
    monkeypatch.setattr(engine, "SWEEP_S", 0.02)
    async with rig.running() as labeler:
        key = await rig.labeled("doc", b"secret")
        assert rig.on_disk(label_for(b"secret"))
        match how:
            case "delete":
                rig.delete("doc")
            case "overwrite":
                rig.put("doc", b"public")
            case "delete below":
                rig.store.delete(key)
            case "overwrite below":
                rig.store.put(key, b"public", watched=False)
            case "delete tag":
                rig.store.delete_tag(key.tag)
                labeler.tag_changed(key.tag)
        await until(lambda: not rig.on_disk(label_for(b"secret")))
        assert rig.counts() == ({"done": 1} if how == "overwrite" else {})


@on_loop
async def test_a_users_own_label_is_never_touched_or_paid_for(rig):
    async with rig.running() as labeler:
        rig.put("doc_label", b"mine")
        key = await rig.labeled("doc", b"sea ice")
        assert (labeler.info(key).reason, rig.store.label(key), rig.calls) == (tracker.TAKEN, "mine", 0)
        assert await labeler.backfill() == Backfill()
        rig.delete("doc_label")
        await labeler.idle()
        assert rig.store.label(key) == label_for(b"sea ice")
        rig.put("doc_label", b"mine again")
        assert rig.counts() == {"skipped": 1}


@on_loop
async def test_a_users_label_that_arrives_during_the_call_wins(rig):
    rig.server.script = gate = Gate()
    async with rig.running() as labeler:
        key = rig.put("doc", b"sea ice")
        await rig.asked(1)
        rig.store.put(rig.key("doc_label"), b"mine", watched=False)
        gate.open()
        await labeler.idle()
        assert (rig.state(key), rig.store.label(key)) == ("skipped", "mine")


@on_loop
async def test_a_deleted_label_stays_deleted_until_asked_for(rig):
    async with rig.running() as labeler:
        key = await rig.labeled("doc", b"sea ice")
        for restore in ("retry", "backfill"):
            rig.delete("doc_label")
            await labeler.idle()
            assert (labeler.info(key).reason, rig.store.label(key)) == (tracker.DELETED, None)
            assert (labeler.retry() if restore == "retry" else (await labeler.backfill()).blobs) == 1
            await labeler.idle()
            assert rig.store.label(key) == label_for(b"sea ice")


@on_loop
async def test_a_rename_applies_the_rules_again(rig):
    async with rig.running(rules=[{}, {"tag_re": r"\.md$", "model": "n"}]) as labeler:
        key = await rig.labeled("doc", b"sea ice", tag="draft")
        rig.store.put(Key(key.tag, "below"), b"unwatched", watched=False)
        seen = []
        for name in ("a.txt", "b.txt", "b.md", "b.bak"):
            rig.store.names[key.tag] = name
            labeler.tag_changed(key.tag)
            await labeler.idle()
            seen.append((rig.counts(), rig.store.label(key) is not None, rig.calls))
        done = {"done": 1}
        assert seen == [(done, True, 1), (done, True, 1), (done, True, 2), ({}, False, 2)]


@on_loop
async def test_a_rename_within_a_rule_does_not_label_older_blobs(rig):
    rig.store.put(key := rig.key("old"), b"older than the rule")
    async with rig.running() as labeler:
        rig.store.names[key.tag] = "other.txt"
        labeler.tag_changed(key.tag, "notes.txt")
        assert rig.counts() == {}


@on_loop
async def test_an_unresolved_tag_name_is_matched_as_empty(rig):
    async with rig.running(rules=[{}, {"tag_re": "^$", "model": "nameless"}]) as labeler:
        assert labeler.info(await rig.labeled("doc", b"sea ice", tag="")).model == "nameless"


@pytest.mark.parametrize(("data", "reason"), [(b"", "empty"), (b" \n\t", "white space")])
@on_loop
async def test_nothing_to_describe_is_skipped_with_the_reason(rig, data, reason):
    async with rig.running() as labeler:
        await rig.labeled("doc", b"sea ice")
        key = await rig.labeled("doc", data)
        assert (rig.counts(), rig.store.label(key), rig.calls) == ({"skipped": 1}, None, 1)
        assert reason in labeler.info(key).reason


@on_loop
async def test_backfill_labels_older_blobs_once_and_again_under_a_new_model(rig):
    for blob, data in {"a": b"one", "twin": b"one", "long": prose(30_000), "empty": b""}.items():
        rig.store.put(rig.key(blob), data, watched=False)
    for model in ("m", "n"):
        rig.server.requests.clear()
        async with rig.running(model=model, reduce="tree") as labeler:
            estimate = await labeler.backfill(dry_run=True)
            await labeler.idle()
            assert (estimate.blobs, rig.calls) == (3, 0)
            assert 5000 < estimate.tokens < 12_000
            assert await labeler.backfill() == Backfill(3)
            await labeler.idle()
            assert await labeler.backfill() == await labeler.backfill(dry_run=True) == Backfill()
            assert (rig.counts(), rig.calls) == ({"done": 3, "skipped": 1}, estimate.calls)
    assert not any(key.blob.endswith("_label_label") for key in rig.store.blobs)


@on_loop
async def test_backfill_patterns_match_whole_names(rig):
    for tag, blob in [("a.txt", "x"), ("a.txt", "xy"), ("aa.txt", "x")]:
        rig.store.put(rig.key(blob, tag), b"text")
    async with rig.running() as labeler:
        assert await labeler.backfill(tag_re=r"a\.txt", blob_re="x") == Backfill(1)
        with pytest.raises(InvalidArgument):
            await labeler.backfill(tag_re="(")
        with pytest.raises(InvalidArgument):
            labeler.retry(blob_re="*")
