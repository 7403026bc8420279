"""From a blob and its rule to the texts that the model is first asked about."""

import asyncio
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from clio_summarizer.content.extract import Content, extract
from clio_summarizer.content.source import Source, in_memory
from clio_summarizer.labeling import chunking, reduce
from clio_summarizer.labeling.rules import Rule
from clio_summarizer.labeling.store import BlobStore, Key

SMALL_BLOB = 32 << 10  # read whole and planned on the event loop
LARGEST_TEXT = 256 << 20  # held in memory for one blob
BLANK = "the blob holds only white space"
TOO_LONG = "the text has more chunks than max_chunks"

_EXCERPT_BUDGET = 9216  # for a rule with no context length


class Stale(Exception):
    """The source is no longer at the version that the work began with."""


class Skip(Exception):
    """The blob gets no label. The message is the reason."""


class Plan(NamedTuple):
    chunks: list[bytes]  # valid UTF-8, none blank
    budget: int | None
    merge: bool  # whether several replies are merged into one, as opposed to joined


def too_long(rule: Rule) -> str:
    return f"{TOO_LONG} ({rule.max_chunks}): raise it, or use reduce: excerpt"


async def plan_blob(store: BlobStore, key: Key, version: int, size: int, rule: Rule) -> Plan:
    """Raises `Stale` or `Skip`, and whatever the store raises."""

    def read(offset: int, length: int) -> bytes:
        data = store.read(key, version, offset, length)
        if data is None:
            raise Stale
        return data

    if size <= SMALL_BLOB:
        return plan(in_memory(read(0, size)), rule)
    return await asyncio.to_thread(plan, Source(size, read), rule)


def plan(source: Source, rule: Rule) -> Plan:
    text, kind, _ = extract(source) if rule.content == "auto" else Content(source)
    budget = _budget(rule)
    sampled = kind in ("dataset", "binary") or rule.reduce == "excerpt"
    chunks = [reduce.excerpt(text, budget or _EXCERPT_BUDGET)] if sampled else _chunks(text, budget, rule)
    chunks = [chunk for chunk in chunks if chunk and not chunk.isspace()]
    if not chunks:
        raise Skip(BLANK)
    return Plan(chunks, budget, merge=sampled or rule.reduce == "tree")


@lru_cache(maxsize=256)
def _budget(rule: Rule) -> int | None:
    return chunking.budget_for(rule.context_length, rule.instruction)


def _chunks(text: Source, budget: int | None, rule: Rule) -> list[bytes]:
    if budget is not None and text.size > budget * rule.max_chunks:
        raise Skip(too_long(rule))
    if text.size > LARGEST_TEXT:
        raise Skip(f"the text is over {LARGEST_TEXT >> 20} MiB: use reduce: excerpt")
    pieces = chunking.split(chunking.valid_utf8(text.read(0, text.size)), budget)
    chunks = list(islice(pieces, rule.max_chunks + 1))
    if len(chunks) > rule.max_chunks:
        raise Skip(too_long(rule))
    return chunks
