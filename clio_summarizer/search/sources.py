"""Ranking source blobs. A source scores the sum of its text, its label and its names.

Text and label are scored by BM25. A word of a name scores by how rare it is among names of that kind, so
the folders that every file shares count for nothing.
"""

from collections.abc import Callable, Container, Iterator
from itertools import islice
from typing import NamedTuple

from tantivy import Query, Searcher

from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.search import schema, text
from clio_summarizer.search.blend import Similarities, blended
from clio_summarizer.search.schema import Key, Record

LABEL_WEIGHT = 1.0
NAME_WEIGHTS = {"blob_name": 2.0, "tag_name": 2.0, "folders": 1.0}

_SUFFIX = LABEL_SUFFIX.encode()
_SPARE_CANDIDATES = 40
_FEW_BLOBS = 8


class SourceMatch(NamedTuple):
    record: Record
    score: float
    extracted: bytes
    terms: dict[str, float]  # the terms of the query that its text has, each with its rarity


class Ranking:
    """One query, over the documents that a searcher sees."""

    def __init__(self, searcher: Searcher, query: str) -> None:
        self._searcher = searcher
        self._terms = text.telling_terms(query)
        telling, shared = self._name_queries()
        self._query = schema.any_of([*(schema.term_query("words", term) for term in self._terms), *telling])
        if not searcher.search(self._query, 1, count=False).hits:
            self._query = schema.any_of(shared)

    def best(
        self,
        k: int,
        tags: Container[int] | None,
        admits: Callable[[bytes], bool],
        similar: Similarities | None,
    ) -> Iterator[SourceMatch]:
        """At least `k` sources if there are so many, best first.

        The candidates are the sources whose text, label, name or meaning ranks highest on its own.
        """
        depth = min(2 * k + _SPARE_CANDIDATES, self._searcher.num_docs)
        candidates = list(islice(self._candidates(depth, tags, admits), depth))
        if similar:
            near = (key for key in similar.nearest if (tags is None or key[0] in tags) and admits(key[1]))
            candidates += islice(near, depth)
        parts = {
            part for tag, blob in candidates for part in ((tag, blob), (tag, blob + _SUFFIX), (tag, b""))
        }
        scores: dict[Key, float] = {}
        label_scores: dict[Key, float] = {}
        among = schema.restricted(self._query, "key", [schema.key(*part) for part in parts])
        for score, record in schema.ranked(self._searcher, among, len(parts) + 1):
            (label_scores if record.is_label else scores)[_source_of(record)] = score
        totals = {
            key: scores.get(key, 0) + LABEL_WEIGHT * label_scores.get(key, 0) + scores.get((key[0], b""), 0)
            for key in candidates
        }
        if similar:
            whole = sum(map(self._rarity, self._terms)) or 1
            totals = blended({key: total / whole for key, total in totals.items()}, similar.of)
        for key in sorted(totals, key=lambda key: (-totals[key], key)):
            if found := schema.stored(self._searcher, *key):
                record, extracted = found
                yield SourceMatch(record, totals[key], extracted, self._held_by(key))

    def _candidates(
        self, depth: int, tags: Container[int] | None, admits: Callable[[bytes], bool]
    ) -> Iterator[Key]:
        seen: set[Key] = set()
        for _, record in schema.ranked(self._searcher, schema.narrowed(self._query, tags), depth):
            if tags is not None and record.tag not in tags:
                continue
            keys = iter([_source_of(record)]) if record.blob else self._sources_in(record.tag, depth)
            for key in keys:
                if key not in seen and admits(key[1]):
                    seen.add(key)
                    yield key

    def _sources_in(self, tag: int, depth: int) -> Iterator[Key]:
        """The sources of a tag whose name matches. Of many, those that match by themselves come first."""
        many = self._searcher.doc_freq("tag", str(tag)) > _FEW_BLOBS
        every = schema.term_query("blob_name", schema.PRESENT)
        for query in (self._query, every) if many else (every,):
            found = schema.ranked(self._searcher, schema.narrowed(query, [tag]), depth)
            yield from (_source_of(record) for _, record in found if record.blob)

    def _name_queries(self) -> tuple[list[Query], list[Query]]:
        """The words of names that tell sources apart, and those that every name of their kind has."""
        telling: list[Query] = []
        shared: list[Query] = []
        for field, weight in NAME_WEIGHTS.items():
            terms = [term for term in self._terms if self._searcher.doc_freq(field, term)]
            names = self._count(field, schema.PRESENT) if terms else 0
            for term in terms:
                having = self._count(field, term)
                query = Query.const_score_query(
                    schema.term_query(field, term), weight * text.rarity(having, names)
                )
                is_shared = having == names and (names > 1 or field == "folders")
                (shared if is_shared else telling).append(query)
        return telling, shared

    def _count(self, field: str, term: str) -> int:
        """Unlike `doc_freq`, this leaves out deleted documents."""
        return int(self._searcher.search(schema.term_query(field, term), 1).count)  # type: ignore[attr-defined]

    def _rarity(self, term: str) -> float:
        return text.rarity(self._searcher.doc_freq("words", term), self._searcher.num_docs)

    def _held_by(self, key: Key) -> dict[str, float]:
        searcher, only = self._searcher, [schema.key(*key)]
        return {
            term: self._rarity(term)
            for term in self._terms
            if searcher.search(
                schema.restricted(schema.term_query("words", term), "key", only), 1, count=False
            ).hits
        }


def _source_of(record: Record) -> Key:
    return record.tag, record.blob.removesuffix(_SUFFIX) if record.is_label else record.blob
