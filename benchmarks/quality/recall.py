"""Where each query ranks its file, as more is indexed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from itertools import islice

from benchmarks.quality.corpus import File
from benchmarks.quality.product import BLOB
from clio_summarizer.client.client import Client
from clio_summarizer.content.source import in_memory
from clio_summarizer.modules.indexer.reading import read_text
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record

K = 5

type Search = Callable[[str], list[str]]  # the tags of the first K hits


def searches(files: list[File], labels: Mapping[str, str], client: Client) -> Iterator[tuple[str, Search]]:
    """Each is valid until the next is taken. All rank words alike, and only the last knows meaning."""
    with closing(TextIndex(None)) as index:

        def search(query: str) -> list[str]:
            matches = index.search_sources(query, K, None, lambda _: True)
            return [files[match.record.tag].tag for match in islice(matches, K)]

        for number, file in enumerate(files):
            index.put(Record(number, BLOB.encode(), 1), file.content)
        yield "Raw bytes", search

    with closing(TextIndex(None)) as index:
        for number, file in enumerate(files):
            text = read_text(in_memory(file.content), file.tag)
            index.put(Record(number, BLOB.encode(), 1), text.verbatim, text.extracted)
        yield "Extracted text", search

        for number, file in enumerate(files):
            record = Record(number, (BLOB + LABEL_SUFFIX).encode(), 1, is_label=True)
            index.put(record, labels[file.path].encode())
        yield "Extracted text and labels", search

        for number, file in enumerate(files):
            index.put_tag(number, 1, file.tag.encode())
        yield "Those and names", search

    yield (
        "Those and meaning, as `search` does",
        lambda query: [h.tag for h in client.search_sources(query, K)],
    )


def ranks(files: list[File], search: Search) -> dict[str, int | None]:
    """For each query, its file's place from 1, or None beyond K."""
    found = {query: (file.tag, search(query)) for file in files for query in file.queries}
    return {query: tags.index(tag) + 1 if tag in tags else None for query, (tag, tags) in found.items()}
