"""What the live tests download and build, kept in build/live/. Each function does its work once."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = ROOT / "build" / "live"
SOURCE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
OLLAMA = "ollama=0.24.0=cpu*"


def _once(name, build):
    """The path `name` in the cache. A marker tells a finished `build(path)` from an interrupted one."""
    CACHE.mkdir(parents=True, exist_ok=True)
    path, marker = CACHE / name, CACHE / f"{name}.done"
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (marker.exists() and path.exists()):
            marker.unlink(missing_ok=True)
            shutil.rmtree(path, ignore_errors=True)
            build(path)
            marker.touch()
    return path


def packages():
    """A folder with the `live` dependency group, apart from the environment under test."""

    def build(folder):
        uv = shutil.which("uv", path=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]))
        pip = [uv, "pip", "install", "-p", sys.executable] if uv else [sys.executable, "-m", "pip", "install"]
        subprocess.run([*pip, "--quiet", "--target", folder, "--group", "live"], cwd=ROOT, check=True)

    return _once(f"packages-{sys.implementation.cache_tag}", build)


def ollama():
    """The Ollama program, from conda-forge."""

    def build(prefix):
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run(
            ["micromamba", "create", "--yes", "--quiet", "-p", prefix, *channel, OLLAMA], check=True
        )

    return _once("ollama", build) / "bin" / "ollama"


def model():
    """The test model as a GGUF file."""

    def build(file):
        from clio_summarizer.inference.local import hub

        sys.path.append(str(packages()))
        from tests.live.write_gguf import write_gguf

        write_gguf(hub.folder(SOURCE_MODEL, ["*.json", "model.safetensors"]), file)

    return _once("smollm2-135m.gguf", build)
