"""Converted models on disk.

Each model has a folder in the cache. A conversion is built there under a lock and renamed into place when
whole, so one that exists is complete, and whatever a killed process left is cleared by the next.
"""

import fcntl
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import xxhash

from clio_summarizer.inference.exchange import Fault, FaultKind

FORMAT = 1  # raise it when the files of a conversion change
_FILES = (
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "chat_template.jinja",
)
_WEIGHTS = "model*.safetensors"
DESCRIPTION = "source"  # the subfolder of a conversion that keeps the model's files other than its weights


def is_prepared(model: str) -> bool:
    """Whether `model` can be loaded with no download and no conversion."""
    try:
        return location(model).is_dir()
    except OSError, ValueError:
        return False


def prepare(model: str) -> Path:
    """Download and convert `model`, a hub name or a folder, unless that is done. Return where it is."""
    with blaming(model):
        target = location(model)
        if not target.is_dir():
            target.parent.mkdir(0o700, parents=True, exist_ok=True)
            with open(target.with_name("lock"), "w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                if not target.is_dir():
                    _build(model_folder(model) or _download(model), target)
        return target


@contextmanager
def blaming(model: str) -> Iterator[None]:
    """Turn any error into a MODEL fault. The libraries that read a model's files share no error class."""
    try:
        yield
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
        raise Fault(FaultKind.MODEL, f"cannot use the model {model!r}: {cause}") from error


def model_folder(model: str) -> Path | None:
    """The folder that `model` names, or None for a hub name."""
    path = Path(os.path.expanduser(model))
    if model and path.is_dir():
        return path.resolve()
    if "--" in model or not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", model):
        raise ValueError("it is neither a folder nor a hub name such as 'owner/model'")
    return None


def location(model: str) -> Path:
    """Where the conversion belongs. A folder's is named after its files, so an edit makes a new one."""
    base = Path(os.environ.get("XDG_CACHE_HOME", ""))
    root = (base if base.is_absolute() else Path.home() / ".cache") / "clio-summarizer" / "models"
    folder = model_folder(model)
    if folder is None:
        return root / model.replace("/", "--") / f"v{FORMAT}"
    files = sorted(path for pattern in (*_FILES, _WEIGHTS) for path in folder.glob(pattern))
    state = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]
    return root / f"folder-{_digest(folder)}" / f"v{FORMAT}-{_digest(state)}"


def _digest(value: object) -> str:
    return xxhash.xxh64_hexdigest(ascii(value).encode())


def _download(model: str) -> Path:
    from clio_summarizer.inference.local import architecture, hub

    # An unsupported model is refused before its weights are fetched.
    architecture.parse(hub.file(model, "config.json").read_bytes())
    return hub.folder(model, [*_FILES, _WEIGHTS])


def _build(source: Path, target: Path) -> None:
    from clio_summarizer.inference.local import architecture, chat, convert

    shape = architecture.parse((source / "config.json").read_bytes())
    chat.Chat(source)  # a model that cannot be prompted fails here, not at its first label
    for outdated in target.parent.glob("*/"):
        shutil.rmtree(outdated)
    draft = target.with_name("draft")
    (draft / DESCRIPTION).mkdir(parents=True)
    try:
        convert.convert(source, shape, draft)
        for name in _FILES:
            if (source / name).exists():
                shutil.copyfile(source / name, draft / DESCRIPTION / name)
        for path in draft.rglob("*.*"):  # on disk before the rename, or a power cut could publish holes
            with path.open("rb") as file:
                os.fsync(file)
        draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
