"""Waiting for labels, without waiting for ever on a model that is out of order."""

import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from clio_summarizer.cli import output
from clio_summarizer.cli.options import Command
from clio_summarizer.cli.progress import Bar
from clio_summarizer.client.client import Client
from clio_summarizer.client.tag import Tag
from clio_summarizer.files import BLOB
from clio_summarizer.protocol.labels import LABEL_SUFFIX, LabelInfo

_TICK_S = 0.1
_NEXT_TRY_MAX_S = 30.0
_QUESTIONS = 16  # pending blobs to ask the labeler about in one look
_RESUME = "The work is kept, and goes on by itself whenever the runtime is up and the cause has cleared"


def waiting_options(command: Command) -> Command:
    """Add `--no-wait` and `--patience`."""
    no_wait = click.option("--no-wait", is_flag=True, help="Leave the labels to the background.")
    patience = click.option(
        "--patience",
        metavar="SECONDS",
        type=click.FloatRange(min=0),
        default=10,
        help="How long to wait while labeling is paused. Default: 10.",
    )
    return no_wait(patience(command))


def stoppages(status: dict[str, Any]) -> list[str]:
    """Why labeling, or some of it, is standing still, each cause with its remedy."""
    if error := status.get("labeler", {}).get("error"):
        return [error]
    return [pause["reason"] for pause in status.get("endpoint", {}).get("pauses", ())]


class Vigil:
    """Watches the queue, and tells of each cause of a pause once."""

    def __init__(self, client: Client, bar: Bar, patience: float) -> None:
        self._client, self._bar, self._patience = client, bar, patience
        self._told: set[str] = set()
        self._moved = time.monotonic()
        self._pending = 0

    def look(self) -> int:
        """Returns how many labels are pending."""
        status = self._client.status()
        pending: int = status["labels"]["pending"]
        causes = stoppages(status) if pending else []
        for cause in causes:
            if cause not in self._told:
                self._bar.warn(f"Labeling is paused: {cause}")
        if not causes or pending < self._pending:
            self._moved = time.monotonic()
        elif not self._told:  # the cause may be cured already, so patience starts at the next try
            waits = [pause["retry_in_s"] for pause in status.get("endpoint", {}).get("pauses", ())]
            self._moved = time.monotonic() + min(min(waits, default=0), _NEXT_TRY_MAX_S)
        self._told = set(causes)
        self._pending = pending
        return pending

    def ticks(self) -> Iterator[int]:
        """The number pending, again and again, until it is 0 or a pause has outlasted the patience."""
        while True:
            began = time.monotonic()
            yield (pending := self.look())
            if not pending or (self._told and time.monotonic() - self._moved >= self._patience):
                return
            self._client.wait_for_labels(max(_TICK_S, 4 * (time.monotonic() - began)))

    def give_up(self, pending: int) -> None:
        self._bar.warn(f"{output.count(pending, 'label')} still pending. {_RESUME}")


class Arrivals:
    """The files whose labels are awaited. Each label is printed when it is first seen."""

    def __init__(self, bar: Bar) -> None:
        self.states: Counter[str] = Counter()
        self._bar = bar
        self._awaited: dict[int, Tag] = {}

    def __len__(self) -> int:
        return len(self._awaited)

    def expect(self, tag: Tag) -> None:
        self._awaited[tag.id] = tag

    def expect_if_pending(self, tag: Tag) -> None:
        if not _has_label(tag) and (info := tag.label_info(BLOB)) and info.state == "pending":
            self.expect(tag)

    def collect(self, *, thorough: bool = False) -> None:
        """A label is cheap to see. Other ends take a question, so only the oldest files are asked about."""
        questions = len(self) if thorough else _QUESTIONS
        for number, tag in list(self._awaited.items()):
            if questions > 0 or _has_label(tag):
                info = tag.label_info(BLOB)
                if info and info.state == "pending":
                    questions -= 1
                else:
                    del self._awaited[number]
                    self._report(tag, info)

    def _report(self, tag: Tag, info: LabelInfo | None) -> None:
        if info is None:
            return
        self.states[info.state] += 1
        label = tag.label(BLOB) if info.state in ("done", "partial") else None
        self._bar.print(output.entry(tag.client, tag.name or "", BLOB, label, info.state, info.reason))


def _has_label(tag: Tag) -> bool:
    return BLOB + LABEL_SUFFIX in tag.blobs()  # a read of the label would wait for it
