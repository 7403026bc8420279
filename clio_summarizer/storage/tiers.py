"""What a compose file says about a tier."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

UNLIMITED = 1 << 43  # a file tier with no stated capacity is bounded by its disk

_SIZE = re.compile(r"(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?", re.IGNORECASE)
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_IN_MEMORY = ("ram", "hbm", "pinned")
_AUTOMATIC_SCORES = {"ram": 1.0, "file": 0.5}


class TierSpec(NamedTuple):
    """`path` is absolute for a file, and only a name for memory."""

    path: str
    bdev_type: str
    capacity: int
    score: float


def parse_tier(keys: Mapping[str, Any], home: Path, folder: Path, warnings: list[str]) -> TierSpec:
    """Read `path`, `bdev_type`, `capacity_limit`, `score` and `persistence_level`. Raises ValueError."""
    path = keys.get("path")
    if not isinstance(path, str | os.PathLike) or not (path := os.fspath(path).strip()):
        raise ValueError('path should name a file, or be like "ram::tier1"')
    kind = str(keys.get("bdev_type") or ("ram" if path.startswith("ram::") else "file")).strip().lower()
    if kind not in (*_IN_MEMORY, "file"):
        raise ValueError(f"bdev_type should be ram or file, not {keys['bdev_type']!r}")
    if kind in _IN_MEMORY[1:]:
        warnings.append(f"bdev_type {kind} is served from ordinary RAM")
    if kind != "file":
        kind = "ram"
    elif path.startswith("ram::"):
        raise ValueError(f"bdev_type is file, but {path!r} names memory")
    else:
        path = os.path.abspath(folder / os.path.expanduser(_expand(path, home)))

    level = keys.get("persistence_level")
    expected = ("temporary", "long_term") if kind == "file" else ("volatile",)
    if level is not None and str(level).lower() not in expected:
        warnings.append(
            f"persistence_level {level!r} has no effect: a pool keeps all its blobs if it has a file tier, "
            "and none otherwise"
        )
    score = parse_score(keys.get("score"), kind, warnings)
    return TierSpec(path, kind, _capacity(keys.get("capacity_limit"), kind), score)


def parse_score(value: object, bdev_type: str, warnings: list[str]) -> float:
    try:
        score = -1.0 if value is None else float(str(value))
    except ValueError:
        score = float("nan")
    if 0 <= score <= 1:
        return score
    if score != -1:
        warnings.append("score should be from 0 to 1, or -1 for automatic; it is automatic")
    return _AUTOMATIC_SCORES[bdev_type]


def _capacity(value: object, kind: str) -> int:
    if not (match := _SIZE.fullmatch("0" if value is None else str(value).strip())):
        raise ValueError(f'the capacity should be a size such as "256MB" or "10g", not {value!r}')
    size = float(match[1]) * 1024 ** " kmgt".index((match[2] or " ").lower())
    if size:
        return int(min(size, UNLIMITED))
    return UNLIMITED if kind == "file" else os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 4 // 5


def _expand(path: str, home: Path) -> str:
    def value(match: re.Match[str]) -> str:
        found = os.environ.get(match[1]) or (str(home) if match[1] == "CLIO_STORAGE_ROOT" else "")
        if not found:
            raise ValueError(f"path uses {match[0]}, which is not set")
        return found

    return _VARIABLE.sub(value, path)
