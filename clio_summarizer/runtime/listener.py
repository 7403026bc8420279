"""The runtime's socket: it gives each client a segment, and takes it back when the client's end closes."""

import json
import logging
import os
import selectors
import socket
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

import posix_ipc

from clio_summarizer.ipc import handshake
from clio_summarizer.ipc._channel import SEGMENT_SIZE
from clio_summarizer.ipc.home import socket_address
from clio_summarizer.protocol.errors import NoSpace, RuntimeUnavailable
from clio_summarizer.protocol.failures import describe
from clio_summarizer.protocol.methods import DIRECT_READS, Method
from clio_summarizer.runtime._dispatch import SESSIONS_MAX, Server
from clio_summarizer.runtime.chain import Chain

log = logging.getLogger("clio_summarizer")


class Bells(NamedTuple):
    """The files that every client shares."""

    pulse: int
    doorbell: int


class Listener:
    """Serves on its own thread. Internal clients are the runtime's own parts, and are served to the end."""

    def __init__(self, home: Path, server: Server, bells: Bells, chain: Chain, facts: dict[str, Any]) -> None:
        self._home, self._server, self._bells, self._chain, self._facts = home, server, bells, chain, facts
        self._tokens: dict[socket.socket, int] = {}
        self._outsiders: set[socket.socket] = set()
        self._open_to_outsiders = False
        self._lock = threading.Lock()
        self.last_outsider = time.monotonic()

        found = (home / "run").stat()
        self._segment_prefix = f"clio-summarizer-{found.st_dev:x}-{found.st_ino:x}-"
        for leftover in Path("/dev/shm").glob(self._segment_prefix + "*"):  # of a crash in `_new_segment`
            with suppress(OSError):
                leftover.unlink()
        os.close(self._new_segment())  # a /dev/shm that is too small shows now

        self._socket = handshake.new_socket()
        (home / "run" / "socket").unlink(missing_ok=True)
        with socket_address(home) as address:
            self._socket.bind(address)
        self._socket.listen(SESSIONS_MAX)
        self._selector = selectors.EpollSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)
        threading.Thread(target=self._run, name="listener", daemon=True).start()

    @property
    def outsiders(self) -> int:
        return len(self._outsiders)

    def about(self) -> dict[str, Any]:
        """The runtime's fixed facts, and how many clients it has now."""
        return {**self._facts, "clients": self.outsiders}

    def admit_outsiders(self) -> None:
        self._open_to_outsiders = True

    def dismiss_outsiders(self, *, only_if_none: bool = False) -> bool:
        """Once this returns True, no outside client starts another task."""
        with self._lock:
            if only_if_none and self._outsiders:
                return False
            self._open_to_outsiders = False
            for peer in list(self._outsiders):
                self._drop(peer)
            return True

    def close(self) -> None:
        (self._home / "run" / "socket").unlink(missing_ok=True)

    def _run(self) -> None:
        while True:
            for key, _ in self._selector.select():
                assert isinstance(key.fileobj, socket.socket)
                with self._lock:
                    if key.fileobj is self._socket:
                        self._accept()
                    elif key.fileobj.fileno() >= 0:
                        self._hear(key.fileobj)

    def _accept(self) -> None:
        try:
            peer, _ = self._socket.accept()
        except OSError as error:
            log.warning("a client cannot attach: %s", error.strerror)
            time.sleep(0.1)
            return
        peer.setblocking(False)
        self._selector.register(peer, selectors.EVENT_READ)
        if handshake.identify(peer) is None:
            self._drop(peer)

    def _hear(self, peer: socket.socket) -> None:
        """A client says one thing. Anything after that, its end included, is goodbye."""
        with ExitStack() as files, suppress(OSError, ValueError, TypeError, RecursionError):
            if peer not in self._tokens and (message := peer.recv(handshake.MESSAGE_MAX)):
                request = dict(json.loads(message))
                try:
                    fields, attached = self._answer(peer, request, files)
                except Exception as error:  # a module's bug too, or nobody could attach again
                    status, text = describe(error)
                    fields, attached = {"status": status, "message": text}, []
                socket.send_fds(peer, [json.dumps(fields).encode()], attached)
                if attached:
                    return
        self._drop(peer)

    def _answer(
        self, peer: socket.socket, request: dict[str, Any], files: ExitStack
    ) -> tuple[dict[str, Any], list[int]]:
        if request.get("describe"):
            return {**self.about(), "ready": self._open_to_outsiders}, []
        if request.get("protocol") != handshake.PROTOCOL:
            raise RuntimeUnavailable(
                "the runtime is from another release of clio-summarizer: stop it, and retry"
            )
        if not (self._open_to_outsiders or (request.get("internal") and self._chain.created)):
            raise RuntimeUnavailable(f"the runtime for the home {self._home} is starting or stopping")

        def temporary(fd: int) -> int:
            files.callback(os.close, fd)
            return fd

        def read_only(fd: int) -> int:
            return temporary(os.open(f"/proc/self/fd/{fd}", os.O_RDONLY))

        module = self._chain.find(request.get("attach"))
        segment, wake = (
            temporary(self._new_segment()),
            temporary(os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)),
        )
        attached = [read_only(self._bells.pulse), self._bells.doorbell, segment, wake]
        store = None if module.pool.runs_python(DIRECT_READS) else module.shared_store()
        if store:
            attached += [read_only(store.catalog), *(read_only(fd) for _, fd, _ in store.tiers)]
        token = self._server.attach(
            module.pool, segment, wake, not module.pool.runs_python([Method.PUT_BLOB])
        )
        if token is None:
            raise RuntimeUnavailable(f"the runtime is serving {SESSIONS_MAX:,} channels, which is its limit")
        self._tokens[peer] = token
        if not request.get("internal"):
            self._outsiders.add(peer)
        tiers = [(number, on_disk) for number, _, on_disk in store.tiers] if store else []
        return {"pool_id": module.entry.pool_id, "tiers": tiers}, attached

    def _new_segment(self) -> int:
        """Shared memory that is all there, and whose name is gone, so that it ends with its last user."""
        try:
            memory = posix_ipc.SharedMemory(
                f"/{self._segment_prefix}{os.urandom(8).hex()}", posix_ipc.O_CREX, 0o600
            )
        except (posix_ipc.Error, OSError, ValueError) as error:
            raise NoSpace(f"shared memory cannot be created in /dev/shm: {error}") from None
        memory.unlink()
        try:
            os.posix_fallocate(memory.fd, 0, SEGMENT_SIZE)
        except OSError as error:
            memory.close_fd()
            raise NoSpace(f"each client needs {SEGMENT_SIZE:,} bytes in /dev/shm: {error.strerror}") from None
        return int(memory.fd)

    def _drop(self, peer: socket.socket) -> None:
        if peer in self._tokens:
            self._server.detach(self._tokens.pop(peer))
        if peer in self._outsiders:
            self._outsiders.remove(peer)
            self.last_outsider = time.monotonic()
        self._selector.unregister(peer)
        peer.close()
