import os

import pytest

from clio_summarizer import Client, Tag, Unsupported
from clio_summarizer.files import sync
from clio_summarizer.files.sync import Outcome, Sync
from tests.cli.conftest import write
from tests.composes import compose, core
from tests.waiting import until


@pytest.fixture
def client(start):
    return start(compose(core()))


@pytest.fixture
def settled(monkeypatch):
    """Every file counts as written long ago."""
    monkeypatch.setattr(sync, "SETTLED_NS", -(10**12))


def store(client, path, on_bytes=lambda size: None):
    return Sync(client, on_bytes).store(str(path))


def is_current(client, path):
    return Sync(client, lambda size: None).is_current(str(path), path.stat())


def test_a_stamp_vouches_for_a_file_until_it_or_its_blob_changes(client, folder, settled):
    write(folder, {"a": "one"})
    path = folder / "a"
    assert store(client, path) is Outcome.STORED
    assert is_current(client, path)
    assert client.tag(str(path)).blobs() == ["data"]

    client.tag(str(path)).put("data", b"two")
    assert not is_current(client, path)
    assert store(client, path) is Outcome.STORED

    before = path.stat()
    path.write_text("six")
    until(lambda: os.utime(path, ns=(0, before.st_mtime_ns)) or path.stat().st_ctime_ns > before.st_ctime_ns)
    assert not is_current(client, path)
    assert store(client, path) is Outcome.STORED
    assert client.tag(str(path)).get("data") == b"six"


def test_a_folder_swapped_for_an_older_one_is_seen(client, folder, settled):
    write(folder, {"old/a": "one", "new/a": "two"})
    os.utime(folder / "old/a", (0, 0))
    os.utime(folder / "new/a", (0, 0))
    store(client, folder / "new/a")
    (folder / "new").rename(folder / "aside")
    (folder / "old").rename(folder / "new")
    assert not is_current(client, folder / "new/a")


def test_a_fresh_file_is_compared_again_but_not_stored_again(client, folder, monkeypatch):
    monkeypatch.setattr(sync, "SETTLED_NS", 10**15)
    write(folder, {"a": "one"})
    store(client, folder / "a")
    version = client.tag(str(folder / "a")).info("data").version
    assert not is_current(client, folder / "a")
    assert store(client, folder / "a") is Outcome.UNCHANGED
    assert client.tag(str(folder / "a")).info("data").version == version


def test_a_file_that_changes_while_it_is_read_is_read_again(client, folder, settled):
    write(folder, {"a": "one", "next": "other"})

    def replace(_size):
        if (folder / "next").exists():
            (folder / "next").rename(folder / "a")

    assert store(client, folder / "a", replace) is Outcome.STORED
    assert client.tag(str(folder / "a")).get("data") == b"other"


def test_an_interrupted_read_leaves_the_old_blob_or_nothing(client, folder):
    def interrupt(_size):
        raise KeyboardInterrupt

    write(folder, {"a": "one"})
    store(client, folder / "a")
    write(folder, {"a": "other", "b": "new"})
    for name in "ab":
        with pytest.raises(KeyboardInterrupt):
            store(client, folder / name, interrupt)
    assert client.tags() == [str(folder / "a")]
    assert client.tag(str(folder / "a")).get("data") == b"one"


def test_only_its_own_blobs_of_files_gone_from_the_folder_are_dropped(client, folder):
    names = ["in/gone", "in/annotated", "in/here", "in/now-a-link", "inner/gone"]
    write(folder, dict.fromkeys(names, "x"))
    for name in names:
        store(client, folder / name)
        if name != "in/here":
            (folder / name).unlink()
    (folder / "in/now-a-link").symlink_to(folder / "in/here")
    client.tag(str(folder / "in/annotated")).put("note", b"mine")
    client.tag(str(folder / "in/never-a-file")).put("data", b"mine")

    Sync(client, lambda size: None).drop_gone([str(folder / "in")], set())
    left = {os.path.relpath(tag, folder): client.tag(tag).blobs() for tag in client.tags()}
    assert left == {
        "in/annotated": ["note"],
        "in/here": ["data"],
        "in/never-a-file": ["data"],
        "inner/gone": ["data"],
    }


def test_a_store_without_replicas_compares_every_file_and_drops_none(client, folder, monkeypatch, settled):
    def refusing(call):
        def refuse(*arguments, replica=None, **keys):
            if replica:
                raise Unsupported
            return call(*arguments, **keys)

        return refuse

    for name in ("put", "get", "size"):
        monkeypatch.setattr(Tag, name, refusing(getattr(Tag, name)))
    write(folder, {"a": "one"})
    assert [store(client, folder / "a") for _ in range(2)] == [Outcome.STORED, Outcome.UNCHANGED]
    assert not is_current(client, folder / "a")
    (folder / "a").unlink()
    assert Sync(client, lambda size: None).drop_gone([str(folder)], set()) == []


def drop_gone(client, folder):
    return Sync(client, lambda size: None).drop_gone([str(folder)], set())


@pytest.mark.parametrize("settled_ns", [-(10**12), 10**15], ids=["settled", "fresh"])
def test_a_blob_written_since_the_file_was_stored_is_not_dropped(client, folder, monkeypatch, settled_ns):
    monkeypatch.setattr(sync, "SETTLED_NS", settled_ns)
    names = ["edited", "replaced", "untouched"]
    write(folder, dict.fromkeys(names, "file"))
    for name in names:
        store(client, folder / name)
        (folder / name).unlink()
    client.tag(f"{folder}/edited").put("data", b"m", offset=0)
    client.tag(f"{folder}/replaced").put("data", b"mine")
    assert drop_gone(client, folder) == [f"{folder}/untouched"]
    assert [client.tag(tag).get("data") for tag in sorted(client.tags())] == [b"mile", b"mine"]


def test_a_blank_stamp_drops_an_empty_tag_but_no_blob(client, folder):
    for name in ("killed-before-the-put", "killed-after-the-put"):
        client.tag(f"{folder}/{name}").put("data", b"", replica=sync.STAMP_REPLICA)
    client.tag(f"{folder}/killed-after-the-put").put("data", b"whose?")
    drop_gone(client, folder)
    assert client.tags() == [f"{folder}/killed-after-the-put"]


def overtake(monkeypatch, owner, name, first):
    """Have `first` happen just before the next call of a method."""
    call = getattr(owner, name)

    def overtaken(*arguments, **keys):
        monkeypatch.setattr(owner, name, call)
        first()
        return call(*arguments, **keys)

    monkeypatch.setattr(owner, name, overtaken)


@pytest.mark.parametrize("step", [(Tag, "delete"), (Client, "delete_tag_if_empty")], ids=["blob", "tag"])
def test_a_blob_written_just_before_the_drop_stays(client, folder, monkeypatch, step):
    write(folder, {"a": "file"})
    store(client, folder / "a")
    (folder / "a").unlink()
    tag = client.tag(f"{folder}/a")
    overtake(monkeypatch, *step, lambda: tag.put("data", b"mine"))
    drop_gone(client, folder)
    assert tag.get("data") == b"mine"


def test_a_blob_written_just_after_the_files_is_not_taken_for_it(client, folder, monkeypatch):
    put_stream = Tag.put_stream

    def followed(tag, *arguments):
        version = put_stream(tag, *arguments)
        tag.put("data", b"mine")
        return version

    monkeypatch.setattr(Tag, "put_stream", followed)
    write(folder, {"a": "file"})
    store(client, folder / "a")
    (folder / "a").unlink()
    assert drop_gone(client, folder) == []
