"""Facts follow their labels, deleted content lingers nowhere, and users' data is safe."""

import itertools
import sqlite3
from contextlib import closing

import pytest

from clio_summarizer.concepts import database
from clio_summarizer.deriving.store import Key
from clio_summarizer.protocol.errors import ConfigError, InvalidArgument
from tests.concepts.harness import ICE, Gate, shape, until
from tests.concepts.model import listed_ids

TAG = f"concept:{ICE}"
FOLDERS = {"tag_re": "^(.*)/", "concept": r"\1"}


async def test_deleting_a_fact_withdraws_its_slice_whole_and_redoes_the_synthesis(rig):
    async with rig.running(batch_size=3) as engine:
        ids = rig.add(engine, 8)
        await engine.idle()
        _, second, _ = engine.slices(ICE)
        assert engine.delete_facts(ICE, [ids[1], "bbbb", "?"]) == 1
        assert (engine.synthesis(ICE), set(rig.store.texts(TAG))) == (None, {"slice-2.md", "slice-3.md"})
        await engine.idle()
        slices = engine.slices(ICE)
        assert (shape(slices), slices[0]) == ([(2, 3, True), (3, 3, True), (4, 1, False)], second)
        assert "secret0x" in engine.synthesis(ICE)
        await until(lambda: not rig.lingers("secret1x"))


@pytest.mark.parametrize(
    "during", [listed_ids, lambda prompt: not listed_ids(prompt)], ids=["slice", "merge"]
)
async def test_a_reply_about_a_fact_deleted_meanwhile_is_not_kept(rig, during):
    rig.script = gate = Gate(during)
    async with rig.running(batch_size=2) as engine:
        ids = rig.add(engine, 4)
        await gate.reached.wait()
        engine.delete_facts(ICE, ids[:1])
        gate.opened.set()
        await engine.idle()
        assert (engine.info(ICE).uncovered_facts, engine.info(ICE).facts) == (0, 3)
    assert (rig.lingers("secret0x"), rig.lingers("secret1x")) == (False, True)


async def test_a_queued_request_is_not_sent_once_its_fact_is_deleted(rig):
    rig.script = gate = Gate()
    async with rig.running(batch_size=1) as engine:
        rig.add(engine, 4, "other")
        await until(lambda: len(rig.prompts) == 4)  # every slot is taken
        ids = rig.add(engine, ["unsent", "kept"])
        await until(lambda: len(engine._scheduler._passes) == 2)
        engine.delete_facts(ICE, ids[:1])
        gate.opened.set()
        await engine.idle()
        assert [any(word in prompt for prompt in rig.prompts) for word in ("unsent", "kept")] == [False, True]


async def test_a_concept_goes_with_its_last_fact(rig):
    async with rig.running(batch_size=2) as engine:
        rig.add(engine, 5)
        await engine.idle()
        assert engine.delete_facts(ICE, None) == 5
        assert (engine.infos(), rig.store.blobs, rig.store.names) == ([], {}, {})
    assert not rig.lingers("secret")


async def test_facts_follow_their_labels(rig):
    async with rig.running(**FOLDERS) as engine:

        def facts():
            return [
                (info.name, fact.text, fact.attribution)
                for info in engine.infos()
                for fact in engine.facts(info.name)
            ]

        engine.label_changed(key := rig.label("ice/a", "data", "old"))
        (first,) = engine.facts("ice")
        engine.label_changed(rig.label("ice/a", "data", "old"))
        assert engine.facts("ice") == [first]
        with pytest.raises(InvalidArgument, match="is the label of"):
            engine.delete_facts("ice", [first.id])
        engine.label_changed(rig.label("ice/a", "data", "new"))
        assert facts() == [("ice", "new", "ice/a: data")]
        for name, expected in [
            ("ice/b", [("ice", "new", "ice/b: data")]),
            ("none", []),
            ("sun/b", [("sun", "new", "sun/b: data")]),
        ]:
            rig.store.names[key.tag] = name
            engine.tag_changed(key.tag)
            assert facts() == expected
        rig.store.put(Key(key.tag, "data_label"), b"a user's own")
        engine.label_changed(key)
        assert facts() == []


async def test_changes_that_a_crash_hid_are_found_at_the_next_start(rig):
    gone = rig.label("ice/a", "data", "secret1x")
    await rig.kill(await rig.start(**FOLDERS))
    rig.store.delete_tag(gone.tag)
    rig.label("ice/b", "data", "secret2x")
    async with rig.running(**FOLDERS) as engine:
        assert [fact.text for fact in engine.facts("ice")] == ["secret2x"]


async def test_summaries_outlive_their_rule_but_not_their_facts(rig):
    key = rig.label("ice/a", "data", "secret1x")
    async with rig.running(**FOLDERS) as engine:
        await engine.idle()
        slices = engine.slices("ice")
    async with rig.running([]) as engine:
        assert engine.slices("ice") == slices != []
        with pytest.raises(ConfigError, match="no rule"):
            engine.request("ice")
        rig.store.delete(key)
        engine.label_changed(key)
    assert not rig.lingers("secret1x")


async def test_a_changed_rule_moves_the_facts(rig):
    rig.label("ice/a", "data", "thin")
    for rule, name in [(FOLDERS, "ice"), ({"concept": "all"}, "all")]:
        async with rig.running(**rule) as engine:
            assert [(info.name, info.facts) for info in engine.infos()] == [(name, 1)]


@pytest.mark.parametrize("watched", [True, False])
async def test_a_users_blob_is_neither_overwritten_nor_deleted(rig, watched):
    rig.store.put(Key(rig.store.tag(TAG), "synthesis.md"), b"mine", watched=watched)
    async with rig.running(batch_size=2) as engine:
        rig.add(engine, 3)
        await engine.idle()
        rig.store.put(replaced := Key(rig.store.tag(TAG), "slice-2.md"), b"mine too", watched=watched)
        assert (engine.owns(replaced), engine.owns(replaced._replace(blob="slice-1.md"))) == (False, True)
        rig.add(engine, 1)
        await engine.idle()
        engine.delete_facts(ICE, None)
    assert rig.store.texts(TAG) == {"synthesis.md": "mine", "slice-2.md": "mine too"}


@pytest.mark.parametrize(("verb", "nth"), [("put_blob", 1), ("put_blob", 2), ("drop_blob", 1)])
async def test_a_users_blob_that_comes_just_before_a_write_stays(rig, verb, nth):
    write, turns = getattr(rig.store, verb), itertools.count(1)

    def overtaken(key, *arguments):
        if key.blob == "slice-1.md" and next(turns) == nth:
            rig.store.put(key, b"mine")
        return write(key, *arguments)

    setattr(rig.store, verb, overtaken)
    async with rig.running(batch_size=2) as engine:
        for _ in range(2):
            rig.add(engine, 1)
            await engine.idle()
        engine.delete_facts(ICE, None)
    assert rig.store.texts(TAG) == {"slice-1.md": "mine"}


async def test_blobs_wait_for_room_in_a_full_store(rig):
    rig.store.full = True
    async with rig.running() as engine:
        rig.add(engine, 1)
        await engine.idle()
        assert rig.store.texts(TAG) == {}
        rig.store.full = False
        await until(lambda: rig.store.texts(TAG))
        assert rig.store.texts(TAG) == {"slice-1.md": engine.slices(ICE)[0].content}


async def test_a_request_that_is_repeated_adds_its_facts_once(rig):
    async with rig.running() as engine:
        ids = [engine.add_facts(ICE, [("a", ""), ("a", "")], receipt) for receipt in ("one", "one", "two")]
        assert (ids[0] == ids[1], engine.info(ICE).facts) == (True, 4)


async def test_bad_facts_and_names_add_nothing(rig):
    async with rig.running() as engine:
        for name, texts in [(ICE, ["fine", " "]), (ICE, ["x" * 2**21]), ("", ["a"]), ("n" * 5000, ["a"])]:
            with pytest.raises(InvalidArgument):
                rig.add(engine, texts, name)
        assert engine.infos() == []


def test_a_newer_format_is_refused_untouched(tmp_path):
    path = tmp_path / database.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(ConfigError, match="upgrade"):
        database.connect(tmp_path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)
