"""A tier's file. Its header ties it to one store, so that no other file is ever written over."""

import fcntl
import os
import struct
from pathlib import Path

from clio_summarizer.ipc.home import sync_path
from clio_summarizer.protocol.errors import ConfigError
from clio_summarizer.storage.manifest import newer

FORMAT = 1

_MAGIC = b"CLIOTIER"
_HEADER = struct.Struct("<8sII16s")  # magic, format, tier number, store id


def is_blank(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def number_of(path: Path, store_id: str) -> int | None:
    """Which tier of the store the file is, if any."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        _, _, number, found_id = _read_header(file.fileno())
    return number if found_id.hex() == store_id else None


def open_tier(path: Path, store_id: str, number: int) -> int:
    """Open and lock the file, which is made a tier if it is blank."""
    if blank := is_blank(path):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    fd = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if blank and not os.fstat(fd).st_size:
            os.fchmod(fd, 0o600)
            os.write(fd, _HEADER.pack(_MAGIC, FORMAT, number, bytes.fromhex(store_id)))
            os.fsync(fd)
            sync_path(path.parent)
        _check(path, fd, store_id, number)
    except BaseException as error:
        os.close(fd)
        if isinstance(error, BlockingIOError):
            raise ConfigError(f"{path} is in use by another pool or runtime") from None
        raise
    return fd


def _read_header(fd: int) -> tuple[bytes, int, int, bytes]:
    return _HEADER.unpack(os.pread(fd, _HEADER.size, 0).ljust(_HEADER.size))


def _check(path: Path, fd: int, store_id: str, number: int) -> None:
    magic, found_format, found_number, found_id = _read_header(fd)
    if magic != _MAGIC:
        raise ConfigError(f"{path} is not a tier's file, or its header is damaged; it was left as it is")
    if found_format > FORMAT:
        raise newer(path)
    if (found_id.hex(), found_number) != (store_id, number):
        raise ConfigError(
            f"{path} is a tier of another home or pool_id, and was left as it is: "
            "use that home and pool_id, or another path"
        )
