"""`put`, `get` and `rm`."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase

import click

from clio_summarizer.cli import listing, output
from clio_summarizer.cli.options import end_writing, with_client
from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import PIECE
from clio_summarizer.files import BLOB
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import TagNotFound

_BYTES = click.IntRange(min=0)


@click.command()
@click.argument("tag")
@click.argument("blob")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--offset", type=_BYTES, help="Write into the blob at this byte, in place of replacing it.")
@click.option("--score", type=float, help="From 0 to 1. A higher score asks for a faster tier.")
@with_client
def put(
    client: Client, tag: str, blob: str, file: BufferedIOBase, offset: int | None, score: float | None
) -> None:
    """Store FILE, or standard input, as a blob. It changes whole or not at all."""
    client.tag(tag).put_stream(blob, _pieces(file), offset, score=score)
    end_writing(client)
    status = client.status()
    if status["on_demand"] and not status.get("store", {}).get("persistent", True):
        output.note("This store has no file tier, and its runtime ends once idle: use `serve` to keep it up")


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
@click.argument("name", metavar="TAG|PATH")
@click.argument("blob", required=False)
@click.option("-r", "--recursive", is_flag=True, help="Delete every tag below a folder.")
@with_client
def rm(client: Client, name: str, blob: str | None, recursive: bool) -> None:
    """Delete a blob, or a whole tag, with the labels. Files on disk are never touched."""
    if recursive and blob is not None:
        raise click.UsageError("--recursive takes a folder, and no blob")
    if blob is not None:
        listing.find_tag(client, name).delete(blob)
    else:
        for tag in listing.tags_under(client, name) if recursive else [listing.find_tag(client, name)]:
            with suppress(TagNotFound):
                client.delete_tag(tag.name or "")
    end_writing(client)


def _pieces(file: BufferedIOBase) -> Iterator[bytes]:
    """One system call each, or Ctrl-C could go unnoticed until a slow pipe had filled the piece."""
    while piece := file.read1(PIECE):
        yield piece
