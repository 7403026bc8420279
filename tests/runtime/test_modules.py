import os
import threading

import pytest
from example_pools import Oracle

import clio_summarizer as clio
from tests import composes as c
from tests.waiting import until


def above(module):
    return c.compose(c.core(), module, c.indexer("700.0"), c.summarizer(below="564.0"), c.entry_point())


def test_a_method_that_no_interposer_knows_is_forwarded(start):
    client = start(above(c.plugin("oracle")))
    data = os.urandom(1_000_000)
    assert client.session.call(Oracle.REVERSE, data).reply == data[::-1]


def test_a_python_module_sees_every_put_and_read(start, home):
    client = start(above(c.plugin("shouter", signature="!")))
    tag = client.tag("a")
    tag.put("small", b"hello")
    tag.put("large", b"ab" * 500_000)
    tag.put_many({"one": b"x", "two": b"y"})
    assert [tag.get(name) for name in tag.blobs()] == [b"HELLO!", b"AB" * 500_000 + b"!", b"X!", b"Y!"]
    assert clio.connect("512.0").tag("a").get("small") == b"HELLO"
    assert client.status()["shouted"] == 4
    client.runtime.stop()
    assert (home / "destroyed").read_text() == "4"


def test_a_modules_error_reaches_the_caller_and_harms_nothing(start):
    tag = start(above(c.plugin("shouter", signature=""))).tag("a")
    with pytest.raises(clio.InvalidArgument, match="forbidden"):
        tag.put_many([("first", b"x"), ("forbidden", b"x"), *((str(i), bytes(9000)) for i in range(200))])
    with pytest.raises(clio.ClioError, match="ZeroDivisionError: a bug in the module"):
        tag.put("bug", b"x")
    assert tag.blobs() == ["first"]


def test_a_bug_that_keeps_one_client_out_lets_the_next_in(home):
    with clio.start(c.compose(c.core(), c.plugin("hoarder"))):
        with pytest.raises(clio.ClioError, match="ZeroDivisionError: a bug in the module"):
            clio.connect()
        with clio.connect("512.0") as client:
            assert client.tags() == []


def test_tasks_that_block_delay_no_other(start):
    client = start(above(c.plugin("oracle")))
    replies = []
    waiters = [
        threading.Thread(target=lambda: replies.append(client.session.call(Oracle.WAIT).reply))
        for _ in range(20)
    ]
    for waiter in waiters:
        waiter.start()
    until(lambda: client.status()["waiting"] == 20)
    client.tag("a").put("doc", b"x")
    assert not replies
    client.session.call(Oracle.RELEASE)
    for waiter in waiters:
        waiter.join()
    assert replies == [b"late" * 1000] * 20


def test_the_entry_point_assimilates_a_file_or_a_string(start, tmp_path):
    client = start(c.chain())
    (tmp_path / "big").write_bytes(data := os.urandom(2_500_000))
    assert client.assimilate("file", file=tmp_path / "big") == len(data)
    assert client.assimilate("note", text="glacier", blob="body") == 7
    assert client.tag("file").get("data") == data
    assert [(hit.tag, hit.blob) for hit in client.search("glacier")] == [("note", "body")]
    os.mkfifo(tmp_path / "pipe")
    for bad, message in (("absent", "No such file"), ("pipe", "not a regular file")):
        with pytest.raises(clio.InvalidArgument, match=message):
            client.assimilate("bad", file=tmp_path / bad)
    assert client.tags() == ["file", "note"]


def test_a_search_with_no_indexer_says_what_is_missing(start):
    with pytest.raises(clio.Unsupported, match="clio_cte_indexer"):
        start(c.compose(c.core())).search("x")
