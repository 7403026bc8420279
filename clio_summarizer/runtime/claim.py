"""One runtime for each home."""

import fcntl
import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from clio_summarizer.ipc import handshake
from clio_summarizer.ipc.home import private_folder
from clio_summarizer.protocol.errors import ConfigError, RuntimeUnavailable

_PATIENCE_S = 120.0


class AlreadyRunning(ConfigError):
    """The home's runtime has the configuration that was asked for."""

    def __init__(self, home: Path, pid: int) -> None:
        super().__init__(f"a runtime is already running for the home {home} (process {pid})")
        self.pid = pid


def claim_home(home: Path, configuration: str, *, on_demand: bool) -> None:
    """Take the home's lock until this process ends.

    A runtime that is starting or stopping is waited for, and an unused on-demand one makes way.
    """
    lock = os.open(private_folder(home / "run") / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    deadline = time.monotonic() + _PATIENCE_S
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        with suppress(RuntimeUnavailable, ProcessLookupError), handshake.ask(home, describe=True) as answer:
            holder = answer.fields
            same = holder["configuration"] == configuration
            if holder["ready"] and holder["on_demand"] and not holder["clients"] and not (same and on_demand):
                os.kill(holder["pid"], signal.SIGTERM)
            elif holder["ready"] and same:
                raise AlreadyRunning(home, holder["pid"])
            elif holder["ready"]:
                raise ConfigError(
                    f"a runtime with another configuration is running for the home {home} "
                    f"(process {holder['pid']}): stop it with `clio-summarizer stop`, or choose another home"
                )
        time.sleep(0.02)
    raise RuntimeUnavailable(
        f"the home {home} is locked by a runtime that does not answer, perhaps on another host"
    )
