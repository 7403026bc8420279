"""A client's tie to one pool of one home. It outlasts restarts of the runtime, and forks of the process."""

import json
import os
import weakref
from collections.abc import Buffer
from pathlib import Path
from typing import Any

from clio_summarizer.client._calls import Connection
from clio_summarizer.ipc import handshake
from clio_summarizer.ipc._channel import Channel, Result, View
from clio_summarizer.protocol.failures import error_for
from clio_summarizer.protocol.methods import Method
from clio_summarizer.protocol.records import decode_name

_open_sessions: weakref.WeakSet[Session] = weakref.WeakSet()


class Session(Connection):
    """An `internal` client is part of the runtime: it is served to the end, and keeps nothing awake."""

    def __init__(self, home: Path, pool_id: str | None, *, internal: bool = False) -> None:
        self.home = home
        self.pool_id = pool_id or ""
        self._asked_for = pool_id
        self._internal = internal
        _open_sessions.add(self)
        self._open()

    def _dial(self, view: View | None) -> Channel:
        channel, self.pool_id = handshake.attach(self.home, self._asked_for, view, internal=self._internal)
        return channel

    def call(self, method: int, data: Buffer = b"", *, about: str = "", **fields: Any) -> Result:
        """Run one task, and raise if it fails. `about` names its subject for the error."""
        result = self.send(method, data=data, **fields)
        if result.status:
            raise error_for(result.status, decode_name(result.reply), about or _name_of(method))
        return result

    def ask(self, method: int, **arguments: object) -> Any:
        """Run a method whose request and reply are JSON."""
        return json.loads(self.call(method, json.dumps(arguments).encode()).reply)


def _name_of(method: int) -> str:
    return method.name.lower().replace("_", " ") if isinstance(method, Method) else f"method {method}"


def _after_fork() -> None:
    for session in _open_sessions:
        session._forget_channels()


os.register_at_fork(after_in_child=_after_fork)
