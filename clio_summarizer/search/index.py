"""A BM25 index of blobs, on tantivy.

Changes go to the engine's writer at once, and are committed only when something needs it: a commit syncs
several files. Until then `Recent` answers for the keys that changed.
"""

import ctypes
import heapq
import itertools
import re
import struct
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import tantivy
from tantivy import DocAddress, Occur, Query, Searcher

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.search import recent, text
from clio_summarizer.search.folder import IndexFolder

_WRITER_THREADS = 2
_WRITER_BYTES = 48_000_000
_MAX_UNCOMMITTED_BYTES = 32 << 20  # the writer's queue counts documents, whatever their size
_BYTES_PER_CHANGE = 256
_COMMITTED_PER_RECENT = 16  # with more recent changes than this share, the engine's statistics are stale
_MAX_ENGINE_TAGS = 1024  # above this it is cheaper to filter the hits than to build the query
_VERSIONS_PAGE = 100_000
_HEADER = struct.Struct("<QQ")  # tag, version; the blob's name follows

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("words", tokenizer_name="words", index_option="freq")
    .add_text_field("key", tokenizer_name="raw", index_option="basic")
    .add_text_field("tag", tokenizer_name="raw", index_option="basic")
    .add_bytes_field("record", stored=True)
    .build()
)


class Match(NamedTuple):
    tag: int
    blob: bytes
    version: int
    score: float


class TextIndex:
    """Calls may come from any thread, one at a time.

    A `ClioError` means that a write failed and the changes since the last commit are lost. The index stays
    usable, and `versions` tells what it holds.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = None if folder is None else IndexFolder(folder)
        self._index = self._folder.open(_SCHEMA) if self._folder else tantivy.Index(_SCHEMA)
        self._index.config_reader("manual")
        self._index.register_tokenizer("words", text.ANALYZER)
        self._writer: tantivy.IndexWriter | None = None
        self._reload()

    def put(self, tag: int, blob: bytes, version: int, pieces: Iterable[bytes]) -> None:
        """Replace the document. If `pieces` raises, nothing changes."""
        words = text.document_words(pieces)
        key = _key(tag, blob)
        document = tantivy.Document()
        document.add_text("words", words)
        document.add_text("key", key)
        document.add_text("tag", str(tag))
        document.add_bytes("record", _HEADER.pack(tag, version) + blob)
        self._recent.note((tag, blob), version, words)
        self._replace("key", key, document, len(words))

    def delete(self, tag: int, blob: bytes) -> None:
        self._recent.note((tag, blob), 0, "")
        self._replace("key", _key(tag, blob))

    def delete_tag(self, tag: int) -> None:
        self._recent.give_up()
        self._replace("tag", str(tag))

    def is_empty(self) -> bool:
        """Whether no document has been committed, as after a damaged index was replaced."""
        return not self._searcher.num_docs

    def versions(self) -> Iterator[tuple[int, bytes, int]]:
        """(tag, blob, version) of every document at the time of the call, binary ones included."""
        self.flush()
        searcher = self._searcher
        return (
            _record(searcher, address)
            for offset in range(0, searcher.num_docs, _VERSIONS_PAGE)
            for _, address in searcher.search(
                Query.all_query(), min(_VERSIONS_PAGE, searcher.num_docs), count=False, offset=offset
            ).hits
        )

    def search(self, query: str, *, tags: Collection[int] | None = None, first: int = 10) -> Iterator[Match]:
        """The documents that have any word of the query at the time of the call, best first.

        The engine ranks `first` of them, and more as the iterator is consumed.
        """
        if not (terms := text.query_terms(query)):
            return iter(())
        changed = len(self._recent.changes)
        if not self._recent.complete or changed * _COMMITTED_PER_RECENT > self._searcher.num_docs:
            self.flush()
        searcher, superseded = self._searcher, set(self._recent.changes)
        committed = (
            Match(*_record(searcher, address), score)
            for score, address in _ranked(searcher, _engine_query(terms, tags), first)
        )
        matches = heapq.merge(
            self._recent_matches(terms),
            (match for match in committed if match[:2] not in superseded),
            key=lambda match: -match.score,
        )
        wanted = None if tags is None else frozenset(tags)
        return (match for match in matches if wanted is None or match.tag in wanted)

    def flush(self) -> None:
        """Make every change durable."""
        if self._writer and self._uncommitted_bytes:
            try:
                self._writer.commit()
            except ValueError as error:
                raise self._abandon(error) from error
            self._reload()

    def purge(self) -> None:
        """For quiet times: flush, clear the files of dead text, and release the writer's threads and memory.

        After a deletion or replacement it may rewrite the whole index. Otherwise it is cheap.
        """
        self._stop_writer()
        if self._folder:
            try:
                self._folder.drop_deleted(self._index)
                self._reload()
                self._open_writer().garbage_collect_files()
            except (OSError, ValueError) as error:
                raise self._abandon(error) from error
            self._stop_writer()
        _return_free_memory()

    def close(self) -> None:
        """Flush, and wait for the engine's merges."""
        self._stop_writer()

    def _replace(self, field: str, term: str, new: tantivy.Document | None = None, size: int = 0) -> None:
        try:
            writer = self._open_writer()
            writer.delete_documents_by_term(field, term)
            if new is not None:
                writer.add_document(new)
        except ValueError as error:
            raise self._abandon(error) from error
        self._uncommitted_bytes += size + len(term) + _BYTES_PER_CHANGE
        if self._uncommitted_bytes > _MAX_UNCOMMITTED_BYTES:
            self.flush()

    def _open_writer(self) -> tantivy.IndexWriter:
        if self._writer is None:
            self._writer = self._index.writer(_WRITER_BYTES, _WRITER_THREADS)
        return self._writer

    def _stop_writer(self) -> None:
        self.flush()
        if self._writer:
            self._writer.wait_merging_threads()
            self._writer = None
            self._reload()

    def _abandon(self, error: Exception) -> ClioError:
        self._writer = None
        self._forget_changes()
        return ClioError(f"The search index could not be written: {error}")

    def _reload(self) -> None:
        self._index.reload()
        self._searcher = self._index.searcher()
        self._totals: tuple[int, float] | None = None
        self._forget_changes()
        if self._folder:
            self._folder.make_private()

    def _forget_changes(self) -> None:
        self._recent = recent.Recent()
        self._uncommitted_bytes = 0

    def _recent_matches(self, terms: list[str]) -> list[Match]:
        if not (found := self._recent.holding(terms)):
            return []
        holding = {term: self._searcher.doc_freq("words", term) for term in terms}
        self._totals = self._totals or _totals(self._searcher, [term for term in terms if holding[term]])
        documents, mean_length = self._totals or (self._searcher.num_docs, None)
        scores = recent.scores(found, recent.Statistics(documents, mean_length, holding))
        matches = (Match(*key, found[key].version, score) for key, score in scores.items())
        return sorted(matches, key=lambda match: -match.score)


def _return_free_memory() -> None:
    """glibc keeps what the writer's threads freed until it is asked. musl has no such call, nor the need."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _key(tag: int, blob: bytes) -> str:
    return f"{tag}/{blob.decode('latin-1')}"


def _record(searcher: Searcher, address: DocAddress) -> tuple[int, bytes, int]:
    [record] = searcher.doc(address)["record"]
    tag, version = _HEADER.unpack_from(record)
    return tag, record[_HEADER.size :], version


def _term_query(term: str) -> Query:
    return Query.term_query(_SCHEMA, "words", term, "freq")


def _engine_query(terms: list[str], tags: Collection[int] | None) -> Query:
    words = Query.boolean_query([(Occur.Should, _term_query(term)) for term in terms])
    if tags is None or len(tags) > _MAX_ENGINE_TAGS:
        return words
    within = Query.const_score_query(Query.term_set_query(_SCHEMA, "tag", [str(tag) for tag in tags]), 0)
    return Query.boolean_query([(Occur.Must, words), (Occur.Must, within)])


def _ranked(searcher: Searcher, query: Query, first: int) -> Iterator[tuple[float, DocAddress]]:
    """Each round ranks from the top again: with an offset, a near tie at the edge could repeat or vanish."""
    seen: set[tuple[int, int]] = set()
    for round_ in itertools.count():
        limit = min(max(first, 1) * 4**round_, searcher.num_docs + 1)
        hits = searcher.search(query, limit, count=False).hits
        for score, address in hits:
            if (place := (address.segment_ord, address.doc)) not in seen:
                seen.add(place)
                yield score, address
        if len(hits) < limit:
            return


def _totals(searcher: Searcher, terms: list[str]) -> tuple[int, float] | None:
    """The engine's document count and mean length, which it tells only in the explanation of a hit."""
    for query in map(_term_query, terms):
        for _, address in searcher.search(query, 1, count=False).hits:
            explanation = query.explain(searcher, address).to_json()
            figures = {
                name: float(value)
                for value, name in re.findall(r'"value": ([^,]+),\s+"description": "(\w+)', explanation)
            }
            return int(figures["N"]), figures["avgdl"]
    return None
