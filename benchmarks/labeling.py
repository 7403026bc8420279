"""Labeling against a stub model server, beside LangChain. The exit status is 1 if a target is missed."""

import asyncio
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import click
import uvloop

import clio_summarizer as clio
from benchmarks import corpus, results, stub_server, workloads
from benchmarks.conditions import alternating_means
from benchmarks.markdown import number
from benchmarks.ours import PROMPT, Ours, rules, top_pool
from benchmarks.processes import PATIENCE_S, in_fresh_processes, scratch_home
from benchmarks.results import Figure
from benchmarks.system import Setup, expect
from benchmarks.timing import FULL, QUICK, Effort
from benchmarks.workloads import TAG

SIZE = 2000
SLOTS = 32
CONCURRENCIES = (8, 32, 64)  # against the instant server, each system gets its best


def our_rate(url: str, count: int, concurrency: int) -> float:
    """Documents per second into a file tier, from the first put until nothing is pending."""
    setup = Setup(tier="file", summarizer=rules(url, TAG, concurrency=concurrency))
    with scratch_home() as home, Ours().serve(setup, home):
        return in_fresh_processes(_put_and_wait, top_pool(setup), home, count)[0]


def _put_and_wait(pool: str, home: Path, count: int) -> float:
    *documents, warm_up = corpus.documents(count + 1, SIZE)
    names = workloads.blob_names(count)
    with closing(clio.connect(pool, home=home)) as client:
        tag = client.tag(TAG)
        tag.put("warm", warm_up)
        expect(client.wait_for_labels(timeout=PATIENCE_S), "the first label never came")
        start = time.perf_counter()
        for name, document in zip(names, documents, strict=True):
            tag.put(name, document)
        finished = client.wait_for_labels(timeout=PATIENCE_S)
        seconds = time.perf_counter() - start
        expect(finished, "labels are still pending")
        _check([tag.label(name) for name in names])
    return count / seconds


def langchain_rate(url: str, count: int, concurrency: int) -> float:
    """With no cache, tracing or store, on uvloop and aiohttp."""
    return in_fresh_processes(_run_langchain, url, count, concurrency)[0]


def _run_langchain(url: str, count: int, concurrency: int) -> float:
    os.environ.update(LANGSMITH_TRACING_V2="false", LANGCHAIN_OPENAI_TCP_KEEPALIVE="0", no_proxy="127.0.0.1")
    from langchain_openai import ChatOpenAI
    from openai import DefaultAioHttpClient
    from pydantic import SecretStr

    *prompts, warm_up = (f"{PROMPT}\n\n{text.decode()}" for text in corpus.documents(count + 1, SIZE))
    queue, labels = enumerate(prompts), [""] * count

    async def work(model: ChatOpenAI) -> None:
        for index, prompt in queue:
            labels[index] = (await model.ainvoke(prompt)).text

    async def label_all() -> float:
        async with DefaultAioHttpClient() as http:
            model = ChatOpenAI(
                model="stub", base_url=url, api_key=SecretStr("none"), cache=False, http_async_client=http
            )
            await model.ainvoke(warm_up)
            start = time.perf_counter()
            await asyncio.gather(*(work(model) for _ in range(concurrency)))
            return time.perf_counter() - start

    seconds = uvloop.run(label_all())
    _check(labels)
    return count / seconds


def _check(labels: Sequence[str | None]) -> None:
    expect(all(label == stub_server.reply_for(corpus.marker(i)) for i, label in enumerate(labels)), "a label")


def instant(effort: Effort) -> Iterator[Figure]:
    with stub_server.running(0, SLOTS) as url:
        ours, theirs = (
            max(rate(url, effort.of(4000), concurrency) for concurrency in CONCURRENCIES)
            for rate in (our_rate, langchain_rate)
        )
    detail = f"{number(ours)} against {number(theirs)} per second"
    yield Figure("documents labeled, over LangChain", ours / theirs, "x", at_least=5, detail=detail)


def slots(effort: Effort) -> Iterator[Figure]:
    delay_s, count = 0.05, SLOTS * effort.of(100)
    with stub_server.running(delay_s, SLOTS) as url:
        ours, theirs = (
            100 * rate(url, count, SLOTS) * delay_s / SLOTS for rate in (our_rate, langchain_rate)
        )
    title = f"share of the ideal rate, 50 ms x {SLOTS} slots"
    yield Figure(title, ours, "%", at_least=97, detail=f"LangChain: {number(theirs)}%")


def puts(effort: Effort) -> Iterator[Figure]:
    kinds = {
        "overwrite": partial(workloads.overwrite, effort=effort, size=SIZE, contents=corpus.documents),
        "new name": partial(
            workloads.put_new, effort=effort, size=SIZE, count=50_000, contents=corpus.documents
        ),
    }
    with stub_server.running(1, SLOTS) as url:
        setups = [Setup(tier="file"), Setup(tier="file", summarizer=rules(url, TAG))]
        for kind, workload in kinds.items():
            plain, matching = alternating_means(Ours(), setups, workload)
            detail = f"{number(matching)} µs against {number(plain)} µs"
            yield Figure(
                f"put that matches a rule, 1 s model, {kind}", matching / plain, "x", 2, detail=detail
            )


_MEASURES = {"instant": instant, "slots": slots, "puts": puts}


@click.command(help=__doc__)
@click.argument("keys", nargs=-1, type=click.Choice(list(_MEASURES)))
@click.option("--quick", is_flag=True, help="A smoke run: small counts, and a missed target is no failure.")
def main(keys: tuple[str, ...], quick: bool) -> None:
    results.warn_if_busy()
    figures = [figure for key in keys or _MEASURES for figure in _MEASURES[key](QUICK if quick else FULL)]
    click.echo(f"{results.machine()}\n\n{results.figure_table(figures)}")
    click.echo(f"Saved {results.save('labeling', figures, quick=quick)}", err=True)
    if not quick and any(figure.met is False for figure in figures):
        sys.exit(1)


if __name__ == "__main__":
    main()
