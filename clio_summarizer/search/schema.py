"""What the engine holds, and the queries over it.

Each blob is one document, whether a source or a label. A tag is one too, under the empty blob name, so that a
rename changes one document however many blobs the tag has. A change to what is held needs a new
`format.FORMAT`.
"""

import itertools
import struct
from collections.abc import Collection, Container, Iterable, Iterator
from typing import NamedTuple

import tantivy
from tantivy import DocAddress, Occur, Query, Searcher

from clio_summarizer.search import text

# Every value of a name field has this term, which no text can give, so that its documents can be counted.
PRESENT = "_"

_MAX_ENGINE_TAGS = 1024  # above this it is cheaper to filter the hits than to build the query
_HEADER = struct.Struct("<QQ???")  # tag, version, and the three flags; the blob's name follows

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("words", tokenizer_name="words", index_option="freq")
    .add_text_field("blob_name", tokenizer_name="words", index_option="basic")
    .add_text_field("tag_name", tokenizer_name="words", index_option="basic")
    .add_text_field("folders", tokenizer_name="words", index_option="basic")
    .add_text_field("key", tokenizer_name="raw", index_option="basic")
    .add_text_field("tag", tokenizer_name="raw", index_option="basic")
    .add_bytes_field("record", stored=True)
    .add_bytes_field("extracted", stored=True)
    .build()
)

type Key = tuple[int, bytes]  # tag id, blob name


class Record(NamedTuple):
    """`verbatim` says that the blob's own bytes are among the text that was indexed."""

    tag: int
    blob: bytes
    version: int
    is_label: bool = False
    verbatim: bool = True
    is_profile: bool = False  # whether the extracted text is that of a dataset


def key(tag: int, blob: bytes) -> str:
    return f"{tag}/{blob.decode('latin-1')}"


def blob_document(record: Record, words: str, extracted: bytes) -> tantivy.Document:
    document = _document(record)
    document.add_text("words", words)
    if not record.is_label:
        document.add_text("blob_name", _name_words(record.blob))
    if extracted:
        document.add_bytes("extracted", extracted)
    return document


def tag_document(record: Record, name: bytes) -> tantivy.Document:
    folders, _, last = name.rpartition(b"/")
    document = _document(record)
    document.add_text("tag_name", _name_words(last))
    document.add_text("folders", _name_words(folders))
    return document


def read_record(document: tantivy.Document) -> Record:
    [packed] = document["record"]
    tag, version, *flags = _HEADER.unpack_from(packed)
    return Record(tag, packed[_HEADER.size :], version, *flags)


def term_query(field: str, term: str) -> Query:
    return Query.term_query(SCHEMA, field, term, "freq" if field == "words" else "basic")


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def restricted(query: Query, field: str, values: list[str]) -> Query:
    """The hits of a query that have one of the values, with their scores unchanged."""
    among = term_query(field, *values) if len(values) == 1 else Query.term_set_query(SCHEMA, field, values)
    return Query.boolean_query([(Occur.Must, query), (Occur.Must, Query.const_score_query(among, 0))])


def narrowed(query: Query, tags: Container[int] | None) -> Query:
    """Leaves out the other tags where few are listed, so the caller still has to filter."""
    if not isinstance(tags, Collection) or len(tags) > _MAX_ENGINE_TAGS:
        return query
    return restricted(query, "tag", [str(tag) for tag in tags])


def ranked(searcher: Searcher, query: Query, first: int) -> Iterator[tuple[float, Record]]:
    """Each round ranks from the top again: with an offset, a near tie at the edge could repeat or vanish."""
    seen: set[tuple[int, int]] = set()
    for round_ in itertools.count():
        limit = min(max(first, 1) * 4**round_, searcher.num_docs + 1)
        hits = searcher.search(query, limit, count=False).hits
        for score, address in hits:
            if (place := (address.segment_ord, address.doc)) not in seen:
                seen.add(place)
                yield score, read_record(searcher.doc(address))
        if len(hits) < limit:
            return


def find(searcher: Searcher, key: str) -> DocAddress | None:
    hits = searcher.search(term_query("key", key), 1, count=False).hits
    return hits[0][1] if hits else None


def stored(searcher: Searcher, tag: int, blob: bytes) -> tuple[Record, bytes] | None:
    """A document's record and extracted text."""
    if not (address := find(searcher, key(tag, blob))):
        return None
    document = searcher.doc(address)
    return read_record(document), document.get_first("extracted") or b""


def _document(record: Record) -> tantivy.Document:
    tag, blob, version, *flags = record
    document = tantivy.Document()
    document.add_text("key", key(tag, blob))
    document.add_text("tag", str(tag))
    document.add_bytes("record", _HEADER.pack(tag, version, *flags) + blob)
    return document


def _name_words(name: bytes) -> str:
    return f"{PRESENT} {text.name_words(name)}"
