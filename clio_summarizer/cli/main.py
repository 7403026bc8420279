"""The command's entry point. A subcommand's module loads only when it is used, so each starts quickly."""

import sys
from importlib import import_module

import click

from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import ClioError

_MODULE_OF = {
    "serve": "serving",
    "stop": "serving",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        command: click.Command = getattr(
            import_module(f"clio_summarizer.cli.{_MODULE_OF[cmd_name]}"), cmd_name
        )
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="clio-summarizer")
def commands() -> None:
    """Store data, have a language model describe it, and find it by what it says."""


def main() -> None:
    try:
        commands(prog_name="clio-summarizer")
    except (ClioError, OSError) as error:
        sys.exit(f"clio-summarizer: {printable(str(error), lines=True)}")
