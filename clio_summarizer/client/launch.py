"""Starting and stopping the runtime's process."""

import json
import os
import pickle
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from clio_summarizer.client.session import Session
from clio_summarizer.ipc import handshake
from clio_summarizer.ipc.home import HomeLike, find_home, private_folder
from clio_summarizer.ipc.processes import module_command, module_environment
from clio_summarizer.protocol.errors import ConfigError, RuntimeUnavailable
from clio_summarizer.protocol.failures import error_for

type ComposeLike = str | os.PathLike[str] | Mapping[str, Any] | None


class Runtime:
    """A running runtime. Leaving a `with` block stops it, if this handle started it."""

    def __init__(self, home: Path, pid: int, process: subprocess.Popen[bytes] | None) -> None:
        self.home = home
        self.pid = pid
        self._process = process
        self._starter = os.getpid()
        self._hold = None if process else Session(home, None)  # keeps an on-demand runtime from ending

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Sync the store and end the process."""
        if self._hold:
            self._hold.close()
        if self._process and self._starter == os.getpid():
            self._process.terminate()
            self._process.wait()


def start(compose: ComposeLike = None, *, home: HomeLike = None) -> Runtime:
    """Start the home's runtime from a compose file, a dict, or the built-in configuration.

    It runs in a process of its own, and ends when this one does. If the home has a runtime with the same
    configuration already, that one is used and left running.
    """
    return _launch(compose, find_home(home), {"parent": os.getpid()})


def start_on_demand(compose: ComposeLike, home: Path) -> Runtime:
    """Start a runtime that outlives this process, logs to `run/log`, and ends once it is idle."""
    with open(private_folder(home / "run") / "log", "ab", opener=_open_private) as log:
        if log.tell() > 1 << 20:
            log.truncate(0)
        return _launch(compose, home, {"on_demand": True}, stderr=log)


def stop(home: HomeLike = None) -> bool:
    """Stop the home's runtime, whoever started it, and wait for its end. Returns whether there was one."""
    try:
        with handshake.dial(find_home(home)) as runtime:
            if not (pid := handshake.identify(runtime)):
                raise ConfigError("the runtime is in another container, and must be stopped there")
            os.kill(pid, signal.SIGTERM)
            runtime.settimeout(None)
            with suppress(ConnectionError):
                runtime.recv(1)
    except RuntimeUnavailable, ProcessLookupError:
        return False
    return True


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _launch(compose: ComposeLike, home: Path, lifetime: dict[str, Any], stderr: Any = None) -> Runtime:
    if not isinstance(compose, str | os.PathLike | Mapping | None):
        raise ConfigError(f"a compose is a path or a dict, not {type(compose).__name__}")
    order = pickle.dumps((dict(compose) if isinstance(compose, Mapping) else compose, home, lifetime))
    # In a session of its own, so that Ctrl-C in a terminal interrupts the program and not its storage.
    process = subprocess.Popen(
        module_command("clio_summarizer.runtime.child"),
        env=module_environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    try:
        with process.stdin as orders:
            orders.write(order)
        with process.stdout as reports:
            report = json.loads(reports.readline() or "{}")
    except BaseException:
        process.terminate()
        process.wait()
        raise
    if report.get("pid") == process.pid:
        if "on_demand" in lifetime:
            process.returncode = 0  # nobody is to wait for it
        return Runtime(home, process.pid, process)
    code = process.wait()
    if "status" in report:
        raise error_for(report["status"], report["message"])
    if not report:
        raise RuntimeUnavailable(f"the runtime ended with code {code} before it was ready")
    return Runtime(home, report["pid"], None)
