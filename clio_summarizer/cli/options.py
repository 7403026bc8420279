"""The options that choose a home, its configuration and a pool, and the client that they lead to."""

import functools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from clio_summarizer.cli import output
from clio_summarizer.ipc.home import find_home
from clio_summarizer.protocol.errors import ClioError, ConfigError, RuntimeUnavailable, Unsupported

if TYPE_CHECKING:
    from clio_summarizer.client.client import Client
    from clio_summarizer.client.launch import ComposeLike

type Command = Callable[..., Any]

home_option = click.option(
    "--home",
    metavar="FOLDER",
    callback=lambda _context, _option, value: find_home(value),
    help="The folder with the runtime's state. Default: $CLIO_SUMMARIZER_HOME, else the user's data folder.",
)
_config_option = click.option(
    "--config",
    metavar="COMPOSE",
    type=click.Path(path_type=Path),
    help="The compose file to run. Default: whatever is running, else compose.yaml in the home, "
    "else the built-in configuration.",
)
_pool_option = click.option("--pool", metavar="ID", help="The pool to address. Default: the top one.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def compose_of(home: Path, given: Path | None) -> Path | None:
    """None stands for the built-in configuration."""
    return given or (home / "compose.yaml" if (home / "compose.yaml").exists() else None)


def open_client(home: Path, config: ComposeLike = None, pool: str | None = None) -> Client:
    """A client of a runtime that has `config` or, with none, of any. One is started if need be."""
    client = _connect_or_start(home, config, pool)
    mention_unserved_stores(home)
    return client


def _connect_or_start(home: Path, config: ComposeLike, pool: str | None) -> Client:
    from clio_summarizer.client.client import connect

    if config is None:
        with suppress(RuntimeUnavailable):
            return connect(pool, home=home)

    def start_and_connect() -> Client:
        from clio_summarizer.client.launch import start_on_demand

        with start_on_demand(config or compose_of(home, None), home):
            return connect(pool, home=home)

    with suppress(RuntimeUnavailable):  # the runtime that answered may have been about to end
        return start_and_connect()
    return start_and_connect()


@functools.cache  # the MCP server opens a client for each call
def mention_unserved_stores(home: Path) -> None:
    """A store that the running configuration leaves out would otherwise look like lost data."""
    for store in sorted(home.glob("pools/*/store")):
        if not _serves_store(home, store.parent.name):
            output.note(
                f"This runtime does not serve the store of pool {store.parent.name}, kept in {store}: "
                "to reach it, give --config with the compose file that has that pool"
            )


def _serves_store(home: Path, pool: str) -> bool:
    """The pool itself is asked, since a core answers without the labeler."""
    from clio_summarizer.client.client import connect

    try:
        with connect(pool, home=home) as client:
            status = client.status()
    except ClioError:
        return False
    store = status.get("store", {})
    return len(status["pools"]) == 1 and bool(store.get("persistent") and store.get("tiers"))


def require_home(home: Path, config: Path | None) -> None:
    """For a command that stores nothing: a mistyped `--home` must not become a new, empty one."""
    named = click.get_current_context().get_parameter_source("home") is ParameterSource.COMMANDLINE
    if named and config is None and not home.exists():
        raise ConfigError(f"the folder {home} does not exist; check --home")


def about_runtime(client: Client) -> dict[str, Any]:
    """Has `on_demand` and `persistent`. Unlike `client.status()`, it never waits for the labeler."""
    from clio_summarizer.ipc import handshake

    with handshake.ask(client.session.home, describe=True) as answer:
        return answer.fields


def mention_if_fleeting(client: Client) -> None:
    about = about_runtime(client)
    if about["on_demand"] and not about["persistent"]:
        output.note("This store has no file tier, and its runtime ends once idle: use `serve` to keep it up")


def end_writing(client: Client) -> None:
    """Make the writes survive a power loss, where the store can be asked to. An IOWarp cluster cannot."""
    with suppress(Unsupported):
        client.sync()


def runtime_options(command: Command) -> Command:
    """Add `--home`, `--config` and `--pool`, the arguments of `open_client`."""
    return home_option(_config_option(_pool_option(command)))


def with_client(command: Command) -> Command:
    """Add the runtime's options, and pass the command a `client` of an existing home in their place."""

    @runtime_options
    @functools.wraps(command)
    def connected(*arguments: Any, home: Path, config: Path | None, pool: str | None, **rest: Any) -> Any:
        require_home(home, config)
        with open_client(home, config, pool) as client:
            return command(*arguments, client=client, **rest)

    return connected


def name_filters(command: Command) -> Command:
    """Add `--tag-re` and `--blob-re`."""
    for kind in ("blob", "tag"):
        text = f"Only the {kind}s whose whole name matches this regular expression."
        command = click.option(f"--{kind}-re", metavar="PATTERN", help=text)(command)
    return command
