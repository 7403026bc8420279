"""Which files of a folder to store.

A walk yields regular files only, follows no link, and passes over hidden names, Office's lock files, the
home, and what git would ignore. A folder whose listing or `.gitignore` cannot be read is reported, and
nothing in it is yielded.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HIDDEN = re.compile(r"\.|~\$.*\.(?:do[ct]|xl[ast]|p[op]t|pps|vsd)[xmb]?\Z", re.IGNORECASE)


class _Pattern(NamedTuple):
    regex: re.Pattern[str]
    excludes: bool
    folders_only: bool


class _Ignores(NamedTuple):
    """The patterns of one file, and the folder that they start from, with a final slash."""

    folder: str
    patterns: list[_Pattern]


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


class Walk:
    """Paths are absolute, with links resolved. `ignored` has those that the patterns have excluded."""

    def __init__(self, home: str, on_error: Callable[[str, OSError], None], *, gitignore: bool) -> None:
        self.ignored: set[str] = set()
        self._home = home
        self._on_error = on_error
        self._gitignore = gitignore

    def files(self, root: str) -> Iterator[str]:
        """The files under a folder, by name, each folder's own files first."""
        stack: list[tuple[str, list[_Ignores] | None]] = [(root, None)]
        while stack:
            folder, ignores = stack.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
                ignores = [*(self._above(root) if ignores is None else ignores), *self._in(folder)]
                chosen = [entry for entry in entries if self._admits(entry, ignores)]
            except OSError as error:
                self._on_error(error.filename or folder, error)
                continue
            yield from (entry.path for entry in chosen if entry.is_file(follow_symlinks=False))
            stack += [(e.path, ignores) for e in reversed(chosen) if e.is_dir(follow_symlinks=False)]

    def _admits(self, entry: os.DirEntry[str], ignores: list[_Ignores]) -> bool:
        if _HIDDEN.match(entry.name) or entry.path == self._home:
            return False
        ignored = _is_ignored(entry.path, entry.is_dir(follow_symlinks=False), ignores)
        if ignored:
            self.ignored.add(entry.path)
        return not ignored

    def _in(self, folder: str | Path) -> list[_Ignores]:
        """A folder's own patterns, the weaker first."""
        base = os.path.join(folder, "")
        names = (".git/info/exclude", ".gitignore") if self._gitignore else ()
        return [_Ignores(base, _read(base + name)) for name in names if os.path.isfile(base + name)]

    def _above(self, root: str) -> list[_Ignores]:
        """The patterns between the repository's top and `root`, unless they exclude `root` itself."""
        ignores: list[_Ignores] = []
        if not os.path.exists(os.path.join(root, ".git")):
            for parent in Path(root).parents:
                if os.path.exists(parent / ".git"):
                    between = [f for f in reversed(Path(root).parents) if f.is_relative_to(parent)]
                    ignores = [found for folder in between for found in self._in(folder)]
                    break
        return [] if _is_ignored(root, True, ignores) else ignores


def _read(path: str) -> list[_Pattern]:
    """The last line comes first, as it has the last word."""
    from pathspec import GitIgnoreSpec

    patterns = []
    for line in reversed(Path(path).read_text("utf-8-sig", errors="surrogateescape").split("\n")):
        folders_only = line.rstrip(" ").endswith("/")
        with suppress(ValueError, re.error):  # to git, a malformed pattern matches nothing
            for found in GitIgnoreSpec.from_lines([line.rstrip(" ")[:-1] if folders_only else line]).patterns:
                if found.regex and found.include is not None:
                    patterns.append(_Pattern(found.regex, found.include, folders_only))
    return patterns


def _is_ignored(path: str, is_folder: bool, ignores: list[_Ignores]) -> bool:
    """As in git, only a match of the entry itself counts. pathspec marks one of its parent with a group."""
    for folder, patterns in reversed(ignores):
        relative = path[len(folder) :]
        for regex, excludes, folders_only in patterns:
            if (is_folder or not folders_only) and (match := regex.search(relative)) and not match.lastgroup:
                return excludes
    return False
