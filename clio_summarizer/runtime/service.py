"""The life of the runtime's process, from its compose file to its stop."""

import logging
import os
import resource
import select
import shutil
import signal
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from clio_summarizer.ipc._channel import PULSE_SIZE
from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.runtime._dispatch import Server, memory_file
from clio_summarizer.runtime.chain import Chain
from clio_summarizer.runtime.claim import claim_home
from clio_summarizer.runtime.compose import Compose
from clio_summarizer.runtime.listener import Bells, Listener
from clio_summarizer.runtime.module import volatile_folder
from clio_summarizer.runtime.reporting import Reporter
from clio_summarizer.runtime.workers import Workers

IDLE_S = 10.0  # an on-demand runtime waits this long for the next command

log = logging.getLogger("clio_summarizer")


def serve(
    source: str | os.PathLike[str] | Mapping[str, Any] | None,
    home: Path,
    on_ready: Callable[[], None],
    *,
    parent: int | None = None,
    on_demand: bool = False,
) -> None:
    """Run until a signal, the end of process `parent`, or, `on_demand`, a spell with nothing to do.

    It takes over the process: its signals, its umask and its log.
    """
    reporter = Reporter(logging.WARNING if parent else logging.INFO)
    compose = Compose(source)
    chain = Chain(compose, home)
    configuration = f"{zlib.crc32(compose.identity.encode()):08x}"
    os.umask(0o077)
    claim_home(home, configuration, on_demand=on_demand)
    signals = _watch_for_signals()
    for warning in compose.warnings:
        log.warning("%s", warning)
    _, files_max = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files_max, files_max))

    facts = {
        "pid": os.getpid(),
        "home": str(home),
        "configuration": configuration,
        "on_demand": on_demand,
        "persistent": any(module.persistent for module in chain.modules.values()),
    }

    with ExitStack() as stack:
        shutil.rmtree(volatile_folder(home), ignore_errors=True)
        stack.callback(shutil.rmtree, volatile_folder(home), ignore_errors=True)
        bells = Bells(memory_file(b"clio-pulse"), os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC))
        os.posix_fallocate(bells.pulse, 0, PULSE_SIZE)
        server = Server(*bells)
        stack.callback(server.stop)
        Workers(server)
        listener = Listener(home, server, bells, chain, facts)
        stack.callback(listener.close)
        stack.callback(chain.destroy)
        chain.create(server, lambda: {**listener.about(), "warnings": list(reporter.warnings)})
        for module in chain.modules.values():
            module.start()
        listener.admit_outsiders()
        on_ready()

        if on_demand:  # on a thread of its own, as a module may be slow to say whether it is busy
            threading.Thread(target=_stop_when_idle, args=(listener, chain), name="idle", daemon=True).start()
        while not signals.poll(500) and parent in (None, os.getppid()):
            pass
        listener.dismiss_outsiders()
        if not chain.destroy():
            raise ClioError("the runtime did not stop cleanly")


def _stop_when_idle(listener: Listener, chain: Chain) -> None:
    idle_since = time.monotonic()
    while True:
        time.sleep(0.5)
        with suppress(ClioError):
            if listener.outsiders or any(module.busy() for module in chain.modules.values()):
                idle_since = time.monotonic()
        idle_s = time.monotonic() - max(idle_since, listener.last_outsider)
        if idle_s > IDLE_S and listener.dismiss_outsiders(only_if_none=True):
            os.kill(os.getpid(), signal.SIGTERM)
            return


def _watch_for_signals() -> select.poll:
    signals = select.poll()
    arrivals, signalled = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(signalled)
    signals.register(arrivals, select.POLLIN)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN or number == signal.SIGTERM:  # as under nohup
            signal.signal(number, lambda *_: None)
    return signals
