"""A scriptable model server on loopback that speaks the Ollama and OpenAI protocols."""

import contextlib
import hashlib
import json
import socket
import socketserver
import ssl
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass(frozen=True)
class Raw:
    """An HTTP response sent as given. A body that is neither bytes nor text is sent as JSON."""

    status: int
    body: Any = b""
    headers: Mapping[str, str] = field(default_factory=dict)

    def encode(self) -> bytes:
        body = self.body if isinstance(self.body, bytes | str) else json.dumps(self.body)
        body = body.encode() if isinstance(body, str) else body
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **self.headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"HTTP/1.1 {self.status} Stub\r\n{lines}\r\n".encode() + body


HANG_UP = Raw(0)  # a script returns this to close the connection without answering


class Headers(dict[str, str]):
    """Request headers, looked up in any case."""

    def __getitem__(self, name: str) -> str:
        return super().__getitem__(name.lower())

    def __contains__(self, name: object) -> bool:
        return super().__contains__(str(name).lower())

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name.lower(), default)


@dataclass(frozen=True)
class Received:
    """One request. `body` is the decoded JSON, and `time` is `time.monotonic()` at arrival."""

    path: str
    headers: Headers
    body: dict[str, Any]
    time: float

    @property
    def model(self) -> str:
        return self.body["model"]

    @property
    def prompt(self) -> str:
        return self.body["prompt"] if "prompt" in self.body else self.body["messages"][-1]["content"]


def default_reply(prompt: str) -> str:
    """Return what an unscripted server answers: a short text that differs for each prompt."""
    return f"summary {hashlib.sha256(prompt.encode()).hexdigest()[:16]}"


def _in_protocol(request: Received, text: str) -> Raw:
    prompt_tokens, reply_tokens = len(request.prompt) // 4 + 1, len(text) // 4 + 1
    route = request.path.partition("?")[0]
    if route.endswith("/api/generate"):
        counts = {"prompt_eval_count": prompt_tokens, "eval_count": reply_tokens}
        return Raw(200, {"response": text, "done": True, "done_reason": "stop", **counts})
    if route.endswith("/chat/completions"):
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        usage = {"prompt_tokens": prompt_tokens, "completion_tokens": reply_tokens}
        return Raw(200, {"choices": [choice], "usage": usage})
    return Raw(404, "404 page not found")


class _Connection(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True
    server: _Listener

    def handle(self) -> None:
        with contextlib.suppress(OSError):  # the client may leave at any point
            while request := self._read():
                response = self.server.answer(request)
                if response is HANG_UP:
                    return
                self.wfile.write(response.encode())

    def _read(self) -> Received | None:
        start = self.rfile.readline().split()
        headers = Headers()
        while line := self.rfile.readline().strip():
            name, _, value = line.decode("latin-1").partition(":")
            headers[name.lower()] = value.strip()
        length = int(headers.get("content-length", -1))
        if length < 0 or len(body := self.rfile.read(length)) < length:
            return None
        return Received(start[1].decode(), headers, json.loads(body), time.monotonic())


class _Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, port: int, answer: Callable[[Received], Raw], tls: ssl.SSLContext | None) -> None:
        super().__init__(("127.0.0.1", port), _Connection)
        self.answer = answer
        self.accepted: list[socket.socket] = []
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    def process_request(self, request: Any, client_address: Any) -> None:
        self.accepted.append(request)
        super().process_request(request, client_address)


class StubServer:
    """Serves each connection in its own thread, so `script` may block.

    `script` maps a request to reply text, a `Raw` response or `HANG_UP`. If it raises, the client gets
    a 500 and the exception is raised again when the `with` block ends.
    """

    def __init__(self, port: int = 0, *, tls: ssl.SSLContext | None = None) -> None:
        self.port = port
        self.script: Callable[[Received], str | Raw] = lambda request: default_reply(request.prompt)
        self.requests: list[Received] = []
        self.peak = 0
        self._tls = tls
        self._in_flight = 0
        self._lock = threading.Lock()
        self._listener: _Listener | None = None
        self._script_errors: list[Exception] = []

    @property
    def url(self) -> str:
        return f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"

    @property
    def connections(self) -> int:
        """How many connections were accepted since the last start."""
        return len(self._listener.accepted) if self._listener else 0

    def start(self) -> None:
        """Listen, on the same port as before if there was one."""
        if self._listener is None:
            self._listener = _Listener(self.port, self._answer, self._tls)
            self.port = self._listener.server_address[1]
            threading.Thread(target=self._listener.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        """Refuse new connections and break the open ones, as a server that died does."""
        listener, self._listener = self._listener, None
        if listener is not None:
            listener.shutdown()
            listener.server_close()
            for connection in listener.accepted:
                with contextlib.suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        if self._script_errors:
            raise self._script_errors[0]

    def _answer(self, request: Received) -> Raw:
        with self._lock:
            self.requests.append(request)
            self._in_flight += 1
            self.peak = max(self.peak, self._in_flight)
        try:
            reply = self.script(request)
            return reply if isinstance(reply, Raw) else _in_protocol(request, reply)
        except Exception as error:
            self._script_errors.append(error)
            return Raw(500, {"error": repr(error)})
        finally:
            with self._lock:
                self._in_flight -= 1
