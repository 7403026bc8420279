"""The command's entry point. A subcommand's module loads only when it is used, so each starts quickly."""

import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from clio_summarizer.ipc.processes import missing_preload
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import ClioError

_MODULE_OF = {
    "add": "adding",
    "search": "finding",
    "show": "finding",
    "ls": "finding",
    "put": "blobs",
    "get": "blobs",
    "rm": "blobs",
    "status": "monitoring",
    "backfill": "relabeling",
    "retry": "relabeling",
    "concept": "concepts",
    "config": "examples",
    "check": "checking",
    "serve": "serving",
    "stop": "serving",
    "follow": "following",
    "mcp": "serving",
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

    def invoke(self, ctx: click.Context) -> Any:
        """Ctrl-C and a closed pipe end a command without a word, and with the shell's usual status."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
            ctx.exit(128 + signal.SIGPIPE)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="clio-summarizer")
def commands() -> None:
    """Store data, have a language model describe it, and find it by what it says."""


def main() -> None:
    if preload := missing_preload():
        os.execve(sys.executable, sys.orig_argv, os.environ | preload)
    try:
        commands(prog_name="clio-summarizer")
    except (ClioError, OSError) as error:
        sys.exit(f"clio-summarizer: {printable(str(error), lines=True)}")
