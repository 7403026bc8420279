"""tantivy against SQLite FTS5, and `TextIndex` beside both: `python -m benchmarks.search_engines`.

Each keeps an index on disk, with English stemming and no copy of the text.
"""

import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Protocol

import tantivy

from benchmarks import corpus
from benchmarks.markdown import table
from clio_summarizer.search.index import TextIndex
from clio_summarizer.search.schema import Record

DOCUMENTS, SIZE, K, REPEATS = 10_000, 1024, 10, 200


class Engine(Protocol):
    module: str

    def put(self, number: int, text: bytes) -> None: ...
    def commit(self) -> None: ...
    def search(self, query: str) -> list[int]:
        """The best `K`, seeing every earlier put."""

    def close(self) -> None: ...


class Fts5:
    module = "sqlite3"

    def __init__(self, folder: Path) -> None:
        self.db = sqlite3.connect(folder / "index")
        self.db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; CREATE VIRTUAL TABLE IF NOT EXISTS t"
            " USING fts5(words, content='', contentless_delete=1, tokenize='porter unicode61')"
        )
        self.commit, self.close = self.db.commit, self.db.close

    def put(self, number: int, text: bytes) -> None:
        self.db.execute("INSERT OR REPLACE INTO t(rowid, words) VALUES (?, ?)", (number, text.decode()))

    def search(self, query: str) -> list[int]:
        sql = "SELECT rowid FROM t WHERE t MATCH ? ORDER BY rank LIMIT ?"
        return [number for (number,) in self.db.execute(sql, (" OR ".join(query.split()), K))]


class Tantivy:
    module = "tantivy"

    def __init__(self, folder: Path) -> None:
        schema = tantivy.SchemaBuilder().add_text_field("key", stored=True, tokenizer_name="raw")
        schema.add_text_field("words", tokenizer_name="en_stem", index_option="freq")
        self.index = tantivy.Index(schema.build(), str(folder))
        self.index.config_reader("manual")
        self.writer = self.index.writer(num_threads=1)
        self.close = self.writer.wait_merging_threads
        self.changed = False

    def put(self, number: int, text: bytes) -> None:
        self.writer.delete_documents_by_term("key", str(number))
        self.writer.add_document(tantivy.Document(key=str(number), words=text.decode()))
        self.changed = True

    def commit(self) -> None:
        if self.changed:
            self.writer.commit()
            self.index.reload()
            self.changed = False

    def search(self, query: str) -> list[int]:
        self.commit()
        searcher = self.index.searcher()
        hits = searcher.search(self.index.parse_query(query, ["words"]), K, count=False).hits
        return [int(searcher.doc(address)["key"][0]) for _, address in hits]


class Ours:
    module = "clio_summarizer.search.index"

    def __init__(self, folder: Path) -> None:
        self.index = TextIndex(folder)
        self.commit, self.close = self.index.flush, self.index.close

    def put(self, number: int, text: bytes) -> None:
        self.index.put(Record(1, b"%d" % number, 1), text)

    def search(self, query: str) -> list[int]:
        return [int(match.record.blob) for _, match in zip(range(K), self.index.search(query), strict=False)]


def _cost[T](step: Callable[[T], object], inputs: Sequence[T]) -> str:
    wall, cpu = time.perf_counter(), time.process_time()
    for item in inputs:
        step(item)
    scale = 1e3 / len(inputs)
    return f"{(time.perf_counter() - wall) * scale:.3g} ({(time.process_time() - cpu) * scale:.3g})"


def _import_cost(module: str) -> str:
    script = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return f"{float(subprocess.check_output([sys.executable, '-c', script])) * 1e3:.3g}"


def measure(open_engine: Callable[[Path], Engine], documents: list[bytes]) -> list[str]:
    def index_all(engine: Engine) -> None:
        for number, text in enumerate(documents):
            engine.put(number, text)
        engine.commit()

    def put_then_search(number: int) -> None:
        engine.put(DOCUMENTS + number, documents[number])
        if DOCUMENTS + number not in engine.search(corpus.marker(number)):
            raise AssertionError("a search missed the put before it")

    with tempfile.TemporaryDirectory() as folder:
        with closing(open_engine(Path(folder))) as engine:
            costs = [
                _cost(index_all, [engine]),
                _cost(engine.search, corpus.queries(REPEATS, range(5000, corpus.VOCABULARY))),
                _cost(engine.search, corpus.queries(REPEATS, range(50))),
                _cost(put_then_search, range(REPEATS)),
            ]
        return [
            *costs,
            _cost(lambda path: open_engine(path).close(), [Path(folder)]),
            _import_cost(engine.module),
        ]


def main() -> None:
    documents = corpus.documents(DOCUMENTS, SIZE)
    engines: dict[str, Callable[[Path], Engine]] = {
        "SQLite FTS5": Fts5,
        "tantivy": Tantivy,
        "TextIndex": Ours,
    }
    steps = ["index 10,000 x 1 KiB", "search, rare words", "search, common words", "put, then search"]
    columns = [measure(engine, documents) for engine in engines.values()]
    print(table(["Wall ms (CPU ms)", *engines], zip([*steps, "open", "import"], *columns, strict=True)))


if __name__ == "__main__":
    main()
