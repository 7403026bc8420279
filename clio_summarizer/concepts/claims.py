"""One worker at a time for each concept.

A claim has a token, which every write and the release must show. It is free for another to take once it has
not been renewed for `STALE_S`, or once its owner is dead. An owner lives for as long as it holds a lock on
its own byte of one file, which the kernel releases at death.
"""

import fcntl
import os
import secrets
import sqlite3
import struct
import time
from pathlib import Path
from typing import NamedTuple

from clio_summarizer.deriving.sqlite import Folder, transaction

STALE_S = 2 * 3600.0

_LOCK = struct.Struct("hhqqi4x")  # struct flock


class Claim(NamedTuple):
    concept: int
    token: int


class ClaimLost(Exception):
    """The concept is gone, or another worker has taken it over."""


class Claims:
    def __init__(self, db: sqlite3.Connection, folder: Folder) -> None:
        self._db = db
        self._owner = secrets.randbits(62)
        self._file = os.open(Path(folder, "owners.lock"), os.O_RDWR | os.O_CREAT, 0o600)
        self._lock(fcntl.F_OFD_SETLK, self._owner)

    def close(self) -> None:
        os.close(self._file)

    def take(self, concept: int) -> Claim | None:
        """An owner runs one pass for a concept at a time, so it may take over a claim of its own."""
        with transaction(self._db):
            query = "SELECT claim_owner, summarizing_at FROM concepts WHERE id = ?"
            if (found := self._db.execute(query, (concept,)).fetchone()) is None:
                return None
            owner, since = found
            if owner not in (None, self._owner) and time.time() - since < STALE_S and self._lives(owner):
                return None
            claim = Claim(concept, secrets.randbits(62))
            self._db.execute(
                "UPDATE concepts SET claim_owner = ?, claim_token = ?, summarizing_at = ? WHERE id = ?",
                (self._owner, claim.token, time.time(), concept),
            )
        return claim

    def release(self, claim: Claim) -> None:
        self._db.execute(
            "UPDATE concepts SET claim_owner = NULL, claim_token = NULL, summarizing_at = NULL "
            "WHERE id = ? AND claim_token = ?",
            claim,
        )

    def _lives(self, owner: int) -> bool:
        return self._lock(fcntl.F_OFD_GETLK, owner) != fcntl.F_UNLCK

    def _lock(self, command: int, owner: int) -> int:
        answer = fcntl.fcntl(self._file, command, _LOCK.pack(fcntl.F_WRLCK, os.SEEK_SET, owner, 1, 0))
        return int(_LOCK.unpack(answer)[0])


def renew(db: sqlite3.Connection, claim: Claim) -> None:
    """Call first in each transaction that needs the claim. Raises `ClaimLost`."""
    statement = "UPDATE concepts SET summarizing_at = ? WHERE id = ? AND claim_token = ?"
    if not db.execute(statement, (time.time(), *claim)).rowcount:
        raise ClaimLost
