"""`concept`."""

import dataclasses
import json
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import json_option, open_client, require_home, runtime_options
from clio_summarizer.client.client import Client
from clio_summarizer.client.concept import Concept
from clio_summarizer.files.walk import is_within
from clio_summarizer.protocol.concepts import CITATION, ConceptInfo, ConceptReport, Fact
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.errors import ClioError

_MOST_NAMED = 10


@click.command()
@click.argument("name", required=False)
@click.option(
    "--summarize/--no-summarize",
    default=None,
    help="Bring the summary up to date first. Default: only if the concept is summarized on request.",
)
@click.option("--facts", "list_facts", is_flag=True, help="List the facts instead.")
@click.option("--add", "texts", metavar="TEXT", multiple=True, help="Add a fact, and print its id.")
@click.option("--attribution", metavar="SOURCE", default="", help="Where the added facts come from.")
@click.option("--delete", "ids", metavar="ID", multiple=True, help="Delete a fact that was added.")
@json_option
@runtime_options
def concept(
    name: str | None,
    summarize: bool | None,
    list_facts: bool,
    texts: tuple[str, ...],
    attribution: str,
    ids: tuple[str, ...],
    as_json: bool,
    home: Path,
    config: Path | None,
    pool: str | None,
) -> None:
    """List the concepts, or show how one has grown, with the source of each citation.

    NAME is a concept's name, or the path of a folder.
    """
    if attribution and not texts:
        raise click.UsageError("--attribution goes with --add")
    if sum(map(bool, (summarize, list_facts, texts, ids))) > 1:
        raise click.UsageError("give only one of --summarize, --facts, --add and --delete")
    if name is None and (summarize or list_facts or texts or ids):
        raise click.UsageError("name a concept")
    if not texts:
        require_home(home, config)
    with open_client(home, config, pool) as client:
        if name is None:
            _list(client.concepts(), as_json)
            return
        found = _find(client, name)
        if texts:
            added = found.add_facts(texts, attribution)
            click.echo(json.dumps(added) if as_json else "\n".join(added))
        elif ids:
            _delete(found, ids)
        elif list_facts:
            _list_facts(client, found, as_json)
        elif not summarize and not found.info() and (below := _below(client, name)):
            output.note(
                f"{name!r} is no concept itself, but has {output.count(len(below), 'concept')} below it:"
            )
            _list(below, as_json)
        else:
            _show(client, found, summarize, as_json)
            _mention_those_below(client, found.name)


def _meanings(name: str) -> tuple[str, ...]:
    return name, os.path.abspath(name), os.path.realpath(name)


def _find(client: Client, name: str) -> Concept:
    """The concept of that name if there is one, else that of the folder with that path."""
    return next((each for each in map(client.concept, _meanings(name)) if each.info()), client.concept(name))


def _below(client: Client, name: str) -> list[ConceptInfo]:
    folders = _meanings(name)
    return [info for info in client.concepts() if any(is_within(info.name, each) for each in folders)]


def _mention_those_below(client: Client, name: str) -> None:
    below = [info.name for info in client.concepts() if info.name != name and is_within(info.name, name)]
    if below:
        names = ", ".join(output.title(client, each) for each in below[:_MOST_NAMED])
        output.note(
            f"This leaves out {output.count(len(below), 'concept')} below it, each summarized on its own: "
            f"{names}{', ...' if len(below) > _MOST_NAMED else ''}"
        )


def _missing(found: Concept) -> ClioError:
    return ClioError(f"no concept is named {found.name!r}; `clio-summarizer concept` lists them")


def _list(infos: list[ConceptInfo], as_json: bool) -> None:
    if as_json:
        output.print_array(map(dataclasses.asdict, infos))
        return
    if not infos:
        output.note("There are no concepts. They come from labels and added facts, by concept_matches.")
    for info in infos:
        click.echo(_headline(info))


def _list_facts(client: Client, found: Concept, as_json: bool) -> None:
    if not (facts := found.facts()):
        raise _missing(found)
    if as_json:
        output.print_array(map(dataclasses.asdict, facts))
        return
    for fact in facts:
        click.echo(f"{fact.id}  {output.one_line(fact.text)}  ({_source(client, fact)})")


def _delete(found: Concept, ids: tuple[str, ...]) -> None:
    if unknown := set(ids) - {fact.id for fact in found.facts(ids)}:
        raise ClioError(f"{found.name!r} has no fact {', '.join(sorted(unknown))}; nothing was deleted")
    output.note(f"Deleted {output.count(found.delete_facts(ids), 'fact')}.")


def _show(client: Client, found: Concept, summarize: bool | None, as_json: bool) -> None:
    """A summary that cannot be made is an error, but what is stored is shown first."""
    if (info := found.info()) is None:
        raise _missing(found)
    failure = None
    if info.state != "current" and (not info.automatic if summarize is None else summarize):
        output.note(f"Summarizing {output.count(info.facts, 'fact')}. After Ctrl-C this goes on by itself.")
        try:
            found.summarize()
        except ClioError as error:
            failure = error
    if (report := found.report()) is None:
        raise _missing(found)
    click.echo(
        json.dumps(dataclasses.asdict(report)) if as_json else "\n\n".join(_paragraphs(client, report))
    )
    if failure:
        raise failure


def _paragraphs(client: Client, report: ConceptReport) -> Iterator[str]:
    numbers: dict[str, int] = {}

    def footnote(citation: re.Match[str]) -> str:
        return f"{citation[1]} [{numbers.setdefault(citation[2], len(numbers) + 1)}]"

    def section(heading: str, text: str) -> str:
        return f"{click.style(heading, bold=True)}\n{printable(CITATION.sub(footnote, text), lines=True)}"

    yield _headline(report.info)
    for each in report.slices:
        size = output.count(len(each.covered_fact_ids), "fact")
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.time))
        kind = "complete" if each.is_complete else "open"
        yield section(f"Slice {each.sequence_num}: {size}, {kind}, {when}", each.content)
    if report.synthesis is not None:
        yield section(f"Synthesis of {output.count(report.info.synthesized_facts, 'fact')}", report.synthesis)
    if numbers:
        facts = {fact.id: fact for fact in report.cited}
        yield "\n".join(
            f"[{number}] {_source(client, facts[fact_id])}" for fact_id, number in numbers.items()
        )


def _headline(info: ConceptInfo) -> str:
    sizes = f"{output.count(info.facts, 'fact')}, {output.count(info.slices, 'slice')}"
    return (
        f"{click.style(printable(info.name), bold=True)}  {sizes}, {output.standing(info.state, info.reason)}"
    )


def _source(client: Client, fact: Fact) -> str:
    if fact.tag is not None and fact.blob is not None:
        return output.title(client, fact.tag, fact.blob)
    return output.one_line(fact.attribution) or f"added as fact {fact.id}"
