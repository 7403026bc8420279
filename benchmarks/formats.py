"""What a large dataset costs: calls, time and private memory, from the put to the label.

python -m benchmarks.formats [MEGABYTES]
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import h5py  # type: ignore[import-untyped]
import numpy as np
import psutil

import clio_summarizer as clio
from benchmarks.built_in import built_in_with
from benchmarks.markdown import number, table
from benchmarks.processes import scratch_home
from tests.stub_server import StubServer

ROLES = {"content.child": "Parsers", "summarizer.labeler": "Labeler"}


def write_hdf5(path: Path, size: int) -> None:
    field = np.random.default_rng(0).random((500, 500), "f4")
    with h5py.File(path, "w") as file:
        file.attrs["title"] = "Arctic run 7"
        ice = file.create_dataset("ice_thickness", (size // field.nbytes, *field.shape), "f4")
        ice.attrs["units"] = "m"
        for step in range(len(ice)):
            ice[step] = field * (1 + step / len(ice))


def write_csv(path: Path, size: int) -> None:
    depths = np.random.default_rng(0).random(20_000) * 4
    rows = "".join(f"@,buoy {index % 40},{depth:.4f},{index}\n" for index, depth in enumerate(depths))
    with path.open("wb") as file:
        file.write(b"date,station,ice_thickness_m,cast\n")
        day = np.datetime64("2020-01-01")
        while file.tell() < size:
            file.write(rows.replace("@", str(day)).encode())
            day += np.timedelta64(1, "D")


def private_memory(runtime: psutil.Process) -> dict[str, int]:
    """By role. Anonymous memory only, as the tier's file and the libraries are mapped and shared."""
    used = dict.fromkeys(["Runtime", *ROLES.values()], 0)
    for process in (runtime, *runtime.children(recursive=True)):
        with suppress(psutil.Error):
            command, memory = " ".join(process.cmdline()), process.memory_info()
            role = next((role for module, role in ROLES.items() if module in command), "Runtime")
            used[role] += memory.rss - memory.shared
    return used | {"All": sum(used.values())}


def measure(name: str, write: Callable[[Path, int], None], size: int) -> tuple[dict[str, str], str]:
    with scratch_home() as home, StubServer() as server:
        write(path := home / name, size)
        with clio.start(built_in_with("ollama", server.url), home=home), clio.connect(home=home) as client:
            (runtime,) = psutil.Process().children()
            tag = client.tag(str(path))
            tag.put("data", np.memmap(path, mode="r"))
            began, peaks = time.monotonic(), private_memory(runtime)
            with ThreadPoolExecutor(1) as thread:
                # A search waits for the indexer, which reads the file too.
                settled = thread.submit(lambda: client.wait_for_labels(timeout=600) and client.search("ice"))
                while wait([settled], timeout=0.01).not_done:
                    peaks = {role: max(peaks[role], used) for role, used in private_memory(runtime).items()}
            seconds = time.monotonic() - began
            if not settled.result():
                raise RuntimeError(f"{name} was not labeled and found")
            figures = {
                "File": name,
                "MB": number(path.stat().st_size / 1e6),
                "Calls": str(len(server.requests)),
                "Seconds": number(seconds),
            }
            figures |= {f"{role} MB": number(peak / 1e6) for role, peak in peaks.items()}
            return figures, tag.label("data") or str(tag.label_info("data"))


def main() -> None:
    size = int(sys.argv[1] if len(sys.argv) > 1 else 1000) * 1_000_000
    results = [measure("run.h5", write_hdf5, size), measure("casts.csv", write_csv, size)]
    print(table(list(results[0][0]), [list(figures.values()) for figures, _ in results]))
    print(*(label for _, label in results), sep="\n")


if __name__ == "__main__":
    main()
