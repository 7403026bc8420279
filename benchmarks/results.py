"""What a run found, as tables and as JSON."""

import json
import os
import platform
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

import psutil

from benchmarks.markdown import number, table
from benchmarks.processes import OUTPUT
from benchmarks.timing import Timing


@dataclass(frozen=True)
class Comparison:
    title: str
    ours: Timing | None
    theirs: Timing | None
    limit: float | None
    target: float | None
    median_target: float | None

    def speedup(self, figure: str = "mean") -> float | None:
        if self.ours is None or self.theirs is None:
            return None
        return float(getattr(self.theirs, figure) / getattr(self.ours, figure))

    @property
    def met(self) -> bool | None:
        mean, median = self.speedup(), self.speedup("median")
        if mean is None or median is None or self.target is None:
            return None
        return mean >= self.target and median >= (self.median_target or 0)


@dataclass(frozen=True)
class Figure:
    """One number, and the bound that it must keep if it has one."""

    title: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool | None:
        if self.at_most is not None:
            return self.value <= self.at_most
        return None if self.at_least is None else self.value >= self.at_least


_VERDICT = {True: "met", False: "MISSED", None: ""}


def comparison_table(comparisons: Sequence[Comparison]) -> str:
    def timings(timing: Timing | None) -> str:
        if timing is None:
            return ""
        figures = [timing.mean] if timing.count == 1 else [timing.median, timing.mean, timing.p99]
        return " / ".join(map(number, figures))

    def line(row: Comparison) -> list[str]:
        speedup, target = _optional(row.speedup()), _optional(row.target)
        if row.median_target and speedup:
            speedup += f" (median {_optional(row.speedup('median'))})"
            target += f" (median {number(row.median_target)})"
        measured = [timings(row.ours), timings(row.theirs), _optional(row.limit)]
        return [row.title, *measured, speedup, target, _VERDICT[row.met]]

    header = [
        "Operation, µs: median / mean / p99",
        "Ours",
        "IOWarp",
        "Hardware",
        "Times faster",
        "Target",
        "Result",
    ]
    return table(header, map(line, comparisons))


def figure_table(figures: Sequence[Figure]) -> str:
    def line(row: Figure) -> list[str]:
        bounds = [("at most", row.at_most), ("at least", row.at_least)]
        target = "".join(f"{side} {number(bound)}{row.unit}" for side, bound in bounds if bound is not None)
        return [row.title, f"{number(row.value)}{row.unit}", row.detail, target, _VERDICT[row.met]]

    return table(["Measure", "Value", "Detail", "Target", "Result"], map(line, figures))


def machine() -> str:
    return f"{platform.machine()}, {os.process_cpu_count()} cores, Python {platform.python_version()}"


def warn_if_busy() -> None:
    if (busy := psutil.cpu_percent(0.5)) > 10:
        print(
            f"Warning: other work takes {busy:.0f}% of the CPU, so the ratios will mislead.", file=sys.stderr
        )


def save(name: str, results: Sequence[Comparison | Figure], **context: object) -> Path:
    now = datetime.now(UTC)
    OUTPUT.mkdir(parents=True, exist_ok=True)
    path = OUTPUT / f"{name}-{now:%Y%m%d-%H%M%S}.json"
    rows = [{**asdict(result), "met": result.met} for result in results]
    document = {"time": now.isoformat(), "machine": machine(), **context, "results": rows}
    path.write_text(json.dumps(document, indent=1) + "\n")
    return path


def _optional(value: float | None) -> str:
    return "" if value is None else number(value)
