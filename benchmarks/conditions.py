"""Measures with a bound of their own: overhead, idling, growth and start-up."""

import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import psutil

from benchmarks import timing, workloads
from benchmarks.markdown import number
from benchmarks.ours import rules
from benchmarks.processes import as_client, in_fresh_processes, run, scratch_home
from benchmarks.results import Figure
from benchmarks.system import Session, Setup, System, expect
from benchmarks.timing import Effort, Timing
from benchmarks.workloads import KIB, SMALL, TAG, blob_names, filled, small_content

ROUNDS = 5
_WORKING_SET = 1000
# No tag of a workload matches, so nothing is ever sent to this name, which is reserved and never resolves.
_FULL_CHAIN = Setup(
    "full", summarizer=rules("http://unused.invalid/v1", r"\.txt$", r"^papers/", r"\.(md|rst)$")
)

type Condition = Callable[[System, System | None, Effort], Iterator[Figure]]


def alternating_means(
    system: System, setups: Sequence[Setup], workload: Callable[[Session], Timing]
) -> list[float]:
    """For each setup, the median of its means over several rounds, so that drift hits all alike."""
    rounds = [[run(system, setup, workload)[0].mean for setup in setups] for _ in range(ROUNDS)]
    return [statistics.median(means) for means in zip(*rounds, strict=True)]


def overhead(ours: System, _: System | None, effort: Effort) -> Iterator[Figure]:
    put = partial(workloads.overwrite, effort=Effort(effort.seconds / 2, effort.share), size=4 * KIB)
    core, summarizer, full = alternating_means(ours, [Setup("core"), Setup("store"), _FULL_CHAIN], put)
    for title, mean, bound in [
        ("summarizer, no rules", summarizer, 5),
        ("four pools, no rule matches", full, 25),
    ]:
        detail = f"{number(mean)} µs against {number(core)} µs"
        yield Figure(f"added to a 4 KiB put: {title}", (mean / core - 1) * 100, "%", bound, detail=detail)


def idle(ours: System, theirs: System | None, effort: Effort) -> Iterator[Figure]:
    cpu, memory = _idle_use(ours, effort)
    details = [f"IOWarp: {number(use)}" for use in _idle_use(theirs, effort)] if theirs else ["", ""]
    yield Figure("idle, share of a core", cpu, "%", 1, detail=details[0])
    yield Figure("idle, resident memory of all processes", memory, " MB", 80, detail=details[1])


def _idle_use(system: System, effort: Effort) -> tuple[float, float]:
    with scratch_home() as home, system.serve(_FULL_CHAIN, home) as pid:
        in_fresh_processes(as_client, system, _FULL_CHAIN, home, _put_one)
        time.sleep(4 * effort.seconds)
        runtime = psutil.Process(pid)
        family = [runtime, *runtime.children(recursive=True)]
        for process in family:
            process.cpu_percent()  # starts the interval
        time.sleep(8 * effort.seconds)
        return sum(p.cpu_percent() for p in family), sum(p.memory_info().rss for p in family) / 1e6


def _put_one(session: Session) -> None:
    session.tag(TAG).put("first", small_content("first"))


def many_blobs(ours: System, _: System | None, effort: Effort) -> Iterator[Figure]:
    return _growth(ours, partial(_among_blobs, effort=effort), "blobs", 1000, effort.of(1_000_000))


def many_tags(ours: System, _: System | None, effort: Effort) -> Iterator[Figure]:
    return _growth(ours, partial(_among_tags, effort=effort), "tags", 10, effort.of(100_000))


def _growth(
    system: System, workload: Callable[..., Mapping[str, Timing]], noun: str, few: int, many: int
) -> Iterator[Figure]:
    [small], [large] = (run(system, Setup(), partial(workload, count=count)) for count in (few, many))
    for operation in small:
        before, after = small[operation].mean, large[operation].mean
        title, detail = (
            f"{operation}, from {few:,} to {many:,} {noun}",
            f"{number(before)} to {number(after)} µs",
        )
        yield Figure(title, after / before, "x", 2, detail=detail)


def _among_blobs(session: Session, effort: Effort, count: int) -> dict[str, Timing]:
    """The same number of blobs is used at every count, spread evenly through the store."""
    tag, names = filled(session, count)
    used, fresh = names[:: count // _WORKING_SET], blob_names(_WORKING_SET, "fresh-")
    results = {
        "put": timing.repeated(tag.put, [(name, small_content(name)) for name in used], effort.seconds),
        "get": timing.repeated(tag.get, [tag.get_arguments(name, SMALL) for name in used], effort.seconds),
        "size": timing.repeated(tag.size, [(name,) for name in used], effort.seconds),
        "put new": timing.each(tag.put, [(name, small_content(name)) for name in fresh]),
    }
    for name in used + fresh:
        tag.check(name, small_content(name))
    results["delete"] = timing.each(tag.delete, [(name,) for name in used])
    expect(len(tag.blobs()) == count + len(fresh) - len(used), "the count after deletes")
    return results


def _among_tags(session: Session, effort: Effort, count: int) -> dict[str, Timing]:
    """Every tag holds one blob, of the same name."""
    names = blob_names(count, "tag-")
    for name in names:
        session.tag(name).put("data", small_content(name))
    tag, content = session.tag(names[count // 2]), small_content(names[count // 2])
    results = {
        "put": timing.repeated(tag.put, [("data", content)], effort.seconds),
        "get": timing.repeated(tag.get, [tag.get_arguments("data", SMALL)], effort.seconds),
        "list": timing.repeated(tag.blobs, [()], effort.seconds),
        "create tag": timing.each(
            session.create_tag, [(name,) for name in blob_names(_WORKING_SET, "fresh-")]
        ),
    }
    tag.check("data", content)
    return results


def first_put(ours: System, theirs: System | None, effort: Effort) -> Iterator[Figure]:
    def seconds(system: System) -> float:
        def once() -> float:
            with scratch_home() as home:
                return in_fresh_processes(_from_command, system, Setup(), home, _put_one)[0]

        return statistics.median(once() for _ in range(effort.of(ROUNDS)))

    detail = f"IOWarp: {number(seconds(theirs))}" if theirs else ""
    yield Figure("first put after starting `serve`", seconds(ours), " s", 0.15, detail=detail)


def reopen(ours: System, _: System | None, effort: Effort) -> Iterator[Figure]:
    count, setup = effort.of(1_000_000), Setup(tier="file")
    with scratch_home() as home:
        with ours.serve(setup, home):
            in_fresh_processes(as_client, ours, setup, home, partial(_fill, count=count))
        [seconds] = in_fresh_processes(_from_command, ours, setup, home, partial(_read_last, count=count))
    yield Figure(f"first get after reopening {count:,} small blobs", seconds, " s", 5)


def _fill(session: Session, count: int) -> None:
    filled(session, count)


def _read_last(session: Session, count: int) -> None:
    name = f"blob-{count - 1}"
    session.tag(TAG).check(name, small_content(name))


def _from_command(system: System, setup: Setup, home: Path, action: Callable[[Session], None]) -> float:
    """Seconds from launching the runtime to the end of a waiting client's first action."""
    system.load_client(home)
    start = time.perf_counter()
    with system.serve_by_command(setup, home), system.connect(setup, home) as session:
        action(session)
        return time.perf_counter() - start


CONDITIONS: dict[str, Condition] = {
    "overhead": overhead,
    "idle": idle,
    "many-blobs": many_blobs,
    "many-tags": many_tags,
    "first-put": first_put,
    "reopen": reopen,
}
