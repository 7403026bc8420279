"""`backfill` and `retry`."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Any

import click

from clio_summarizer.cli import models, output
from clio_summarizer.cli.options import (
    Command,
    end_writing,
    json_option,
    name_filters,
    open_client,
    require_home,
    runtime_options,
)
from clio_summarizer.cli.progress import Bar
from clio_summarizer.cli.waiting import Vigil, waiting_options
from clio_summarizer.client.client import Client


@dataclasses.dataclass
class _Order:
    """The options that both commands take."""

    home: Path
    config: Path | None
    pool: str | None
    tag_re: str | None
    blob_re: str | None
    no_wait: bool
    patience: float
    as_json: bool

    def open(self) -> Client:
        require_home(self.home, self.config)
        return open_client(self.home, self.config, self.pool)

    def prepare(self, client: Client) -> int:
        """Get the models ready. Returns how many labels have failed so far, if the command is to wait."""
        models.prepare_embedded(client, self.config)
        return 0 if self.no_wait else int(client.status()["labels"]["failed"])

    def report(self, queued: int) -> None:
        click.echo(
            json.dumps({"blobs": queued}) if self.as_json else f"Queued {output.count(queued, 'blob')}"
        )


def _order_options(command: Command) -> Command:
    """Add the fields of `_Order`."""
    return name_filters(waiting_options(json_option(runtime_options(command))))


@click.command()
@click.option("--dry-run", is_flag=True, help="Only count the blobs, calls and tokens.")
@_order_options
def backfill(dry_run: bool, **options: Any) -> None:
    """Label the blobs that are older than their rule, or were labeled under another."""
    order = _Order(**options)
    with order.open() as client:
        failed = 0 if dry_run else order.prepare(client)
        work = client.backfill(dry_run, tag_re=order.tag_re, blob_re=order.blob_re)
        if not dry_run:
            order.report(work.blobs)
            _see_through(client, order, failed_before=failed)
        elif order.as_json:
            click.echo(json.dumps(dataclasses.asdict(work)))
        else:
            blobs, calls = output.count(work.blobs, "blob"), output.count(work.calls, "call")
            click.echo(f"Would label {blobs} in {calls}, sending about {work.tokens:,} tokens")


@click.command()
@_order_options
def retry(**options: Any) -> None:
    """Try the failed and partial labels again, and remake those that were deleted."""
    order = _Order(**options)
    with order.open() as client:
        failed = order.prepare(client)
        queued = client.retry(tag_re=order.tag_re, blob_re=order.blob_re)
        order.report(queued)
        _see_through(client, order, failed_before=max(failed - queued, 0))


def _see_through(client: Client, order: _Order, *, failed_before: int) -> None:
    """Wait for the queue to empty. The status is 1 if it does not, or if more labels have failed."""
    bar = Bar()
    vigil = Vigil(client, bar, order.patience)
    total = 0 if order.no_wait else vigil.look()
    with bar.stage("Labeling", total):
        for pending in vigil.ticks() if total else ():
            bar.update(max(total - pending, 0))
    end_writing(client)
    if order.no_wait:
        return
    labels = client.status()["labels"]
    output.note(f"Labels: {output.label_counts(labels)}")
    if labels["pending"]:
        vigil.give_up(labels["pending"])
    if labels["pending"] or labels["failed"] > failed_before:
        sys.exit(1)
