"""What a pass writes, what it costs, and how it fails."""

import asyncio
import math
import sqlite3

import pytest

from clio_summarizer.concepts import claims, scheduler
from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.protocol.concepts import cited_ids
from tests.concepts.harness import ENDPOINT, ICE, Gate, shape, until
from tests.concepts.model import cite, listed_ids


async def test_only_a_complete_slice_leads_to_a_synthesis(rig):
    async with rig.running(batch_size=3) as engine:
        assert await rig.calls_for(engine, lambda: rig.add(engine, 2)) == 1
        assert (engine.synthesis(ICE), engine.info(ICE).state) == (None, "behind")
        assert await rig.calls_for(engine, lambda: rig.add(engine, 2)) == 3
        synthesis = engine.synthesis(ICE)
        assert len(cited_ids(synthesis)) == 4
        assert await rig.calls_for(engine, lambda: rig.add(engine, 1)) == 1
        assert engine.synthesis(ICE) == synthesis


async def test_a_concept_on_request_costs_nothing_until_asked_and_nothing_to_ask_twice(rig):
    async with rig.running(batch_size=3, summarize="on_request") as engine:
        assert await rig.calls_for(engine, lambda: rig.add(engine, 5)) == 0
        assert await rig.calls_for(engine, lambda: engine.request(ICE)) == 3
        assert engine.info(ICE).state == "current"
        assert await rig.calls_for(engine, lambda: engine.request(ICE)) == 0
        assert await rig.calls_for(engine, lambda: rig.add(engine, 5)) == 0


async def test_a_synthesis_can_be_asked_for_before_any_slice_is_complete(rig):
    async with rig.running() as engine:
        ids = rig.add(engine, 2)
        engine.request(ICE)
        await engine.idle()
        assert (cited_ids(engine.synthesis(ICE)), shape(engine.slices(ICE))) == (ids, [(1, 2, False)])


async def test_facts_wait_for_the_labels_that_are_still_coming(rig):
    coming = [True]
    async with rig.running(labels_coming=lambda: bool(coming)) as engine:
        for _ in range(5):
            rig.add(engine, 1)
            await asyncio.sleep(0.01)
        coming.clear()
        await until(lambda: engine.slices(ICE))
        assert list(map(len, map(listed_ids, rig.prompts))) == [5]


async def test_a_stream_that_never_ends_is_still_summarized(rig, monkeypatch):
    monkeypatch.setattr(scheduler, "LONGEST_WAIT_S", 0.01)
    async with rig.running(labels_coming=lambda: True) as engine:
        rig.add(engine, 1)
        await until(lambda: engine.slices(ICE))
        assert shape(engine.slices(ICE)) == [(1, 1, False)]


async def test_one_more_fact_among_ten_thousand_costs_one_call_or_a_path_up_the_tree(rig):
    rig.script = lambda prompt: cite(prompt, 4) + f" {hash(prompt)} " + "and so on " * 200
    async with rig.running() as engine:
        ids = rig.add(engine, ["Ice thins."] * 10_000)
        await engine.idle()
        assert engine.info(ICE).synthesized_facts == 10_000
        path = math.ceil(math.log(501, 3))

        def add():
            rig.add(engine, ["Ice melts."])

        costs = [await rig.calls_for(engine, add) for _ in range(20)]
        assert costs[:19] == [1] * 19
        assert 2 <= costs[19] <= 1 + path
        assert engine.info(ICE).synthesized_facts == 10_020
        assert await rig.calls_for(engine, lambda: engine.delete_facts(ICE, ids[777:778])) <= 1 + 2 * path
        assert engine.info(ICE).state == "current"


@pytest.mark.parametrize("real_window", [math.inf, 2500])
async def test_a_batch_too_large_for_the_context_is_summarized_in_parts(rig, real_window):
    read = []

    def script(prompt):
        if len(prompt) > real_window:
            raise Fault(FaultKind.OVERFLOW, "too long")
        read.append(prompt)
        return cite(prompt)

    rig.script = script
    secrets = [rig.secret() for _ in range(24)]
    texts = [f"{secret} {'cold water ' * 90}" for secret in secrets]
    async with rig.running() as engine:
        ids = rig.add(engine, [*texts[:19], " ".join(texts[19:]) * 3])
        await engine.idle()
        (only,) = engine.slices(ICE)
    assert (only.is_complete, only.covered_fact_ids, cited_ids(only.content)) == (True, ids, ids)
    assert all(secret in only.content for secret in secrets)
    assert max(map(len, read)) < 3 * 4096


async def test_a_model_that_ignores_its_cap_cannot_stall_the_tree(rig):
    rig.script = lambda prompt: cite(prompt) + " long" * 3000
    async with rig.running(batch_size=1) as engine:
        assert await rig.calls_for(engine, lambda: rig.add(engine, 7)) <= 7 + 6
        assert len(cited_ids(engine.synthesis(ICE))) == 7


@pytest.mark.parametrize("reply", ["", "[<fact:bbbb>]"])
async def test_an_empty_reply_freezes_nothing_and_is_not_cached(rig, reply):
    rig.script = lambda prompt: reply
    async with rig.running(batch_size=2) as engine:
        rig.add(engine, 2)
        await engine.idle()
        assert (engine.slices(ICE), engine.info(ICE).state, engine.status()["failed"]) == ([], "failed", 1)
        rig.script = cite
        assert engine.retry() == 1
        await engine.idle()
        assert shape(engine.slices(ICE)) == [(1, 2, True)]


async def test_a_failure_in_mid_pass_keeps_finished_slices_and_owes_their_synthesis(rig):
    def script(prompt):
        if "poison" in prompt or not listed_ids(prompt):
            raise Fault(FaultKind.TRANSIENT, "the runner crashed")
        return cite(prompt)

    rig.script = script
    async with rig.running(batch_size=2) as engine:
        rig.add(engine, ["a", "b", "poison", "c", "d", "e"])
        await engine.idle()
        finished = engine.slices(ICE)
        assert (shape(finished), engine.synthesis(ICE)) == ([(1, 2, True), (2, 2, True)], None)
        assert "the runner crashed" in engine.info(ICE).reason
    rig.script = lambda prompt: script(prompt) if listed_ids(prompt) else cite(prompt)
    async with rig.running(batch_size=2) as engine:
        engine.retry()
        await engine.idle()
        assert (engine.slices(ICE), engine.info(ICE).synthesized_facts) == (finished, 4)


async def test_a_fault_that_meets_every_batch_ends_the_pass_early(rig):
    rig.script = lambda prompt: ""
    async with rig.running(batch_size=1) as engine:
        assert await rig.calls_for(engine, lambda: rig.add(engine, 100)) == ENDPOINT.concurrency


async def test_a_failed_concept_gets_a_bounded_number_of_later_rounds(rig, monkeypatch):
    monkeypatch.setattr(scheduler, "LATER_ROUNDS_S", (0.001, 0.001))
    rig.script = lambda prompt: ""
    async with rig.running() as engine:
        rig.add(engine, 1)
        await until(lambda: len(rig.prompts) == 3)
        await engine.idle()
        await asyncio.sleep(0.03)
        assert len(rig.prompts) == 3


async def test_a_pause_is_no_failure_and_ends_by_itself(rig):
    def down(prompt):
        raise Fault(FaultKind.ENDPOINT, "nothing listens there")

    rig.script = down
    async with rig.running() as engine:
        rig.add(engine, 1)
        await until(lambda: engine.info(ICE).state == "paused")
        assert engine.status() == {"total": 1, "pending": 1, "failed": 0}
        rig.script = cite
        await engine.idle()
        assert shape(engine.slices(ICE)) == [(1, 1, False)]


async def test_the_file_itself_refuses_a_second_open_slice(rig):
    async with rig.running() as engine:
        rig.add(engine, 1)
        await engine.idle()
        with pytest.raises(sqlite3.IntegrityError):
            engine._db.execute("INSERT INTO slices SELECT concept, 2, 0, model, time, content FROM slices")


async def test_a_live_claim_keeps_others_out_and_a_dead_owners_is_free_at_once(rig):
    rig.script = gate = Gate()
    first = await rig.start()
    rig.add(first, 1)
    await gate.reached.wait()
    assert not first._db.in_transaction
    rig.script = cite
    async with rig.running() as second:
        await asyncio.sleep(0.03)
        assert len(rig.prompts) == 1
        await rig.kill(first)
        await second.idle()
        assert shape(second.slices(ICE)) == [(1, 1, False)]


async def test_a_slow_worker_neither_overwrites_nor_releases_its_successors_claim(rig):
    rig.script = slow = Gate(reply=lambda prompt: "late")
    async with rig.running(batch_size=2) as first:
        rig.add(first, 1)
        await slow.reached.wait()
        first._db.execute("UPDATE concepts SET summarizing_at = summarizing_at - ?", (claims.STALE_S + 1,))
        rig.script = successor = Gate(reply=lambda prompt: "on time")
        async with rig.running(batch_size=2) as second:
            await successor.reached.wait()
            token = second._db.execute("SELECT claim_token FROM concepts").fetchone()
            slow.opened.set()
            await until(lambda: first._scheduler._turns)
            assert first.slices(ICE) == []
            assert second._db.execute("SELECT claim_token FROM concepts").fetchone() == token
            successor.opened.set()
            await first.idle()
            assert [each.content for each in first.slices(ICE)] == ["on time"]
