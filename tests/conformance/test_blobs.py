import array
import random

import numpy as np
import pytest

import clio_summarizer as clio

SIZES = [0, 1, 63, 64, 65, 4096, 65535, 65536, 65537, 70_000, 3_000_001]


@pytest.fixture
def tag(client):
    return client.tag("tag")


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def test_a_blob_of_any_size_comes_back(tag):
    for size in SIZES:
        tag.put(f"blob {size}", noise(size, size))
    for size in SIZES:
        assert tag.get(f"blob {size}") == noise(size, size)
        assert tag.size(f"blob {size}") == size


def test_a_put_replaces_the_whole_blob(tag):
    tag.put("doc", b"0123456789")
    tag.put("doc", b"abc")
    assert tag.get("doc") == b"abc"
    tag.put("doc", b"")
    assert (tag.get("doc"), tag.blobs()) == (b"", ["doc"])


def test_an_offset_writes_in_place_and_never_shrinks(tag):
    tag.put("doc", b"0123456789")
    tag.put("doc", b"abc", offset=0)
    tag.put("doc", b"XY", offset=5)
    assert tag.get("doc") == b"abc34XY789"


def test_holes_read_as_zeros(tag):
    tag.put("doc", b"end", offset=200_000)
    tag.put("doc", b"mid", offset=100)
    assert tag.get("doc") == bytes(100) + b"mid" + bytes(199_897) + b"end"


def test_a_large_write_in_place_keeps_both_ends(tag):
    expected = bytearray(noise(500_000))
    tag.put("doc", expected)
    expected[70_001:370_001] = noise(300_000, 1)
    tag.put("doc", noise(300_000, 1), offset=70_001)
    assert tag.get("doc") == expected


def test_a_range_is_cut_at_the_end_of_the_blob(tag):
    tag.put("doc", b"0123456789")
    assert tag.get("doc", offset=2, size=3) == b"234"
    assert tag.get("doc", offset=8, size=5) == b"89"
    assert tag.get("doc", offset=4) == b"456789"
    assert tag.get("doc", offset=50) == tag.get("doc", size=0) == b""


def test_get_into_fills_what_it_can(tag):
    tag.put("doc", b"0123456789")
    long, short = bytearray(b"." * 12), bytearray(4)
    assert (tag.get_into("doc", long), long) == (10, b"0123456789..")
    assert (tag.get_into("doc", short, offset=3), short) == (4, b"3456")
    with pytest.raises(TypeError, match="writable"):
        tag.get_into("doc", b"read-only")


def test_any_buffer_is_stored_in_c_order(tag):
    matrix = np.arange(12.0).reshape(3, 4)
    dates = np.array(["2020-01-01"], "datetime64[D]")
    for data in (
        bytearray(b"abc"),
        memoryview(b"abcdef")[::2],
        array.array("i", [1, 2]),
        matrix,
        matrix.T,
        dates,
    ):
        tag.put("doc", data)
        assert tag.get("doc") == (data.tobytes() if hasattr(data, "tobytes") else data)


@pytest.mark.parametrize(
    "data", ["text", 5, None, np.array([object()])], ids=["str", "int", "none", "objects"]
)
def test_what_is_not_bytes_is_refused(tag, data):
    with pytest.raises(TypeError):
        tag.put("doc", data)
    assert tag.blobs() == []


def test_a_score_defaults_to_one_and_survives_an_overwrite(tag):
    tag.put("plain", b"x")
    tag.put("cool", b"x", score=0.25)
    tag.put("cool", b"y")
    assert (tag.score("plain"), tag.score("cool")) == (1.0, 0.25)


def test_a_score_can_be_changed(tag):
    tag.put("doc", b"x", score=0.25)
    tag.set_score("doc", 0.75)
    assert (tag.score("doc"), tag.get("doc")) == (0.75, b"x")


def test_a_missing_blob_raises_from_every_verb(tag):
    verbs = [tag.get, tag.size, tag.score, tag.info, tag.delete]
    verbs += [lambda name: tag.get_into(name, bytearray(1)), lambda name: tag.set_score(name, 0.5)]
    for verb in verbs:
        with pytest.raises(clio.BlobNotFound, match="'absent'") as raised:
            verb("absent")
        assert isinstance(raised.value, KeyError)
    assert "absent" not in tag
    assert tag.label("absent") is None


def test_delete_removes_only_its_blob(tag):
    tag.put_many({"a": b"1", "b": b"22", "c": b"333"})
    tag.delete("b")
    assert (tag.blobs(), tag.total_size()) == (["a", "c"], 4)
    assert "b" not in tag


def test_truncate_cuts_and_extends(tag):
    tag.put("doc", noise(200_000))
    tag.truncate("doc", 70_000)
    tag.truncate("doc", 70_010)
    assert tag.get("doc") == noise(200_000)[:70_000] + bytes(10)


def test_put_many_takes_any_mix_of_sizes(tag):
    blobs = {f"blob {i}": noise(SIZES[i % 10], i) for i in range(60)}
    tag.put_many(blobs, score=0.5)
    assert {name: tag.get(name) for name in tag.blobs()} == blobs
    assert {tag.score(name) for name in blobs} == {0.5}


def test_put_many_of_nothing_does_nothing(tag):
    assert "absent" not in tag
    tag.put_many({})
    assert tag.blobs() == []


def test_put_many_keeps_what_came_before_a_bad_item(tag):
    with pytest.raises(clio.InvalidArgument):
        tag.put_many([("a", b"1"), ("", b"2"), ("c", b"3")])
    assert tag.blobs() == ["a"]


def test_a_stream_of_tiny_pieces_takes_no_extra_room(client, tag):
    client.sync()
    tag.put_stream("doc", (b"%07d\n" % i for i in range(20_000)))
    assert tag.get("doc") == b"".join(b"%07d\n" % i for i in range(20_000))
    assert client.capacity().used == 160_000


def test_a_stream_that_fails_changes_nothing(tag):
    def pieces():
        yield noise(300_000)
        raise OSError("the source broke")

    tag.put_stream("doc", [b"old ", b"", b"content"])
    with pytest.raises(OSError, match="broke"):
        tag.put_stream("doc", pieces())
    assert tag.get("doc") == b"old content"


def test_a_read_in_pieces_never_mixes_versions(tag):
    tag.put("doc", noise(2_500_000))
    assert b"".join(tag.stream("doc")) == noise(2_500_000)
    pieces = tag.stream("doc")
    next(pieces)
    tag.put("doc", noise(2_500_000, 1))
    with pytest.raises(clio.BlobChanged):
        next(pieces)


def test_any_name_works(client):
    names = ["a/b c", "海氷", "line\nend", "nul\0byte", "\udcff\udcfe", "x" * 4096, "é" * 2048]
    for name in names:
        client.tag(name).put(name, name.encode(errors="surrogateescape"))
    assert client.tags() == names
    for name in names:
        assert client.tag(name).blobs() == [name]
        assert client.tag(name).get(name) == name.encode(errors="surrogateescape")


@pytest.mark.parametrize(
    "name", ["", "x" * 4097, "é" * 2049, "\ud800"], ids=["empty", "long", "bytes", "bad"]
)
def test_a_bad_name_is_refused(client, tag, name):
    for verb in (client.tag, tag.get, lambda name: tag.put(name, b"x")):
        with pytest.raises(clio.InvalidArgument, match="name"):
            verb(name)


def test_a_bad_number_leaves_the_blob_as_it_was(tag):
    tag.put("doc", b"old")
    for bad in ({"offset": -1}, {"offset": 2**37}, {"score": 1.5}, {"score": float("nan")}, {"replica": 255}):
        with pytest.raises(clio.InvalidArgument):
            tag.put("doc", b"new", **bad)
    assert (tag.get("doc"), tag.score("doc")) == (b"old", 1.0)


def test_a_replica_has_its_own_slot(tag):
    tag.put("doc", b"primary", score=0.5)
    tag.put("doc", b"copy", replica=1)
    tag.put("only a copy", b"x", replica=2)
    assert (tag.get("doc"), tag.score("doc"), tag.get("doc", replica=1)) == (b"primary", 0.5, b"copy")
    assert (tag.blobs(), tag.total_size()) == (["doc"], 7)
    tag.delete("doc")
    with pytest.raises(clio.BlobNotFound):
        tag.get("doc", replica=1)
