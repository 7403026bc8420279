"""One chart: how many times faster each operation is."""

from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from benchmarks.markdown import number
from benchmarks.results import Comparison, machine


def draw(comparisons: Sequence[Comparison], path: Path) -> None:
    speedups = {row.title: speedup for row in comparisons if (speedup := row.speedup())}
    ordered = sorted(speedups, key=speedups.__getitem__)
    values = [speedups[title] for title in ordered]

    figure = Figure(figsize=(8, 1.2 + 0.3 * len(ordered)), layout="constrained")
    axes = figure.subplots()
    colors = ["#2a78b5" if value >= 1 else "#c8553d" for value in values]
    bars = axes.barh(ordered, [value - 1 for value in values], left=1, height=0.65, color=colors)
    axes.bar_label(bars, [f"{number(value)}×" for value in values], padding=4)
    axes.axvline(1, color="#444444", linewidth=1)
    axes.set_xscale("log")
    axes.set_xlim(1 if values[0] >= 1 else values[0] / 2, max(values[-1], 1) * 2.5)
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel(f"Ratio of mean times, on a log scale ({machine()})")
    axes.set_title("Times faster than IOWarp", loc="left", fontweight="bold")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    with matplotlib.rc_context({"svg.hashsalt": "speed"}):  # the same figures give the same file
        figure.savefig(path, metadata={"Date": None})
