"""The files of each set, fetched from PyPI. The packages are unpacked and read, never imported."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import yaml

TUNING = ("tuning-1", "tuning-2", "tuning-3", "tuning-4")
KEPT = ("kept-1", "kept-2")

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "clio-summarizer" / "quality"

# The same wheels on every machine. One package has none for a later Python.
_WHEELS = (
    "--only-binary=:all:",
    "--python-version=3.12",
    "--platform=manylinux2014_x86_64",
    "--platform=manylinux_2_28_x86_64",
)


class File(NamedTuple):
    path: str
    kind: str
    queries: list[str]
    content: bytes

    @property
    def tag(self) -> str:
        return f"/home/user/project/{self.path}"


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def load(name: str) -> list[File]:
    listing = yaml.safe_load(Path(__file__).with_name(f"{name}.yaml").read_bytes())
    folder = _unpacked(listing["packages"])
    return [File(**entry, content=(folder / entry["path"]).read_bytes()) for entry in listing["files"]]


def _unpacked(packages: list[str]) -> Path:
    folder = CACHE / f"packages-{digest(packages)}"
    if not folder.exists():
        draft = folder.with_suffix(".new")
        options = ["--quiet", "--no-deps", "--no-compile", "--upgrade", f"--target={draft}", *_WHEELS]
        subprocess.run([sys.executable, "-m", "pip", "install", *options, *packages], check=True)
        draft.rename(folder)
    return folder
