"""The files in a real runtime with the built-in configuration."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from typing import Any

import yaml

import clio_summarizer as clio
from benchmarks.quality.corpus import CACHE, File, digest
from clio_summarizer.client.client import Client
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.search.meaning.model import prepare

BLOB = "data"

_EMBEDDING_S = 300


def built_in(prompt: str | None, context_length: int | None) -> dict[str, Any]:
    """The built-in configuration, with its label prompt and excerpt size replaced if given."""
    compose: dict[str, Any] = yaml.safe_load((resources.files(clio) / "built_in.yaml").read_bytes())
    pool = _summarizer(compose)
    [rule] = pool["label_matches"]
    pool["label_prompts"][rule["prompt"]] = prompt or pool["label_prompts"][rule["prompt"]]
    rule["context_length"] = context_length or rule["context_length"]
    return compose


@contextmanager
def labeled(files: list[File], compose: dict[str, Any], *, relabel: bool) -> Iterator[Client]:
    """A client of a store that holds just these files. Labels are kept between runs, for each rule."""
    pool = _summarizer(compose)
    [rule] = pool["label_matches"]
    identity = [pool["label_prompts"][rule["prompt"]], rule, [file.path for file in files]]
    home = CACHE / f"home-{digest(identity)}"
    with clio.start(compose, home=home), clio.connect(home=home) as client:
        for file in files:
            tag = client.tag(file.tag)
            if BLOB not in tag or tag.get(BLOB) != file.content:
                tag.put(BLOB, file.content)
            elif relabel and BLOB + LABEL_SUFFIX in tag:
                tag.delete(BLOB + LABEL_SUFFIX)
        client.retry()
        while not client.wait_for_labels(timeout=30):
            if pauses := client.status()["endpoint"]["pauses"]:
                raise SystemExit(f"The model cannot label: {pauses}")
        _wait_for_vectors(client)
        yield client


def _wait_for_vectors(client: Client) -> None:
    prepare(client.status()["index"]["embedding_model"])
    client.search_sources("")  # sets an idle indexer to work
    deadline = time.monotonic() + _EMBEDDING_S
    while not client.status()["index"]["embedded"]:
        if time.monotonic() > deadline:
            raise SystemExit("The files were not embedded: see the runtime's log")
        time.sleep(0.1)


def _summarizer(compose: dict[str, Any]) -> Any:
    return next(pool for pool in compose["compose"] if pool["mod_name"] == "clio_cae_summarizer")
