"""Wording and printing. Results go to standard output, and everything else to standard error."""

import json
import os
from collections.abc import Iterable

import click

from clio_summarizer.files import BLOB
from clio_summarizer.protocol.display import printable


def note(message: str) -> None:
    click.echo(printable(message), err=True)


def print_array(items: Iterable[object]) -> None:
    """One JSON array, an item a line, written as the items come."""
    opening = "["
    for item in items:
        click.echo(f"{opening}\n{json.dumps(item)}", nl=False)
        opening = ","
    click.echo("[]" if opening == "[" else "\n]")


def title(tag: str, blob: str = BLOB) -> str:
    """A blob's name for people: a file's path, from the current folder if it lies there."""
    try:
        name = tag.removeprefix(os.getcwd().rstrip("/") + "/")
    except FileNotFoundError:
        name = tag
    return printable(name if blob == BLOB else f"{name} : {blob}")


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


def entry(tag: str, blob: str, label: str | None, state: str | None, reason: str) -> str:
    """One line: the blob's name, its label, and what is amiss with that."""
    parts = [click.style(title(tag, blob), bold=True)]
    if label:
        parts.append(one_line(label))
    if state and state != "done":
        parts.append(click.style(f"({standing(state, reason)})", fg="yellow"))
    return "  ".join(parts)


def label_counts(labels: dict[str, int]) -> str:
    return ", ".join(f"{number:,} {state}" for state, number in labels.items())
