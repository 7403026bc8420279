"""Preparing a model: once, across processes, and after a kill."""

import http.server
import os
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import huggingface_hub
import pytest

from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.inference.local import is_prepared, prepare
from tests.inference.test_local_models import cache, write_model  # noqa: F401

PREPARE = """
import os, signal, sys
from clio_summarizer.inference.local import convert, prepare

def convert_and_then(*args, real=convert.convert):
    real(*args)
    {then}

convert.convert = convert_and_then
prepare(sys.argv[1])
"""


def python(script, *args):
    command = [sys.executable, "-c", script, *args]
    return subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True)


def test_importing_loads_no_model_library():
    script = "import sys, clio_summarizer.inference.local as m; m.is_prepared('a/b'); print(*sys.modules)"
    loaded = set(python(script).communicate()[0].split())
    assert "clio_summarizer.inference.local" in loaded
    assert not loaded & {"ctranslate2", "numpy", "tokenizers", "huggingface_hub", "jinja2", "safetensors"}


def test_processes_that_prepare_together_convert_once(tmp_path):
    model = write_model(tmp_path / "m")
    assert not is_prepared(model)
    processes = [python(PREPARE.format(then="print('converted')"), model) for _ in range(3)]
    assert "".join(process.communicate()[0] for process in processes) == "converted\n"
    assert [process.returncode for process in processes] == [0, 0, 0]
    assert is_prepared(model)


def test_a_kill_halfway_leaves_nothing_that_counts(tmp_path):
    model = write_model(tmp_path / "m")
    with python(PREPARE.format(then="os.kill(os.getpid(), signal.SIGKILL)"), model) as process:
        assert process.wait() == -signal.SIGKILL
    assert not is_prepared(model)
    folder = prepare(model)
    assert {path.name for path in folder.parent.iterdir()} == {"lock", folder.name}


def test_an_edited_folder_is_converted_again(tmp_path):
    model = write_model(tmp_path / "m")
    first = prepare(model)
    os.utime(Path(model, "model.safetensors"), (1, 1))
    assert not is_prepared(model)
    assert prepare(model).is_dir()
    assert not first.exists()


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub that holds the folder tmp_path/"hub". Returns the models whose weights were fetched."""
    fetched = []

    def snapshot_download(model, **_):
        fetched.append(model)
        return tmp_path / "hub"

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, name: tmp_path / "hub" / name)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", snapshot_download)
    return fetched


def test_a_prepared_model_needs_neither_the_hub_nor_the_download(tmp_path, hub):
    write_model(tmp_path / "hub")
    folder = prepare("owner/tiny")
    shutil.rmtree(tmp_path / "hub")
    assert is_prepared("owner/tiny")
    assert prepare("owner/tiny") == folder
    assert hub == ["owner/tiny"]


def test_an_unsupported_model_is_refused_before_its_weights_are_fetched(tmp_path, hub):
    write_model(tmp_path / "hub", model_type="gpt2")
    with pytest.raises(Fault, match="supported are"):
        prepare("owner/tiny")
    assert hub == []


@pytest.mark.parametrize("model", ["", "/no/such/folder", "../nowhere", "gemma3:1b", "a\0b", "owner--tiny"])
def test_a_name_that_is_no_model_is_a_model_fault(model):
    assert not is_prepared(model)
    with pytest.raises(Fault, match="neither a folder nor a hub name") as caught:
        prepare(model)
    assert caught.value.kind is FaultKind.MODEL


def test_damaged_weights_are_a_model_fault(tmp_path):
    model = write_model(tmp_path / "m")
    os.truncate(Path(model, "model.safetensors"), 5000)
    with pytest.raises(Fault, match="cannot use the model") as caught:
        prepare(model)
    assert caught.value.kind is FaultKind.MODEL


def test_a_timeout_that_means_none_does_not_break_a_download(tmp_path):
    class Hub(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            for name, value in {"ETag": '"a"', "X-Repo-Commit": "0" * 40, "Content-Length": "2"}.items():
                self.send_header(name, value)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"{}")

    script = "from clio_summarizer.inference.local import hub; print(hub.file('a/b', 'c.json').read_text())"
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_ETAG_TIMEOUT": "1500000000",
        }
        done = subprocess.run([sys.executable, "-c", script], env=os.environ | settings, capture_output=True)
        server.shutdown()
    assert done.stdout == b"{}\n", done.stderr
