"""The caller's side of the parser processes. A crash, a hang or a bomb in one costs a single blob.

A process serves one blob at a time, and reads it through the calling thread. It is reused until it ends by
itself, which it does when idle, when it has grown large, and when the caller's process is gone.
"""

import os
import signal
import subprocess
import threading
import time
from multiprocessing.connection import Pipe

from clio_summarizer.content import wire
from clio_summarizer.content.outcome import LARGEST_CONVERSION, LARGEST_UNSHOWN, Content, Unreadable
from clio_summarizer.content.source import Source, in_memory
from clio_summarizer.ipc.processes import module_command, module_environment

PROCESSES = min(max((os.process_cpu_count() or 1) // 2, 2), 4)

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # each thread's buffers would count against the memory cap
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # as would the arenas that its own allocator reserves
    "HDF5_PLUGIN_PRELOAD": "::",  # a file must not make HDF5 load a filter's library
}


class _NeverBegan(OSError):
    """The process ended before it asked for any of the blob, so the blob is not to blame."""


class Parsers:
    """Safe across threads. A caller waits while all the processes are busy."""

    def __init__(self, seconds: float = 120, memory: int = 1 << 30, idle_s: float = 30) -> None:
        self._limits = seconds, memory, idle_s
        self._room = threading.Semaphore(PROCESSES)
        self._idle: list[_Process] = []

    def parse(self, source: Source, name: str) -> Content:
        with self._room:
            while True:
                try:
                    process, reused = self._idle.pop(), True
                except IndexError:
                    process, reused = _Process(*self._limits), False
                try:
                    outcome = process.parse(source, name)
                except BaseException as error:
                    process.end()
                    if reused and isinstance(error, _NeverBegan):
                        continue
                    raise
                self._idle.append(process)
                if isinstance(outcome, Unreadable):
                    raise outcome
                return outcome

    def close(self) -> None:
        """End the idle processes."""
        while self._idle:
            self._idle.pop().end()


class _Process:
    def __init__(self, seconds: float, memory: int, idle_s: float) -> None:
        self._seconds, self._memory = seconds, memory
        self._link, theirs = Pipe()
        with theirs:
            arguments = map(str, (theirs.fileno(), memory, idle_s))
            self._process = subprocess.Popen(
                [*module_command("clio_summarizer.content.child"), *arguments],
                stdin=subprocess.PIPE,  # never written to: the process ends when this closes
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=module_environment() | _ENVIRONMENT,
                process_group=0,  # Ctrl-C is for the caller, and must not pass for a crash
            )
        threading.Thread(target=self._process.wait, name="parser reaper", daemon=True).start()

    def parse(self, source: Source, name: str) -> Content | Unreadable:
        """After an exception the process is of no more use."""
        deadline = time.monotonic() + self._seconds
        try:
            wire.send(self._link, source.size, name)
            message = self._receive(deadline)
        except EOFError, ConnectionError:
            raise _NeverBegan("the parser process did not start") from None
        while True:
            data = None
            match message:
                case ["read", int(offset), int(size)] if (
                    0 <= size <= wire.LARGEST_READ and 0 <= offset <= source.size - size
                ):
                    data = source.read(offset, size)
            try:
                if data is None:
                    return self._outcome(message, source)
                self._link.send_bytes(data)
                message = self._receive(deadline)
            except EOFError, OSError:
                raise self._crash() from None

    def end(self) -> None:
        self._link.close()
        self._process.kill()
        self._process.communicate()

    def _receive(self, deadline: float) -> object:
        left = deadline - time.monotonic()
        if left <= 0 or not self._link.poll(left):
            raise Unreadable(f"reading the file took over {self._seconds:g} s, which is the limit")
        return wire.receive(self._link)

    def _outcome(self, message: object, source: Source) -> Content | Unreadable:
        match message:
            case ["plain"]:
                return Content(source)
            case ["content", "document" | "dataset" | "binary" as kind, str(label)]:
                text = in_memory(self._link.recv_bytes(LARGEST_CONVERSION))
                return Content(text, kind, label, self._link.recv_bytes(LARGEST_UNSHOWN))
            case ["unreadable", str(reason)]:
                return Unreadable(reason)
        raise EOFError

    def _crash(self) -> Unreadable:
        self._process.kill()
        status = self._process.wait()
        cause = signal.strsignal(-status) if status < 0 else f"status {status}"
        return Unreadable(
            f"the file crashed its parser ({cause}): "
            f"it is damaged, or needs over {self._memory >> 20} MiB of memory"
        )


def _start_afresh() -> None:
    global shared
    shared = Parsers()


shared = Parsers()
os.register_at_fork(after_in_child=_start_afresh)  # a fork must not talk to its parent's processes
