"""Labels from a real model server, through the whole chain."""

import random

import pytest

from tests import composes as c

pytestmark = [pytest.mark.live, pytest.mark.timeout(400)]


def chain(server, api, **keys):
    rule = c.rule(model=server.model, context_length=server.context_length, num_predict=12, **keys)
    return c.chain(server.endpoints[api], rule, label_api=api, label_concurrency=2)


def test_a_document_gets_a_label_that_search_finds(start, live_server):
    for api in live_server.endpoints:
        client = start(chain(live_server, api))
        tag = client.tag("ice.txt")
        tag.put("doc", b"Arctic sea ice reached its yearly minimum in September, the sixth lowest on record.")
        label = tag.label("doc")
        assert tag.label_info("doc").state == "done", tag.label_info("doc")
        assert "doc_label" in [hit.blob for hit in client.search(label)]
        client.runtime.stop()


def numbers():
    rng = random.Random(0)
    return "".join(f"{rng.random():.6f},{rng.randrange(10**6)},{rng.gauss():.4f}\n" for _ in range(60))


def japanese():
    return "".join(
        f"観測{day}日目、北極海の海氷は前の週よりも薄くなり、気温は平年を上回った。\n" for day in range(24)
    )


@pytest.mark.parametrize("text", [numbers(), japanese()], ids=["numeric-csv", "japanese"])
def test_dense_text_longer_than_the_context_is_labeled_in_full(start, live_server, text):
    client = start(chain(live_server, next(iter(live_server.endpoints)), content="raw"))
    tag = client.tag("dense.txt")
    tag.put("doc", text.encode())
    assert client.wait_for_labels()
    info = tag.label_info("doc")
    assert info.state == "done", info
    assert info.prompt_tokens > live_server.context_length
    assert client.status()["endpoint"]["calls"] > 1
