from contextlib import closing

import pytest

import clio_summarizer as clio
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record
from tests.composes import compose, core, indexer


@pytest.fixture
def index():
    with closing(TextIndex(None)) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_home(tmp_path_factory):
    with clio.start(compose(core(), indexer()), home=tmp_path_factory.mktemp("home")) as runtime:
        yield runtime.home


@pytest.fixture
def client(shared_home):
    """A client of an indexer over an empty store."""
    with clio.connect(home=shared_home) as connected:
        yield connected
        for name in connected.tags():
            connected.delete_tag(name)


def put(index, blob, text, *, tag=1, version=1):
    index.put(Record(tag, blob.encode(), version), text.encode())


def found(index, query, **options):
    return [match.record.blob.decode() for match in index.search(query, **options)]


def fill(index, count):
    """Commit enough documents that the next few changes are searched without a commit."""
    for i in range(count):
        put(index, f"filler{i}", f"common filler number{i} " + "padding " * (i % 7), tag=99)
    index.flush()


def keys(hits):
    return [(hit.tag, hit.blob) for hit in hits]
