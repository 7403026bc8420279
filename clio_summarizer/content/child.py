"""A parser process. Its arguments are the link's descriptor, the memory cap and the seconds it may idle."""

import fcntl
import logging
import os
import resource
import signal
import sys
import warnings
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection

from clio_summarizer.content import wire
from clio_summarizer.content.formats.choose import read
from clio_summarizer.content.outcome import LARGEST_UNSHOWN, Unreadable
from clio_summarizer.content.source import Source

_NICENESS = 10
_RETIRE_ABOVE = 256 << 20  # resident bytes; allocators seldom give back what a large file took


def _fetch(link: wire.Link, offset: int, size: int) -> bytes:
    pieces = []
    for start in range(offset, offset + size, wire.LARGEST_READ):
        wire.send(link, "read", start, min(wire.LARGEST_READ, offset + size - start))
        pieces.append(link.recv_bytes())
    return b"".join(pieces)


def _serve(link: wire.Link, memory: int) -> None:
    size, name = wire.receive(link)
    try:
        content = read(Source(size, partial(_fetch, link)), name)
    except Unreadable as reason:
        wire.send(link, "unreadable", str(reason))
    except MemoryError:
        reason_text = f"reading the file needs over {memory >> 20} MiB of memory, which is the limit"
        wire.send(link, "unreadable", reason_text)
    else:
        if content.kind == "plain":
            wire.send(link, "plain")
        else:
            wire.send(link, "content", content.kind, content.label)
            link.send_bytes(content.text.read(0, content.text.size))
            link.send_bytes(content.unshown[:LARGEST_UNSHOWN])


def _end_with_parent() -> None:
    """The kernel sends SIGIO when standard input closes, and that ends even a parser stuck in native code."""
    signal.signal(signal.SIGIO, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGIO])
    fcntl.fcntl(0, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(0, fcntl.F_SETFL, os.O_ASYNC)


def _resident() -> int:
    with open("/proc/self/statm", "rb") as figures:
        return int(figures.read().split()[1]) * resource.getpagesize()


def main() -> None:
    link: wire.Link = Connection(int(sys.argv[1]))
    memory, idle_s = int(sys.argv[2]), float(sys.argv[3])
    _end_with_parent()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # a lower cap is already in force
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    os.nice(max(_NICENESS - os.nice(0), 0))
    warnings.simplefilter("ignore")
    logging.disable()
    with suppress(EOFError, ConnectionError):
        while _resident() < _RETIRE_ABOVE and link.poll(idle_s):
            _serve(link, memory)
    os._exit(0)


if __name__ == "__main__":
    main()
