"""The parser processes: limits, reuse and lifetime."""

import gzip
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from clio_summarizer.content.outcome import Unreadable, is_now_installed, missing
from clio_summarizer.content.parsers import PROCESSES, Parsers
from clio_summarizer.content.source import Source, in_memory
from tests.content import files
from tests.content.files import CSV, CSV_LABEL
from tests.waiting import until

TABLE = in_memory(CSV.encode())


@pytest.fixture
def started():
    """Lists the processes started during the test that are still there."""
    before = set(psutil.Process().children())
    return lambda: list(set(psutil.Process().children()) - before)


@pytest.fixture
def parsers():
    with closing(Parsers()) as parsers:
        yield parsers


def on_read(action):
    return Source(TABLE.size, lambda offset, size: action() or TABLE.read(offset, size))


def test_one_process_serves_blob_after_blob(parsers, started):
    parsers.parse(TABLE, "")
    (process,) = started()
    with pytest.raises(Unreadable):
        parsers.parse(in_memory(b"%PDF-1.4"), "")
    assert parsers.parse(TABLE, "").label == CSV_LABEL
    assert started() == [process]


def test_threads_share_a_few_processes(parsers, started):
    def label(number):
        return parsers.parse(in_memory(f"a,b{number}\n1,2\n".encode()), "a.csv").label

    with ThreadPoolExecutor(8) as threads:
        labels = list(threads.map(label, range(40)))
    assert labels == [f"Table of 1 row and 2 columns: a and b{number}." for number in range(40)]
    assert len(started()) <= PROCESSES


def test_a_crash_costs_one_blob(parsers, started):
    with pytest.raises(Unreadable, match=r"crashed its parser \(Killed\)"):
        parsers.parse(on_read(lambda: started()[0].kill()), "")
    assert parsers.parse(TABLE, "").label == CSV_LABEL


def test_a_hang_is_cut_short(started):
    with pytest.raises(Unreadable, match="took over 1 s"):
        Parsers(seconds=1).parse(on_read(lambda: started()[0].suspend()), "")
    assert started() == []


def test_memory_is_capped():
    with closing(Parsers(memory=60 << 20)) as parsers:
        with pytest.raises(Unreadable, match="over 60 MiB of memory"):
            parsers.parse(in_memory(gzip.compress(bytes(1 << 20)) * 64), "")
        assert parsers.parse(TABLE, "").label == CSV_LABEL


def test_an_error_of_the_source_reaches_the_caller(parsers):
    def fail():
        raise ConnectionError("the store is gone")

    with pytest.raises(ConnectionError, match="the store is gone"):
        parsers.parse(on_read(fail), "")
    assert parsers.parse(TABLE, "").label == CSV_LABEL


def test_an_idle_process_ends_and_is_replaced(started):
    with closing(Parsers(idle_s=0.05)) as parsers:
        parsers.parse(TABLE, "")
        until(lambda: not started())
        assert parsers.parse(TABLE, "").label == CSV_LABEL


def test_a_stuck_process_ends_with_its_parent(tmp_path):
    stuck = "import os, sys, time; print(os.getpid(), file=sys.stderr, flush=True); time.sleep(600)"
    (tmp_path / "pypdfium2.py").write_text(stuck)
    program = """if True:
        from clio_summarizer.content.extract import extract
        from clio_summarizer.content.source import in_memory
        extract(in_memory(b"%PDF-1.4"))
    """
    (tmp_path / "caller.py").write_text(program)
    with subprocess.Popen([sys.executable, tmp_path / "caller.py"], stderr=subprocess.PIPE) as parent:
        assert int(parent.stderr.readline()) != parent.pid
        parent.kill()
        assert parent.stderr.read() == b""  # the parser holds the pipe for as long as it lives


def test_a_missing_library_names_its_extra(parsers, tmp_path, monkeypatch):
    (tmp_path / "h5py.py").write_text("raise ModuleNotFoundError(name='h5py')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Unreadable, match=r"install clio-summarizer\[hdf5\]"):
        parsers.parse(in_memory(files.hdf5()), "")


def test_a_reason_tells_whether_its_library_has_arrived():
    assert is_now_installed(str(missing("h5py")))
    assert not is_now_installed(str(missing("no_such_library")))
    assert not is_now_installed("the blob is empty")
