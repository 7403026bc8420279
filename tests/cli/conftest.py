import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml

from tests.composes import FILE, chain, rule

COMMAND = [sys.executable, "-m", "clio_summarizer"]
# Root reads any file unless it gives up these rights.
_AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []


class Cli:
    """Runs the command in a process of its own."""

    def __init__(self, stack):
        self._stack = stack

    def __call__(self, *arguments, status=0, stdin=b"", as_user=False):
        command = [*(_AS_A_USER if as_user else []), *COMMAND, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True)
        done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
        assert "Traceback" not in done.err
        assert done.returncode == status, done.err
        return done

    def json(self, *arguments, **keys):
        return json.loads(self(*arguments, "--json", **keys).out)

    def spawn(self, *arguments, **keys):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | keys
        process = self._stack.enter_context(subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes))
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def cli(home, tmp_path, monkeypatch):
    """No model is at hand, and none can be downloaded."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache" / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("COLUMNS", "300")
    with ExitStack() as stack:
        yield Cli(stack)


@pytest.fixture
def client(start, model):
    """A persistent chain that labels everything."""
    return start(chain(model.url, rule(tag_re=".*"), tier=FILE))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def save(path, document):
    path.parent.mkdir(exist_ok=True)
    path.write_text(yaml.safe_dump(document, sort_keys=False))
    return path
