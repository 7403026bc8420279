"""Timing calls without timing the harness."""

import gc
import statistics
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from time import perf_counter_ns

_BRIEF_US = 3

type Arguments = tuple[object, ...]


@dataclass(frozen=True)
class Effort:
    """How much a run measures: the time given to a repeatable call, and the share of each stated count."""

    seconds: float
    share: float

    def of(self, count: int) -> int:
        return max(round(count * self.share), 3)


FULL = Effort(seconds=0.6, share=1)
QUICK = Effort(seconds=0.05, share=0.02)


@dataclass(frozen=True)
class Timing:
    """Microseconds per operation."""

    median: float
    mean: float
    p99: float
    count: int

    @classmethod
    def of(cls, nanoseconds: Iterable[float]) -> Timing:
        ordered = sorted(sample / 1e3 for sample in nanoseconds)
        p99 = ordered[len(ordered) * 99 // 100]
        return cls(statistics.median(ordered), statistics.fmean(ordered), p99, len(ordered))

    def per(self, operations: int) -> Timing:
        """For calls that each did that many operations."""
        return Timing(
            self.median / operations, self.mean / operations, self.p99 / operations, self.count * operations
        )


def each(call: Callable[..., object], arguments: Iterable[Arguments]) -> Timing:
    """Time one call for each tuple of arguments. Producing a tuple is not timed."""
    clock, samples = perf_counter_ns, []
    gc.freeze()  # or a collection would walk the harness's lists in the middle of a call
    for args in arguments:
        start = clock()
        call(*args)
        samples.append(clock() - start)
    gc.unfreeze()
    cost = _clock_cost()
    return Timing.of(max(sample - cost, 0) for sample in samples)


def repeated(call: Callable[..., object], arguments: Sequence[Arguments], seconds: float) -> Timing:
    """Cycle through the arguments. A call too brief for the clock takes its mean from an unclocked loop."""
    estimate = _loop_mean(call, arguments, seconds / 4)  # and warms up
    if estimate > _BRIEF_US:
        return each(call, _lasting(arguments, estimate, 2 * seconds))
    mean = _loop_mean(call, _lasting(arguments, estimate, 0.005), seconds)
    return replace(each(call, _lasting(arguments, _BRIEF_US, seconds)), mean=mean)


def _lasting(arguments: Sequence[Arguments], microseconds: float, seconds: float) -> list[Arguments]:
    """Whole cycles of the arguments, enough to fill about that time."""
    return list(arguments) * max(round(seconds * 1e6 / microseconds / len(arguments)), 1)


def _loop_mean(call: Callable[..., object], arguments: Sequence[Arguments], seconds: float) -> float:
    start, calls = perf_counter_ns(), 0
    while True:
        deque(starmap(call, arguments), maxlen=0)
        calls += len(arguments)
        if (elapsed := perf_counter_ns() - start) > seconds * 1e9:
            return elapsed / calls / 1e3


def _clock_cost() -> float:
    clock, samples = perf_counter_ns, []
    for _ in range(10_000):
        start = clock()
        samples.append(clock() - start)
    return statistics.fmean(sorted(samples)[:9900])  # a mean sees below one tick; the tail is preemption
