"""The operations that are compared with IOWarp, and how many times faster each must be on the mean."""

import os
import statistics
from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial

from benchmarks import probe, workloads
from benchmarks.iowarp import IN_FLIGHT, Iowarp
from benchmarks.processes import run
from benchmarks.results import Comparison
from benchmarks.system import Setup, System
from benchmarks.timing import Effort, Timing
from benchmarks.workloads import KIB, MIB

THREAD_COUNTS = sorted({1, 2, 4, min(os.process_cpu_count() or 1, 8)})


@dataclass(frozen=True)
class Row:
    title: str
    workload: Callable[..., Timing]
    target: float | None = None
    _: KW_ONLY
    median_target: float | None = None
    limit: tuple[str, ...] = ()  # the probe's steps that no implementation can avoid
    setup: Setup = field(default_factory=Setup)
    clients: int = 1

    def time(self, system: System, effort: Effort) -> Timing:
        """With several clients the mean is wall time over all their puts, and the rest is their latency."""
        timings = run(system, self.setup, partial(self.workload, effort=effort), self.clients)
        return Timing(
            median=statistics.median(timing.median for timing in timings),
            mean=1 / sum(1 / timing.mean for timing in timings),
            p99=max(timing.p99 for timing in timings),
            count=sum(timing.count for timing in timings),
        )

    def compare(self, ours: System | None, theirs: Iowarp | None, effort: Effort) -> Comparison:
        rivals = [theirs] if theirs else []
        if theirs and (self.clients > 1 or self.setup.one_core):  # another thread count may suit it here
            rivals = [Iowarp(threads) for threads in THREAD_COUNTS]
        return Comparison(
            self.title,
            self.time(ours, effort) if ours else None,
            min((self.time(rival, effort) for rival in rivals), key=lambda t: t.mean, default=None),
            probe.limit(self.limit, self.setup.one_core) or None,
            self.target,
            self.median_target,
        )


def _overwrite(title: str, size: int, target: float | None = None, name: str = "blob") -> Row:
    workload = partial(workloads.overwrite, size=size, name=name)
    return Row(f"put {title}", workload, target, limit=("spin", f"copy {size}"))


def _new(title: str, size: int, count: int, target: float) -> Row:
    workload = partial(workloads.put_new, size=size, count=count)
    return Row(f"put {title}", workload, target, limit=("spin", f"copy {size}", f"reserve {size}"))


def _get(title: str, size: int, target: float | None = None, name: str = "blob") -> Row:
    return Row(f"get {title}", partial(workloads.get, size=size, name=name), target, limit=(f"copy {size}",))


def _odd_rows() -> Iterator[tuple[str, Row]]:
    for key, title, size, name in [
        ("100b", "100 bytes", 100, "blob"),
        ("70k", "70 KB", 70_000, "blob"),
        ("50m", "50 MiB", 50 * MIB, "blob"),
        ("long", "4 KiB, 4,000-byte name", 4 * KIB, "deep/" * 800),
        ("unicode", "4 KiB, non-ASCII name", 4 * KIB, "海冰/données-лёд"),
    ]:
        yield f"odd-put-{key}", _overwrite(title, size, name=name)
        yield f"odd-get-{key}", _get(title, size, name=name)
    from_array = partial(workloads.overwrite_from_array, size=MIB)
    yield "odd-put-array", Row("put 1 MiB NumPy array", from_array, limit=("spin", f"copy {MIB}"))


_PUT_4K = _overwrite("4 KiB, overwrite", 4 * KIB, 20)
_NEW_4K = _new("4 KiB, new name", 4 * KIB, 20_000, 20)
_COPY_4K = f"copy {4 * KIB}"
_INDEXED, _FILE = Setup("indexed"), Setup(tier="file")

HEADLINE = {
    "put-4k": replace(_PUT_4K, median_target=4),
    "put-4k-new": _NEW_4K,
    "put-1m": _overwrite("1 MiB, overwrite", MIB, 4),
    "put-1m-new": _new("1 MiB, new name", MIB, 1000, 2),
    "put-many": Row(
        f"put_many of 4 KiB, against {IN_FLIGHT} in flight",
        partial(workloads.put_batches, bulk=False),
        10,
        limit=(_COPY_4K,),
    ),
    "get-4k": _get("4 KiB", 4 * KIB, 2),
    "get-1m": _get("1 MiB", MIB, 4),
    "size": Row("size", workloads.get_size, 1.5),
    "list": Row("list 100,000 blobs", workloads.list_blobs, 2),
    "delete": Row("delete", workloads.delete, 2, limit=("spin",)),
    "create-tag": Row("create tag", workloads.create_tags, 2, limit=("spin",)),
    "find-blobs": Row("pattern query, 100,000 blobs", workloads.find_blobs, 2),
    "find-tags": Row("pattern query, 10,000 tags", workloads.find_tags, 2),
    "search": Row("search, 10,000 x 1 KiB", workloads.search, 50, setup=_INDEXED),
    "index": Row(
        "put, then index, 10,000 x 1 KiB", partial(workloads.put_then_index, bulk=False), 2, setup=_INDEXED
    ),
    "clients": Row("put 4 KiB, 8 client processes", workloads.put_among_others, 5, clients=8),
}
ROWS = {
    **HEADLINE,
    "put-many-deferred": Row(
        "put_many of 4 KiB, against deferred puts",
        partial(workloads.put_batches, bulk=True),
        limit=(_COPY_4K,),
    ),
    "index-bulk": Row(
        "put in bulk, then index, 10,000 x 1 KiB",
        partial(workloads.put_then_index, bulk=True),
        setup=_INDEXED,
    ),
    "seldom": Row("put 4 KiB, one per 10 ms", workloads.put_seldom, limit=("wake", _COPY_4K)),
    "one-core": Row(
        "put 4 KiB, all on one core",
        _PUT_4K.workload,
        2,
        limit=("sleep", _COPY_4K),
        setup=Setup(one_core=True),
    ),
    "file": replace(_PUT_4K, title="put 4 KiB, overwrite, file tier against RAM", target=3, setup=_FILE),
    "file-new": replace(_NEW_4K, title="put 4 KiB, new name, file tier against RAM", target=3, setup=_FILE),
    **dict(_odd_rows()),
}


def best_iowarp(effort: Effort) -> Iowarp:
    """IOWarp at the thread count where its small puts are fastest."""
    brief = Effort(effort.seconds / 2, effort.share / 4)

    def cost(system: Iowarp) -> float:
        return _PUT_4K.time(system, brief).mean * _NEW_4K.time(system, brief).mean

    return min(map(Iowarp, THREAD_COUNTS), key=cost)
