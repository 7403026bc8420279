"""A text that the server will not take fails alone, and a server that takes none costs no work."""

import itertools

import pytest

from clio_summarizer.inference import gateway, pauses
from clio_summarizer.inference.blame import CONTROL_TEXT
from tests.inference.harness import on_loop, until
from tests.labeling.harness import BROKEN, label_for, text_of
from tests.labeling.test_faults import failing, three_chunks
from tests.stub_server import Raw, default_reply

PAGE = "<html>Request blocked</html>"
BLOCKED = Raw(403, PAGE)
NO_MODEL = Raw(404, {"error": "model 'm' not found"})
NO_QUOTA = Raw(429, {"error": {"type": "insufficient_quota"}})


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(pauses, "_LONGEST_PAUSE_S", 0.04)


@pytest.mark.parametrize(
    "refusal",
    [*(Raw(status, PAGE) for status in (200, 400, 403, 404, 502)), Raw(200, [1]), NO_MODEL, Raw(429)],
)
@on_loop
async def test_a_text_that_draws_a_pausing_reply_fails_alone(rig, refusal):
    rig.server.script = failing("bad", refusal)
    async with rig.running() as labeler:
        await labeler.attempt(bad := rig.put("a", b"bad"))
        good = await rig.labeled("b", b"good")
        assert (rig.state(bad), rig.store.label(good)) == ("failed", label_for(b"good"))
        assert f"HTTP {refusal.status}" in labeler.info(bad).reason
        assert labeler.status()["endpoint"]["pauses"] == []
    assert rig.texts.count("bad") <= (2 + gateway.ATTEMPTS) * (6 if refusal.status == 429 else 1)


@pytest.mark.parametrize("slots", [1, 8])
@pytest.mark.parametrize("refusal", [BLOCKED, BROKEN])
@on_loop
async def test_a_run_of_refused_texts_blocks_nothing(rig, refusal, slots):
    rig.server.script = failing("bad", refusal)
    async with rig.running(pool={"label_concurrency": slots}):
        for n in range(20):
            rig.put(f"a{n}", b"bad %d" % n)
        await rig.labeled("b", b"good")
        assert rig.counts() == {"failed": 20, "done": 1}


@on_loop
async def test_a_blocked_chunk_leaves_a_partial_label(rig):
    rig.server.script = failing("POISON", BLOCKED)
    async with rig.running():
        key = await rig.labeled("doc", three_chunks())
        assert (rig.state(key), len(rig.store.label(key).split("\n\n"))) == ("partial", 2)


@pytest.mark.parametrize("refusal", [Raw(401), BLOCKED, NO_MODEL, NO_QUOTA, BROKEN, Raw(503, "down")])
@on_loop
async def test_a_server_that_refuses_everything_costs_no_work(rig, refusal, caplog, monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_RETRY_S", 3600)  # so no text runs out of attempts before the rest go
    rig.server.script = lambda _: refusal
    async with rig.running() as labeler:
        for n in range(6):
            rig.put(f"doc{n}", b"text %d" % n)
        await until(lambda: rig.texts.count(CONTROL_TEXT) > 2 * gateway.ATTEMPTS)
        assert rig.counts() == {"pending": 6}
        rig.server.script = lambda _: "fine"
        await labeler.idle()
        assert (rig.counts(), len(caplog.records)) == ({"done": 6}, 1)


@on_loop
async def test_a_flapping_server_costs_no_work(rig):
    is_up = itertools.cycle([False] * 5 + [True] * 2)
    rig.server.script = lambda request: default_reply(request.prompt) if next(is_up) else BLOCKED
    async with rig.running(pool={"label_concurrency": 1}) as labeler:
        for n in range(8):
            rig.put(f"doc{n}", b"text %d" % n)
        await labeler.idle()
        assert rig.counts() == {"done": 8}


@on_loop
async def test_other_work_gets_the_probe_even_if_controls_are_refused(rig):
    rig.server.script = lambda request: "fine" if text_of(request) == "good" else BLOCKED
    async with rig.running() as labeler:
        await labeler.attempt(rig.put("a", b"bad"))
        good = rig.put("b", b"good")
        await until(lambda: rig.state(good) == "done")
        assert rig.counts() == {"pending": 1, "done": 1}
