"""`make run`, with a command that labels nothing in place of the installed one."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import clio_summarizer as clio
from tests.cli.conftest import COMMAND, save, write
from tests.composes import FILE, compose, core, indexer

MAKEFILE = Path(__file__).parents[2] / "Makefile"


@pytest.fixture
def run(cli, folder, tmp_path):
    config = save(tmp_path / "compose.yaml", compose(core(FILE), indexer()))
    command = tmp_path / "clio-summarizer"
    command.write_text(
        f'#!/bin/sh\nverb=$1; shift\nexec {shlex.join(COMMAND)} $verb --config {config} "$@"\n'
    )
    command.chmod(0o700)

    def run(files):
        line = [
            "make",
            "-sf",
            MAKEFILE,
            "-o",
            "install",
            "run",
            f"BIN={tmp_path}",
            f"FILES={files}",
            "QUERY=ice",
        ]
        done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
        return done.returncode == 0, [line for line in done.stdout.splitlines() if not line.startswith(" ")]

    yield run
    for home in folder.glob(".demo/*"):
        clio.stop(home)


def test_a_run_searches_only_the_files_that_it_could_store(run, folder):
    write(folder, {"old/a": "sea ice", "new/b": "pack ice"})
    assert run("old") == (True, ["old/a"])
    assert run("new nope") == (True, ["new/b"])
    shutil.rmtree(folder / "old")
    assert run("old") == run("nope") == (False, [])
