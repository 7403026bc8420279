"""Calls into IOWarp that always end: the bridge's process, and a watch on the runtime behind it."""

import os
import subprocess
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, Pipe
from typing import Any, Concatenate

from clio_summarizer.cluster.bridge import Bindings
from clio_summarizer.cluster.server import Server
from clio_summarizer.ipc.processes import module_command, module_environment
from clio_summarizer.protocol.errors import RuntimeUnavailable
from clio_summarizer.protocol.failures import error_for

PATIENCE_S = 60.0  # for one call to a runtime that is up

_GLANCE_S = 0.2


class Link:
    """Any thread may call. Once IOWarp is lost, each call raises `RuntimeUnavailable` until `attach`."""

    def __init__(self, server: Server, pool_id: str) -> None:
        self.server = server
        self.pool_id = pool_id
        self.cancelled = False  # set it, even from a signal handler, to fail every call
        self._lock = threading.RLock()
        self._bridge: tuple[subprocess.Popen[bytes], Connection] | None = None
        self._run: str | None = None
        self._trouble = "it has not been attached"

    @property
    def lost(self) -> bool:
        """Whether a call has found IOWarp gone since the last `attach`."""
        return self._bridge is None

    @property
    def attached(self) -> bool:
        """Whether the run of IOWarp that it attached to is still up."""
        return self._bridge is not None and self.server.listener() == self._run

    def attach(self) -> None:
        """Raises `RuntimeUnavailable`, or `ConfigError` if the bindings are not installed."""
        with self._lock:
            self.close()
            self._run = self.server.listener()
            if self._run is None:
                raise self._lost(f"nothing on this node listens on its port, {self.server.port}")
            ours, theirs = Pipe()
            with theirs:
                process = subprocess.Popen(
                    [*module_command("clio_summarizer.cluster.bridge"), str(theirs.fileno())],
                    stdin=subprocess.DEVNULL,
                    stdout=2,
                    env={"CTP_LOG_LEVEL": "error"}
                    | module_environment()
                    | {"CLIO_SERVER_CONF": os.path.abspath(self.server.path), "CLIO_WITH_RUNTIME": "0"},
                    pass_fds=[theirs.fileno()],
                    process_group=0,
                )
            self._bridge = process, ours
            try:
                self.call(
                    Bindings.attach, self.pool_id, self.server.indexed_pool(self.pool_id) or self.pool_id
                )
            except BaseException:
                self.close()
                raise

    def call[**P, R](
        self, method: Callable[Concatenate[Bindings, P], R], *arguments: P.args, **_: P.kwargs
    ) -> R:
        """Run a method of `Bindings`, with positional arguments, in the bridge."""
        with self._lock:
            if self._bridge is None:
                raise self._lost(self._trouble)
            try:
                status, value = self._exchange(self._bridge[1], (method.__name__, arguments))
            except EOFError, OSError:
                raise self._lost("the process that holds its bindings has ended") from None
            if status and isinstance(error := error_for(status, value), RuntimeUnavailable):
                raise self._lost(value)
        if status:
            raise error
        result: R = value
        return result

    def close(self) -> None:
        with self._lock:
            if self._bridge:
                (process, pipe), self._bridge = self._bridge, None
                pipe.close()
                try:
                    process.wait(_GLANCE_S)
                except subprocess.TimeoutExpired:
                    process.kill()
                    process.wait()

    def _exchange(self, pipe: Connection, request: object) -> Any:
        pipe.send(request)
        deadline = time.monotonic() + PATIENCE_S
        while self.cancelled or not pipe.poll(_GLANCE_S):
            if self.cancelled:
                raise self._lost("the wait for it was cancelled")
            if not self.attached:
                raise self._lost("its runtime has stopped")
            if time.monotonic() > deadline:
                raise self._lost(f"it has not answered for {PATIENCE_S:.0f} s")
        return pipe.recv()

    def _lost(self, why: str) -> RuntimeUnavailable:
        self._trouble = why
        self.close()
        return RuntimeUnavailable(f"IOWarp is unavailable: {why}")
