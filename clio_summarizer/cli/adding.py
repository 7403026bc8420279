"""`add`."""

import os
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NoReturn

import click

from clio_summarizer.cli import models, output
from clio_summarizer.cli.options import end_writing, mention_if_fleeting, open_client, runtime_options
from clio_summarizer.cli.progress import Bar
from clio_summarizer.cli.waiting import Arrivals, Vigil, waiting_options
from clio_summarizer.client.client import Client
from clio_summarizer.files.sync import Outcome, Sync
from clio_summarizer.files.walk import Walk, is_within
from clio_summarizer.protocol.errors import InvalidArgument, NoSpace

_WATCH_S = 1.0
_IN_HOME = "it is part of the store's own home"
_INTERRUPTED = "Interrupted. Labeling of what is stored goes on in the background; the same command resumes"
_LABEL_WORDS = {"done": "labeled", "partial": "labeled in part", "failed": "failed", "skipped": "skipped"}


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--watch", is_flag=True, help="Keep the store current, until Ctrl-C.")
@click.option("--no-ignore", is_flag=True, help="Store what .gitignore excludes, too.")
@waiting_options
@models.model_options
@runtime_options
def add(
    paths: tuple[str, ...],
    watch: bool,
    no_ignore: bool,
    no_wait: bool,
    patience: float,
    home: Path,
    config: Path | None,
    pool: str | None,
    **choice: str | None,
) -> None:
    """Store files and folders, and print each file's label as it arrives.

    Run it again to resume, to take in changes, and to drop the files that are gone from these folders.
    """
    if config and any(choice.values()):
        raise click.UsageError("--config chooses the model, so it takes no --endpoint, --api or --model")
    if not all(paths):
        raise click.UsageError("a path is empty")
    if any(choice.values()):
        _require_storable(paths, home)
        client = models.choose(home, pool, **choice)
    else:
        client = open_client(home, config, pool)
    with client:
        adder = _Adder(client, config, paths, patience, gitignore=not no_ignore)
        try:
            if watch:
                adder.watch()
            adder.take_in(waiting=not no_wait)
            complete = no_wait or adder.wait()
        except KeyboardInterrupt:
            output.note(_INTERRUPTED)
            raise
        finally:
            end_writing(client)
        adder.summarize(waiting=not no_wait)
        mention_if_fleeting(client)
        sys.exit(0 if complete and not adder.troubled else 1)


def _require_storable(paths: tuple[str, ...], home: Path) -> None:
    """A choice of model lasts, so a command with a wrong path must not make one."""
    for path in paths:
        if not os.path.exists(path):
            fault = "no such file or folder"
        elif is_within(os.path.realpath(path), os.path.realpath(home)):
            fault = _IN_HOME
        elif not (os.path.isfile(path) or os.path.isdir(path)) or not os.access(path, os.R_OK):
            fault = "not a readable file or folder"
        else:
            continue
        raise InvalidArgument(f"{path}: {fault}; nothing was stored, and the model is unchanged")


class _Adder:
    def __init__(
        self, client: Client, config: Path | None, paths: tuple[str, ...], patience: float, *, gitignore: bool
    ) -> None:
        self._client, self._config, self._gitignore = client, config, gitignore
        self._roots = list(dict.fromkeys(map(os.path.realpath, paths)))
        self._home = os.path.realpath(client.session.home)
        self._bar = Bar()
        self._vigil = Vigil(client, self._bar, patience)
        self._arrivals = Arrivals(self._bar)
        self._tally: Counter[str] = Counter()
        self._told: set[tuple[str, str]] = set()
        self._first_pass = True
        self._read = 0

    @property
    def troubled(self) -> bool:
        return bool(self._tally["not stored"] or self._arrivals.states["failed"])

    def take_in(self, *, waiting: bool = True) -> None:
        """One pass: find what changed, drop what is gone, and store the rest.

        Unless `waiting`, it asks the labeler nothing, as that may still be starting.
        """
        self._tally.clear()
        sync = Sync(self._client, self._advance)
        sizes, current, ignored = self._survey(sync)
        present = {*sizes, *current}
        folders = [root for root in self._roots if os.path.isdir(root)]
        for path in sync.drop_gone(folders, present):
            self._tally["dropped"] += 1
            self._bar.print(f"{output.title(self._client, path)}  (dropped: the file is gone)")
        for path, number in sync.kept_under(ignored, present).items():
            remedy = output.command("rm", *(["-r"] if os.path.isdir(path) else []), path)
            files = output.count(number, "file")
            self._tell(
                path, f"ignored, but still stored and searchable; {remedy} removes {files} from the store"
            )
        resuming = waiting and self._first_pass and self._client.status()["labels"]["pending"]
        if self._first_pass and (sizes or resuming or not waiting):
            models.prepare_embedded(self._client, self._config)
        current += self._store(sync, sizes)
        self._tally[Outcome.UNCHANGED] = len(current)
        if resuming:
            for path in current:
                self._arrivals.expect_if_pending(sync.tags[path])
        self._first_pass = False

    def wait(self) -> bool:
        """Returns whether every awaited label has had its attempt."""
        total = len(self._arrivals)
        with self._bar.stage("Labeling", total):
            for _ in self._vigil.ticks() if total else ():
                self._arrivals.collect()
                self._bar.update(total - len(self._arrivals))
                if not self._arrivals:
                    break
            self._arrivals.collect(thorough=True)
        if self._arrivals:
            self._vigil.give_up(len(self._arrivals))
        return not self._arrivals

    def watch(self) -> NoReturn:
        """It polls, since change notifications miss what other hosts write to a shared file system."""
        while True:
            first, began = self._first_pass, time.monotonic()
            self.take_in()
            if first or self._tally[Outcome.STORED] or self._tally["dropped"]:
                end_writing(self._client)
            if first:
                self.summarize()
                output.note("Watching for changes; Ctrl-C ends it")
            self._arrivals.collect(thorough=not self._vigil.look())
            time.sleep(_WATCH_S if first else min(max(_WATCH_S, 10 * (time.monotonic() - began)), 60))

    def summarize(self, *, waiting: bool = True) -> None:
        counts = {Outcome.STORED: 0, **+self._tally}
        line = "Files: " + ", ".join(f"{number:,} {word}" for word, number in counts.items())
        if states := self._arrivals.states:
            line += "; " + ", ".join(f"{states[s]:,} {word}" for s, word in _LABEL_WORDS.items() if states[s])
        output.note(line)
        if waiting and (failed := self._client.status()["labels"]["failed"]):
            output.note(f"{output.count(failed, 'label')} failed: `status` says why, and `retry` tries again")

    def _survey(self, sync: Sync) -> tuple[dict[str, int], list[str], set[str]]:
        """The size of each file that must be read, the files that need not be, and the ignored paths."""
        walk = Walk(self._home, self._fail, gitignore=self._gitignore)
        sizes: dict[str, int] = {}
        current: dict[str, None] = {}
        for root in self._roots:
            if is_within(root, self._home):
                self._fail(root, ValueError(_IN_HOME))
                continue
            for path in walk.files(root) if os.path.isdir(root) else [root]:
                try:
                    found = os.lstat(path)
                except OSError as error:
                    self._fail(path, error)
                    continue
                if sync.is_current(path, found):
                    current[path] = None
                else:
                    sizes[path] = found.st_size
        self._tally["ignored by .gitignore"] = len(walk.ignored)
        return sizes, list(current), walk.ignored

    def _store(self, sync: Sync, sizes: dict[str, int]) -> list[str]:
        """Returns the files that proved to be unchanged."""
        unchanged, done, next_look = [], 0, time.monotonic() + _WATCH_S
        with self._bar.stage("Storing", sum(sizes.values()), in_bytes=True):
            for path, size in sizes.items():
                self._read, done = done, done + size
                try:
                    outcome = sync.store(path)
                except (OSError, NoSpace, InvalidArgument) as error:
                    self._fail(path, error)
                    continue
                self._tally[outcome] += 1
                if outcome is Outcome.STORED:
                    self._arrivals.expect(sync.tags[path])
                elif outcome is Outcome.UNCHANGED:
                    unchanged.append(path)
                else:
                    self._tell(path, "skipped, as it holds a private key")
                if (now := time.monotonic()) > next_look:
                    self._arrivals.collect()
                    next_look = now + _WATCH_S + 10 * (time.monotonic() - now)
        return unchanged

    def _advance(self, size: int) -> None:
        self._read += size
        self._bar.update(self._read)

    def _fail(self, path: str, error: Exception) -> None:
        self._tally["not stored"] += 1
        self._tell(path, getattr(error, "strerror", None) or str(error))

    def _tell(self, path: str, message: str) -> None:
        if (path, message) not in self._told:
            self._told.add((path, message))
            self._bar.warn(f"{output.title(self._client, path)}: {message}")
