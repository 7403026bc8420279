"""The labeler's process: it reads the runtime's messages and answers them. It ends when the runtime does."""

import asyncio
import fcntl
import logging
import os
import pickle
import select
import socket
import sys
from pathlib import Path
from typing import Any

import uvloop

from clio_summarizer.client.client import Client
from clio_summarizer.ipc.home import private_folder
from clio_summarizer.modules.summarizer.messages import LENGTH, pack
from clio_summarizer.modules.summarizer.pool_store import PoolStore
from clio_summarizer.modules.summarizer.requests import Requests
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.failures import describe

NICENESS = 10  # the user's programs and the dispatcher come first

log = logging.getLogger("clio_summarizer")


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
