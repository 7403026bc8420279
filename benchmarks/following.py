"""How soon `follow` labels a new blob in a large IOWarp, and what it costs another client's puts.

    python -m benchmarks.following [--blobs 20000] [--tags 200]

The model server answers at once, so the time from a put to its label bounds the time to notice it. The cost
is measured in alternating spells, with the follower running and then suspended.
"""

import argparse
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import stub_server
from benchmarks.iowarp import Iowarp
from benchmarks.processes import child, scratch_home, wait_until
from benchmarks.system import Session, Setup, Tag, pool

NOTICES = 12
QUIET_S = 3.0  # before each new blob, which is long enough for the follower to reach its slowest polling
SPELL_S = 1.0


@contextmanager
def follower(home: Path, url: str) -> Iterator[subprocess.Popen[bytes]]:
    """Call once this process is a client of IOWarp, whose variables the follower inherits."""
    rule = {"tag_re": r"\.txt$", "model": "stub", "prompt": "summarize"}
    keys = {"label_api": "openai", "label_endpoint": url, "label_prompts": {"summarize": "Summarize."}}
    entry = pool("clio_cae_summarizer", "401.0", label_matches=[rule], **keys)
    (compose := home / "follow.yaml").write_text(json.dumps({"compose": [entry]}))
    command = [sys.executable, "-m", "clio_summarizer", "follow", str(compose), "--home", str(home)]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    log = home / "follower.log"
    with log.open("wb") as output, child(command, env=variables, stderr=output) as process:
        wait_until(lambda: b"following pool" in log.read_bytes(), process, log)
        yield process


def time_to_label(session: Session, tag_name: str, blob: str) -> float:
    time.sleep(QUIET_S + random.random())
    began = time.monotonic()
    tag = session.tag(tag_name)
    tag.put(blob, f"the text of {blob}".encode())
    while not tag.size(f"{blob}_label"):
        time.sleep(0.01)
    return time.monotonic() - began


def mean_put_s(tag: Tag) -> float:
    """Of 4 KiB overwrites, one after another."""
    put, data = tag.put, bytes(4096)
    began, count = time.perf_counter(), 0
    while (took := time.perf_counter() - began) < SPELL_S:
        put("blob", data)
        count += 1
    return took / count


def report_delay(session: Session, names: list[str]) -> None:
    """Half of the new blobs are in new tags."""
    tags = [random.choice(names) if number % 2 else f"new{number}.txt" for number in range(NOTICES)]
    times = [time_to_label(session, tag, f"new{number}") for number, tag in enumerate(tags)]
    print(f"put to label: median {statistics.median(times):.2f} s, worst {max(times):.2f} s of {NOTICES}")


def report_cost(bystander: Tag, process: subprocess.Popen[bytes], pairs: int) -> None:
    beside, alone = [], []
    for _ in range(pairs):
        beside.append(mean_put_s(bystander))
        process.send_signal(signal.SIGSTOP)
        alone.append(mean_put_s(bystander))
        process.send_signal(signal.SIGCONT)
    ratios = [with_it / without - 1 for with_it, without in zip(beside, alone, strict=True)]
    changes = ", ".join(f"{ratio:+.1%}" for ratio in statistics.quantiles(ratios))
    with_it, without = statistics.harmonic_mean(beside), statistics.harmonic_mean(alone)  # the mean by puts
    print(
        f"mean put: {without * 1e6:.1f} µs alone, {with_it * 1e6:.1f} µs beside the follower: "
        f"{with_it / without - 1:+.1%} (quartiles of the pairs: {changes})"
    )


def measure(home: Path, blobs: int, tags: int, pairs: int) -> None:
    system, setup = Iowarp(), Setup()
    with system.serve(setup, home), system.connect(setup, home) as session, stub_server.running(0, 8) as url:
        names = [f"{number}.txt" for number in range(tags)]
        for name in names:
            session.tag(name).put_many(
                {f"doc{i}": f"{name} {i} ".encode() * 20 for i in range(blobs // tags)}
            )
        began = time.monotonic()
        with follower(home, url) as process:
            print(f"{blobs:,} blobs in {tags:,} tags: following after {time.monotonic() - began:.1f} s")
            report_delay(session, names)
            report_cost(session.tag("matched by no rule"), process, pairs)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.process_cpu_count()} cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--blobs", type=int, default=20_000)
    parser.add_argument("--tags", type=int, default=200)
    parser.add_argument("--pairs", type=int, default=120, help="of spells")
    arguments = parser.parse_args()
    with scratch_home() as home:
        measure(home, arguments.blobs, arguments.tags, arguments.pairs)
    sys.stdout.flush()
    os._exit(0)  # the bindings would wait for the runtime, which has gone


if __name__ == "__main__":
    main()
