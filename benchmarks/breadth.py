"""Everything that users call, at a usual size and at ten times that: `python -m benchmarks.breadth [FILES]`.

The chain is the built-in one, with an instant stub in place of the model. The last column shows what grows
faster than its job.
"""

import asyncio
import gzip
import io
import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from typing import Any

import docx
import fpdf
import h5py  # type: ignore[import-untyped]
import mcp
import numpy as np
import openpyxl  # type: ignore[import-untyped]
import pptx
import pyarrow  # type: ignore[import-untyped]
import pyarrow.parquet  # type: ignore[import-untyped]
import yaml

import clio_summarizer as clio
from benchmarks import corpus, stub_server
from benchmarks.commands import COMMAND
from benchmarks.markdown import number, table
from benchmarks.processes import scratch_home
from clio_summarizer.content.extract import extract
from clio_summarizer.content.source import in_memory
from clio_summarizer.runtime.compose import BUILT_IN

type Timings = Iterator[tuple[str, float]]


def timed(call: Callable[[], object], runs: int = 3) -> float:
    """The best of the runs, in milliseconds."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times) * 1e3


def commands(home: Path, folder: Path, word: str) -> Timings:
    def run(verb: str, *arguments: object) -> None:
        subprocess.run([COMMAND, verb, "--home", home, *map(str, arguments)], capture_output=True, check=True)

    yield "`add`, new files, until labeled", timed(lambda: run("add", folder), 1)
    yield "`search`, the first after that", timed(lambda: run("search", word), 1)
    one = folder / "part0" / "0.txt"
    for verb, *arguments in [("search", word), ("ls",), ("show", one), ("get", one), ("status",), ("retry",)]:
        yield f"`{verb}`", timed(partial(run, str(verb), *arguments))
    yield "`put`", timed(lambda: run("put", "tag", "blob", one))
    yield "`backfill --dry-run`", timed(lambda: run("backfill", "--dry-run"))
    yield "`concept`", timed(lambda: run("concept"))


def calls(client: clio.Client, folder: Path, word: str) -> Timings:
    yield "`client.search_sources`", timed(lambda: client.search_sources(word))
    yield "`client.search` with `tag_re`", timed(lambda: client.search(word, tag_re=".*1.txt"))
    for call in (client.tags, client.find_blobs, client.find_changes, client.status, client.sync):
        yield f"`client.{call.__name__}`", timed(call)
    yield "`tag.label_info`", timed(lambda: client.tag(f"{folder}/part0/0.txt").label_info("data"))
    concept = client.concept(f"{folder}/part0")
    yield "a concept pass over a tenth of the files", timed(concept.summarize, 1)
    yield "`concept.add_fact`", timed(lambda: concept.add_fact(word))


async def tools(home: Path, folder: Path, word: str) -> list[tuple[str, float]]:
    one, concept = {"tag": f"{folder}/part0/0.txt"}, {"name": f"{folder}/part0"}
    asked: dict[str, dict[str, Any]] = {"search": {"query": word}, "list_blobs": {}, "list_concepts": {}}
    asked |= {"read_label": one, "read_blob": one, "read_concept": concept, "read_concept_slices": concept}
    timings = []
    async with mcp.Client(
        mcp.StdioServerParameters(command=COMMAND, args=["mcp", "--home", str(home)])
    ) as agent:
        await agent.call_tool("search", asked["search"])
        for tool, arguments in asked.items():
            began = time.perf_counter()
            if (result := await agent.call_tool(tool, arguments)).is_error:
                raise RuntimeError(result.content)
            timings.append((f"MCP `{tool}`", (time.perf_counter() - began) * 1e3))
    return timings


def samples(lines: list[str]) -> dict[str, bytes]:
    """A document with a paragraph for each line, or a table with ten rows for each, in every format."""

    def saved(save: Callable[[io.BytesIO], object]) -> bytes:
        save(file := io.BytesIO())
        return file.getvalue()

    def save_hdf5(file: io.BytesIO) -> None:
        with h5py.File(file, "w") as arrays:
            arrays["readings"] = readings

    readings = np.random.default_rng(len(lines)).random((10 * len(lines), 4))
    pdf, word, workbook = fpdf.FPDF(), docx.Document(), openpyxl.Workbook()
    pdf.add_page()
    pdf.set_font("helvetica")
    for line in lines:
        pdf.cell(text=line, new_x="LMARGIN", new_y="NEXT")
        word.add_paragraph(line)
    for row in [list("abcd"), *readings.tolist()]:
        workbook.active.append(row)
    deck, mail = pptx.Presentation(), EmailMessage()
    for start in range(0, len(lines), 10):
        body: Any = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1]
        body.text = "\n".join(lines[start : start + 10])
    mail["Subject"] = lines[0]
    mail.set_content("\n".join(lines), cte="base64")
    records = (json.dumps(dict(zip("abcd", row, strict=True))) for row in readings.tolist())
    columns = pyarrow.table(dict(zip("abcd", readings.T, strict=True)))
    cells = [{"cell_type": "markdown", "source": [line], "metadata": {}} for line in lines]
    return {
        "pdf": bytes(pdf.output()),
        "docx": saved(word.save),
        "pptx": saved(deck.save),
        "eml": bytes(mail),
        "tex": ("\\section{Notes}\n" + "\n\n".join(lines)).encode(),
        "html": ("<!doctype html><html><body><p>" + "<p>".join(lines)).encode(),
        "ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode(),
        "txt.gz": gzip.compress("\n".join(lines).encode("utf-16")),
        "csv": saved(lambda file: np.savetxt(file, readings, "%.5f", ",", header="a,b,c,d", comments="")),
        "jsonl": "\n".join(records).encode(),
        "xlsx": saved(workbook.save),
        "parquet": saved(lambda file: pyarrow.parquet.write_table(columns, file)),
        "npy": saved(lambda file: np.save(file, readings)),
        "h5": saved(save_hdf5),
    }


def measure(count: int, url: str) -> Timings:
    texts = corpus.documents(count, 1500)
    word = texts[0].split()[5].decode()
    document = yaml.safe_load(BUILT_IN.read_bytes())
    summarizer = next(entry for entry in document["compose"] if "label_matches" in entry)
    summarizer |= {"label_api": "openai", "label_endpoint": url}
    with scratch_home() as scratch, clio.start(document, home=scratch / "home") as runtime:
        for index, text in enumerate(texts):
            (folder := scratch / "files" / f"part{index % 10}").mkdir(parents=True, exist_ok=True)
            (folder / f"{index}.txt").write_bytes(text)
        yield from commands(runtime.home, scratch / "files", word)
        with clio.connect(home=runtime.home) as client:
            yield from calls(client, scratch / "files", word)
        yield from asyncio.run(tools(runtime.home, scratch / "files", word))
        remove = [COMMAND, "rm", "--home", str(runtime.home), "-r", str(scratch / "files")]
        yield "`rm -r`", timed(lambda: subprocess.run(remove, capture_output=True, check=True), 1)
    for suffix, data in samples([text[:70].decode() for text in texts]).items():
        yield f"extracting .{suffix}", timed(partial(extract, in_memory(data), f"sample.{suffix}"), 2)


def main(count: int = 1000) -> None:
    with stub_server.running(0, 8) as url:
        usual, large = (dict(measure(size, url)) for size in (count, 10 * count))
    rows = ((name, number(usual[name]), number(ms), f"{ms / usual[name]:.1f}x") for name, ms in large.items())
    print(table(("ms", f"{count:,} files", f"{10 * count:,} files", "Growth"), rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
