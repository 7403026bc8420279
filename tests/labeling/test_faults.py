"""What becomes of a label when the model server, or the store, misbehaves."""

import asyncio
import time

import pytest

from clio_summarizer.deriving import chores
from clio_summarizer.labeling import tracker
from clio_summarizer.protocol.errors import Damaged, RuntimeUnavailable
from tests.inference.harness import after, in_turn, on_loop, until
from tests.labeling.harness import BROKEN, FILTERED, label_for, prose, text_of
from tests.stub_server import Raw, default_reply

CUT_SHORT = Raw(200, {"response": "The survey fou", "done": True, "done_reason": "length"})


def failing(marker, fault):
    return lambda request: fault if marker in text_of(request) else default_reply(request.prompt)


def three_chunks():
    return prose(10_000) + b"POISON " + prose(9000, seed=1)


@pytest.fixture
def quick_rounds(monkeypatch):
    monkeypatch.setattr(tracker, "LATER_ROUNDS_S", (0.02,) * 5)


@on_loop
async def test_reasoning_is_not_stored(rig):
    rig.server.script = lambda _: "<think>x</think>Answer"
    async with rig.running():
        assert rig.store.label(await rig.labeled("doc", b"text")) == "Answer"


@on_loop
async def test_an_empty_success_gives_no_label_and_a_cause(rig):
    rig.server.script = lambda _: Raw(
        200, {"choices": [{"message": {"content": None}, "finish_reason": "length"}]}
    )
    async with rig.running(pool={"label_api": "openai"}) as labeler:
        rig.put("a", b"one")
        key = await rig.labeled("b", b"two")
        assert rig.store.label(key) is None
        assert labeler.status()["failures"] == [
            {"state": "failed", "reason": labeler.info(key).reason, "count": 2}
        ]


@on_loop
async def test_one_bad_blob_fails_after_bounded_calls_and_blocks_nothing(rig, quick_rounds):
    rig.server.script = failing("bad", BROKEN)
    async with rig.running(pool={"label_concurrency": 1}) as labeler:
        bad, good = rig.put("a", b"bad"), await rig.labeled("b", b"good")
        assert (rig.state(bad), rig.state(good)) == ("failed", "done")
        await rig.asked(1 + 4 * 6)
        await asyncio.sleep(0.1)
        assert rig.texts.count("bad") == 4 * 6
        rig.server.script = lambda _: "mended"
        assert (labeler.retry(blob_re="b"), labeler.retry(tag_re="notes"), labeler.retry()) == (0, 0, 1)
        await labeler.idle()
        assert (rig.store.label(bad), labeler.status()["failures"]) == ("mended", [])


@on_loop
async def test_a_filtered_chunk_leaves_a_partial_label_and_is_not_retried(rig, quick_rounds):
    rig.server.script = failing("POISON", FILTERED)
    async with rig.running() as labeler:
        key = await rig.labeled("doc", three_chunks())
        await asyncio.sleep(0.1)
        assert (rig.state(key), len(rig.store.label(key).split("\n\n")), rig.calls) == ("partial", 2, 3)
        assert "filtered" in labeler.info(key).reason


@on_loop
async def test_a_partial_label_is_completed_when_the_fault_clears(rig, monkeypatch):
    monkeypatch.setattr(tracker, "LATER_ROUNDS_S", (0.2,) * 5)
    rig.server.script = failing("POISON", BROKEN)
    async with rig.running():
        key = await rig.labeled("doc", three_chunks())
        assert rig.state(key) == "partial"
        rig.server.script = lambda _: "mended"
        await until(lambda: rig.state(key) == "done")
        assert [part == "mended" for part in rig.store.label(key).split("\n\n")] == [False, True, False]


@on_loop
async def test_a_cut_off_reply_gives_way_to_a_whole_one(rig, quick_rounds):
    rig.server.script = in_turn(CUT_SHORT, "whole")
    async with rig.running() as labeler:
        await labeler.attempt(key := rig.put("doc", b"text"))
        assert (rig.state(key), rig.store.label(key)) == ("partial", "The survey fou")
        await until(lambda: rig.state(key) == "done")
        assert rig.store.label(key) == "whole"


@on_loop
async def test_a_cut_at_the_rules_own_cap_is_whole(rig):
    rig.server.script = lambda _: Raw(200, CUT_SHORT.body | {"eval_count": 3})
    async with rig.running(num_predict=3):
        assert rig.state(await rig.labeled("doc", b"text")) == "done"


@on_loop
async def test_a_label_that_cannot_be_stored_is_paid_for_once(rig, monkeypatch):
    monkeypatch.setattr(tracker, "LATER_ROUNDS_S", (0.2,) * 5)
    rig.store.full = True
    async with rig.running() as labeler:
        key = await rig.labeled("doc", b"text")
        assert (rig.state(key), "full" in labeler.info(key).reason) == ("failed", True)
        rig.store.full = False
        await until(lambda: rig.state(key) == "done")
        assert rig.calls == 1


@on_loop
async def test_invalid_utf8_poisons_nothing(rig):
    reply = Raw(200, b'{"response": "bad \\ud800 \xff text", "done": true}')
    rig.server.script = failing("\ufffd", reply)
    async with rig.running(content="raw"):
        key = await rig.labeled("\udcff\0", b"\xff\xfe", tag="\udc80.txt")
        assert rig.store.label(key).startswith("bad ")
    async with rig.running():
        assert rig.state(key) == rig.state(await rig.labeled("doc", b"text")) == "done"


@on_loop
async def test_work_is_kept_through_an_outage_and_resumes_unaided(rig, caplog):
    rig.server.stop()
    async with rig.running() as labeler:
        keys = [rig.put(f"doc{n}", b"text %d" % n) for n in range(50)]
        await labeler.attempt(keys[0])
        await asyncio.sleep(0.2)  # time for several probes
        await until(lambda: rig.server.url in labeler.info(keys[0]).reason)
        await labeler.attempt(keys[-1])
        assert rig.counts() == {"pending": 50}
        rig.server.start()
        await labeler.idle()
        assert (rig.counts(), rig.calls, len(caplog.records)) == ({"done": 50}, 50, 1)


@on_loop
async def test_a_missing_model_holds_up_only_its_own_rule(rig):
    missing = Raw(404, {"error": "model 'absent' not found"})
    rig.server.script = lambda request: missing if request.model == "absent" else "fine"
    async with rig.running(rules=[{"blob_re": "^a", "model": "absent"}, {}]):
        for n in range(300):
            rig.put(f"a{n}", b"text %d" % n)
        rig.put("b", b"text")
        await until(lambda: "done" in rig.counts())
        assert rig.counts() == {"pending": 300, "done": 1}


@on_loop
async def test_with_no_endpoint_work_stays_pending(rig):
    async with rig.running(pool={"label_endpoint": None}) as labeler:
        await labeler.attempt(key := rig.put("doc", b"text"))
        await until(lambda: "label_endpoint" in labeler.info(key).reason)
        assert rig.counts() == {"pending": 1}


@on_loop
async def test_a_page_of_html_is_blamed_on_the_endpoint(rig, caplog):
    rig.server.script = lambda _: Raw(200, "<html>Sign in</html>", {"Content-Type": "text/html"})
    async with rig.running() as labeler:
        await labeler.attempt(rig.put("doc", b"text"))
        assert all(part in caplog.text for part in (rig.server.url, "200", "label_endpoint"))
        assert rig.counts() == {"pending": 1}


@on_loop
async def test_retry_after_holds_back_even_a_hurried_job(rig):
    rig.server.script = in_turn(Raw(429, {"error": "slow down"}, {"Retry-After": "0.3"}), "fine")
    async with rig.running() as labeler:
        rig.put("a", b"one")
        await until(lambda: labeler.status()["endpoint"]["faults"])
        await labeler.attempt(rig.put("b", b"two"))
        await labeler.idle()
        first, *rest = rig.server.requests
        assert [request.time - first.time >= 0.29 for request in rest] == [True, True]


@on_loop
async def test_time_in_our_own_queue_is_not_a_timeout(rig):
    rig.server.script = after(0.03)
    async with rig.running(pool={"label_concurrency": 1, "label_timeout_s": 0.5}, context_length=256):
        started = time.monotonic()
        key = await rig.labeled("doc", prose(10_000))
        assert (rig.state(key), time.monotonic() - started > 0.5) == ("done", True)


@pytest.mark.parametrize(
    ("error", "reason"), [(Damaged("bad checksum"), "checksum"), (TypeError(), "internal")]
)
@on_loop
async def test_a_blob_that_cannot_be_read_fails_alone(rig, monkeypatch, error, reason):
    def read(*_):
        raise error

    async with rig.running() as labeler:
        with monkeypatch.context() as patch:
            patch.setattr(rig.store, "read", read)
            key = await rig.labeled("a", b"one")
        await rig.labeled("b", b"two")
        assert (reason in labeler.info(key).reason, rig.counts()) == (True, {"failed": 1, "done": 1})


@on_loop
async def test_a_store_that_is_briefly_unavailable_loses_no_report(rig, monkeypatch, caplog):
    def stat(_):
        raise RuntimeUnavailable("gone")

    monkeypatch.setattr(chores, "RETRY_S", 0.01)
    async with rig.running():
        key = rig.put("doc", b"text")
        with monkeypatch.context() as patch:
            patch.setattr(rig.store, "stat", stat)
            await until(lambda: "gone" in caplog.text)
        await until(lambda: rig.store.label(key))
        assert rig.store.label(key) == label_for(b"text")
