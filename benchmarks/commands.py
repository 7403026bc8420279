"""The command line, timed as whole processes: `python -m benchmarks.commands [FILES] [BLOB_MIB]`.

The runtime is the built-in chain, already up, with an instant stub in place of the model.
"""

import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

import clio_summarizer as clio
from benchmarks.built_in import built_in_with
from benchmarks.markdown import number, table
from benchmarks.processes import scratch_home
from benchmarks.system import expect
from clio_summarizer.files.sync import SETTLED_NS
from tests.stub_server import StubServer

COMMAND = str(Path(sys.executable).with_name("clio-summarizer"))
MIB = 1 << 20


def seconds(arguments: list[str], says: str, runs: int) -> float:
    """The median."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=True)
        times.append(time.perf_counter() - began)
        expect(says in done.stdout + done.stderr, f"the output of {arguments[0]}")
    return statistics.median(times)


def private_mb(process: subprocess.Popen[bytes], runtime: int) -> tuple[float, float]:
    """The most anonymous memory seen in the command, and in the runtime, until the command ends."""
    watched, peaks = (psutil.Process(process.pid), psutil.Process(runtime)), [0, 0]
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            for index, memory in enumerate(each.memory_info() for each in watched):
                peaks[index] = max(peaks[index], memory.rss - memory.shared)
        time.sleep(0.005)
    expect(process.returncode == 0, "the command's status")
    return peaks[0] / 1e6, peaks[1] / 1e6


def write_files(folder: Path, count: int) -> None:
    for index in range(count):
        path = folder / f"run{index // 100}" / f"note{index}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"Station {index} measured the sea ice and the wind. " * 10)
    (folder / ".gitignore").write_text("".join(f"*.tmp{index}\n" for index in range(50)))
    time.sleep(SETTLED_NS / 1e9)


def main(count: int = 10_000, blob_mib: int = 2048) -> None:
    with scratch_home() as scratch, StubServer() as server:
        document = built_in_with("ollama", server.url)
        write_files(scratch / "files", count)
        with (scratch / "big").open("wb") as big:
            big.truncate(blob_mib * MIB)

        with clio.start(document, home=scratch / "home") as runtime:
            home = ["--home", str(runtime.home)]
            add, search = ["add", *home, str(scratch / "files")], ["search", *home, "sea ice"]
            rows = [
                (f"`add`, {count:,} new files, labeled", seconds(add, f"{count:,} labeled", 1), "s"),
                (f"`add`, {count:,} unchanged files", seconds(add, f"{count:,} unchanged", 5), "s"),
                ("`search`", seconds(search, ".txt", 21), "s"),
            ]
            for verb, *rest in (["put", str(scratch / "big")], ["get"]):
                command = [COMMAND, verb, *home, "big", "blob", *rest]
                peaks = private_mb(subprocess.Popen(command, stdout=subprocess.DEVNULL), runtime.pid)
                for whose, peak in zip(("command", "runtime"), peaks, strict=True):
                    rows.append((f"`{verb}` of {blob_mib:,} MiB, the {whose}'s private memory", peak, "MB"))
    print(table(("Command", "Figure"), ((name, f"{number(value)} {unit}") for name, value, unit in rows)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
