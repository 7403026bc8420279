"""The embedded model behind the `Backend` protocol.

One worker thread loads models and runs requests in order of arrival. A cancelled request that has not
started never runs; one that has ends at its next token.
"""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from clio_summarizer.inference.exchange import Reply, Request
from clio_summarizer.inference.local.cache import blaming, prepare

if TYPE_CHECKING:
    from clio_summarizer.inference.local.engine import Engine


class LocalBackend:
    """Runs models in this process. Each is prepared and loaded on first use, and kept until `close`."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="embedded-model")
        self._engines: dict[str, Engine] = {}
        self._open: set[asyncio.Future[Reply]] = set()

    async def complete(self, request: Request) -> Reply:
        abandoned = threading.Event()
        reply = asyncio.get_running_loop().run_in_executor(self._worker, self._run, request, abandoned)
        self._open.add(reply)
        try:
            return await reply
        finally:
            abandoned.set()
            self._open.discard(reply)

    async def close(self) -> None:
        """Cancel the open requests, wait for the worker and unload the models."""
        for reply in self._open:
            reply.cancel()
        await asyncio.to_thread(self._worker.shutdown)
        self._engines.clear()

    def _run(self, request: Request, abandoned: threading.Event) -> Reply:
        if request.model not in self._engines:
            folder = prepare(request.model)
            with blaming(request.model):
                from clio_summarizer.inference.local.engine import Engine

                self._engines[request.model] = Engine(folder)
        return self._engines[request.model].complete(request, abandoned)
