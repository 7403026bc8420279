"""Everything that users call, at a usual size and at ten times that: `python -m benchmarks.breadth [FILES]`.

The chain is the built-in one, with an instant stub in place of the model. The last column shows what grows
faster than its job.
"""

import asyncio
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import mcp
import yaml

import clio_summarizer as clio
from benchmarks import corpus, stub_server
from benchmarks.built_in import built_in_with
from benchmarks.commands import COMMAND
from benchmarks.markdown import number, table
from benchmarks.processes import scratch_home
from benchmarks.samples import samples
from benchmarks.system import expect
from clio_summarizer.content.extract import extract
from clio_summarizer.content.source import in_memory

type Timings = Iterator[tuple[str, float]]


def timed(call: Callable[[], object], runs: int = 3) -> float:
    """The best of the runs, in milliseconds."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times) * 1e3


def command(*arguments: object) -> None:
    subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, check=True)


def commands(home: Path, folder: Path, word: str) -> Timings:
    def run(verb: str, *arguments: object) -> None:
        command(verb, "--home", home, *arguments)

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


def restart(home: Path, compose: Path, folder: Path, word: str) -> Timings:
    yield "`config`", timed(lambda: command("config"))
    yield "`check`", timed(lambda: command("check", "--home", home, compose))
    yield "`stop`", timed(lambda: command("stop", "--home", home), 1)
    began = time.perf_counter()
    serving = subprocess.Popen([COMMAND, "serve", "--home", home, compose], stdout=subprocess.DEVNULL)
    try:
        while not has_answered(home):
            expect(serving.poll() is None, "the status of serve")
            time.sleep(0.005)
        yield "`serve`, until it answers", (time.perf_counter() - began) * 1e3
        yield "`search`, the first after `serve`", timed(lambda: command("search", "--home", home, word), 1)
        yield "`rm -r`", timed(lambda: command("rm", "--home", home, "-r", folder), 1)
    finally:
        serving.terminate()
        serving.wait()


def has_answered(home: Path) -> bool:
    with suppress(clio.RuntimeUnavailable), clio.connect(home=home):
        return True
    return False


def measure(count: int, url: str) -> Timings:
    texts = corpus.documents(count, 1500)
    word = texts[0].split()[5].decode()
    document = built_in_with("openai", url)
    with scratch_home() as scratch, clio.start(document, home=scratch / "home") as runtime:
        for index, text in enumerate(texts):
            (folder := scratch / "files" / f"part{index % 10}").mkdir(parents=True, exist_ok=True)
            (folder / f"{index}.txt").write_bytes(text)
        yield from commands(runtime.home, scratch / "files", word)
        with clio.connect(home=runtime.home) as client:
            yield from calls(client, scratch / "files", word)
        yield from asyncio.run(tools(runtime.home, scratch / "files", word))
        (compose := scratch / "compose.yaml").write_text(yaml.safe_dump(document))
        yield from restart(runtime.home, compose, scratch / "files", word)
    for suffix, data in samples([text[:70].decode() for text in texts]).items():
        yield f"extracting .{suffix}", timed(partial(extract, in_memory(data), f"sample.{suffix}"), 2)


def main(count: int = 1000) -> None:
    with stub_server.running(0, 8) as url:
        usual, large = (dict(measure(size, url)) for size in (count, 10 * count))
    rows = ((name, number(usual[name]), number(ms), f"{ms / usual[name]:.1f}x") for name, ms in large.items())
    print(table(("ms", f"{count:,} files", f"{10 * count:,} files", "Growth"), rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
