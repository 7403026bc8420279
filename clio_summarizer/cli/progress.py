"""A progress bar on standard error, if that is a terminal, under the lines that a command prints."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from clio_summarizer.cli import output

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_S = 0.3  # a stage that ends sooner shows no bar


class Bar:
    """Shows one stage at a time, and leaves nothing behind."""

    def __init__(self) -> None:
        self._progress: Progress | None = None
        self._due = float("inf")
        self._stage = ("", 0, False)

    @contextmanager
    def stage(self, description: str, total: int, *, in_bytes: bool = False) -> Iterator[None]:
        self._stage = description, total, in_bytes
        self._due = time.monotonic() + _DELAY_S if sys.stderr.isatty() else float("inf")
        try:
            yield
        finally:
            if self._progress:
                self._progress.stop()
            self._progress, self._due = None, float("inf")

    def update(self, completed: int) -> None:
        if self._progress:
            self._progress.update(self._progress.task_ids[0], completed=completed)
        elif time.monotonic() > self._due:
            self._progress = self._draw(completed)

    def print(self, line: str, *, err: bool = False) -> None:
        """`line` is already printable, and may be styled."""
        if self._progress and (err or sys.stdout.isatty()):
            from rich.text import Text

            self._progress.console.print(Text.from_ansi(line), soft_wrap=True)
        else:
            click.echo(line, err=err)

    def warn(self, message: str) -> None:
        self.print(click.style(output.one_line(message), fg="yellow"), err=True)

    def _draw(self, completed: int) -> Progress:
        from rich import progress
        from rich.console import Console

        description, total, in_bytes = self._stage
        shown = progress.Progress(
            progress.TextColumn(description),
            progress.BarColumn(),
            progress.DownloadColumn(binary_units=True) if in_bytes else progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            refresh_per_second=4,
            speed_estimate_period=300,
        )
        shown.add_task(description, total=total, completed=completed)
        shown.start()
        return shown
