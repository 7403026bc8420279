"""Every change to a concept's facts, slices and synthesis.

Erasing a fact takes with it, in one transaction, all that was written from it. A worker's write is accepted
only under its claim, and only if what it describes is still there.
"""

import json
import sqlite3
import time
from collections.abc import Sequence, Set
from typing import NamedTuple

from clio_summarizer.concepts.claims import Claim, renew
from clio_summarizer.concepts.publisher import Publisher
from clio_summarizer.concepts.replies import Replies
from clio_summarizer.concepts.slicing import Batch
from clio_summarizer.deriving.scrubber import Scrubber
from clio_summarizer.deriving.sqlite import transaction
from clio_summarizer.deriving.store import Key
from clio_summarizer.protocol.concepts import SYNTHESIS_BLOB, slice_blob
from clio_summarizer.protocol.records import decode_name, encode_name

AMONG = "IN (SELECT value FROM json_each(?))"


class Record(NamedTuple):
    """Where a concept stands."""

    id: int
    name: str
    rule: str  # the identity of the rule that feeds it labels
    erasures: int
    requests: int  # for a summary, not yet met
    owes_synthesis: bool
    failure: str
    failures: int  # passes in a row
    has_uncovered: bool

    @property
    def owes_work(self) -> bool:
        return bool(self.has_uncovered or self.owes_synthesis or self.requests)


_RECORDS = (
    "SELECT id, name, rule, erasures, requests, owes_synthesis, failure, failures, "
    "EXISTS (SELECT 1 FROM facts WHERE concept = id AND sequence_num IS NULL) FROM concepts"
)


class Archive:
    def __init__(self, db: sqlite3.Connection, publisher: Publisher) -> None:
        self.db = db
        self.replies = Replies(db)
        self.scrubber = Scrubber(db)
        self._publisher = publisher

    def get(self, concept: int) -> Record | None:
        return next(iter(self._records("WHERE id = ?", concept)), None)

    def find(self, name: str) -> Record | None:
        return next(iter(self._records("WHERE name = ?", encode_name(name))), None)

    def all(self) -> list[Record]:
        return self._records("ORDER BY name")

    def open_concept(self, name: str) -> Record:
        """Get or create. Call inside the transaction that adds a fact."""
        if (record := self.find(name)) is None:
            self.db.execute("INSERT INTO concepts (name) VALUES (?)", (encode_name(name),))
            return self.open_concept(name)
        return record

    def add_given(self, concept: int, text: str, attribution: str, receipt: str) -> int:
        """Call inside a transaction. A receipt seen before adds nothing, and gives the same number."""
        found = self.db.execute("SELECT number FROM facts WHERE receipt = ?", (receipt,)).fetchone()
        if found is None:
            (found,) = self.db.execute(
                "INSERT INTO facts (concept, attribution, time, receipt, text) VALUES (?, ?, ?, ?, ?) "
                "RETURNING number",
                (concept, encode_name(attribution), time.time(), receipt, text),
            ).fetchall()
            self.forgive(concept)
        return int(found[0])

    def add_label(self, concept: int, text: str, source: Key, tag_name: str, version: int) -> None:
        """Call inside a transaction."""
        self.db.execute(
            "INSERT INTO facts (concept, attribution, time, tag, tag_name, blob, version, text) "
            "VALUES (?, x'', ?, ?, ?, ?, ?, ?)",
            (
                concept,
                time.time(),
                source.tag,
                encode_name(tag_name),
                encode_name(source.blob),
                version,
                text,
            ),
        )
        self.forgive(concept)

    def erase(self, concept: int, number: int) -> bool:
        """Call inside a transaction. Returns whether the concept had the fact."""
        db = self.db
        statement = "DELETE FROM facts WHERE number = ? AND concept = ? RETURNING sequence_num"
        if not (found := db.execute(statement, (number, concept)).fetchall()):
            return False
        self.scrubber.due = True
        db.execute("UPDATE concepts SET erasures = erasures + 1 WHERE id = ?", (concept,))
        self.forgive(concept)
        self.replies.erase(concept, "facts", number)
        if (sequence_num := found[0][0]) is not None:
            self._withdraw(concept, sequence_num)
        if db.execute("SELECT 1 FROM facts WHERE concept = ?", (concept,)).fetchone() is None:
            db.execute("DELETE FROM replies WHERE concept = ?", (concept,))
            db.execute("DELETE FROM concepts WHERE id = ?", (concept,))
        return True

    def request(self, concept: int) -> None:
        statement = "UPDATE concepts SET requests = requests + 1, failure = '', failures = 0 WHERE id = ?"
        self.db.execute(statement, (concept,))

    def forgive(self, concept: int) -> None:
        self.db.execute(
            "UPDATE concepts SET failure = '', failures = 0 WHERE id = ? AND failures", (concept,)
        )

    def open_slice(self, concept: int) -> Batch | None:
        query = "SELECT sequence_num FROM slices WHERE concept = ? AND NOT is_complete"
        found = self.db.execute(query, (concept,)).fetchone()
        return Batch(self.facts_in(concept, found[0]), False, found[0]) if found else None

    def facts_in(self, concept: int, sequence_num: int | None) -> tuple[int, ...]:
        """With None, the facts that no slice covers."""
        query = "SELECT number FROM facts WHERE concept = ? AND sequence_num IS ? ORDER BY number"
        return tuple(number for (number,) in self.db.execute(query, (concept, sequence_num)))

    def save_slice(self, claim: Claim, batch: Batch, content: str, model: str) -> None:
        """Saves nothing if one of the facts is gone, or if that would make a second open slice."""
        db, concept, facts = self.db, claim.concept, json.dumps(batch.facts)
        with transaction(db):
            renew(db, claim)
            query = f"SELECT count(*) FROM facts WHERE number {AMONG}"
            if db.execute(query, (facts,)).fetchone()[0] != len(batch.facts):
                return
            if (sequence_num := batch.sequence_num) is None:
                if not batch.is_complete and self.open_slice(concept):
                    return
                ((sequence_num,),) = db.execute(
                    "UPDATE concepts SET last_sequence_num = last_sequence_num + 1 WHERE id = ? "
                    "RETURNING last_sequence_num",
                    (concept,),
                ).fetchall()
            db.execute(
                "INSERT INTO slices VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (concept, sequence_num) "
                "DO UPDATE SET is_complete = ?3, model = ?4, time = ?5, content = ?6",
                (concept, sequence_num, batch.is_complete, model, time.time(), content),
            )
            db.execute(f"UPDATE facts SET sequence_num = ? WHERE number {AMONG}", (sequence_num, facts))
            if batch.is_complete:
                self._owe_synthesis(concept)
            self._record_blob(concept, slice_blob(sequence_num), content)

    def save_synthesis(
        self, claim: Claim, sequence_nums: Sequence[int], content: str, requests: Set[bytes]
    ) -> bool:
        """Returns False if one of the slices has been withdrawn. `requests` are the nodes of its tree."""
        db, concept = self.db, claim.concept
        with transaction(db):
            renew(db, claim)
            slices, facts = db.execute(
                f"SELECT count(DISTINCT sequence_num), count(*) FROM facts WHERE concept = ? "
                f"AND sequence_num {AMONG}",
                (concept, json.dumps(sequence_nums)),
            ).fetchone()
            if slices != len(sequence_nums):
                return False
            db.execute(
                "REPLACE INTO syntheses VALUES (?, ?, ?, ?)", (concept, max(sequence_nums), facts, content)
            )
            db.execute("UPDATE concepts SET owes_synthesis = 0 WHERE id = ?", (concept,))
            self.replies.keep_only(concept, "slices", requests)
            self._record_blob(concept, SYNTHESIS_BLOB, content)
        return True

    def conclude(self, claim: Claim, failure: str, requests_met: int) -> None:
        with transaction(self.db):
            renew(self.db, claim)
            self.db.execute(
                "UPDATE concepts SET failure = ?1, failures = iif(?1 = '', 0, failures + 1), "
                "requests = requests - ?2 WHERE id = ?3",
                (failure, requests_met, claim.concept),
            )

    def _withdraw(self, concept: int, sequence_num: int) -> None:
        db, key = self.db, (concept, sequence_num)
        db.execute("DELETE FROM slices WHERE concept = ? AND sequence_num = ?", key)
        db.execute("UPDATE facts SET sequence_num = NULL WHERE concept = ? AND sequence_num = ?", key)
        self.replies.erase(concept, "slices", sequence_num)
        self._record_blob(concept, slice_blob(sequence_num), None)
        if db.execute("DELETE FROM syntheses WHERE concept = ? AND last_sequence_num >= ?", key).rowcount:
            self._owe_synthesis(concept)
            self._record_blob(concept, SYNTHESIS_BLOB, None)

    def _owe_synthesis(self, concept: int) -> None:
        self.db.execute("UPDATE concepts SET owes_synthesis = 1 WHERE id = ?", (concept,))

    def _record_blob(self, concept: int, blob: str, content: str | None) -> None:
        (name,) = self.db.execute("SELECT name FROM concepts WHERE id = ?", (concept,)).fetchone()
        self._publisher.record(decode_name(name), blob, content)

    def _records(self, clause: str, *values: object) -> list[Record]:
        rows = self.db.execute(f"{_RECORDS} {clause}", values)
        return [Record(concept, decode_name(name), *rest) for concept, name, *rest in rows]
