"""The labeler's process: the engines, driven by the runtime's messages. It ends when the runtime does."""

import asyncio
import dataclasses
import fcntl
import logging
import os
import pickle
import select
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvloop

from clio_summarizer.client.client import Client
from clio_summarizer.concepts import database as concept_database
from clio_summarizer.inference.gateway import Gateway
from clio_summarizer.ipc.home import private_folder
from clio_summarizer.labeling.engine import Labeler
from clio_summarizer.labeling.settings import parse
from clio_summarizer.labeling.store import Key
from clio_summarizer.modules.summarizer.messages import LENGTH, pack
from clio_summarizer.modules.summarizer.pool_store import PoolStore
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.failures import describe

NICENESS = 10  # the user's programs and the dispatcher come first

log = logging.getLogger("clio_summarizer")


class Requests:
    """One method for each request of the runtime."""

    def __init__(self, keys: dict[str, Any], store: PoolStore, folder: Path) -> None:
        settings = parse(keys)
        gateway = Gateway(settings.endpoint)
        concepts = None
        if concept_database.exists(folder):
            from clio_summarizer.concepts import settings as concept_settings
            from clio_summarizer.concepts.engine import Concepts

            rules = concept_settings.parse(keys, settings.endpoint)
            concepts = Concepts(
                rules, settings.endpoint, store, folder, gateway, lambda: self._engine.working
            )
            store.hides = concepts.owns
        self._concepts = concepts
        self._engine: Labeler = Labeler(
            settings, store, folder, gateway, concepts.label_changed if concepts else None
        )

    async def start(self) -> None:
        await self._engine.start()
        if self._concepts:
            await self._concepts.start()

    async def close(self) -> None:
        await self._engine.close()  # first, as it passes its last changes on
        if self._concepts:
            await self._concepts.close()

    async def changed(self, keys: list[tuple[int, str]], through: int) -> None:
        self._engine.changed(list(map(Key._make, keys)), through)

    async def tag_changed(self, tag: int, old_name: str | None) -> None:
        self._engine.tag_changed(tag, old_name)
        if self._concepts:
            self._concepts.tag_changed(tag)

    async def attempt(self, tag: int, blob: str) -> None:
        await self._engine.attempt(Key(tag, blob))

    async def info(self, tag: int, blob: str) -> dict[str, Any] | None:
        info = self._engine.info(Key(tag, blob))
        return dataclasses.asdict(info) if info else None

    async def status(self) -> dict[str, Any]:
        status = {**self._engine.status(), "labeler": {"pid": os.getpid()}}
        return status | {"concepts": self._concepts.status()} if self._concepts else status

    async def wait(self, timeout: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not self._is_idle():
                    await self._engine.idle()
                    if self._concepts:
                        await self._concepts.idle()
                    await asyncio.sleep(0)
        self._engine.catch_up()
        return self._is_idle()

    async def retry(self, tag_re: str | None, blob_re: str | None) -> int:
        queued = self._engine.retry(tag_re, blob_re)
        if self._concepts and tag_re is None and blob_re is None:
            queued += self._concepts.retry()
        return queued

    async def concept(self, operation: str, arguments: dict[str, Any]) -> object:
        assert self._concepts
        from clio_summarizer.modules.summarizer.concept_requests import ConceptRequests

        return await ConceptRequests(self._concepts, self._engine.catch_up).answer(operation, arguments)

    async def backfill(self, dry_run: bool, tag_re: str | None, blob_re: str | None) -> dict[str, int]:
        return dataclasses.asdict(await self._engine.backfill(dry_run, tag_re, blob_re))

    def _is_idle(self) -> bool:
        return not self._engine.working and (not self._concepts or self._concepts.is_idle())


class _ToRuntime(logging.Handler):
    def __init__(self, writer: asyncio.StreamWriter) -> None:
        super().__init__()
        self._writer, self._loop = writer, asyncio.get_running_loop()

    def emit(self, record: logging.LogRecord) -> None:
        self._loop.call_soon_threadsafe(self._writer.write, pack(0, record.levelno, self.format(record)))


async def _answer(
    writer: asyncio.StreamWriter, requests: Requests, number: int, name: str, arguments: Any
) -> None:
    try:
        outcome = 0, await getattr(requests, name)(**arguments)
    except Exception as error:
        outcome = describe(error)
        if not number or not isinstance(error, ClioError):
            log.error("the labeler failed at %s: %s", name, outcome[1])
    if number:
        writer.write(pack(number, *outcome))


async def _serve(link: socket.socket, keys: dict[str, Any], home: Path, pool_id: str, folder: Path) -> None:
    reader, writer = await asyncio.open_connection(sock=link)
    log.addHandler(_ToRuntime(writer))
    log.setLevel(logging.INFO)
    requests = Requests(keys, PoolStore(Client(home, pool_id, internal=True)), folder)
    await requests.start()
    running = set()
    while True:
        try:
            (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
            number, name, arguments = pickle.loads(await reader.readexactly(length))
        except asyncio.IncompleteReadError, ConnectionError:
            os._exit(1)  # the runtime is dead; the ledger is built to be left at any point
        if name == "stop":
            await requests.close()
            os._exit(0)  # a model's download or load on another thread is not waited for
        # An eager task runs up to its first wait at once, so requests take effect in order.
        task = asyncio.Task(
            _answer(writer, requests, number, name, arguments),
            loop=asyncio.get_running_loop(),
            eager_start=True,
        )
        running.add(task)
        task.add_done_callback(running.discard)


def main() -> None:
    os.nice(NICENESS)
    keys, home, pool_id, folder = pickle.load(sys.stdin.buffer)
    # A dead runtime's labeler ends first.
    fcntl.flock(os.open(private_folder(folder), os.O_RDONLY), fcntl.LOCK_EX)
    link = socket.socket(fileno=int(sys.argv[1]))
    hang_ups = select.poll()
    hang_ups.register(link, select.POLLRDHUP)
    if hang_ups.poll(0):  # the runtime died meanwhile, and its successor has a labeler of its own
        sys.exit(1)
    try:
        uvloop.run(_serve(link, keys, home, pool_id, folder))
    except ClioError as error:
        sys.exit(f"clio-summarizer: error: the labeler cannot start: {error}")


if __name__ == "__main__":
    main()
