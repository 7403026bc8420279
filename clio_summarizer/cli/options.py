"""The options that choose a home and its configuration."""

from pathlib import Path

import click

from clio_summarizer.ipc.home import find_home

home_option = click.option(
    "--home",
    metavar="FOLDER",
    callback=lambda _context, _option, value: find_home(value),
    help="The folder with the runtime's state. Default: $CLIO_SUMMARIZER_HOME, else the user's data folder.",
)


def compose_of(home: Path, given: Path | None) -> Path | None:
    """None stands for the built-in configuration."""
    return given or (home / "compose.yaml" if (home / "compose.yaml").exists() else None)
