"""What a store does when its files are damaged, newer, moved or someone else's."""

import json
import os
import shutil

import pytest

import clio_summarizer as clio
from tests import composes as c
from tests.waiting import kill, until

COMPOSE = c.compose(c.core(c.FILE))


@pytest.fixture
def stored(home):
    """The blobs of a store that has been stopped."""
    blobs = {name: os.urandom(100_000) for name in ("first", "second", "third")}
    with clio.start(COMPOSE), clio.connect() as client:
        client.tag("a").put_many(blobs)
    return blobs


def store_file(home, name):
    return home / name if name.endswith(".tier") else home / "pools" / "512.0" / "store" / name


def patch(path, offset, data):
    with open(path, "r+b") as file:
        file.seek(offset)
        file.write(data)


def files(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "run" not in path.parts}


def read_all(client):
    tag = client.tag("a")
    return {name: tag.get(name) for name in tag.blobs()}


def newer_manifest(path):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))


@pytest.mark.parametrize(
    ("name", "harm", "message"),
    [
        ("store.json", newer_manifest, "newer release"),
        ("journal", lambda path: patch(path, 8, b"\2"), "newer release"),
        ("blobs.tier", lambda path: patch(path, 8, b"\2"), "newer release"),
        ("store.json", lambda path: path.write_text("{"), "damaged.*store.json"),
        ("store.json", os.unlink, "damaged.*store.json"),
        ("journal", os.unlink, "damaged.*journal"),
        ("journal", lambda path: patch(path, 0, b"junk"), "damaged.*journal"),
        ("journal", lambda path: patch(path, 4300, b"junk"), "damaged.*journal"),
        ("journal", lambda path: os.truncate(path, 4200), "damaged.*journal"),
        ("blobs.tier", os.unlink, "blobs.tier is missing"),
        ("blobs.tier", lambda path: patch(path, 0, b"junk"), "header is damaged"),
        ("blobs.tier", lambda path: patch(path, 16, b"junk"), "another home"),
    ],
)
def test_a_store_that_cannot_be_trusted_is_refused_untouched(home, stored, name, harm, message):
    harm(store_file(home, name))
    before = files(home)
    with pytest.raises(clio.ConfigError, match=message):
        clio.start(COMPOSE)
    assert files(home) == before


def test_damage_among_writes_that_were_not_yet_synced_is_not_taken_for_a_crash(start, home):
    client = start(COMPOSE)
    client.tag("a").put_many({"first": b"1", "second": b"2", "third": b"3"})
    kill(client.runtime.pid)
    journal = store_file(home, "journal")
    patch(journal, journal.read_bytes().index(b"second"), b"junk")
    with pytest.raises(clio.ConfigError, match=r"damaged.*journal"):
        clio.start(COMPOSE)


def test_damaged_bytes_cost_only_their_blob(start, home, stored):
    tier = store_file(home, "blobs.tier")
    patch(tier, tier.read_bytes().index(stored["second"][:100]) + 50, b"junk")
    tag = start(COMPOSE).tag("a")
    for read in (
        lambda: tag.get("second"),
        lambda: tag.get("second", 10, 5),
        lambda: tag.truncate("second", 70),
    ):
        with pytest.raises(clio.Damaged, match="'second'"):
            read()
    assert (tag.get("first"), tag.get("third")) == (stored["first"], stored["third"])
    tag.put("second", b"mended")
    assert tag.get("second") == b"mended"


def test_a_tier_cut_short_loses_only_what_was_cut(start, home, stored):
    os.truncate(store_file(home, "blobs.tier"), 65536 + 2 * 65536)
    tag = start(COMPOSE).tag("a")
    assert tag.get("first") == stored["first"]
    with pytest.raises(clio.Damaged):
        tag.get("third")


def test_a_users_file_is_never_made_a_tier(home, tmp_path):
    (thesis := tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(clio.ConfigError, match="not a tier's file"):
        clio.start(c.compose(c.core(c.FILE | {"path": str(thesis)})))
    assert thesis.read_text() == "years of work"


def test_a_folder_can_be_a_tiers_path(start, tmp_path):
    (folder := tmp_path / "scratch").mkdir()
    compose = c.compose(c.core(c.FILE | {"path": str(folder)}))
    with start(compose).runtime:
        clio.connect().tag("a").put("doc", b"x")
    assert read_all(start(compose)) == {"doc": b"x"}
    assert [path.suffix for path in folder.iterdir()] == [".tier"]


def test_a_home_can_be_copied(home, stored, tmp_path):
    copy = shutil.copytree(home, tmp_path / "copy")
    with clio.start(COMPOSE, home=copy), clio.connect(home=copy) as client:
        assert read_all(client) == stored


def test_a_tier_can_be_moved(start, home, stored, tmp_path):
    store_file(home, "blobs.tier").rename(tmp_path / "elsewhere")
    for _ in range(2):
        client = start(c.compose(c.core(c.FILE | {"path": str(tmp_path / "elsewhere")})))
        assert (read_all(client), len(client.targets())) == (stored, 1)
        client.runtime.stop()


def test_a_tier_that_left_the_configuration_is_still_read(start, stored):
    client = start(c.compose(c.core(c.FILE | {"path": "${CLIO_STORAGE_ROOT}/other.tier"})))
    assert read_all(client) == stored
    assert "no longer configured" in client.status()["warnings"][0]


def test_a_volatile_configuration_leaves_the_stored_blobs_alone(start, stored):
    client = start(c.compose(c.core()))
    assert client.tags() == []
    assert any("kept, but not served" in warning for warning in client.status()["warnings"])
    client.runtime.stop()
    assert read_all(start(COMPOSE)) == stored


def test_a_blob_on_a_ram_tier_survives_if_the_pool_has_a_file_tier(start):
    compose = c.compose(c.core(c.RAM, c.FILE))
    client = start(compose)
    client.tag("a").put("doc", b"hot")
    assert list(client.tag("a").placement("doc")) == ["ram::tier"]
    kill(client.runtime.pid)
    assert read_all(start(compose)) == {"doc": b"hot"}


def test_overwrites_do_not_grow_the_files(start, home):
    client = start(COMPOSE)
    tag = client.tag("a")
    tag.put_many((f"{i % 10:0200}", b"%4096d" % i) for i in range(30_000))
    until(lambda: store_file(home, "journal").stat().st_size < 5 << 20)
    assert store_file(home, "blobs.tier").stat().st_size < 2 << 20
    kill(client.runtime.pid)
    assert sorted(map(int, read_all(start(COMPOSE)).values())) == list(range(29_990, 30_000))
