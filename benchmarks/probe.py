"""Hardware limits, from `probe.c`."""

import os
import shlex
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from benchmarks.processes import OUTPUT, confined


def limit(steps: Iterable[str], one_core: bool) -> float:
    """Microseconds for the steps in turn. Each is a command line of the probe, such as `copy 4096`."""
    return sum(_measure(step, one_core) for step in steps)


@cache
def _measure(step: str, one_core: bool) -> float:
    with confined(one_core):
        return float(subprocess.check_output([_program(), *step.split()]))


@cache
def _program() -> Path:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    program, source = OUTPUT / "probe", Path(__file__).with_suffix(".c")
    compiler = shlex.split(os.environ.get("CC", "cc"))
    subprocess.run([*compiler, "-std=gnu11", "-O2", "-Wall", "-o", program, source], check=True)
    return program
