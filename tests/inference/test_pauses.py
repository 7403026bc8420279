"""Outages and rate limits stop work without losing it, and work resumes unaided."""

import asyncio
import itertools
import json
import threading
import time
from types import SimpleNamespace

import pytest

from clio_summarizer.inference import gateway as gateway_module
from clio_summarizer.inference import pauses
from clio_summarizer.inference.exchange import Fault, FaultKind
from tests.inference.harness import ask, fault_of, gateway_to, in_turn, lapse, on_loop, once_set, until
from tests.stub_server import Raw


@pytest.fixture
def clock(monkeypatch):
    """Stop the clock of pauses, so that one lapses only when the test says so."""
    clock = SimpleNamespace(now=time.monotonic())
    monkeypatch.setattr(pauses, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


@on_loop
async def test_an_outage_warns_once_and_ends_by_itself(server, caplog):
    server.stop()
    async with gateway_to(server) as gateway:
        for _ in range(2):
            await lapse(gateway)
            faults = [await fault_of(task) for task in [ask(gateway) for _ in range(20)]]
            assert {fault.kind for fault in faults} == {FaultKind.ENDPOINT}
        assert "is running" in json.dumps(gateway.status()["pauses"])
        server.start()
        await lapse(gateway)
        assert await ask(gateway)
        assert gateway.status()["pauses"] == []
    (warning,) = (record.getMessage() for record in caplog.records if record.levelname == "WARNING")
    assert server.url in warning and "is running" in warning


@on_loop
async def test_a_pause_refuses_waiting_and_new_asks_without_a_call(server, clock):
    server.script = lambda _: Raw(401)
    async with gateway_to(server, concurrency=1) as gateway:
        faults = [await fault_of(task) for task in [ask(gateway, model=model) for model in "abc"]]
        faults.append(await fault_of(ask(gateway)))
        assert {str(fault) for fault in faults} == {gateway.pause("any").reason}
    assert len(server.requests) == 1


@on_loop
async def test_a_missing_model_pauses_only_itself(server, clock):
    server.script = lambda r: Raw(404, {"error": "model 'gone' not found"}) if r.model == "gone" else "ok"
    async with gateway_to(server, concurrency=1) as gateway:
        first, second, other = ask(gateway, model="gone"), ask(gateway, model="gone"), ask(gateway)
        assert [(await fault_of(task)).kind for task in (first, second)] == [FaultKind.MODEL] * 2
        assert (await other).text == "ok"
        assert gateway.pause("gone") and not gateway.pause("m")
        server.script = lambda _: "pulled"
        clock.now = gateway.pause("gone").until
        assert (await ask(gateway, model="gone")).text == "pulled"
        assert gateway.status()["pauses"] == []
    assert len(server.requests) == 3


@on_loop
async def test_one_probe_goes_first_and_another_takes_over_if_it_is_cancelled(server, clock):
    server.script = lambda _: Raw(401)
    async with gateway_to(server) as gateway:
        await fault_of(ask(gateway))
        clock.now = gateway.pause("m").until
        server.script = once_set(answer := threading.Event())
        probe, *rest = (ask(gateway, str(n)) for n in range(6))
        await until(lambda: len(server.requests) == 2)
        assert gateway.status()["in_flight"] == 1
        probe.cancel()
        await until(lambda: len(server.requests) == 3)
        assert gateway.status()["in_flight"] == 1
        answer.set()
        assert [reply.text for reply in await asyncio.gather(*rest)] == ["ok"] * 5


@pytest.mark.parametrize(("unreachable", "longest"), [(True, 5), (False, 30)])
def test_only_failed_probes_double_the_pause(clock, unreachable, longest):
    clock.now = 0.0
    outages, fault = pauses.Outages(), Fault(FaultKind.ENDPOINT, "down", unreachable=unreachable)
    lengths = []
    for _ in range(9):
        outages.record("m", fault, outages.affecting("m"))
        outages.record("m", fault, ())
        lengths.append(outages.pause("m").until - clock.now)
        clock.now += lengths[-1]
    assert lengths == [min(0.25 * 2**n, longest) for n in range(9)]


@pytest.mark.parametrize("status", [429, 503])
@on_loop
async def test_retry_after_holds_the_whole_endpoint(server, status):
    server.script = in_turn(Raw(status, headers={"Retry-After": "0.5"}), "ok")
    async with gateway_to(server) as gateway:
        first = ask(gateway)
        await until(lambda: gateway.status()["faults"])
        replies = await asyncio.gather(first, ask(gateway, model="other"))
    assert [reply.text for reply in replies] == ["ok", "ok"]
    refused, *later = server.requests
    assert min(request.time for request in later) - refused.time >= 0.5


@on_loop
async def test_a_long_retry_after_becomes_a_pause(server):
    server.script = lambda _: Raw(429, headers={"Retry-After": "600"})
    async with gateway_to(server) as gateway:
        assert (await fault_of(ask(gateway))).kind is FaultKind.ENDPOINT
        assert gateway.pause("m").until >= server.requests[0].time + 600


@on_loop
async def test_six_refusals_in_a_row_become_a_pause(server, monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_RETRY_S", 0.002)
    server.script = lambda _: Raw(429)
    async with gateway_to(server) as gateway:
        assert (await fault_of(ask(gateway))).kind is FaultKind.ENDPOINT
        assert len(server.requests) == 6
        server.script = lambda _: "ok"
        await lapse(gateway)
        assert (await ask(gateway)).text == "ok"


@on_loop
async def test_a_burst_of_refusals_halves_the_limit_once_and_it_recovers(server):
    together, recover, arrivals = threading.Barrier(8), threading.Event(), itertools.count()

    def script(_):
        if next(arrivals) >= 8:
            return once_set(recover)(_)
        together.wait()
        return Raw(429, headers={"Retry-After": "0"})

    server.script = script
    async with gateway_to(server) as gateway:
        tasks = [ask(gateway, str(n)) for n in range(30)]
        await until(lambda: gateway.status()["faults"] == 8 and len(server.requests) == 12)
        assert (gateway.status()["limit"], gateway.status()["pauses"]) == (4, [])
        recover.set()
        await asyncio.gather(*tasks)
        assert gateway.status()["limit"] == 8
    assert len(server.requests) == 38
