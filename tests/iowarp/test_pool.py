"""Our summarizer and clients on `clio_cte_iowarp`, beside IOWarp's own clients."""

from contextlib import closing

import pytest

import clio_summarizer as clio
from clio_summarizer.cluster.bridge import Bindings
from clio_summarizer.cluster.catalog import Catalog
from clio_summarizer.cluster.link import Link
from clio_summarizer.cluster.mirror import Mirror
from clio_summarizer.cluster.rewrites import Rewrites
from clio_summarizer.cluster.server import Server
from clio_summarizer.deriving.store import Key
from tests import composes as c
from tests.iowarp.nodes import eventually, label_for

pytestmark = pytest.mark.iowarp


@pytest.fixture
def chain_on(pool_on, model):
    return lambda node: c.compose(pool_on(node), c.indexer(), c.summarizer(model.url, below="564.0"))


def test_a_put_is_labeled_on_cluster_storage(node, chain_on, start, model, name):
    model.script = lambda request: "About the cryosphere." if "ice" in request.prompt else "Land."
    client = start(chain_on(node))
    tag = client.tag(name)
    tag.put("doc", b"The sea ice is thin.", score=0.97)
    assert (tag.label("doc"), tag.score("doc_label")) == ("About the cryosphere.", 0.97)
    assert [hit.blob for hit in client.search("cryosphere")] == ["doc_label"]
    assert node.client.labels(name) == {"doc": "About the cryosphere."}
    searcher = node.connect("564.0")
    eventually(lambda: "doc_label" in searcher.query("cryosphere", 10))

    tag.put("doc", b"Soil.")
    assert (tag.label("doc"), node.client.get(name, "doc")) == ("Land.", b"Soil.")
    client.runtime.stop()
    tag = start(chain_on(node)).tag(name)
    assert tag.label_info("doc").state == "done"
    tag.delete("doc")
    assert (node.client.blobs(name), len(model.requests)) == (set(), 2)


def test_what_another_client_changes_loses_its_label(node, chain_on, start, name):
    client = start(chain_on(node))
    tag = client.tag(name)
    tag.put_many({"same size": b"aaaa", "grown": b"bbbb", "deleted": b"cccc"})
    assert client.wait_for_labels()
    node.client.put(name, {"same size": b"AAAA", "grown": b"BBBBBB", "theirs": b"dddd"})
    node.client.delete(name, "deleted")
    assert [tag.label(blob) for blob in ("same size", "grown", "deleted", "theirs")] == [None] * 4
    assert {blob: tag.get(blob) for blob in tag.blobs()} == {
        "same size": b"AAAA",
        "grown": b"BBBBBB",
        "theirs": b"dddd",
    }
    client.backfill(tag_re=name)
    assert tag.label("theirs") == label_for(b"dddd")


def test_a_users_label_is_not_overwritten(node, chain_on, start, name):
    node.client.put(name, {"doc_label": b"mine"})
    client = start(chain_on(node))
    client.tag(name).put("doc", b"text")
    assert client.wait_for_labels()
    assert (client.tag(name).label_info("doc").state, client.tag(name).label("doc")) == ("skipped", "mine")


def test_names_that_iowarp_reads_as_paths_lose_no_data(node, pool_on, start):
    client = start(c.compose(pool_on(node)))
    for name in ("/data/a (1).txt", "海氷", "line\nend", "nul\0byte", "é" * 2048):
        client.tag(name).put(name, b"x")
        assert client.tag(name, create=False).blobs() == [name]
    for refused in (lambda: client.delete_tag("/data"), lambda: client.tag("/data//a (1).txt")):
        with pytest.raises(clio.Unsupported):
            refused()
    assert node.client.get("/data/a (1).txt", "/data/a (1).txt") == b"x"


def test_a_full_tier_leaves_blobs_as_they_were(own_node, pool_on, start):
    node = own_node(capacity="4MB").launch().wait()
    client = start(c.compose(pool_on(node)))
    tag = client.tag("tag")
    tag.put("old", b"kept", score=0.5)
    for name in ("new", "old"):
        with pytest.raises(clio.NoSpace):
            tag.put(name, bytes(8 << 20))
    assert (node.client.blobs("tag"), tag.get("old"), tag.score("old")) == ({"old"}, b"kept", 0.5)
    assert client.capacity().total == 4 << 20


@pytest.mark.parametrize(("step", "left"), [(Bindings.delete, b"the long one"), (Bindings.write, b"short")])
def test_a_shortening_put_that_is_cut_off_loses_nothing(node, pool_on, start, home, name, step, left):
    class Dying(Link):
        def call(self, method, *arguments):
            if method is step:
                raise SystemExit
            return super().call(method, *arguments)

    client = start(c.compose(pool_on(node)))
    client.tag(name).put("doc", b"the long one", score=0.5)
    key = Key(client.tag(name).id, "doc")
    client.runtime.stop()
    folder = home / "pools" / "512.0"
    with closing(Dying(Server(node.conf), "512.0")) as link, closing(Catalog(folder)) as catalog:
        link.attach()
        mirror = Mirror(link, catalog)
        mirror.remote[key.tag] = link.call(Bindings.find_tag, name, True)
        with pytest.raises(SystemExit):
            Rewrites(mirror, folder).replace(key, b"short", 0.5, 0)
    assert node.client.blobs(name) == ({"doc"} if step is Bindings.delete else set())
    tag = start(c.compose(pool_on(node))).tag(name)
    assert (tag.get("doc"), tag.score("doc"), list((folder / "rewrites").iterdir())) == (left, 0.5, [])


def test_an_outage_is_an_error_that_ends_with_it(own_node, pool_on, start):
    node = own_node(persistent=True)
    with pytest.raises(clio.ConfigError, match="IOWarp is unavailable"):
        start(c.compose(pool_on(node)))
    node.launch().wait()
    tag = start(c.compose(pool_on(node))).tag("tag")
    tag.put("doc", b"before")
    version = tag.info("doc").version
    node.stop()
    with pytest.raises(clio.RuntimeUnavailable, match="IOWarp is unavailable"):
        tag.get("doc")
    node.launch(fresh=False).wait()
    assert (tag.get("doc"), tag.info("doc").version) == (b"before", version)
