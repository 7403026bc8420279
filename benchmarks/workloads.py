"""Each workload once, for any system. Each checks the answers it was timed on, outside the timing."""

import itertools
import os
import random
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from benchmarks import corpus, timing
from benchmarks.processes import meet
from benchmarks.system import Session, Tag, expect
from benchmarks.timing import Arguments, Effort, Timing

KIB, MIB = 1 << 10, 1 << 20
TAG = "bench"
SMALL = 100
BATCH = 1024

type Contents = Callable[[int, int], list[bytes]]  # from a count and a size


def payload(size: int, seed: int = 0) -> bytes:
    return random.Random(seed).randbytes(size)


def noise(count: int, size: int) -> list[bytes]:
    """Three payloads in turn, so that the client's side of a long run stays in the cache."""
    payloads = [payload(size, seed) for seed in range(3)]
    return [payloads[i % 3] for i in range(count)]


def blob_names(count: int, prefix: str = "blob-") -> list[str]:
    return [f"{prefix}{i}" for i in range(count)]


def small_content(name: str) -> bytes:
    return name.encode().ljust(SMALL, b".")


def filled(session: Session, count: int) -> tuple[Tag, list[str]]:
    """A tag of `count` blobs, each holding its `small_content`."""
    tag, names = session.tag(TAG), blob_names(count)
    for batch in itertools.batched(names, BATCH, strict=False):
        tag.put_bulk({name: small_content(name) for name in batch})
    return tag, names


def overwrite(
    session: Session, effort: Effort, size: int, name: str = "blob", contents: Contents = noise
) -> Timing:
    tag, (first, last) = session.tag(TAG), contents(2, size)
    result = timing.repeated(tag.put, [(name, first), (name, last)], effort.seconds)
    tag.check(name, last)
    return result


def overwrite_from_array(session: Session, effort: Effort, size: int) -> Timing:
    import numpy as np  # its threads and memory stay out of the other clients

    tag, array = session.tag(TAG), np.random.default_rng(0).random((size // 512, 64))
    result = timing.repeated(tag.put_array, [("blob", array)], effort.seconds)
    tag.check("blob", array.tobytes())
    return result


def put_new(session: Session, effort: Effort, size: int, count: int, contents: Contents = noise) -> Timing:
    """A virtual machine's host may take back memory that has lain free, which then costs several times more
    to touch. Touching it first spares whichever system runs first from paying that alone."""
    tag, names = session.tag(TAG), blob_names(effort.of(count))
    puts = list(zip(names, contents(len(names), size), strict=True))
    tag.put("warm", puts[0][1])
    len(b"\1" * (2 * size * len(puts)))
    result = timing.each(tag.put, puts)
    for name, content in puts:
        tag.check(name, content)
    return result


def put_batches(session: Session, effort: Effort, bulk: bool) -> Timing:
    tag, names = session.tag(TAG), blob_names(BATCH)
    first, last = ({name: payload(4 * KIB, i + seed) for i, name in enumerate(names)} for seed in (0, 1))
    result = timing.repeated(tag.put_bulk if bulk else tag.put_many, [(first,), (last,)], effort.seconds)
    for name, content in last.items():
        tag.check(name, content)
    return result.per(BATCH)


def put_seldom(session: Session, effort: Effort) -> Timing:
    def every_10_ms() -> Iterator[Arguments]:
        for _ in range(effort.of(300)):
            time.sleep(0.01)
            yield "blob", content

    tag, content = session.tag(TAG), payload(4 * KIB)
    tag.put("blob", payload(4 * KIB, 1))
    result = timing.each(tag.put, every_10_ms())
    tag.check("blob", content)
    return result


def put_among_others(session: Session, effort: Effort) -> Timing:
    """One of several clients that overwrite a blob each. The mean is wall time over this client's puts."""
    elapsed = 0.0

    def until_the_end() -> Iterator[Arguments]:
        nonlocal elapsed
        hundred = [("blob", content)] * 100
        while (elapsed := time.perf_counter() - start) < 4 * effort.seconds:
            yield from hundred
        meet()  # working out the figures must not disturb the clients still putting

    tag, content = session.tag(f"{TAG}-{os.getpid()}"), payload(4 * KIB, os.getpid())
    tag.put("blob", payload(4 * KIB))
    meet()
    start = time.perf_counter()
    result = timing.each(tag.put, until_the_end())
    tag.check("blob", content)
    return replace(result, mean=elapsed * 1e6 / result.count)


def get(session: Session, effort: Effort, size: int, name: str = "blob") -> Timing:
    tag, content = session.tag(TAG), payload(size)
    tag.put(name, content)
    result = timing.repeated(tag.get, [tag.get_arguments(name, size)], effort.seconds)
    tag.check(name, content)
    return result


def get_size(session: Session, effort: Effort) -> Timing:
    tag, names = filled(session, 1)
    result = timing.repeated(tag.size, [(names[0],)], effort.seconds)
    expect(tag.size(names[0]) == SMALL, "size")
    return result


def list_blobs(session: Session, effort: Effort) -> Timing:
    tag, names = filled(session, effort.of(100_000))
    expect(sorted(tag.blobs()) == sorted(names), "listing")
    return timing.repeated(tag.blobs, [()], effort.seconds)


def delete(session: Session, effort: Effort) -> Timing:
    tag, names = filled(session, effort.of(10_000))
    result = timing.each(tag.delete, [(name,) for name in names[1:]])
    expect(tag.blobs() == names[:1], "listing after deletes")
    return result


def create_tags(session: Session, effort: Effort) -> Timing:
    names = blob_names(effort.of(10_000), "tag-")
    result = timing.each(session.create_tag, [(name,) for name in names])
    expect(sorted(session.find_tags("tag-.*")) == sorted(names), "the tags created")
    return result


def find_blobs(session: Session, effort: Effort) -> Timing:
    pattern = r"blob-\d*77"
    _, names = filled(session, effort.of(100_000))
    expected = [(TAG, name) for name in names if re.fullmatch(pattern, name)]
    expect(sorted(session.find_blobs("ben.*", pattern)) == sorted(expected), "blob query")
    return timing.repeated(session.find_blobs, [("ben.*", pattern)], effort.seconds)


def find_tags(session: Session, effort: Effort) -> Timing:
    pattern, names = r"tag-\d*77", blob_names(effort.of(10_000), "tag-")
    for name in names:
        session.create_tag(name)
    expected = [name for name in names if re.fullmatch(pattern, name)]
    expect(sorted(session.find_tags(pattern)) == sorted(expected), "tag query")
    return timing.repeated(session.find_tags, [(pattern,)], effort.seconds)


def search(session: Session, effort: Effort) -> Timing:
    """Half the queries have very common words, and half have rarer ones."""
    documents = _documents(effort)
    session.tag(TAG).put_bulk(documents)
    _find_last(session, documents)
    queries = corpus.queries(3, range(50)) + corpus.queries(3, range(50, 5000))
    best = session.hit_name(session.search(queries[0])[0])
    expect(not set(queries[0].encode().split()).isdisjoint(documents[best].split()), "the best hit")
    return timing.repeated(session.search, [(query,) for query in queries], effort.seconds)


def put_then_index(session: Session, effort: Effort, bulk: bool) -> Timing:
    """From the first put until a search finds the last document."""

    def put_singly(blobs: dict[str, bytes]) -> None:
        for name, content in blobs.items():
            tag.put(name, content)

    def store_and_find(store: Callable[[dict[str, bytes]], object]) -> None:
        store(documents)
        _find_last(session, documents)

    tag, documents = session.tag(TAG), _documents(effort)
    session.search("warm")
    return timing.each(store_and_find, [(tag.put_bulk if bulk else put_singly,)])


def _documents(effort: Effort) -> dict[str, bytes]:
    count = effort.of(10_000)
    return dict(zip(blob_names(count), corpus.documents(count, KIB), strict=True))


def _find_last(session: Session, documents: dict[str, bytes]) -> None:
    hits = session.search(corpus.marker(len(documents) - 1))
    expect(bool(hits) and session.hit_name(hits[0]) == next(reversed(documents)), "search for the last put")
