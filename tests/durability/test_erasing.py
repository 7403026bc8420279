"""Deleted bytes and names leave a store's files, and their space goes back to the disk."""

import os

import pytest

import clio_summarizer as clio
from tests import composes as c
from tests.waiting import kill, until

COMPOSE = c.compose(c.core(c.RAM, c.FILE))
SECRET = b"zq7xk2vw9"
KEPT = os.urandom(100_000)


def traces(home):
    """The files that spell the secret."""
    files = [home / "blobs.tier", *(home / "pools" / "512.0" / "store").glob("*")]
    return {path.name for path in files if path.suffix != ".new" and SECRET in path.read_bytes()}


def store_secrets(client):
    tag = client.tag("kept")
    tag.put_many({"before": KEPT, "replaced": SECRET * 20_000, SECRET.decode(): SECRET}, score=0.1)
    tag.put_many({"truncated": b"head " + SECRET, "overwritten": b"head " + SECRET, "after": KEPT})
    client.tag(f"deleted {SECRET.decode()}").put("doc", SECRET)
    client.tag(f"renamed {SECRET.decode()}")
    client.sync()


def delete_secrets(client):
    tag = client.tag("kept")
    tag.put("replaced", b"x")
    tag.delete(SECRET.decode())
    tag.truncate("truncated", 5)
    tag.put("overwritten", b"-" * len(SECRET), offset=5)
    client.delete_tag(f"deleted {SECRET.decode()}")
    client.rename_tag(f"renamed {SECRET.decode()}", "renamed")


@pytest.mark.parametrize("then", ["quiet", "stop", "kill"])
def test_deleted_bytes_and_names_leave_the_files(start, home, then):
    client = start(COMPOSE)
    store_secrets(client)
    assert traces(home) == {"blobs.tier", "ram-0.tier", "journal"}
    delete_secrets(client)
    if then == "stop":
        client.runtime.stop()
        assert not traces(home)
    elif then == "kill":
        kill(client.runtime.pid)
    tag = (client if then == "quiet" else start(COMPOSE)).tag("kept")
    until(lambda: not traces(home))
    assert {name: tag.get(name) for name in tag.blobs()} == {
        "before": KEPT,
        "replaced": b"x",
        "truncated": b"head ",
        "overwritten": b"head ---------",
        "after": KEPT,
    }


def test_an_abandoned_put_leaves_nothing(start, home):
    def pieces():
        yield SECRET * 200_000
        raise OSError

    with pytest.raises(OSError):
        start(COMPOSE).tag("a").put_stream("doc", pieces())
    assert traces(home)
    clio.stop()
    assert not traces(home)


def test_freed_space_goes_back_to_the_disk_and_can_be_used_again(start, home):
    def on_disk():
        return (home / "blobs.tier").stat().st_blocks * 512

    tag = start(c.compose(c.core(c.FILE))).tag("a")
    tag.put_many({"large": os.urandom(80 << 20), "last": KEPT})
    assert on_disk() > 80 << 20
    length = (home / "blobs.tier").stat().st_size
    tag.delete("large")
    until(lambda: on_disk() < 2 << 20)
    tag.put("again", data := os.urandom(20 << 20))
    assert (tag.get("again"), tag.get("last")) == (data, KEPT)
    assert (home / "blobs.tier").stat().st_size == length
