"""The one exchange on a runtime's socket. After it the socket only tells each side that the other is alive.

The client sends a JSON request. The runtime answers with JSON and, for an attachment, these files in order:
its pulse, its doorbell, the client's segment, the client's wake-up, then the catalog and each tier.
"""

import json
import os
import socket
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from clio_summarizer.ipc._channel import Channel, View
from clio_summarizer.ipc.home import socket_address
from clio_summarizer.protocol.errors import RuntimeUnavailable
from clio_summarizer.protocol.failures import error_for

PROTOCOL = 1  # of the handshake, the rings and the catalog
MESSAGE_MAX = 65536

_FILES_MAX = 128
_PATIENCE_S = 10.0
_CREDENTIALS = struct.Struct("3i")


class Answer(NamedTuple):
    socket: socket.socket
    fields: dict[str, Any]
    files: Sequence[int]


def new_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def identify(peer: socket.socket) -> int | None:
    """The id of the process at the other end, or None if it is another user's."""
    pid, uid, _ = _CREDENTIALS.unpack(
        peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    )
    return int(pid) if uid == os.geteuid() else None


@contextmanager
def dial(home: Path) -> Iterator[socket.socket]:
    """A connection to the home's runtime. If nothing is said on it, it ends with the runtime's process."""
    with new_socket() as peer:
        peer.settimeout(_PATIENCE_S)
        try:
            with socket_address(home) as address:
                peer.connect(address)
            if identify(peer) is None:
                raise PermissionError
            yield peer
        except PermissionError:
            raise RuntimeUnavailable(f"the home {home} belongs to another user") from None
        except TimeoutError, BlockingIOError:
            raise RuntimeUnavailable(f"the runtime for the home {home} does not answer") from None
        except FileNotFoundError, NotADirectoryError, ConnectionError:
            raise RuntimeUnavailable(
                f"no runtime is running for the home {home}: "
                "start one with `clio-summarizer serve` or `clio_summarizer.start()`"
            ) from None


@contextmanager
def ask(home: Path, **request: object) -> Iterator[Answer]:
    """Send a request, and close the socket and the files of its answer afterwards."""
    with dial(home) as peer:
        peer.send(json.dumps({"protocol": PROTOCOL, **request}).encode())
        message, files, flags, _ = socket.recv_fds(peer, MESSAGE_MAX, _FILES_MAX)
        try:
            if not message:
                raise ConnectionResetError
            if flags & socket.MSG_CTRUNC:
                raise RuntimeUnavailable("this process has too many open files to attach to the runtime")
            fields = json.loads(message)
            if "status" in fields:
                raise error_for(fields["status"], fields["message"])
            yield Answer(peer, fields, files)
        finally:
            for file in files:
                os.close(file)


def attach(home: Path, pool_id: str | None, view: View | None, *, internal: bool) -> tuple[Channel, str]:
    """Open a channel, sharing `view` if it is still current. Returns it with the id of its pool."""
    with ask(home, attach=pool_id, internal=internal) as (peer, fields, files):
        pulse, doorbell, segment, wake, *store = files
        tiers = [
            (number, file, disk) for (number, disk), file in zip(fields["tiers"], store[1:], strict=True)
        ]
        if view is None or not view.alive or view.tier_count != len(tiers):
            view = View(pulse, store[0] if store else None, tiers)
        return Channel(view, peer.fileno(), doorbell, segment, wake), fields["pool_id"]
