"""Which files of a folder to store.

A walk yields regular files only, follows no link, and passes over hidden names, the home, and what git would
ignore. A folder whose listing or `.gitignore` cannot be read is reported, and nothing in it is yielded.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Ignores(NamedTuple):
    """The patterns of one file, and the folder that they start from, with a final slash."""

    folder: str
    patterns: GitIgnoreSpec


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


class Walk:
    """Paths are absolute, with links resolved. `ignored` counts what the patterns have excluded."""

    def __init__(self, home: str, on_error: Callable[[str, OSError], None], *, gitignore: bool) -> None:
        self.ignored = 0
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
        if entry.name.startswith(".") or entry.path == self._home:
            return False
        ignored = _is_ignored(entry.path + "/" * entry.is_dir(follow_symlinks=False), ignores)
        self.ignored += ignored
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
        return [] if _is_ignored(root + "/", ignores) else ignores


def _read(path: str) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    patterns = GitIgnoreSpec([])
    lines = Path(path).read_text("utf-8-sig", errors="surrogateescape").split("\n")
    for line in lines:
        with suppress(ValueError):  # to git, a malformed pattern matches nothing
            patterns += GitIgnoreSpec.from_lines([line])
    return patterns


def _is_ignored(path: str, ignores: list[_Ignores]) -> bool:
    for folder, patterns in reversed(ignores):
        if (verdict := patterns.check_file(path[len(folder) :]).include) is not None:
            return verdict
    return False
