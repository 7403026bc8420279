"""A concept's facts, slices and synthesis, as users see them."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from clio_summarizer.concepts.archive import AMONG
from clio_summarizer.concepts.ids import fact_id
from clio_summarizer.protocol.concepts import Fact, Slice
from clio_summarizer.protocol.records import decode_name


def facts_after(db: sqlite3.Connection, concept: int, number: int, limit: int) -> list[Fact]:
    return _facts(db, "concept = ? AND number > ? ORDER BY number LIMIT ?", concept, number, limit)


def facts_among(db: sqlite3.Connection, concept: int, numbers: Iterable[int]) -> list[Fact]:
    # The plus keeps SQLite from walking the whole concept's index.
    return _facts(db, f"+concept = ? AND number {AMONG} ORDER BY number", concept, json.dumps(list(numbers)))


def slices(db: sqlite3.Connection, concept: int) -> list[Slice]:
    covered = defaultdict(list)
    query = "SELECT sequence_num, number FROM facts WHERE concept = ? ORDER BY sequence_num, number"
    for sequence_num, number in db.execute(query, (concept,)):
        covered[sequence_num].append(fact_id(number))
    query = "SELECT sequence_num, is_complete, content, model, time FROM slices WHERE concept = ? ORDER BY 1"
    return [
        Slice(sequence_num, bool(is_complete), content, covered[sequence_num], model, time)
        for sequence_num, is_complete, content, model, time in db.execute(query, (concept,))
    ]


def slice_texts(db: sqlite3.Connection, concept: int) -> dict[int, str]:
    return dict(db.execute("SELECT sequence_num, content FROM slices WHERE concept = ?", (concept,)))


def synthesis(db: sqlite3.Connection, concept: int) -> str | None:
    found = db.execute("SELECT content FROM syntheses WHERE concept = ?", (concept,)).fetchone()
    return found[0] if found else None


def counts(db: sqlite3.Connection, concept: int) -> tuple[int, int, int, int]:
    """Its facts, those of them that are uncovered, its slices, and the facts that its synthesis covers."""
    found: tuple[int, int, int, int] = db.execute(
        "SELECT count(*), count(*) - count(sequence_num), count(DISTINCT sequence_num), "
        "coalesce((SELECT facts FROM syntheses WHERE concept = ?1), 0) FROM facts WHERE concept = ?1",
        (concept,),
    ).fetchone()
    return found


def _facts(db: sqlite3.Connection, clause: str, *values: object) -> list[Fact]:
    query = f"SELECT number, text, attribution, tag_name, blob, sequence_num, time FROM facts WHERE {clause}"
    found = []
    for number, text, given, tag_name, blob_name, sequence_num, time in db.execute(query, values):
        tag, blob = (None, None) if tag_name is None else (decode_name(tag_name), decode_name(blob_name))
        attribution = decode_name(given) if tag is None else f"{tag}: {blob}"
        found.append(Fact(fact_id(number), text, attribution, tag, blob, sequence_num, time))
    return found
