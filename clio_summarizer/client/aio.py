"""The client for asyncio: the same calls over the same rings, each run on a thread while its caller awaits.

A call that is cancelled still runs to its end, so a put happens whole or not at all.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps
from typing import Any, Concatenate, Self

from clio_summarizer.client.client import Client, connect
from clio_summarizer.client.concept import Concept
from clio_summarizer.client.tag import Tag
from clio_summarizer.ipc.home import HomeLike

_THREADS = 64  # calls that wait for a model each hold one


class _Awaitable[Inner]:
    def __init__(self, blocking: Inner, threads: ThreadPoolExecutor) -> None:
        self.blocking = blocking
        self._threads = threads

    async def _run[Value](self, call: Callable[[], Value]) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self._threads, call)


def _awaited[Inner, **Arguments, Value](
    method: Callable[Concatenate[Inner, Arguments], Value],
) -> Callable[Concatenate[_Awaitable[Inner], Arguments], Coroutine[Any, Any, Value]]:
    @wraps(method)
    async def call(self: _Awaitable[Inner], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        return await self._run(partial[Value](getattr(self.blocking, method.__name__), *args, **kwargs))

    return call


class AsyncTag(_Awaitable[Tag]):
    put = _awaited(Tag.put)
    put_many = _awaited(Tag.put_many)
    put_stream = _awaited(Tag.put_stream)
    get = _awaited(Tag.get)
    get_into = _awaited(Tag.get_into)
    size = _awaited(Tag.size)
    score = _awaited(Tag.score)
    set_score = _awaited(Tag.set_score)
    info = _awaited(Tag.info)
    placement = _awaited(Tag.placement)
    truncate = _awaited(Tag.truncate)
    delete = _awaited(Tag.delete)
    blobs = _awaited(Tag.blobs)
    scan = _awaited(Tag.scan)
    total_size = _awaited(Tag.total_size)
    label = _awaited(Tag.label)
    label_info = _awaited(Tag.label_info)


class AsyncConcept(_Awaitable[Concept]):
    add_fact = _awaited(Concept.add_fact)
    add_facts = _awaited(Concept.add_facts)
    facts = _awaited(Concept.facts)
    delete_fact = _awaited(Concept.delete_fact)
    delete_facts = _awaited(Concept.delete_facts)
    clear = _awaited(Concept.clear)
    slices = _awaited(Concept.slices)
    synthesis = _awaited(Concept.synthesis)
    info = _awaited(Concept.info)
    report = _awaited(Concept.report)
    request_summary = _awaited(Concept.request_summary)
    summarize = _awaited(Concept.summarize)
    wait = _awaited(Concept.wait)


class AsyncClient(_Awaitable[Client]):
    @classmethod
    async def connect(cls, pool_id: str | None = None, *, home: HomeLike = None) -> Self:
        client = await asyncio.to_thread(connect, pool_id, home=home)
        return cls(client, ThreadPoolExecutor(_THREADS, "clio-summarizer"))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Wait for the calls under way, and detach."""
        await asyncio.to_thread(self._threads.shutdown)
        self.blocking.close()

    async def tag(self, name: str, *, create: bool = True) -> AsyncTag:
        return AsyncTag(await self._run(partial(self.blocking.tag, name, create=create)), self._threads)

    def concept(self, name: str) -> AsyncConcept:
        return AsyncConcept(self.blocking.concept(name), self._threads)

    concepts = _awaited(Client.concepts)
    tags = _awaited(Client.tags)
    delete_tag = _awaited(Client.delete_tag)
    delete_tag_if_empty = _awaited(Client.delete_tag_if_empty)
    rename_tag = _awaited(Client.rename_tag)
    find_tags = _awaited(Client.find_tags)
    find_blobs = _awaited(Client.find_blobs)
    find_changes = _awaited(Client.find_changes)
    search = _awaited(Client.search)
    search_sources = _awaited(Client.search_sources)
    assimilate = _awaited(Client.assimilate)
    wait_for_labels = _awaited(Client.wait_for_labels)
    backfill = _awaited(Client.backfill)
    retry = _awaited(Client.retry)
    status = _awaited(Client.status)
    sync = _awaited(Client.sync)
    targets = _awaited(Client.targets)
    capacity = _awaited(Client.capacity)
