"""A BM25 index of blobs, on tantivy.

Changes go to the engine's writer at once, and are committed only when something needs it: a commit syncs
several files. Until then `Recent` answers for the keys that changed.
"""

import ctypes
import heapq
import re
from collections.abc import Callable, Container, Iterator
from pathlib import Path
from typing import NamedTuple

import tantivy
from tantivy import Query, Searcher

from clio_summarizer.protocol.errors import ClioError
from clio_summarizer.search import recent, schema, text
from clio_summarizer.search.blend import Similarities
from clio_summarizer.search.folder import IndexFolder
from clio_summarizer.search.schema import SCHEMA, Record
from clio_summarizer.search.sources import Ranking, SourceMatch

_WRITER_THREADS = 2
_WRITER_BYTES = 48_000_000
_MAX_UNCOMMITTED_BYTES = 32 << 20  # the writer's queue counts documents, whatever their size
_BYTES_PER_CHANGE = 256
_COMMITTED_PER_RECENT = 16  # with more recent changes than this share, the engine's statistics are stale
_VERSIONS_PAGE = 100_000


class Match(NamedTuple):
    record: Record
    score: float


class TextIndex:
    """Calls may come from any thread, one at a time.

    A `ClioError` means that a write failed and the changes since the last commit are lost. The index stays
    usable, and `versions` tells what it holds.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = None if folder is None else IndexFolder(folder)
        self._index = self._folder.open(SCHEMA) if self._folder else tantivy.Index(SCHEMA)
        self._index.config_reader("manual")
        self._index.register_tokenizer("words", text.ANALYZER)
        self._writer: tantivy.IndexWriter | None = None
        self._reload()

    def put(self, record: Record, content: bytes, extracted: bytes = b"") -> None:
        """Index a blob by its own `content` and by text `extracted` from it, which is also kept."""
        words = text.document_words(extracted + b"\n" + content if extracted else content)
        self._recent.note(record, words)
        self._replace(record, schema.blob_document(record, words, extracted), len(words))

    def put_tag(self, tag: int, version: int, name: bytes) -> None:
        record = Record(tag, b"", version)
        self._recent.note(record, "")
        self._replace(record, schema.tag_document(record, name), len(name))

    def delete(self, tag: int, blob: bytes) -> None:
        record = Record(tag, blob, 0)
        self._recent.note(record, "")
        self._replace(record)

    def delete_tag(self, tag: int) -> None:
        self._recent.give_up()
        self._write(("tag", str(tag)), None, 0)

    def is_empty(self) -> bool:
        """Whether no document has been committed, as after a damaged index was replaced."""
        return not self._searcher.num_docs

    def committed_version(self, tag: int, blob: bytes) -> int | None:
        address = schema.find(self._searcher, schema.key(tag, blob))
        return schema.read_record(self._searcher.doc(address)).version if address else None

    def stored(self, tag: int, blob: bytes) -> tuple[Record, bytes] | None:
        """A blob's record and extracted text."""
        if schema.key(tag, blob) in self._uncommitted_keys:
            self.flush()
        return schema.stored(self._searcher, tag, blob)

    def versions(self) -> Iterator[tuple[int, bytes, int]]:
        """(tag, blob, version) of every document at the time of the call, binary ones included."""
        return (record[:3] for record in self.records())

    def records(self) -> Iterator[Record]:
        self.flush()
        searcher = self._searcher
        return (
            schema.read_record(searcher.doc(address))
            for offset in range(0, searcher.num_docs, _VERSIONS_PAGE)
            for _, address in searcher.search(
                Query.all_query(), min(_VERSIONS_PAGE, searcher.num_docs), count=False, offset=offset
            ).hits
        )

    def search(self, query: str, *, tags: Container[int] | None = None, first: int = 10) -> Iterator[Match]:
        """The documents that have any word of the query at the time of the call, best first.

        The engine ranks `first` of them, and more as the iterator is consumed.
        """
        if not (terms := text.query_terms(query)):
            return iter(())
        changed = len(self._recent.changes)
        if not self._recent.complete or changed * _COMMITTED_PER_RECENT > self._searcher.num_docs:
            self.flush()
        searcher, superseded = self._searcher, set(self._recent.changes)
        words = schema.any_of(schema.term_query("words", term) for term in terms)
        committed = (
            Match(record, score)
            for score, record in schema.ranked(searcher, schema.narrowed(words, tags), first)
            if record[:2] not in superseded
        )
        matches = heapq.merge(self._recent_matches(terms), committed, key=lambda match: -match.score)
        return (match for match in matches if tags is None or match.record.tag in tags)

    def search_sources(
        self,
        query: str,
        k: int,
        tags: Container[int] | None,
        admits: Callable[[bytes], bool],
        similar: Similarities | None = None,
    ) -> Iterator[SourceMatch]:
        """The best source blobs by text, label, name and meaning, among those whose name `admits` accepts."""
        self.flush()
        return Ranking(self._searcher, query).best(k, tags, admits, similar)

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

    def _replace(self, record: Record, new: tantivy.Document | None = None, size: int = 0) -> None:
        """A deletion costs the engine a look-up in every segment, so a key that is new goes without."""
        key = schema.key(record.tag, record.blob)
        known = key in self._uncommitted_keys or self._searcher.doc_freq("key", key)
        if known or new is not None:
            self._uncommitted_keys.add(key)
            self._write(("key", key) if known else None, new, size + len(key))

    def _write(self, old: tuple[str, str] | None, new: tantivy.Document | None, size: int) -> None:
        try:
            if old:  # the writer is in no local, where a traceback would keep it and its lock alive
                self._open_writer().delete_documents_by_term(*old)
            if new is not None:
                self._open_writer().add_document(new)
        except ValueError as error:
            raise self._abandon(error) from error
        self._uncommitted_bytes += size + _BYTES_PER_CHANGE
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
        self._uncommitted_keys: set[str] = set()
        self._uncommitted_bytes = 0

    def _recent_matches(self, terms: list[str]) -> list[Match]:
        if not (found := self._recent.holding(terms)):
            return []
        holding = {term: self._searcher.doc_freq("words", term) for term in terms}
        self._totals = self._totals or _totals(self._searcher, [term for term in terms if holding[term]])
        documents, mean_length = self._totals or (self._searcher.num_docs, None)
        scores = recent.scores(found, recent.Statistics(documents, mean_length, holding))
        matches = (Match(found[key].record, score) for key, score in scores.items())
        return sorted(matches, key=lambda match: -match.score)


def _return_free_memory() -> None:
    """glibc keeps what the writer's threads freed until it is asked. musl has no such call, nor the need."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def _totals(searcher: Searcher, terms: list[str]) -> tuple[int, float] | None:
    """The engine's document count and mean length, which it tells only in the explanation of a hit."""
    for query in (schema.term_query("words", term) for term in terms):
        for _, address in searcher.search(query, 1, count=False).hits:
            explanation = query.explain(searcher, address).to_json()
            figures = {
                name: float(value)
                for value, name in re.findall(r'"value": ([^,]+),\s+"description": "(\w+)', explanation)
            }
            return int(figures["N"]), figures["avgdl"]
    return None
