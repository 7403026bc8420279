"""What the gateway's tests share."""

import asyncio
import contextlib
import functools
import time

import pytest
import uvloop

from clio_summarizer.inference.exchange import Endpoint, Fault, Request
from clio_summarizer.inference.gateway import Gateway, Ticket


def on_loop(test):
    """Run an async test on the event loop that production uses."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        uvloop.run(test(*args, **kwargs))

    return run


@contextlib.asynccontextmanager
async def gateway_to(server, api="ollama", **settings):
    gateway = Gateway(Endpoint(api, **{"url": server.url, **settings}))
    try:
        yield gateway
        assert gateway.status()["in_flight"] == 0
    finally:
        await gateway.close()


def ask(gateway, text="text", *, model="m", ticket=None, keep=None, **fields):
    """Start an ask, and return its task."""
    request = Request(model, "Describe.", text, **fields)
    return asyncio.create_task(gateway.ask(request, ticket=ticket or Ticket(), keep=keep))


async def fault_of(task):
    with pytest.raises(Fault) as caught:
        await task
    return caught.value


async def until(condition):
    """Wait for a condition. The suite's watchdog ends a wait that never does."""
    while not condition():
        await asyncio.sleep(0.002)


async def lapse(gateway, model="m"):
    await until(lambda: gateway.pause(model) is None)


def texts(server):
    return [request.prompt.removeprefix("Describe.\n\n") for request in server.requests]


def in_turn(*replies):
    """Return a script that gives these replies in order, and then repeats the last."""
    queue = list(replies)
    return lambda _: queue.pop(0) if len(queue) > 1 else queue[0]


def after(seconds, reply="ok"):
    def script(_):
        time.sleep(seconds)
        return reply

    return script


def once_set(event, reply="ok"):
    def script(_):
        event.wait()
        return reply

    return script
