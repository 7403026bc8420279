"""`status`."""

import json
import time
from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import json_option, with_client
from clio_summarizer.cli.waiting import stoppages
from clio_summarizer.client.client import Client

if TYPE_CHECKING:
    from rich.table import Table

_SAMPLE_S = 1.0
_SAMPLES = 60  # that the rate is taken over


@click.command()
@click.option("--watch", is_flag=True, help="Keep it current, until Ctrl-C.")
@json_option
@with_client
def status(client: Client, watch: bool, as_json: bool) -> None:
    """Show the store, the label queue, its rate and tokens, and each failure with its remedy."""
    samples = _samples(client)
    figures = next(samples)
    if as_json:
        click.echo(json.dumps(figures))
        for figures in samples if watch else ():
            click.echo(json.dumps(figures))
        return

    from rich.console import Console
    from rich.live import Live

    console = Console()
    if not watch:
        is_moving = figures["labels"]["pending"] and not stoppages(figures)
        console.print(_table(next(samples) if is_moving else figures))
    elif console.is_terminal:
        with Live(_table(figures), console=console, auto_refresh=False) as live:
            for figures in samples:
                live.update(_table(figures), refresh=True)
    else:
        console.print(_table(figures))
        for figures in samples:
            console.print("", _table(figures))


def _samples(client: Client) -> Iterator[dict[str, Any]]:
    """The status, once a second. From the second on it has `labels_per_minute`."""
    history: deque[tuple[float, int]] = deque(maxlen=_SAMPLES)
    while True:
        figures = client.status()
        now, ended = time.monotonic(), sum(figures["labels"].values()) - figures["labels"]["pending"]
        if history:
            then, before = history[0]
            figures["labels_per_minute"] = round(60 * max(ended - before, 0) / (now - then), 1)
        history.append((now, ended))
        yield figures
        time.sleep(_SAMPLE_S)


def _table(figures: dict[str, Any]) -> Table:
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for heading, text in _figures(figures):
        table.add_row(heading, Text(output.one_line(text)))
    for heading, text in _troubles(figures):
        table.add_row(heading, Text(output.one_line(text), "yellow"))
    return table


def _figures(figures: dict[str, Any]) -> Iterator[tuple[str, str]]:
    yield "Home", figures["home"]
    yield "Runtime", f"process {figures['pid']}" + (", ends when idle" if figures["on_demand"] else "")
    yield "Pools", " > ".join(f"{pool['pool_name']} {pool['pool_id']}" for pool in figures["pools"])
    if store := figures.get("store"):
        kind = "persistent" if store["persistent"] else "volatile"
        yield "Store", f"{output.count(store['tags'], 'tag')}, {output.count(store['blobs'], 'blob')}, {kind}"
        for tier in store["tiers"]:
            yield "Tier", f"{tier['path']}: {output.size(tier['used'])} of {output.size(tier['capacity'])}"
    yield "Labels", output.label_counts(figures["labels"])
    if rate := figures.get("labels_per_minute"):
        left = timedelta(seconds=round(60 * figures["labels"]["pending"] / rate))
        yield "Rate", f"{rate:,.0f} a minute, {left} left"
    if concepts := figures.get("concepts"):
        yield "Concepts", "{total:,} in all, {pending:,} pending, {failed:,} failed".format_map(concepts)
    if endpoint := figures.get("endpoint"):
        where = "embedded" if endpoint["api"] == "local" else f"{endpoint['api']} at {endpoint['url']}"
        yield "Model", f"{where}, {endpoint['in_flight']} of {output.count(endpoint['limit'], 'slot')} in use"
        reused = f"{figures['replies_reused']:,} answered from the cache"
        yield "Calls", f"{endpoint['calls']:,} since the start, {endpoint['faults']:,} failed, {reused}"
        yield "Tokens", f"{figures['tokens']['prompt']:,} sent, {figures['tokens']['reply']:,} received"


def _troubles(figures: dict[str, Any]) -> Iterator[tuple[str, str]]:
    causes = stoppages(figures)
    yield from (("Paused", cause) for cause in causes)
    for cause in (*figures.get("failures", ()), *figures.get("skips", ())):
        yield cause["state"].capitalize(), f"{output.count(cause['count'], 'blob')}: {cause['reason']}"
    if figures["labels"]["failed"] or figures["labels"]["partial"]:
        yield "Next", "`ls --state failed` names the blobs, and `retry` tries them again"
    for warning in figures["warnings"]:
        if not any(cause in warning for cause in causes):
            yield "Warning", warning
