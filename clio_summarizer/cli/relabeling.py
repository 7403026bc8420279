"""`backfill` and `retry`."""

import dataclasses
import json
import sys
from pathlib import Path

import click

from clio_summarizer.cli import models, output
from clio_summarizer.cli.options import end_writing, json_option, name_filters, open_client, runtime_options
from clio_summarizer.cli.progress import Bar
from clio_summarizer.cli.waiting import Vigil, waiting_options
from clio_summarizer.client.client import Client


@click.command()
@click.option("--dry-run", is_flag=True, help="Only count the blobs, calls and tokens.")
@name_filters
@waiting_options
@json_option
@runtime_options
def backfill(
    dry_run: bool,
    no_wait: bool,
    patience: float,
    as_json: bool,
    home: Path,
    config: Path | None,
    pool: str | None,
    **filters: str | None,
) -> None:
    """Label the blobs that are older than their rule, or were labeled under another."""
    with open_client(home, config, pool) as client:
        if not dry_run:
            models.prepare_embedded(client, config)
        failed = client.status()["labels"]["failed"]
        work = client.backfill(dry_run, **filters)
        blobs = output.count(work.blobs, "blob")
        if as_json:
            click.echo(json.dumps(dataclasses.asdict(work) if dry_run else {"blobs": work.blobs}))
        elif dry_run:
            calls = output.count(work.calls, "call")
            click.echo(f"Would label {blobs} in {calls}, sending about {work.tokens:,} tokens")
        else:
            click.echo(f"Queued {blobs}")
        if not dry_run:
            _see_through(client, no_wait, patience, failed_before=failed)


@click.command()
@name_filters
@waiting_options
@json_option
@runtime_options
def retry(
    no_wait: bool,
    patience: float,
    as_json: bool,
    home: Path,
    config: Path | None,
    pool: str | None,
    **filters: str | None,
) -> None:
    """Try the failed and partial labels again, and remake those that were deleted."""
    with open_client(home, config, pool) as client:
        models.prepare_embedded(client, config)
        failed = client.status()["labels"]["failed"]
        queued = client.retry(**filters)
        click.echo(json.dumps({"blobs": queued}) if as_json else f"Queued {output.count(queued, 'blob')}")
        _see_through(client, no_wait, patience, failed_before=max(failed - queued, 0))


def _see_through(client: Client, no_wait: bool, patience: float, *, failed_before: int) -> None:
    """Wait for the queue to empty. The status is 1 if it does not, or if more labels have failed."""
    bar = Bar()
    vigil = Vigil(client, bar, patience)
    total = 0 if no_wait else vigil.look()
    with bar.stage("Labeling", total):
        for pending in vigil.ticks() if total else ():
            bar.update(max(total - pending, 0))
    end_writing(client)
    if no_wait:
        return
    labels = client.status()["labels"]
    output.note(f"Labels: {output.label_counts(labels)}")
    if labels["pending"]:
        vigil.give_up(labels["pending"])
    if labels["pending"] or labels["failed"] > failed_before:
        sys.exit(1)
