"""Tries an endpoint, its token and one model with a real request."""

import asyncio

from clio_summarizer.inference.backends import backend_for, timeout_fault, timeout_for
from clio_summarizer.inference.exchange import Endpoint, Fault, Request


def try_model(endpoint: Endpoint, request: Request) -> str | None:
    """Return None if the model answers, else the cause with its remedy. It neither retries nor logs."""
    try:
        asyncio.run(_complete(endpoint, request))
    except TimeoutError:
        return str(timeout_fault(endpoint))
    except Fault as fault:
        return str(fault)
    return None


async def _complete(endpoint: Endpoint, request: Request) -> None:
    backend = backend_for(endpoint)
    try:
        await asyncio.wait_for(backend.complete(request), timeout_for(endpoint))
    finally:
        await backend.close()
