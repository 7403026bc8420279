"""What a put would cost if SQLite kept the catalog durable, beside what the journal costs.

python -m benchmarks.journal_choice
"""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable

PUTS = 100_000
DATA = os.urandom(4096)
ENTRY = os.urandom(96)


def mean_us(record: Callable[[int], object], tier: int) -> float:
    began = time.perf_counter()
    for number in range(PUTS):
        os.pwrite(tier, DATA, number % 2 * len(DATA))
        record(number)
    return (time.perf_counter() - began) / PUTS * 1e6


def main() -> None:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        tier, journal = (os.open(f"{folder}/{name}", os.O_RDWR | os.O_CREAT) for name in ("tier", "journal"))
        db = sqlite3.connect(f"{folder}/catalog", isolation_level=None)
        # NORMAL is the least that keeps the file sound through a power loss.
        db.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE blobs (name TEXT PRIMARY KEY, entry BLOB) WITHOUT ROWID"
        )
        ways: dict[str, Callable[[int], object]] = {
            "journal": lambda number: os.pwrite(journal, ENTRY, number * len(ENTRY)),
            "SQLite": lambda number: db.execute("REPLACE INTO blobs VALUES (?, ?)", (str(number), ENTRY)),
        }
        for name, record in ways.items():
            print(f"{name}: {mean_us(record, tier):.1f} µs for each 4 KiB put")
        db.close()


if __name__ == "__main__":
    main()
