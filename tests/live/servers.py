"""Real model servers on loopback: Ollama where conda-forge has it, else llama.cpp's.

Both decode greedily, so a reply is repeatable. Neither caps it: a request should set `num_predict`.
"""

import http.client
import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tests.live import install

MODEL = "smollm2-135m"
CONTEXT_LENGTH = 1024

MODELFILE = '''\
FROM "{file}"
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER num_ctx {context_length}
PARAMETER num_thread 1
PARAMETER temperature 0
'''


@dataclass(frozen=True)
class LiveServer:
    endpoints: dict[str, str]  # the base URL for each `label_api` that the server speaks
    model: str = MODEL
    context_length: int = CONTEXT_LENGTH


def start(scratch):
    """A context manager for this machine's server. Its state and its log go in the folder `scratch`."""
    if platform.machine() == "x86_64" and shutil.which("micromamba"):
        return ollama(scratch)
    return llama_cpp(scratch)


@contextmanager
def ollama(scratch):
    program, address = install.ollama(), f"127.0.0.1:{_free_port()}"
    env = {"PATH": os.defpath, "HOME": str(scratch), "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1"}
    modelfile = scratch / "Modelfile"
    modelfile.write_text(MODELFILE.format(file=install.model(), context_length=CONTEXT_LENGTH))
    with _serving([program, "serve"], env, address, "/api/version", scratch):
        subprocess.run([program, "create", MODEL, "-f", modelfile], env=env, check=True)
        yield LiveServer({"ollama": f"http://{address}", "openai": f"http://{address}/v1"})


@contextmanager
def llama_cpp(scratch):
    port = _free_port()
    address = f"127.0.0.1:{port}"
    script = Path(__file__).with_name("serve_llama_cpp.py")
    # -S skips .pth files. That of iowarp-core preloads C++ symbols which crash llama.cpp as it loads.
    command = [sys.executable, "-S", script, install.model(), str(port), str(CONTEXT_LENGTH)]
    env = os.environ | {"HOME": str(scratch), "PYTHONPATH": str(install.packages())}
    with _serving(command, env, address, "/health", scratch):
        yield LiveServer({"openai": f"http://{address}/v1"})


@contextmanager
def _serving(command, env, address, health_path, scratch):
    """Run `command` and wait until it answers. Afterwards end it, with any model runner that it started."""
    log = scratch / "server.log"
    with (
        log.open("wb") as output,
        subprocess.Popen(command, env=env, stdout=output, stderr=output, process_group=0) as process,
    ):
        try:
            while not _answers(address, health_path):
                if process.poll() is not None:
                    raise RuntimeError(
                        f"the server ended with status {process.returncode}:\n{log.read_text()}"
                    )
                time.sleep(0.1)
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _answers(address, path):
    try:
        with closing(http.client.HTTPConnection(address, timeout=5)) as connection:
            connection.request("GET", path)
            return connection.getresponse().status == 200
    except OSError:
        return False


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
