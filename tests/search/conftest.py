from contextlib import closing

import pytest

from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record


@pytest.fixture
def index():
    with closing(TextIndex(None)) as opened:
        yield opened


def put(index, blob, text, *, tag=1, version=1):
    index.put(Record(tag, blob.encode(), version), text.encode())


def found(index, query, **options):
    return [match.record.blob.decode() for match in index.search(query, **options)]


def fill(index, count):
    """Commit enough documents that the next few changes are searched without a commit."""
    for i in range(count):
        put(index, f"filler{i}", f"common filler number{i} " + "padding " * (i % 7), tag=99)
    index.flush()
