"""`search`, `ls` and `show`."""

import dataclasses
import time
from typing import Any

import click

from clio_summarizer.cli import listing, output
from clio_summarizer.cli.options import json_option, name_filters, with_client
from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.labels import LABEL_STATES
from clio_summarizer.protocol.patterns import NameFilter


@click.command()
@click.argument("query", nargs=-1, required=True)
@click.option("-k", "--limit", type=click.IntRange(min=1), default=10, help="The most hits. Default: 10.")
@name_filters
@json_option
@with_client
def search(
    client: Client, query: tuple[str, ...], limit: int, tag_re: str | None, blob_re: str | None, as_json: bool
) -> None:
    """Find files and blobs by their labels, text and names.

    Any text is a query. Put `--` before one that starts with a dash.
    """
    hits = client.search_sources(" ".join(query), limit, tag_re=tag_re, blob_re=blob_re)
    if as_json:
        output.print_array(hit._asdict() for hit in hits)
        return
    for hit in hits:
        click.secho(output.title(client, hit.tag, hit.blob), bold=True)
        if hit.label:
            click.echo(f"    {output.one_line(hit.label)}")
        if hit.passage.strip():
            click.secho(f"    > {output.one_line(hit.passage)}", dim=True)
    if not hits:
        pending = client.status()["labels"]["pending"]
        output.note("Nothing matches" + (f"; {output.count(pending, 'label')} to come" if pending else ""))


@click.command()
@click.argument("names", nargs=-1, metavar="[TAG|PATH]...")
@click.option("--state", type=click.Choice(LABEL_STATES), help="Only the blobs whose label is in this state.")
@click.option("-a", "--all", "with_labels", is_flag=True, help="List the label blobs too.")
@name_filters
@json_option
@with_client
def ls(
    client: Client,
    names: tuple[str, ...],
    state: str | None,
    with_labels: bool,
    tag_re: str | None,
    blob_re: str | None,
    as_json: bool,
) -> None:
    """List blobs with their labels: all, or those of some tags, files or folders."""
    wanted = NameFilter(tag_re)
    named, missing = listing.tags_under_any(client, names)
    if not named:
        listing.require_none(missing)
    tags = (tag for tag in named if wanted(tag.name or ""))
    rows = listing.rows(client, tags, blob_re, with_labels=with_labels)
    rows = (row for row in rows if state in (None, row.state))
    if as_json:
        output.print_array(row._asdict() for row in rows)
    else:
        for row in rows:
            entry = output.entry(client, row.tag, row.blob, row.label, row.state, row.reason)
            click.echo(f"{output.size(row.size):>10}  {entry}")
    listing.require_none(missing)


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="TAG|PATH [BLOB] | PATH...")
@json_option
@with_client
def show(client: Client, names: tuple[str, ...], as_json: bool) -> None:
    """Show all that is known about files, a blob, or each blob of a tag."""
    details = (
        _details(tag, each)
        for tag, blob in listing.find_named(client, names)
        for each in ([row.blob for row in listing.rows(client, [tag])] if blob is None else [blob])
    )
    if as_json:
        output.print_array(details)
        return
    for detail in details:
        _print_details(client, detail)


def _details(tag: Tag, blob: str) -> dict[str, Any]:
    label, info = listing.label_now(tag, blob)
    found = tag.info(blob)
    return {
        "tag": tag.name,
        "blob": blob,
        "size": found.size,
        "score": found.score,
        "written": found.version / 1e9,
        "label": label,
        "label_info": info and dataclasses.asdict(info),
    }


def _print_details(client: Client, detail: dict[str, Any]) -> None:
    fields = {"Size": output.size(detail["size"]), "Written": _date(detail["written"])}
    fields["Score"] = f"{detail['score']:g}"
    if info := detail["label_info"]:
        fields["State"] = f"{output.standing(info['state'], info['reason'])}, since {_date(info['time'])}"
        fields["Model"] = printable(info["model"])
        fields["Tokens"] = f"{info['prompt_tokens']:,} sent, {info['reply_tokens']:,} received"
    else:
        fields["State"] = "no rule has taken it up"
    if detail["label"]:
        fields["Label"] = printable(detail["label"], lines=True).replace("\n", "\n" + " " * 13)
    click.secho(output.title(client, detail["tag"], detail["blob"]), bold=True)
    for key, value in fields.items():
        click.echo(f"    {key:<9}{value}")


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(seconds))
