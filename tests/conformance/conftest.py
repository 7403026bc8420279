"""One suite for the CTE verbs, run against the core and through every interposer."""

import pytest

import clio_summarizer as clio
from tests import composes as c

NEVER = c.rule(tag_re=".*", blob_re="^matches nothing$")
NOWHERE = "http://127.0.0.1:9"  # never asked, as no blob matches

CHAINS = {
    "core": c.compose(c.core()),
    "core-on-file": c.compose(c.core(c.FILE)),
    "indexer": c.compose(c.core(), c.indexer()),
    "summarizer": c.compose(c.core(), c.summarizer()),
    "summarizer-with-rules": c.compose(c.core(), c.summarizer(NOWHERE, NEVER)),
    "summarizer-inline": c.compose(c.core(), c.summarizer(NOWHERE, NEVER, label_mode="inline")),
    "entry-point": c.compose(c.core(), c.entry_point("512.0")),
    "python-module": c.compose(c.core(), c.plugin("relay")),
    "all-four": c.chain(NOWHERE, NEVER, tier=c.FILE),
}


@pytest.fixture(scope="module", params=CHAINS)
def chain(request, tmp_path_factory):
    with clio.start(CHAINS[request.param], home=tmp_path_factory.mktemp("home")) as runtime:
        yield runtime


@pytest.fixture
def client(chain):
    """A client of an empty store."""
    with clio.connect(home=chain.home) as client:
        yield client
        for name in client.tags():
            client.delete_tag(name)
