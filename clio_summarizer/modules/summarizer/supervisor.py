"""Runs the labeler's process, talks to it, and starts it again if it dies.

A message that dies with a labeler is not sent again: its successor finds what is owed in the store.
"""

import itertools
import logging
import pickle
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from clio_summarizer.ipc.processes import module_command, module_environment
from clio_summarizer.modules.summarizer.messages import LENGTH, pack
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.protocol.failures import error_for

_FIRST_DELAY_S = 0.05
_LONGEST_DELAY_S = 10.0
_STOP_S = 15.0

log = logging.getLogger("clio_summarizer")


class LabelerDown(ClioError):
    """The labeler's process ended before it answered."""


class Supervisor:
    def __init__(self, keys: Mapping[str, Any], home: Path, pool_id: str, folder: Path) -> None:
        self._orders = pickle.dumps((_plain(keys), home, pool_id, folder))
        self._lock = threading.Lock()  # around sending, and around changing sockets
        self._numbers = itertools.count(1)
        self._waiting: dict[int, SimpleQueue[tuple[int, Any] | None]] = {}
        self._stopping = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._supervise, name="supervisor", daemon=True)
        self._socket, self._their_socket = socket.socketpair()

    def start(self) -> None:
        self._thread.start()

    def tell(self, request: str, **arguments: object) -> None:
        with self._lock, suppress(OSError):
            self._socket.sendall(pack(0, request, arguments))

    def ask(self, request: str, **arguments: object) -> Any:
        """Wait for the answer. A question that dies with one labeler is put to the next."""
        for _ in range(2):
            answers: SimpleQueue[tuple[int, Any] | None] = SimpleQueue()
            with self._lock, suppress(OSError):
                if self._stopping.is_set():
                    break
                self._waiting[number := next(self._numbers)] = answers
                self._socket.sendall(pack(number, request, arguments))
            if answer := answers.get():
                status, value = answer
                if status:
                    raise error_for(status, value)
                return value
        raise LabelerDown("the labeler is not running; the runtime's log says why")

    def restart(self) -> None:
        if self._process:
            self._process.kill()

    def stop(self, last_words: Callable[[], object]) -> bool:
        """Returns whether the labeler recorded all that it was told. One that is stuck is killed."""
        if not self._thread.is_alive():
            return False
        self._stopping.set()
        killer = threading.Timer(_STOP_S, self.restart)
        killer.daemon = True
        killer.start()
        last_words()
        self.tell("stop")
        self._thread.join()
        killer.cancel()
        return self._process is not None and self._process.returncode == 0

    def _supervise(self) -> None:
        delay = _FIRST_DELAY_S
        while True:
            began = time.monotonic()
            cause = self._run_once()
            self._socket.shutdown(socket.SHUT_RDWR)  # frees a sender that is stuck on it
            with self._lock:
                self._socket.close()
                self._socket, self._their_socket = socket.socketpair()
                while self._waiting:
                    self._waiting.popitem()[1].put(None)
            if self._stopping.is_set():
                return
            log.warning("the labeler %s, and is being started again", cause)
            delay = (
                _FIRST_DELAY_S
                if time.monotonic() - began > _LONGEST_DELAY_S
                else min(2 * delay, _LONGEST_DELAY_S)
            )
            self._stopping.wait(delay)

    def _run_once(self) -> str:
        """Returns how the labeler ended."""
        try:
            with self._their_socket as theirs:
                command = [
                    *module_command("clio_summarizer.modules.summarizer.labeler"),
                    str(theirs.fileno()),
                ]
                self._process = process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    env=module_environment(),
                    pass_fds=[theirs.fileno()],
                    process_group=0,
                )
        except OSError as error:
            return f"could not be started ({error.strerror})"
        assert process.stdin
        with suppress(OSError), process.stdin:
            process.stdin.write(self._orders)
        with suppress(OSError, pickle.UnpicklingError, EOFError), self._socket.makefile("rb") as stream:
            while len(head := stream.read(LENGTH.size)) == LENGTH.size:
                number, status, value = pickle.loads(stream.read(*LENGTH.unpack(head)))
                if number:
                    self._waiting.pop(number).put((status, value))
                else:
                    log.log(status, "%s", value)
        code = process.wait()
        return f"was killed by signal {-code}" if code < 0 else f"ended with code {code}"


def _plain(value: Any) -> Any:
    """A copy made of built-in types, which the labeler can unpickle without the compose reader."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, float) else value
