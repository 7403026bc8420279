"""Stops, clean and unclean."""

import asyncio
import contextlib
import random
import sqlite3
import stat

import pytest

from clio_summarizer.labeling import database, runs
from clio_summarizer.labeling.engine import Labeler
from clio_summarizer.protocol.errors import ConfigError
from tests.inference.harness import on_loop, until
from tests.labeling.harness import BROKEN, Gate, label_for
from tests.stub_server import default_reply


@on_loop
async def test_a_clean_stop_keeps_the_backlog_and_releases_waiters(rig):
    rig.server.script = gate = Gate()
    async with rig.running() as labeler:
        assert not rig.work_was_owed
        first = rig.put("a", b"one")
        waiters = asyncio.gather(labeler.attempt(first), labeler.idle())
        await rig.asked(1)
        rig.put("b", b"two")
    await waiters
    gate.open()
    assert runs.counts(rig.folder)["pending"] == 2
    async with rig.running() as labeler:
        await labeler.idle()
        assert (rig.work_was_owed, rig.counts()) == (True, {"done": 2})
    async with rig.running():
        assert not rig.work_was_owed


@on_loop
async def test_after_a_crash_only_requests_in_flight_are_paid_twice(rig):
    rig.server.script = gate = Gate(lambda text: int(text) >= 20)
    async with rig.running(crash=True, pool={"label_concurrency": 4}):
        keys = [rig.put(f"doc{n}", b"%d" % n) for n in range(40)]
        await rig.asked(24)
    gate.open()
    async with rig.running() as labeler:
        await labeler.idle()
    assert [rig.store.label(key) for key in keys] == [label_for(b"%d" % n) for n in range(40)]
    assert rig.calls == 44


@on_loop
async def test_a_crash_loses_no_unreported_change(rig):
    rig.store.put(rig.key("older"), b"older than the rule")
    async with rig.running(crash=True):
        changed, deleted = rig.put("changed", b"before"), rig.put("deleted", b"secret")
        renamed = await rig.labeled("doc", b"text", tag="other.txt")
        rig.store.put(changed, b"after")
        rig.store.delete(deleted)
        rig.store.names[renamed.tag] = "other.bak"
        rig.store.put(new := rig.key("new"), b"new")
        rig.store.put(rig.key("below"), b"unwatched", watched=False)
    async with rig.running() as labeler:
        assert not rig.on_disk(label_for(b"secret"))
        await labeler.idle()
        assert (rig.work_was_owed, rig.counts()) == (True, {"done": 2})
    assert [rig.store.label(key) for key in (changed, new, renamed)] == [
        label_for(b"after"),
        label_for(b"new"),
        None,
    ]


@on_loop
async def test_recovery_uses_the_rules_in_force_at_each_write(rig):
    for blob_re in ("^a", "^b"):  # two runtimes die before their labelers start
        rig.begin(rig.settings(blob_re=blob_re))
        for blob in ("a", "b"):
            rig.store.put(rig.key(f"{blob} under {blob_re}"), f"{blob} under {blob_re}".encode())
    rig.begin(rig.settings())
    runs.end(rig.folder)  # a clean stop does not settle what earlier runs lost
    async with rig.running() as labeler:
        await labeler.idle()
    assert sorted(rig.texts) == ["a under ^a", "b under ^b"]


@on_loop
async def test_a_labeler_that_dies_alone_is_made_good_by_the_next(rig):
    async with rig.running(crash=True):
        rig.store.put(key := rig.key("doc"), b"text")
    labeler = Labeler(rig.settings(), rig.store, rig.folder)
    await labeler.start()
    await labeler.idle()
    await labeler.close()
    assert rig.store.label(key) == label_for(b"text")


@pytest.mark.parametrize("seed", range(4))
@on_loop
async def test_random_changes_faults_and_crashes_end_with_true_labels(rig, seed):
    rng, faults = random.Random(seed), random.Random(seed)
    rig.server.script = lambda request: BROKEN if faults.random() < 0.1 else default_reply(request.prompt)
    for _ in range(5):
        async with rig.running(crash=rng.random() < 0.7) as labeler:
            for _ in range(rng.randint(20, 60)):
                blob, roll = f"doc{rng.randrange(12)}", rng.random()
                if roll < 0.6:
                    rig.put(blob, b"text %d" % rng.randrange(30))
                elif roll < 0.75:
                    rig.delete(blob)
                elif roll < 0.85:
                    await labeler.attempt(rig.key(blob))
                else:
                    await asyncio.sleep(0.005)
    rig.server.script = lambda request: default_reply(request.prompt)
    async with rig.running() as labeler:
        labeler.retry()
        await labeler.idle()
        sources = {key: data for key, (data, found) in rig.store.blobs.items() if not found.derived}
        await until(lambda: rig.counts() == {"done": len(sources)})
    assert all(rig.store.label(key) == label_for(data) for key, data in sources.items())
    assert len(rig.store.blobs) == 2 * len(sources)


@on_loop
async def test_only_the_owner_can_read_the_ledger(rig):
    async with rig.running():
        await rig.labeled("doc", b"text")
        assert [stat.S_IMODE(path.stat().st_mode) for path in rig.folder.iterdir()] == [0o600] * 3
        assert stat.S_IMODE(rig.folder.stat().st_mode) == 0o700


def test_a_passthrough_leaves_no_file(rig):
    rig.begin(rig.settings(rules=[]))
    runs.end(rig.folder)
    assert (rig.work_was_owed, sum(runs.counts(rig.folder).values()), rig.folder.exists()) == (
        False,
        0,
        False,
    )


@pytest.mark.parametrize("kind", ["newer", "garbage"])
@on_loop
async def test_a_ledger_that_cannot_be_read_is_refused_and_left_untouched(rig, kind):
    rig.begin(rig.settings())
    path = rig.folder / database.FILE_NAME
    if kind == "newer":
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    else:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(ConfigError, match=database.FILE_NAME):
        rig.begin(rig.settings())
    labeler = Labeler(rig.settings(), rig.store, rig.folder)
    with pytest.raises(ConfigError, match=database.FILE_NAME):
        await labeler.start()
    await labeler.close()
    assert path.read_bytes() == before
