"""Choosing a model with flags, and getting the embedded one ready.

The choice is saved as the home's compose.yaml. Were it not, the next plain command would start the built-in
configuration, and hand the labels that are still owed to a model that the user did not choose.
"""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import Command, about_runtime, compose_of, open_client
from clio_summarizer.client.client import Client, connect
from clio_summarizer.protocol.errors import ClioError

if TYPE_CHECKING:
    from clio_summarizer.runtime.compose import Compose

_INDEXER = "clio_cte_indexer"
_SUMMARIZER = "clio_cae_summarizer"
_HEADER = "# Saved by `clio-summarizer add`, whose model flags replace this file while this line is here.\n"
_SERVER_PROMPT = (
    "Say in one or two sentences what this is and what it is about, with its main subjects and names. "
    "Use only what it says, and reply with the description alone."
)
# The cap leaves room for a model that reasons before it answers.
_SERVER_RULE = {"context_length": 4096, "num_predict": 1024, "reduce": "excerpt"}


def model_options(command: Command) -> Command:
    """Add the keyword arguments of `choose`."""
    for option in (
        click.option("--api-key-env", metavar="NAME", help="The variable that holds the server's token."),
        click.option("--model", metavar="NAME", help="The server's model, or another embedded one."),
        click.option(
            "--api",
            type=click.Choice(["ollama", "openai", "local"], case_sensitive=False),
            help="The server's protocol. Default: openai if the URL has /v1, else ollama. "
            "`local` goes back to the embedded model.",
        ),
        click.option("--endpoint", metavar="URL", help="Label with this server, from now on."),
    ):
        command = option(command)
    return command


def choose(
    home: Path,
    pool: str | None,
    *,
    endpoint: str | None,
    api: str | None,
    model: str | None,
    api_key_env: str | None,
) -> Client:
    """Run the built-in chain with this model, and save that choice once it has started."""
    import yaml

    from clio_summarizer.inference.credentials import public_url
    from clio_summarizer.runtime.compose import BUILT_IN

    saved = home / "compose.yaml"
    if saved.exists() and not saved.read_bytes().startswith(_HEADER.encode()):
        raise click.UsageError(f"{saved} chooses the model for this home: edit it, or use another --home")
    document = yaml.safe_load(BUILT_IN.read_bytes())
    entry = next(entry for entry in document["compose"] if entry["mod_name"] == _SUMMARIZER)
    if endpoint and api != "local":
        _point_at_server(entry, endpoint, api, model, api_key_env)
    elif endpoint or api_key_env or api in ("ollama", "openai"):
        raise click.UsageError("a server takes --endpoint and --model; --api local takes no --endpoint")
    elif not api and saved.exists():
        raise click.UsageError("give --model with --endpoint for a server, or with --api local")
    elif model:
        for rule in (*entry["label_matches"], *entry["concept_matches"]):
            rule["model"] = os.path.abspath(model) if os.path.isdir(model) else model

    client = open_client(home, document, pool)
    if model:
        with tempfile.NamedTemporaryFile("w", dir=home / "run", delete=False) as draft:
            draft.write(_HEADER + yaml.safe_dump(document, sort_keys=False))
            draft.flush()
            os.fsync(draft.fileno())
        os.replace(draft.name, saved)
        where = f"sending what it stores to {public_url(endpoint)}" if endpoint else "on this machine"
        output.note(f"This home now labels with {model}, {where}; `add --api local` goes back. See {saved}")
    else:
        saved.unlink(missing_ok=True)
    return client


def _point_at_server(
    entry: dict[str, Any], endpoint: str, api: str | None, model: str | None, api_key_env: str | None
) -> None:
    if not model:
        raise click.UsageError("--endpoint needs --model, the name of a model on that server")
    entry["label_api"] = api or ("openai" if api_key_env or "/v1" in endpoint else "ollama")
    entry["label_endpoint"] = endpoint
    if api_key_env:
        entry["label_api_key_env"] = api_key_env
    entry["label_prompts"] = {"describe": _SERVER_PROMPT}
    entry["label_matches"] = [{"model": model, "prompt": "describe", **_SERVER_RULE}]
    entry["concept_matches"] = [  # the other keys are tuned to the embedded model
        {"model": model, **{key: rule[key] for key in ("tag_re", "concept", "summarize")}}
        for rule in entry["concept_matches"]
    ]


def prepare_embedded(client: Client, config: Path | None) -> None:
    """Fetch the models here, with a progress bar: an on-demand runtime could only tell its log."""
    from clio_summarizer.inference.local import is_prepared, prepare
    from clio_summarizer.runtime.compose import Compose

    compose = Compose(compose_of(client.session.home, config))
    _prepare_embedding(client, compose)
    if not about_runtime(client)["on_demand"]:
        return
    for model in _embedded_models(compose):
        # The runtime may run another file. Its status waits for the labeler, so that is asked last.
        if not is_prepared(model) and client.status().get("endpoint", {}).get("api") == "local":
            _get_ready(model, prepare)


def _prepare_embedding(client: Client, compose: Compose) -> None:
    """No runtime fetches this one itself."""
    from clio_summarizer.inference.local import is_prepared
    from clio_summarizer.search.meaning.model import prepare

    for entry in compose.entries:
        named = entry.keys.get("embedding_model")
        if entry.mod_name == _INDEXER and named and not is_prepared(str(named)):
            # The runtime may run another file, which may even lack this pool.
            with suppress(ClioError), connect(entry.pool_id, home=client.session.home) as indexer:
                running = indexer.status().get("index", {}).get("embedding_model")
                if running and not is_prepared(running):
                    _get_ready(running, prepare)


def _get_ready(model: str, prepare: Callable[[str], object]) -> None:
    from clio_summarizer.inference.exchange import Fault

    output.note(f"Getting {model} ready, once")
    try:
        prepare(model)
    except Fault as fault:
        output.note(str(fault))


def _embedded_models(compose: Compose) -> set[str]:
    from clio_summarizer.labeling.settings import parse

    pools = [parse(entry.keys) for entry in compose.entries if entry.mod_name == _SUMMARIZER]
    return {rule.model for pool in pools if pool.endpoint.api == "local" for rule in pool.rules}
