"""Runtimes and clients, each in a process of its own, with a scratch home."""

import multiprocessing
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.synchronize import Barrier
from pathlib import Path
from typing import Any

from benchmarks.system import Session, Setup, System

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "build" / "bench"
PATIENCE_S = 180

_barrier: Barrier | None = None


@contextmanager
def scratch_home() -> Iterator[Path]:
    """Under `build/`, since /tmp may be in memory, which would flatter a file tier."""
    OUTPUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=OUTPUT) as home:
        yield Path(home)


@contextmanager
def confined(one_core: bool) -> Iterator[None]:
    """Processes started inside inherit the confinement."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)} if one_core else cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def child(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()


def wait_until(ready: Callable[[], bool], process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not ready():
        if process.poll() is not None or time.monotonic() > deadline:
            raise RuntimeError(f"The runtime did not start:\n{log.read_text(errors='replace')[-2000:]}")
        time.sleep(0.002)


def in_fresh_processes[T](job: Callable[..., T], *arguments: object, count: int = 1) -> list[T]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(count, context, _keep_barrier, (context.Barrier(count),)) as executor:
        try:
            futures = [executor.submit(job, *arguments) for _ in range(count)]
            return [future.result(PATIENCE_S) for future in futures]
        except BaseException:
            executor.kill_workers()
            raise


def meet() -> None:
    """Wait for the other processes of `in_fresh_processes`."""
    if _barrier:
        _barrier.wait(PATIENCE_S)


def run[T](system: System, setup: Setup, workload: Callable[[Session], T], clients: int = 1) -> list[T]:
    """Each client's result, from a new and empty runtime."""
    with confined(setup.one_core), scratch_home() as home, system.serve(setup, home):
        return in_fresh_processes(as_client, system, setup, home, workload, count=clients)


def as_client[T](system: System, setup: Setup, home: Path, workload: Callable[[Session], T]) -> T:
    with system.connect(setup, home) as session:
        return workload(session)


def _keep_barrier(barrier: Barrier) -> None:
    global _barrier
    _barrier = barrier
