"""Each limit of the runtime, at its edge and just past it. Other limits are tested beside their parts."""

import resource
import shutil

import pytest

import clio_summarizer as clio
from clio_summarizer.protocol.patterns import PATTERN_MAX
from clio_summarizer.runtime._dispatch import SESSIONS_MAX
from clio_summarizer.storage._store import TIERS_MAX
from tests import composes as c
from tests.waiting import until

BLOB_MAX = 128 << 30
HELD_MAX = 2 << 30


def capped(client):
    """So that a refusal which came only after the memory was spent would fail the test."""
    resource.prlimit(client.runtime.pid, resource.RLIMIT_DATA, (512 << 20, 512 << 20))
    return client


def test_blob_size(start):
    tag = capped(start(c.compose(c.core()))).tag("a")
    tag.put("sparse", b"z", offset=BLOB_MAX - 1)
    for grow in (
        lambda: tag.put("sparse", b"zz", offset=BLOB_MAX - 1),
        lambda: tag.truncate("sparse", BLOB_MAX + 1),
    ):
        with pytest.raises(clio.InvalidArgument, match="limit"):
            grow()
    assert tag.get("sparse", offset=BLOB_MAX - 2) == b"\0z"


def test_a_read_through_a_python_module(start):
    tag = capped(start(c.compose(c.core(), c.plugin("relay")))).tag("a")
    tag.put("sparse", b"z", offset=HELD_MAX)
    with pytest.raises(clio.InvalidArgument, match="limit"):
        tag.get("sparse")
    assert tag.get("sparse", offset=HELD_MAX) == b"z"


def test_pattern_length_and_time(start):
    client = capped(start(c.compose(c.core())))
    client.tag("a" * 4000 + "b")
    assert client.find_tags("x" * PATTERN_MAX) == []
    with pytest.raises(clio.InvalidArgument, match="10,000"):
        client.find_tags("x" * (PATTERN_MAX + 1))
    with pytest.raises(clio.InvalidArgument, match="takes over"):
        client.find_tags("(a|aa)+")


def test_a_pattern_that_would_fill_memory_is_refused(start):
    client = capped(start(c.compose(c.core())))
    for pattern in ("a{1000000000}", "((a{2000}){2000}){2000}"):
        with pytest.raises(clio.InvalidArgument, match="repeat"):
            client.find_tags(pattern)


def test_tiers(start):
    client = start(
        c.compose(c.core(*({"path": f"ram::{i}", "capacity_limit": "1MB"} for i in range(TIERS_MAX))))
    )
    client.tag("a").put("doc", b"x")
    assert client.tag("a").get("doc") == b"x"
    with pytest.raises(clio.InvalidArgument, match="64 tiers"):
        client.register_target("ram::one more", "ram", "1MB")


def test_channels(start):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard < 8 * SESSIONS_MAX or shutil.disk_usage("/dev/shm").free < 1 << 30:
        pytest.skip("this machine allows too few open files, or has too small a /dev/shm")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    clients = [start(c.compose(c.core()))]
    try:
        clients += [clio.connect() for _ in range(SESSIONS_MAX - 1)]
        with pytest.raises(clio.RuntimeUnavailable, match="1,024"):
            clio.connect()
        clients.pop().close()
        until(lambda: clients[0].status()["clients"] < SESSIONS_MAX)
        clients[0].tags()
        clio.connect().tag("a").put("doc", b"x")
        assert clients[-1].tag("a").get("doc") == b"x"
    finally:
        for client in clients:
            client.close()
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
