"""`serve`, `stop` and `mcp`."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from clio_summarizer.cli.options import (
    compose_of,
    home_option,
    mention_unserved_stores,
    open_client,
    runtime_options,
)
from clio_summarizer.protocol.display import printable


@click.command()
@click.argument("compose", required=False, type=click.Path(path_type=Path))
@home_option
def serve(compose: Path | None, home: Path) -> None:
    """Run the runtime in the foreground, until Ctrl-C or `stop`.

    Without COMPOSE it uses compose.yaml in the home, or else the built-in configuration.
    """
    from clio_summarizer.runtime import service

    def announce() -> None:
        mention_unserved_stores(home)
        click.echo(printable(f"Serving {home}"))

    service.serve(compose_of(home, compose), home, announce)


@click.command()
@home_option
def stop(home: Path) -> None:
    """Stop the home's runtime, and wait until its data is on disk."""
    from clio_summarizer.client import launch

    click.echo("Stopped" if launch.stop(home) else printable(f"No runtime is running for {home}"))


@click.command()
@runtime_options
def mcp(home: Path, config: Path | None, pool: str | None) -> None:
    """Serve the store to an agent, read-only, by the Model Context Protocol on standard input and output."""
    if find_spec("mcp") is None:
        raise click.ClickException("this needs the MCP SDK: install clio-summarizer with its `mcp` extra")
    from clio_summarizer.cli.mcp_server import build_server

    build_server(partial(open_client, home, config, pool)).run()
