"""Measure clio-summarizer and IOWarp in turn. The exit status is 1 if a row fails or misses its target."""

import sys
import traceback
from fnmatch import filter as matching

import click

from benchmarks import results
from benchmarks.conditions import CONDITIONS
from benchmarks.iowarp import Iowarp
from benchmarks.ours import Ours
from benchmarks.processes import ROOT
from benchmarks.results import Comparison, Figure
from benchmarks.rows import HEADLINE, ROWS, best_iowarp
from benchmarks.timing import FULL, QUICK

_KEYS = [*ROWS, *CONDITIONS]


def _select(patterns: tuple[str, ...]) -> list[str]:
    for pattern in patterns:
        if not matching(_KEYS, pattern):
            raise click.UsageError(f"No row matches {pattern!r}. The rows are: {', '.join(_KEYS)}")
    return list(dict.fromkeys(key for pattern in patterns or ["*"] for key in matching(_KEYS, pattern)))


@click.command(help=__doc__, epilog=f"A ROW is one of these, or a glob over them: {', '.join(_KEYS)}")
@click.argument("patterns", metavar="[ROW]...", nargs=-1)
@click.option("--quick", is_flag=True, help="A smoke run: small counts, and a missed target is no failure.")
@click.option("--only", type=click.Choice(["ours", "iowarp"]), help="Measure one system.")
@click.option(
    "--threads", type=click.IntRange(1), help="IOWarp's thread count. Default: the best of a trial."
)
def main(patterns: tuple[str, ...], quick: bool, only: str | None, threads: int | None) -> None:
    keys, effort = _select(patterns), QUICK if quick else FULL
    if "iowarp_core" in sys.modules:
        click.echo(
            "Warning: IOWarp's .pth file loads it into every Python process, which adds to our start-up time "
            "and memory. Uninstall it, and run: uv pip install --target build/iowarp iowarp-core",
            err=True,
        )
    results.warn_if_busy()
    ours = None if only == "iowarp" else Ours()
    theirs = None if only == "ours" else Iowarp(threads) if threads else best_iowarp(effort)

    comparisons: dict[str, Comparison] = {}
    figures: list[Figure] = []
    failed = []
    for key in keys:
        click.echo(f"{key} ...", err=True)
        try:
            if key in ROWS:
                comparisons[key] = ROWS[key].compare(ours, theirs, effort)
            elif ours:
                figures += CONDITIONS[key](ours, theirs, effort)
        except Exception:
            traceback.print_exc()
            failed.append(key)

    everything: list[Comparison | Figure] = [*comparisons.values(), *figures]
    threads = theirs.threads if theirs else None
    click.echo(f"\n{results.machine()}" + (f"; IOWarp with num_threads: {threads}\n" if threads else "\n"))
    if comparisons:
        click.echo(results.comparison_table(list(comparisons.values())))
    if figures:
        click.echo(results.figure_table(figures))
    saved = results.save("speed", everything, quick=quick, iowarp_threads=threads, failed=failed)
    click.echo(f"Saved {saved}", err=True)
    if failed:
        raise click.ClickException(f"These rows failed: {', '.join(failed)}")
    if not (patterns or quick or only):
        from benchmarks.chart import draw

        draw([comparisons[key] for key in HEADLINE], ROOT / "docs" / "speed.svg")
    if not quick and any(result.met is False for result in everything):
        sys.exit(1)


if __name__ == "__main__":
    main()
