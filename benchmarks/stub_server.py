"""A model server that costs next to nothing: `python -m benchmarks.stub_server DELAY_S SLOTS`.

It prints its port, and answers every POST as an OpenAI chat completion that names the document's marker.
Each reply takes the delay, and at most SLOTS are under way at once; the rest queue.
"""

import asyncio
import re
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import uvloop

from benchmarks.processes import ROOT, child

_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)")
_MARKER = re.compile(rb"doc\d+x")
_BODY = (
    b'{"id":"stub","object":"chat.completion","created":0,"model":"stub","choices":[{"index":0,'
    b'"message":{"role":"assistant","content":"About %b."},"finish_reason":"stop"}],'
    b'"usage":{"prompt_tokens":500,"completion_tokens":4,"total_tokens":504}}'
)
_RESPONSE = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"


def reply_for(marker: str) -> str:
    return f"About {marker}."


@contextmanager
def running(delay_s: float, slots: int) -> Iterator[str]:
    """The server's base URL."""
    command = [sys.executable, "-m", "benchmarks.stub_server", str(delay_s), str(slots)]
    with child(command, stdout=subprocess.PIPE, cwd=ROOT) as process:
        assert process.stdout
        yield f"http://127.0.0.1:{int(process.stdout.readline())}/v1"


class _Model:
    def __init__(self, delay_s: float, slots: int) -> None:
        self._delay_s, self._free = delay_s, slots
        self._waiting: deque[tuple[asyncio.Transport, bytes]] = deque()

    def answer(self, transport: asyncio.Transport, response: bytes) -> None:
        if self._delay_s:
            self._waiting.append((transport, response))
            self._start_next()
        else:
            transport.write(response)

    def _start_next(self) -> None:
        if self._free and self._waiting:
            self._free -= 1
            asyncio.get_running_loop().call_later(self._delay_s, self._finish, *self._waiting.popleft())

    def _finish(self, transport: asyncio.Transport, response: bytes) -> None:
        if not transport.is_closing():
            transport.write(response)
        self._free += 1
        self._start_next()


class _Connection(asyncio.Protocol):
    """Clients send one request at a time, with a Content-Length."""

    def __init__(self, model: _Model) -> None:
        self._model, self._received = model, b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def data_received(self, data: bytes) -> None:
        self._received += data
        head, complete, body = self._received.partition(b"\r\n\r\n")
        length = _LENGTH.search(head.lower())
        if complete and len(body) >= (int(length[1]) if length else 0):
            self._received = b""
            marker = _MARKER.search(body)
            content = _BODY % (marker[0] if marker else b"nothing")
            self._model.answer(self._transport, _RESPONSE % (len(content), content))


async def _serve(model: _Model) -> None:
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: _Connection(model), "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(_serve(_Model(float(sys.argv[1]), int(sys.argv[2]))))
