"""Wording and printing. Results go to standard output, and everything else to standard error."""

import json
import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from clio_summarizer.files import BLOB
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import InvalidArgument, TagNotFound

if TYPE_CHECKING:
    from clio_summarizer.client.client import Client


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def print_array(items: Iterable[object]) -> None:
    """One JSON array, an item a line, written as the items come."""
    opening = "["
    for item in items:
        click.echo(f"{opening}\n{json.dumps(item)}", nl=False)
        opening = ","
    click.echo("[]" if opening == "[" else "\n]")


def title(client: Client, tag: str, blob: str = BLOB) -> str:
    """A blob's name for people: a file's path, from the current folder unless a tag has that name."""
    try:
        name = tag.removeprefix(os.getcwd().rstrip("/") + "/")
    except FileNotFoundError:
        name = tag
    if name != tag:
        with suppress(TagNotFound, InvalidArgument):
            client.tag(name, create=False)
            name = tag
    return printable(name if blob == BLOB else f"{name} : {blob}")


def command(*words: str) -> str:
    """A command to copy. It has the program's name, lest `rm` be taken for the shell's."""
    return f"`{shlex.join(('clio-summarizer', *words))}`"


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(amount: float) -> str:
    for unit in ("B", "KiB", "MiB", "GiB"):
        if amount < 1024:
            return f"{amount:.{0 if unit == 'B' else 1}f} {unit}"
        amount /= 1024
    return f"{amount:,.1f} TiB"


def standing(state: str, reason: str) -> str:
    return f"{state}: {one_line(reason)}" if reason else state


def entry(client: Client, tag: str, blob: str, label: str | None, state: str | None, reason: str) -> str:
    """One line: the blob's name, its label, and what is amiss with that."""
    parts = [click.style(title(client, tag, blob), bold=True)]
    if label:
        parts.append(one_line(label))
    if state and state != "done":
        parts.append(click.style(f"({standing(state, reason)})", fg="yellow"))
    return "  ".join(parts)


def label_counts(labels: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {state}" for state, number in labels.items())
