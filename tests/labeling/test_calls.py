"""What the model is asked, in what order, and how often."""

import asyncio
import contextlib
import random
import threading

import pytest

from clio_summarizer.content.source import WINDOW_BYTES, WINDOWS
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.store import Key
from clio_summarizer.inference.exchange import Reply
from clio_summarizer.labeling import database, engine, scheduler
from clio_summarizer.labeling.cache import ReplyCache
from tests.inference.harness import on_loop, until
from tests.labeling.harness import FILTERED, INSTRUCTION, OVERFLOW, Gate, label_for, prose, text_of
from tests.stub_server import default_reply

SNIFFED = WINDOWS * WINDOW_BYTES  # to tell a text's encoding

BUDGET = 9165


def window_of(size, reply=default_reply):
    """A server that counts a token per byte."""
    return lambda request: OVERFLOW if len(request.prompt.encode()) > size else reply(request.prompt)


@on_loop
async def test_chunks_go_out_together_and_are_joined_in_order(rig):
    text = prose(50_000)
    chunks = list(chunking.split(text, BUDGET))
    rig.server.script = gate = Gate(lambda asked: asked == chunks[0].decode())
    async with rig.running() as labeler:
        key = rig.put("doc", text)
        await rig.asked(len(chunks))
        gate.open()
        await labeler.idle()
        assert rig.store.label(key) == "\n\n".join(map(label_for, chunks))


@on_loop
async def test_no_context_length_means_one_request(rig):
    async with rig.running(context_length=0):
        assert rig.store.label(await rig.labeled("doc", prose(50_000))) == label_for(prose(50_000))


@on_loop
async def test_dense_text_fits_without_the_server_having_to_object(rig):
    text = random.Random(0).randbytes(4500).hex()
    async with rig.running(pool={"label_concurrency": 1}):
        await rig.labeled("doc", text.encode())
    assert "".join(rig.texts) == text
    assert all(r.prompt.startswith(INSTRUCTION) and len(r.prompt) < 4096 for r in rig.server.requests)


@on_loop
async def test_an_overflow_splits_the_chunk_and_is_remembered(rig):
    rig.server.script = window_of(2000, lambda prompt: f"<{prompt.removeprefix(INSTRUCTION)[2:]}>")
    async with rig.running():
        key = await rig.labeled("doc", text := prose(20_000))
        assert (rig.state(key), rig.store.label(key).replace(">\n\n<", "")) == ("done", f"<{text.decode()}>")
        calls = rig.calls
        for _ in range(2):
            await rig.labeled("doc", text)
        assert rig.calls == calls


@on_loop
async def test_an_overflow_that_splitting_cannot_cure_ends_and_is_not_remembered(rig):
    rig.server.script = lambda _: OVERFLOW
    async with rig.running() as labeler:
        key = await rig.labeled("doc", prose(9000))
        assert (rig.state(key), rig.calls < 20) == ("failed", True)
        rig.server.script = lambda _: "fine"
        labeler.retry()
        await labeler.idle()
        assert rig.store.label(key) == "fine"


@pytest.mark.parametrize("reply_size", [30, 700, 5000])
@on_loop
async def test_a_tree_ends_within_its_bound_however_long_the_replies(rig, reply_size):
    def reply(prompt):
        return (default_reply(prompt) + " more words" * 500)[:reply_size].strip()

    rig.server.script = lambda request: reply(request.prompt)
    budget = chunking.budget_for(1024, INSTRUCTION)
    chunks = len(list(chunking.split(text := prose(60_000), budget)))
    async with rig.running(reduce="tree", context_length=1024):
        key = await rig.labeled("doc", text)
        assert (rig.state(key), rig.store.label(key)) == ("done", reply(rig.server.requests[-1].prompt))
    assert chunks < rig.calls <= 2 * chunks - 1
    assert max(map(len, rig.texts)) <= budget


@on_loop
async def test_a_merge_that_overflows_is_split_too(rig):
    rig.server.script = window_of(1500, lambda prompt: default_reply(prompt) + " more words" * 80)
    async with rig.running(reduce="tree"):
        key = await rig.labeled("doc", prose(12_000))
        assert (rig.state(key), rig.store.label(key).count("summary")) == ("done", 1)


@on_loop
async def test_a_merge_that_fails_leaves_the_parts(rig):
    rig.server.script = lambda r: FILTERED if text_of(r).startswith("summary") else default_reply(r.prompt)
    async with rig.running(reduce="tree"):
        key = await rig.labeled("doc", prose(20_000))
        assert (rig.state(key), rig.store.label(key).count("summary")) == ("partial", rig.calls - 1)


@on_loop
async def test_an_insertion_costs_a_few_calls(rig):
    text = prose(300_000)
    async with rig.running(reduce="tree"):
        await rig.labeled("doc", text)
        first = rig.calls
        await rig.labeled("doc", text[:20_000] + b"A new paragraph.\n\n" + text[20_000:])
        assert (first > 30, 2 <= rig.calls - first <= 5) == (True, True)


@pytest.mark.parametrize("kind", ["excerpt", "binary"])
@on_loop
async def test_an_excerpt_or_a_profile_is_one_call_and_reads_little(rig, kind):
    data = (
        prose(100_000) * 120 if kind == "excerpt" else b"\0sea_ice_thickness\0" + bytes(range(32)) * 400_000
    )
    async with rig.running(reduce="excerpt" if kind == "excerpt" else "concat"):
        assert rig.state(await rig.labeled("doc", data)) == "done"
    assert (rig.calls, rig.store.bytes_read < SNIFFED + 400_000) == (1, True)
    assert ("[...]" if kind == "excerpt" else "sea_ice_thickness") in rig.texts[0]


@on_loop
async def test_a_large_blob_is_never_read_on_the_event_loop(rig, monkeypatch):
    read, readers = rig.store.read, set()

    def noting(*arguments):
        readers.add(threading.current_thread())
        return read(*arguments)

    monkeypatch.setattr(rig.store, "read", noting)
    async with rig.running(reduce="excerpt"):
        assert rig.state(await rig.labeled("doc", prose(100_000))) == "done"
    assert readers and threading.current_thread() not in readers


@on_loop
async def test_raw_content_is_the_bytes(rig):
    async with rig.running(content="raw"):
        await rig.labeled("doc", b"\0\1\xff")
    assert rig.texts == ["\0\1\ufffd"]


@on_loop
async def test_max_chunks_refuses_before_any_call_and_backfill_follows_a_raise(rig):
    async with rig.running(max_chunks=2) as labeler:
        huge = await rig.labeled("huge", prose(100_000) * 50)
        assert rig.store.bytes_read < SNIFFED + 40_000
        dense = await rig.labeled("dense", b"1234," * 3000)
        assert all("max_chunks (2)" in labeler.info(key).reason for key in (huge, dense))
        assert (rig.calls, (await labeler.backfill()).blobs) == (0, 0)
    async with rig.running(max_chunks=10) as labeler:
        await labeler.backfill()
        await labeler.idle()
        assert (rig.state(huge), rig.state(dense)) == ("skipped", "done")


@on_loop
async def test_the_same_bytes_cost_one_call_in_flight_rewritten_or_after_a_restart(rig):
    async with rig.running():
        for n in range(30):
            rig.put(f"doc{n}", b"same")
        await rig.labeled("doc0", b"same")
        await rig.labeled("doc0", b"same")
        for n in range(29):
            rig.delete(f"doc{n}")
    async with rig.running():
        key = await rig.labeled("later", b"same")
        assert (rig.store.label(key), rig.counts(), rig.calls) == (label_for(b"same"), {"done": 2}, 1)


@on_loop
async def test_a_job_takes_over_a_shared_request_whose_owner_is_deleted(rig):
    rig.server.script = gate = Gate()
    async with rig.running(pool={"label_concurrency": 1}) as labeler:
        _, _, twin = rig.put("a", b"blocker"), rig.put("b", b"same"), rig.put("c", b"same")
        await until(lambda: rig.store.bytes_read == 15)
        rig.delete("b")
        assert rig.counts() == {"pending": 2}
        gate.open()
        await labeler.idle()
        assert (rig.store.label(twin), rig.calls) == (label_for(b"same"), 2)


@on_loop
async def test_whatever_shapes_a_reply_is_in_the_cache_key(rig):
    changes = [{}, {"model": "n"}, {"prompt": "other"}, {"num_predict": 9}, {"context_length": 2048}]
    changes += [{"options": {"seed": 1}}, {"pool": {"label_api": "openai"}}]
    for count, change in enumerate(changes, 1):
        async with rig.running(**change):
            await rig.labeled(f"doc{count}", b"same")
        assert rig.calls == count


def test_the_cache_drops_its_oldest_replies_at_its_limit(tmp_path):
    with contextlib.closing(database.connect(tmp_path)) as db:
        for n in range(100):
            cache = ReplyCache(db, limit=10_000)
            cache.add(bytes([n]), Key(1, "doc"), 1, Reply("x" * 900))
            cache.write(erasures=True)
        assert [n for n in range(100) if cache.get(bytes([n]))] == list(range(90, 100))


@on_loop
async def test_huge_blobs_do_not_starve_a_small_one(rig):
    async with rig.running(pool={"label_concurrency": 1}) as labeler:
        for n in range(8):
            rig.put(f"huge{n}", prose(150_000, seed=n))
        await rig.asked(1)
        await rig.labeled("small", b"small")
        assert labeler.status()["labels"]["done"] == 9
    assert rig.texts.index("small") < rig.calls / 2


@on_loop
async def test_a_wait_for_many_large_blobs_holds_only_a_few(rig, monkeypatch):
    for module in (engine, scheduler):
        monkeypatch.setattr(module, "LANE_BYTES", 80_000)
    rig.server.script = gate = Gate()
    async with rig.running(content="raw") as labeler:
        keys = [rig.put(f"doc{n}", prose(40_000, seed=n)) for n in range(20)]
        attempt = asyncio.create_task(labeler.attempt(*keys))
        await rig.asked(2)
        await asyncio.sleep(0.05)
        held = rig.store.bytes_read
        gate.open()
        await attempt
        assert (held, rig.counts()) == (80_000, {"done": 20})


@on_loop
async def test_a_backlog_holds_no_payloads_and_a_waiting_reader_goes_first(rig):
    rig.server.script = gate = Gate()
    async with rig.running(pool={"label_concurrency": 1}) as labeler:
        keys = [rig.put(f"doc{n}", b"%04d" % n) for n in range(600)]
        await rig.asked(1)
        attempt = asyncio.create_task(labeler.attempt(keys[-1]))
        await asyncio.sleep(0.01)
        assert rig.store.bytes_read <= 4 * 10
        gate.open()
        await attempt
        assert rig.texts[1] == "0599"
        await labeler.idle()
        assert (rig.counts(), rig.calls) == ({"done": 600}, 600)
