"""The folder that holds one runtime's state, and is its identity.

    run/     the lock, the socket, the log, and state that ends with the runtime
    pools/   one folder for each pool that stores something

Both are private to their owner, whatever the mode of the home itself.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from clio_summarizer.protocol.errors import ConfigError

type HomeLike = str | os.PathLike[str] | None


def find_home(home: HomeLike = None) -> Path:
    if not isinstance(home, str | os.PathLike | None):
        raise TypeError(f"home must be a str or a path, not {type(home).__name__}")
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    chosen = home or os.environ.get("CLIO_SUMMARIZER_HOME") or os.path.join(data, "clio-summarizer")
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def private_folder(path: Path) -> Path:
    """Create the folder, or make sure that it is ours and closed to others."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.mkdir(0o700, exist_ok=True)
        found = path.stat()
        if found.st_uid != os.geteuid():
            raise ConfigError(f"{path} belongs to another user; choose another home")
        if found.st_mode & 0o077:
            path.chmod(0o700)
    except OSError as error:
        raise ConfigError(f"{path} cannot be used: {error.strerror}") from None
    return path


def sync_path(path: Path) -> None:
    """Put a file's content, or the names in a folder, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def socket_address(home: Path) -> Iterator[str]:
    """The runtime's socket, by a path that fits a socket address however long the home's is."""
    folder = os.open(home / "run", os.O_PATH | os.O_DIRECTORY)
    try:
        yield f"/proc/self/fd/{folder}/socket"
    finally:
        os.close(folder)
