import os
from collections import Counter

import pytest

import clio_summarizer as clio
from tests import composes as c

MIB = 1 << 20


def ram(name, score, capacity="1MB"):
    return {"path": f"ram::{name}", "score": score, "capacity_limit": capacity}


THREE = (ram("warm", 0.5), ram("hot", 0.9), ram("cold", 0.1))


def tier_of(tag, name):
    [path] = tag.placement(name)
    return path.removeprefix("ram::")


def test_max_bw_picks_the_hottest_tier_that_the_score_reaches(start):
    tag = start(c.compose(c.core(*THREE))).tag("a")
    expected = {1.0: "hot", 0.9: "hot", 0.6: "warm", 0.1: "cold", 0.0: "cold"}
    for score in expected:
        tag.put(str(score), b"x", score=score)
    assert {score: tier_of(tag, str(score)) for score in expected} == expected


def test_a_new_score_moves_the_blob(start):
    client = start(c.compose(c.core(*THREE)))
    tag = client.tag("a")
    tag.put("doc", data := os.urandom(200_000))
    tag.set_score("doc", 0.2)
    assert (tier_of(tag, "doc"), tag.get("doc")) == ("cold", data)
    assert [target.used for target in client.targets()] == [0, 0, 200_000]


@pytest.mark.parametrize("policy", ["round_robin", "random"])
def test_the_other_policies_spread_blobs(start, policy):
    tag = start(c.compose(c.core(*THREE, dpe={"dpe_type": policy}))).tag("a")
    tag.put_many({str(i): b"x" for i in range(300)})
    tiers = [tier_of(tag, name) for name in tag.blobs()]
    assert min(Counter(tiers)[name] for name in ("hot", "warm", "cold")) > 50
    assert (tiers == tiers[:3] * 100) == (policy == "round_robin")


def test_a_full_tier_spills_to_the_next(start):
    tag = start(c.compose(c.core(*THREE))).tag("a")
    tag.put("doc", data := os.urandom(5 * MIB // 2), score=0.5)
    assert tag.placement("doc") == {"ram::warm": MIB, "ram::cold": MIB, "ram::hot": MIB // 2}
    assert tag.get("doc") == data


@pytest.mark.parametrize("tier", [ram("a", 1), c.FILE | {"capacity_limit": "1MB"}], ids=["ram", "file"])
class TestOneMebibyte:
    def test_a_put_that_does_not_fit_changes_nothing(self, start, tier):
        client = start(c.compose(c.core(tier)))
        tag = client.tag("a")
        tag.put("doc", b"old")
        for name in ("doc", "new"):
            with pytest.raises(clio.NoSpace, match=name):
                tag.put(name, bytes(MIB))
        with pytest.raises(clio.NoSpace):
            tag.put("doc", bytes(2 * MIB), offset=1)
        assert (tag.blobs(), tag.get("doc"), client.capacity()) == (["doc"], b"old", (MIB, 64))

    def test_put_many_names_the_blob_that_did_not_fit(self, start, tier):
        tag = start(c.compose(c.core(tier))).tag("a")
        with pytest.raises(clio.NoSpace, match="blob '256'"):
            tag.put_many({str(i): bytes(4096) for i in range(1000)})
        assert len(tag.blobs()) == 256

    def test_scattered_free_space_serves_any_size(self, start, tier):
        client = start(c.compose(c.core(tier)))
        tag = client.tag("a")
        tag.put_many({str(i): bytes([i % 256]) * 128 for i in range(MIB // 128)})
        client.sync()
        for i in range(0, MIB // 128, 2):
            tag.delete(str(i))
        tag.put("big", data := os.urandom(MIB // 2))
        assert (tag.get("big"), tag.get("7")) == (data, b"\7" * 128)
        assert client.capacity() == (MIB, MIB)

    def test_overwrites_reuse_their_space(self, start, tier):
        client = start(c.compose(c.core(tier)))
        tag = client.tag("a")
        for i in range(30):
            tag.put("doc", bytes([i]) * 400_000)
            if i % 4 == 0:
                client.sync()
        assert tag.get("doc") == bytes([29]) * 400_000


def test_small_appends_take_little_room(start):
    client = start(c.compose(c.core(ram("a", 1))))
    tag = client.tag("a")
    for i in range(20_000):
        tag.put("log", b"%09d\n" % i, offset=10 * i)
    assert tag.get("log") == b"".join(b"%09d\n" % i for i in range(20_000))
    assert client.capacity().used < 210_000


@pytest.mark.parametrize("others", [[], [c.FILE | {"capacity_limit": 64}]], ids=["volatile", "persistent"])
def test_a_bdev_pool_can_be_a_tier(start, others):
    bdev = {"mod_name": "clio_bdev", "pool_name": "ram::dev", "pool_id": "301.0", "capacity": "64KB"}
    tag = start(c.compose(bdev, c.core({"existing_pool_id": "301.0"}, *others))).tag("a")
    tag.put("doc", bytes(4096))
    assert clio.connect("301.0").capacity() == (65536, 4096)
    with pytest.raises(clio.NoSpace):
        tag.put("more", bytes(65536))


def test_tiers_come_and_go_while_the_runtime_runs(start):
    client = start(c.compose(c.core(ram("first", 0.5))))
    tag = client.tag("a")
    client.register_target("ram::second", "ram", "2MB", 0.9)
    tag.put("doc", data := os.urandom(1000))
    client.unregister_target("ram::second")
    tag.put("later", b"x")
    assert (tier_of(tag, "doc"), tier_of(tag, "later")) == ("second", "first")
    assert tag.get("doc") == clio.connect().tag("a").get("doc") == data
    assert [target.active for target in client.targets()] == [True, False]
    with pytest.raises(clio.InvalidArgument, match="already"):
        client.register_target("ram::first", "ram", "1MB")
