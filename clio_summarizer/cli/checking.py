"""`check`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import compose_of, home_option, json_option
from clio_summarizer.files import BLOB
from clio_summarizer.protocol.display import printable
from clio_summarizer.protocol.labels import LABEL_SUFFIX

if TYPE_CHECKING:
    from clio_summarizer.deriving.call import Call
    from clio_summarizer.labeling.rules import Rule
    from clio_summarizer.labeling.settings import Settings

_SAMPLE = "The survey found the sea ice thinner than in any earlier year."
_COLOURS = {"ok": "green", "note": None, "warning": "yellow", "error": "red"}


class Finding(NamedTuple):
    level: Literal["ok", "note", "warning", "error"]
    message: str


@click.command()
@click.argument("compose", required=False, type=click.Path(path_type=Path))
@click.option("--tag", help="Tell which rule would label a blob in this tag.")
@click.option("--blob", help=f"The name of that blob. Default: {BLOB}.")
@click.option("--offline", is_flag=True, help="Ask no model.")
@click.option("--download", is_flag=True, help="Fetch an embedded model that is not here yet, to try it.")
@click.option("--strict", is_flag=True, help="Fail on a warning too.")
@json_option
@home_option
def check(
    compose: Path | None,
    tag: str | None,
    blob: str | None,
    offline: bool,
    download: bool,
    strict: bool,
    as_json: bool,
    home: Path,
) -> None:
    """Check a compose file, and try its endpoint, token and models with one short request each.

    It starts no runtime and stores nothing. Without COMPOSE it checks what the home would run.
    """
    from clio_summarizer.modules.summarizer.module import Summarizer
    from clio_summarizer.runtime.chain import Chain
    from clio_summarizer.runtime.compose import Compose

    if blob is not None and tag is None:
        raise click.UsageError("--blob needs --tag")
    document = Compose(compose_of(home, compose))
    chain = Chain(document, home)
    summarizers = [module for module in chain.modules.values() if isinstance(module, Summarizer)]

    def findings() -> Iterator[Finding]:
        for module in chain.modules.values():
            below = f", over {module.below.entry.pool_id}" if module.below else ""
            yield Finding("ok", f"pool {module.entry.pool_id}: {module.entry.mod_name}{below}")
        yield from (Finding("warning", warning) for warning in document.warnings)
        if not any(module.settings.rules for module in summarizers):
            yield Finding("note", "there is no label rule, so nothing is labeled")
        for module in summarizers:
            pool = f"pool {module.entry.pool_id}"
            yield from (Finding("ok", f"{pool}: {_describe(rule)}") for rule in module.settings.rules)
            if tag is not None:
                yield Finding("note", f"{pool}: {_match(module.settings, tag, blob or BLOB)}")
            for rule in module.concept_rules:
                what = f"concept_matches[{rule.index}]: tag_re '{rule.tag_re.text}', model {rule.model}"
                yield Finding("ok", f"{pool}: {what}")
            if not offline:
                calls = [*module.settings.rules, *(rule.slice_call for rule in module.concept_rules)]
                yield from _try_models(module.settings, calls, download)

    found = []
    for finding in findings():
        if finding in found:  # two rules with one model
            continue
        found.append(finding)
        if not as_json:
            level = click.style(f"{finding.level:<8}", fg=_COLOURS[finding.level])
            click.echo(level + printable(finding.message))
    if as_json:
        output.print_array(finding._asdict() for finding in found)
    sys.exit(any(finding.level == "error" or (strict and finding.level == "warning") for finding in found))


def _describe(rule: Rule) -> str:
    names = f"tag_re '{rule.tag_re.text}', blob_re '{rule.blob_re.text}'"
    work = f"model {rule.model}, prompt {rule.prompt_name}, context {rule.context_length}, {rule.reduce}"
    return f"label_matches[{rule.index}]: {names}, {work}"


def _match(settings: Settings, tag: str, blob: str) -> str:
    subject = f"blob {blob!r} in tag {tag!r}"
    if rule := settings.rules.match(tag, blob):
        return f"{subject} matches label_matches[{rule.index}], with model {rule.model}"
    why = f", as its name ends in {LABEL_SUFFIX}" if blob.endswith(LABEL_SUFFIX) else ""
    return f"{subject} matches no rule{why}"


def _try_models(settings: Settings, calls: list[Call], download: bool) -> Iterator[Finding]:
    """Each rule's own request is sent, since a server may refuse its options or its context."""
    from clio_summarizer.inference.exchange import Request
    from clio_summarizer.inference.local import is_prepared
    from clio_summarizer.inference.probe import try_model

    for rule in {rule.request_shape: rule for rule in calls}.values():
        if settings.endpoint.api == "local" and not (download or is_prepared(rule.model)):
            yield Finding("note", f"model {rule.model} is not here yet; --download fetches and tries it")
            continue
        limits = rule.context_length, rule.num_predict
        request = Request(rule.model, rule.instruction, _SAMPLE, *limits, rule.options)
        if fault := try_model(settings.endpoint, request):
            yield Finding("error", f"model {rule.model}: {fault}")
        else:
            yield Finding("ok", f"model {rule.model} answers")
