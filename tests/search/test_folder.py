import json
import resource
import stat
import subprocess
import sys
from contextlib import closing

import pytest
import tantivy

from clio_summarizer.protocol.errors import ClioError, ConfigError
from clio_summarizer.search.folder import FORMAT
from clio_summarizer.search.index import TextIndex
from tests.search.conftest import fill, found, put


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "index"
    with closing(TextIndex(path)) as index:
        put(index, "doc", "sea ice", version=5)
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_index_reopens(folder):
    with closing(TextIndex(folder)) as index:
        assert found(index, "ice") == ["doc"]
        assert list(index.versions()) == [(1, b"doc", 5)]


def test_only_the_owner_can_read_it(folder):
    for path in [folder, *folder.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600), path


def test_a_newer_format_is_refused_and_left_alone(folder):
    (folder / "format").write_text(str(FORMAT + 1))
    before = contents(folder)
    with pytest.raises(ConfigError, match="Upgrade"):
        TextIndex(folder)
    assert contents(folder) == before


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "zero": lambda path: path.write_bytes(b"0"),
    "flipped": lambda path: path.write_bytes(bytes([path.read_bytes()[0] ^ 0x40]) + path.read_bytes()[1:]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("file", ["format", "meta.json", "*.idx", "*.term", "*.store"])
def test_a_damaged_or_older_index_starts_again_empty(folder, file, damage):
    DAMAGE[damage](next(folder.rglob(file)))
    with closing(TextIndex(folder)) as index:
        assert list(index.versions()) == []
        put(index, "new", "ice")
        assert found(index, "ice") == ["new"]


def test_a_kill_keeps_what_was_flushed(folder):
    script = """
import os, pathlib, sys
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record
index = TextIndex(pathlib.Path(sys.argv[1]))
index.put(Record(1, b"flushed", 1), b"ice")
index.flush()
index.put(Record(1, b"lost", 1), b"ice")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script, folder]).returncode == -9
    with closing(TextIndex(folder)) as index:
        put(index, "later", "ice")
        assert sorted(found(index, "ice")) == ["doc", "flushed", "later"]


def test_a_failed_write_is_reported_and_the_index_goes_on(folder):
    with closing(TextIndex(folder)) as index:
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (16, limits[1]))
        try:
            with pytest.raises(ClioError, match="could not be written"):
                put(index, "lost", "ice")
                index.flush()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        put(index, "later", "ice")
        assert sorted(found(index, "ice")) == ["doc", "later"]


@pytest.mark.parametrize("others", [300, 50_000])  # the larger is above the engine's lowest merge level
def test_purge_clears_the_files_of_dead_text(tmp_path, others):
    segments = tmp_path / "segments"

    def traces():
        searcher = tantivy.Index.open(str(segments)).searcher()
        return searcher.doc_freq("words", "number1") + searcher.doc_freq("words", "number200")

    def on_disk():
        return {path.name[:32] for path in segments.glob("[0-9a-f]*")}

    with closing(TextIndex(tmp_path)) as index:
        fill(index, others)
        index.delete(99, b"filler1")
        put(index, "filler200", "ice", tag=99, version=2)
        before = sorted(index.versions())
        assert traces() > 0
        old = on_disk()
        index.purge()
        assert traces() == 0
        assert sorted(index.versions()) == before
        live = json.loads((segments / "meta.json").read_bytes())["segments"]
        assert sum(segment["max_doc"] for segment in live) == others - 1
        spare = on_disk() - {segment["segment_id"].replace("-", "") for segment in live}
        assert len(spare) <= 1 and spare.isdisjoint(old)  # the empty document's may await the next commit
        index.delete(99, b"filler2")
    with closing(TextIndex(tmp_path)) as index:
        assert found(index, "ice number2") == ["filler200"]


def test_purge_with_nothing_deleted_rewrites_nothing(folder):
    before = set(contents(folder))
    with closing(TextIndex(folder)) as index:
        index.purge()
    assert set(contents(folder)) == before
