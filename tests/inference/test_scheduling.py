"""Slots, turns, pace, timeouts and cancellation."""

import asyncio
import random
import threading
import time

import pytest

from clio_summarizer.inference import gateway as gateway_module
from clio_summarizer.inference.exchange import Endpoint, Fault, FaultKind, Reply
from clio_summarizer.inference.gateway import Gateway, Ticket, Withdrawn
from tests.inference.harness import after, ask, fault_of, gateway_to, on_loop, once_set, texts, until
from tests.stub_server import HANG_UP, Raw, default_reply


class Sleeper:
    """A backend whose every reply takes as many seconds as the request's text says."""

    def __init__(self):
        self.busy = self.peak = 0

    async def complete(self, request):
        self.busy += 1
        self.peak = max(self.peak, self.busy)
        try:
            await asyncio.sleep(float(request.text))
        finally:
            self.busy -= 1
        return Reply("ok")

    async def close(self):
        self.closed = True


@on_loop
async def test_concurrency_is_reached_and_never_passed(server):
    together = threading.Barrier(4)
    server.script = lambda _: f"reply {together.wait()}"
    async with gateway_to(server, concurrency=4) as gateway:
        replies = await asyncio.gather(*(ask(gateway) for _ in range(24)))
        status = gateway.status()
    assert (server.peak, server.connections, status["calls"]) == (4, 4, 24)
    assert status["prompt_tokens"] == sum(reply.prompt_tokens for reply in replies) > 0


@on_loop
async def test_jobs_take_turns(server):
    huge, small = Ticket(), Ticket()
    async with gateway_to(server, concurrency=1) as gateway:
        tasks = [ask(gateway, "H", ticket=huge) for _ in range(6)]
        await asyncio.gather(*tasks, *(ask(gateway, "s", ticket=small) for _ in range(2)))
    assert "".join(texts(server)) == "HHsHsHHH"


@on_loop
async def test_a_hurried_job_goes_first_with_its_later_asks_too(server):
    urgent = Ticket()
    server.script = once_set(answer := threading.Event())
    async with gateway_to(server, concurrency=1) as gateway:
        tasks = [*(ask(gateway, text) for text in "abc"), ask(gateway, "U", ticket=urgent)]
        await until(lambda: server.requests)
        gateway.hurry(urgent)
        tasks.append(ask(gateway, "V", ticket=urgent))
        await asyncio.sleep(0)
        answer.set()
        await asyncio.gather(*tasks)
    assert "".join(texts(server)) == "aUVbc"


@on_loop
async def test_withdrawing_ends_waiting_asks_only(server):
    ticket = Ticket()
    server.script = once_set(answer := threading.Event())
    async with gateway_to(server, concurrency=1) as gateway:
        sent, waiting, other = (
            ask(gateway, "a", ticket=ticket),
            ask(gateway, ticket=ticket),
            ask(gateway, "b"),
        )
        await until(lambda: server.requests)
        gateway.withdraw(ticket)
        for task in (waiting, ask(gateway, ticket=ticket)):
            with pytest.raises(Withdrawn):
                await task
        answer.set()
        await asyncio.gather(sent, other)
    assert texts(server) == ["a", "b"]


@on_loop
async def test_withdrawing_ends_the_wait_for_a_retry(server, monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_RETRY_S", 3600)
    server.script = lambda _: Raw(500)
    async with gateway_to(server) as gateway:
        task = ask(gateway, ticket=(ticket := Ticket()))
        await until(lambda: gateway.status()["faults"])
        gateway.withdraw(ticket)
        with pytest.raises(Withdrawn):
            await task


@on_loop
async def test_cancelling_frees_the_slot(server):
    server.script = once_set(threading.Event())
    async with gateway_to(server, concurrency=1) as gateway:
        sent, waiting, last = (ask(gateway, text) for text in "abc")
        await until(lambda: server.requests)
        waiting.cancel()
        server.script = lambda _: "fresh"
        sent.cancel()
        assert (await last).text == "fresh"
    assert texts(server) == ["a", "c"]


@on_loop
async def test_closing_ends_every_ask(server):
    server.script = once_set(threading.Event())
    async with gateway_to(server, concurrency=1) as gateway:
        tasks = [ask(gateway), ask(gateway)]
        await until(lambda: server.requests)
        await gateway.close()
        outcomes = await asyncio.gather(*tasks, ask(gateway), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Withdrawn] * 3


@on_loop
async def test_keep_runs_inside_the_slot_and_its_error_reaches_the_caller(server):
    seen = []

    async def keep(reply):
        await asyncio.sleep(0.05)
        seen.append((reply.text, gateway.status()["calls"]))
        raise OSError("disk full")

    async with gateway_to(server, concurrency=1) as gateway:
        first, second = ask(gateway, keep=keep), ask(gateway)
        with pytest.raises(OSError, match="disk full"):
            await first
        await second
    assert seen == [(default_reply("Describe.\n\ntext"), 1)]


@on_loop
async def test_requests_per_minute_spaces_the_starts(server):
    start = time.monotonic()
    async with gateway_to(server, requests_per_minute=1200) as gateway:
        await asyncio.gather(*(ask(gateway) for _ in range(6)))
    arrivals = sorted(request.time for request in server.requests)
    assert all(arrival - start >= n * 0.05 for n, arrival in enumerate(arrivals))


@on_loop
async def test_queueing_at_a_one_slot_server_is_not_a_timeout(server):
    slot = threading.Lock()

    def script(request):
        with slot:
            return after(0.1)(request)

    server.script = script
    async with gateway_to(server, concurrency=16, timeout_s=1.0) as gateway:
        await asyncio.gather(*(ask(gateway) for _ in range(16)))
        assert gateway.status()["faults"] == 0


@on_loop
async def test_a_server_that_never_answers_times_out(server, monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_RETRY_S", 0.002)
    server.script = once_set(threading.Event())
    async with gateway_to(server, timeout_s=0.05) as gateway:
        fault = await fault_of(ask(gateway))
        assert gateway.status()["calls"] == 4
    assert fault.kind is FaultKind.TRANSIENT and "label_timeout_s" in str(fault)


@on_loop
async def test_other_answers_do_not_keep_a_stuck_request_alive():
    gateway = Gateway(Endpoint(concurrency=2, timeout_s=0.1), Sleeper())
    stuck = ask(gateway, "3600")
    while not gateway.status()["faults"]:
        assert (await ask(gateway, "0")).text == "ok"
    stuck.cancel()


@on_loop
async def test_the_embedded_model_gets_one_request_at_a_time_and_no_timeout():
    backend = Sleeper()
    gateway = Gateway(Endpoint("local", timeout_s=0.001), backend)
    await asyncio.gather(*(ask(gateway, "0.02") for _ in range(3)))
    await gateway.close()
    assert (backend.peak, gateway.status()["faults"], backend.closed) == (1, 0, True)


@on_loop
async def test_every_ask_ends_with_its_own_reply_under_random_faults(server, monkeypatch):
    monkeypatch.setattr(gateway_module, "FIRST_RETRY_S", 0.002)
    monkeypatch.setattr("clio_summarizer.inference.pauses.FIRST_PAUSE_S", 0.002)
    chance = random.Random(1)
    faults = [HANG_UP, Raw(500), Raw(503), Raw(429), Raw(401), Raw(404, {"error": "model not found"})]
    server.script = lambda r: chance.choice(faults) if chance.random() < 0.2 else default_reply(r.prompt)

    async def job(n):
        while True:
            task = ask(gateway, str(n), model="ab"[n % 2])
            if chance.random() < 0.2:
                asyncio.get_running_loop().call_later(chance.random() / 100, task.cancel)
            try:
                return (await task).text
            except Fault, asyncio.CancelledError:
                await asyncio.sleep(0.005)

    async with gateway_to(server) as gateway:
        replies = await asyncio.gather(*map(job, range(150)))
    assert replies == [default_reply(f"Describe.\n\n{n}") for n in range(150)]
