"""The options that choose a home, its configuration and a pool, and the client that they lead to."""

import functools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clio_summarizer.ipc.home import find_home
from clio_summarizer.protocol.errors import RuntimeUnavailable, Unsupported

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


def end_writing(client: Client) -> None:
    """Make the writes survive a power loss, where the store can be asked to. An IOWarp cluster cannot."""
    with suppress(Unsupported):
        client.sync()


def runtime_options(command: Command) -> Command:
    """Add `--home`, `--config` and `--pool`, the arguments of `open_client`."""
    return home_option(_config_option(_pool_option(command)))


def with_client(command: Command) -> Command:
    """Add the runtime's options, and pass the command an open `client` in their place."""

    @runtime_options
    @functools.wraps(command)
    def connected(*arguments: Any, home: Path, config: Path | None, pool: str | None, **rest: Any) -> Any:
        with open_client(home, config, pool) as client:
            return command(*arguments, client=client, **rest)

    return connected


def name_filters(command: Command) -> Command:
    """Add `--tag-re` and `--blob-re`."""
    for kind in ("blob", "tag"):
        text = f"Only the {kind}s whose whole name matches this regular expression."
        command = click.option(f"--{kind}-re", metavar="PATTERN", help=text)(command)
    return command
