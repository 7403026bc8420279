"""A concept's cached replies: the inner nodes of its tree, and the parts of slices that are not yet frozen.

They are in the concept's own file, so the transaction that erases a fact erases what was written from it.
"""

import sqlite3
from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from clio_summarizer.deriving.asker import Errand
from clio_summarizer.inference.exchange import Reply

type About = Literal["facts", "slices"]


@dataclass(eq=False, slots=True)
class Question(Errand):
    """A request about the facts, or the slices, that are numbered from `first` to `last`."""

    concept: int
    erasures: int  # the concept's count of them, when its text was read
    about: About
    first: int
    last: int


class Replies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, request: bytes) -> Reply | None:
        found = self._db.execute("SELECT text FROM replies WHERE request = ?", (request,)).fetchone()
        return Reply(*found) if found else None

    def add(self, job: Question, request: bytes, reply: Reply) -> None:
        """A reply that comes after an erasure may describe what was erased, and is not kept."""
        self._db.execute(
            "INSERT OR IGNORE INTO replies SELECT id, ?, ?, ?, ?, ? "
            "FROM concepts WHERE id = ? AND erasures = ?",
            (job.about, job.first, job.last, request, reply.text, job.concept, job.erasures),
        )

    def commit(self) -> None:
        """Each addition has committed by itself."""

    def forget(self, request: bytes) -> None:
        self._db.execute("DELETE FROM replies WHERE request = ?", (request,))

    def erase(self, concept: int, about: About, number: int) -> None:
        self._db.execute(
            "DELETE FROM replies WHERE concept = ? AND about = ? AND ? BETWEEN first AND last",
            (concept, about, number),
        )

    def keep_only(self, concept: int, about: About, requests: Set[bytes]) -> None:
        query = "SELECT request FROM replies WHERE concept = ? AND about = ?"
        for (request,) in self._db.execute(query, (concept, about)).fetchall():
            if request not in requests:
                self.forget(request)
