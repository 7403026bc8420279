"""`config`."""

from pathlib import Path

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import json_option
from clio_summarizer.runtime.compose import BUILT_IN

_EXAMPLES = sorted(BUILT_IN.with_name("configs").glob("*.yaml"))
_FILES = {"built-in": BUILT_IN} | {path.stem: path for path in _EXAMPLES}


@click.command()
@click.argument("name", required=False, type=click.Choice(list(_FILES)), metavar="[NAME]")
@json_option
def config(name: str | None, as_json: bool) -> None:
    """List the example compose files, or print one to save and edit."""
    if name and as_json:
        raise click.UsageError("--json is for the list, and takes no NAME")
    if name:
        click.echo(_FILES[name].read_bytes(), nl=False)
    elif as_json:
        output.print_array({"name": each, "summary": _summary(path)} for each, path in _FILES.items())
    else:
        width = max(map(len, _FILES))
        for each, path in _FILES.items():
            click.echo(f"{each:<{width}}  {_summary(path)}")


def _summary(path: Path) -> str:
    """The first sentence of the comment that opens the file."""
    words = " ".join(path.read_text("utf-8").replace("# ", "").split())
    return f"{words.partition('. ')[0]}."
