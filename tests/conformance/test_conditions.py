"""Writes that happen only if the blob, or the tag, is as the caller last saw it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import clio_summarizer as clio


@pytest.mark.parametrize("size", [3, 200_000])
def test_a_conditional_put_needs_the_version_that_it_names(client, size):
    tag = client.tag("tag")
    with pytest.raises(clio.BlobChanged, match="'doc'"):
        tag.put("doc", b"a" * size, if_version=1)
    assert tag.blobs() == []
    tag.put("doc", b"b" * size, if_version=0)
    first = tag.info("doc").version
    tag.put("doc", b"c", offset=0, if_version=first)
    for version in (0, first):
        with pytest.raises(clio.BlobChanged):
            tag.put("doc", b"d" * size, if_version=version)
    assert tag.get("doc") == b"c" + b"b" * (size - 1)


def test_a_conditional_delete_needs_the_version_that_it_names(client):
    tag = client.tag("tag")
    first = tag.put_stream("doc", [b"a"])
    second = tag.put_stream("doc", [b"b"], if_version=first)
    for version in (0, first):
        with pytest.raises(clio.BlobChanged):
            tag.delete("doc", if_version=version)
    assert tag.info("doc").version == second
    tag.delete("doc", if_version=second)
    with pytest.raises(clio.BlobNotFound):
        tag.delete("doc", if_version=second)


def test_a_stream_is_judged_at_its_end(client):
    tag = client.tag("tag")

    def pieces():
        yield bytes(1 << 20)
        tag.put("doc", b"sooner")

    with pytest.raises(clio.BlobChanged):
        tag.put_stream("doc", pieces(), if_version=0)
    assert tag.get("doc") == b"sooner"


def test_a_put_that_expects_a_version_does_not_bring_back_its_tag(client):
    tag = client.tag("tag")
    version = tag.put_stream("doc", [b"a"])
    client.delete_tag("tag")
    with pytest.raises(clio.BlobChanged):
        tag.put("doc", b"b", if_version=version)
    with pytest.raises(clio.BlobChanged):
        tag.put_stream("doc", [b"b"], if_version=version)
    assert client.tags() == []
    tag.put("doc", b"c", if_version=0)
    assert client.tag("tag").get("doc") == b"c"


def test_racing_conditional_puts_lose_no_update(client):
    tag = client.tag("tag")
    tag.put("count", b"0")

    def increment(_):
        while True:
            version = tag.info("count").version
            with suppress(clio.BlobChanged):
                return tag.put("count", b"%d" % (int(tag.get("count")) + 1), if_version=version)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(increment, range(100)))
    assert tag.get("count") == b"100"


def test_a_tag_can_be_deleted_only_if_it_is_empty(client):
    tag = client.tag("tag")
    tag.put("doc", b"")
    assert not client.delete_tag_if_empty("tag")
    tag.delete("doc")
    assert client.delete_tag_if_empty("tag")
    assert client.tags() == []
