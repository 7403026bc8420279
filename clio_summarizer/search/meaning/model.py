"""Getting an embedding model into the cache of converted models. Importing this loads no model library."""

import json
import os
import shutil
import tempfile
from pathlib import Path

from clio_summarizer.inference.local.cache import blaming, is_prepared, location, model_folder

TOKENIZER = "tokenizer.json"

_SUPPORTED = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute"}


def located(model: str) -> Path | None:
    """Where the converted model is, if it is there."""
    return location(model) if is_prepared(model) else None


def prepare(model: str) -> None:
    """Download and convert `model`, a hub name or a folder, unless that is done. Raises `Fault`."""
    if is_prepared(model):
        return
    from clio_summarizer.search.meaning.convert import convert

    with blaming(model):
        config = _file(model, "config.json")
        stated = {"position_embedding_type": "absolute"} | json.loads(config.read_bytes())
        for key, value in _SUPPORTED.items():
            if stated.get(key) != value:
                raise ValueError(f"an embedding model needs {key} {value!r}")
        target = location(model)
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as name:
            draft = Path(name) / "draft"
            draft.mkdir()
            shutil.copyfile(_file(model, TOKENIZER), draft / TOKENIZER)
            convert(stated, _file(model, "model.safetensors").parent, draft)
            for path in draft.iterdir():
                with path.open("rb") as file:
                    os.fsync(file)
            try:
                draft.rename(target)
            except OSError:
                if not target.is_dir():  # else another process was first
                    raise


def _file(model: str, name: str) -> Path:
    if folder := model_folder(model):
        return folder / name
    from clio_summarizer.inference.local import hub

    return hub.file(model, name)
