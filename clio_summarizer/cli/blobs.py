"""`put`, `get` and `rm`."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase
from typing import Any

import click

from clio_summarizer.cli import listing, output
from clio_summarizer.cli.options import (
    end_writing,
    mention_if_fleeting,
    open_client,
    runtime_options,
    with_client,
)
from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import PIECE, Tag
from clio_summarizer.files import BLOB
from clio_summarizer.files.walk import is_within
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import TagNotFound

_BYTES = click.IntRange(min=0)


@click.command()
@click.argument("tag")
@click.argument("blob")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--offset", type=_BYTES, help="Write into the blob at this byte, in place of replacing it.")
@click.option("--score", type=float, help="From 0 to 1. A higher score asks for a faster tier.")
@runtime_options
def put(
    tag: str, blob: str, file: BufferedIOBase, offset: int | None, score: float | None, **runtime: Any
) -> None:
    """Store FILE, or standard input, as a blob. It changes whole or not at all."""
    with open_client(**runtime) as client:
        client.tag(tag).put_stream(blob, _pieces(file), offset, score=score)
        end_writing(client)
        mention_if_fleeting(client)


@click.command()
@click.argument("name", metavar="TAG|PATH")
@click.argument("blob", default=BLOB)
@click.option("--offset", type=_BYTES, default=0, help="Start at this byte.")
@click.option("--size", type=_BYTES, help="Write at most this many bytes.")
@with_client
def get(client: Client, name: str, blob: str, offset: int, size: int | None) -> None:
    """Write a blob to standard output. A terminal gets it as text, with control characters escaped."""
    tag = listing.find_tag(client, name)
    found = tag.info(blob)
    end = found.size if size is None else min(found.size, offset + size)
    pieces = (
        tag.get(blob, at, min(PIECE, end - at), version=found.version) for at in range(offset, end, PIECE)
    )
    if sys.stdout.isatty():
        texts = codecs.iterdecode(pieces, "utf-8", "backslashreplace")
        sys.stdout.writelines(printable(text, lines=True) for text in texts)
    else:
        sys.stdout.buffer.writelines(pieces)
    sys.stdout.flush()


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="TAG|PATH [BLOB] | PATH...")
@click.option(
    "-r", "--recursive", is_flag=True, help="Delete the stored files, or else the tags, below folders."
)
@with_client
def rm(client: Client, names: tuple[str, ...], recursive: bool) -> None:
    """Delete files, whole tags or a blob, with the labels. Files on disk are never touched.

    If a name is not in the store, nothing is deleted.
    """
    if not recursive:
        _remove(client, listing.find_named(client, names))
        return
    folders = listing.tags_under_each(client, names)
    chosen = {tag.id: (tag, None) for name, tags in folders.items() for tag in _meant(name, tags)}
    _remove(client, list(chosen.values()))
    for name, tags in folders.items():
        if kept := sum(tag.id not in chosen for tag in tags):
            output.note(
                f"Kept {output.count(kept, 'tag')} with a name like a path in this folder: "
                f"see {output.command('ls', name)}"
            )


def _meant(name: str, tags: list[Tag]) -> list[Tag]:
    """Where the name fits both stored files and other tags, it means the files."""
    folder = os.path.realpath(name)
    return [tag for tag in tags if is_within(tag.name or "", folder)] or tags


def _remove(client: Client, chosen: Sequence[tuple[Tag, str | None]]) -> None:
    for tag, blob in chosen:
        with suppress(TagNotFound):
            if blob is None:
                client.delete_tag(tag.name or "")
            else:
                tag.delete(blob)
    end_writing(client)
    for tag, blob in chosen:
        click.echo(f"{output.title(client, tag.name or '', blob or BLOB)}  (removed)")


def _pieces(file: BufferedIOBase) -> Iterator[bytes]:
    """One system call each, or Ctrl-C could go unnoticed until a slow pipe had filled the piece."""
    while piece := file.read1(PIECE):
        yield piece
