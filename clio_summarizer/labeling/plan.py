"""From a blob and its rule to the texts that the model is first asked about."""

import asyncio
import codecs
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from clio_summarizer.content.extract import Content, Unreadable, extract, is_plain
from clio_summarizer.content.outline import HEAD_BYTES, Outline, outline
from clio_summarizer.content.quotation import quoted_label
from clio_summarizer.content.source import Source, first, in_memory
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.store import BlobStore, Key
from clio_summarizer.labeling import reduce
from clio_summarizer.labeling.rules import ONE_CALL, Rule

SMALL_BLOB = 32 << 10  # read whole and planned on the event loop
LARGEST_TEXT = 256 << 20  # held in memory for one blob
BLANK = "the blob holds only white space"
TOO_LONG = "the text has more chunks than max_chunks"

_EXCERPT_BUDGET = 9216  # for a rule with no context length
_TIDIED_WHOLE = 64 << 10  # of a longer text, an excerpt reads only its passages

# Threads that wait for a parser are kept apart, so that slow files never hold up plain text.
_extracting = ThreadPoolExecutor(8, "extract")


class Stale(Exception):
    """The source is no longer at the version that the work began with."""


class Skip(Exception):
    """The blob gets no label. The message is the reason."""


class Plan(NamedTuple):
    chunks: list[bytes]  # valid UTF-8, none blank
    budget: int | None
    merge: bool  # whether several replies are merged into one, as opposed to joined
    label: str = ""  # for a profile or an outline: a sentence made from its facts alone
    facts: str = ""  # for a dataset: the profile, to which the model's reply must keep
    outline: Outline | None = None  # what the one chunk shows, to which the embedded model's reply must keep

    @property
    def spares_embedded_model(self) -> bool:
        """Whether the label is the plan's own, as that model invents a subject for anything but words."""
        return bool(self.label) and not self.outline


def too_long(rule: Rule) -> str:
    return f"{TOO_LONG} ({rule.max_chunks}): raise it, or use reduce: excerpt"


async def plan_blob(store: BlobStore, key: Key, version: int, size: int, rule: Rule, name: str) -> Plan:
    """`name` hints at the format. Raises `Stale` or `Skip`, and whatever the store raises."""

    def read(offset: int, length: int) -> bytes:
        data = store.read(key, version, offset, length)
        if data is None:
            raise Stale
        return data

    if size <= SMALL_BLOB:
        source = in_memory(read(0, size))
        found = _if_plain(source, name, rule)
    else:
        source = Source(size, read)
        found = await asyncio.to_thread(_if_plain, source, name, rule)
    return found or await asyncio.get_running_loop().run_in_executor(
        _extracting, _extracted, source, name, rule
    )


def _if_plain(source: Source, name: str, rule: Rule) -> Plan | None:
    """None if the blob needs a parser."""
    return plan(Content(source), rule) if rule.content == "raw" or is_plain(source, name) else None


def _extracted(source: Source, name: str, rule: Rule) -> Plan:
    try:
        return plan(extract(source, name), rule)
    except Unreadable as reason:
        raise Skip(str(reason)) from None


def plan(content: Content, rule: Rule) -> Plan:
    text, budget = content.text, _budget(rule)
    label = content.label
    if rule.reduce == "outline" and not label:
        head = _tidy(first(text, HEAD_BYTES), rule).decode().strip()
        found = outline(head)
        label = quoted_label(found, head) if head else ""
        if found.has_words:
            shown = chunking.clip(found.text(budget or _EXCERPT_BUDGET).encode(), budget or _EXCERPT_BUDGET)
            return Plan([shown], budget, merge=True, label=label, outline=found)
    sampled = bool(label) or rule.reduce in ONE_CALL
    chunks = [_excerpt(text, budget or _EXCERPT_BUDGET, rule)] if sampled else _chunks(text, budget, rule)
    chunks = [chunk for chunk in chunks if chunk and not chunk.isspace()]
    if not chunks:
        raise Skip(BLANK)
    facts = text.read(0, text.size).decode() if content.kind == "dataset" else ""
    return Plan(chunks, budget, sampled or rule.reduce == "tree", label, facts)


@lru_cache(maxsize=256)
def _budget(rule: Rule) -> int | None:
    return chunking.budget_for(rule.context_length, rule.instruction)


def _tidy(data: bytes, rule: Rule) -> bytes:
    """Valid UTF-8. Under `auto`, it no longer shows which system saved it."""
    if rule.content == "raw":
        return chunking.valid_utf8(data)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.isascii():
        return data
    return unicodedata.normalize("NFC", data.removeprefix(codecs.BOM_UTF8).decode(errors="replace")).encode()


def _excerpt(text: Source, budget: int, rule: Rule) -> bytes:
    if rule.content == "auto" and text.size <= _TIDIED_WHOLE:
        return reduce.excerpt(in_memory(_tidy(text.read(0, text.size), rule)), budget)
    return _tidy(reduce.excerpt(text, budget), rule)


def _chunks(text: Source, budget: int | None, rule: Rule) -> list[bytes]:
    if budget is not None and text.size > budget * rule.max_chunks:
        raise Skip(too_long(rule))
    if text.size > LARGEST_TEXT:
        raise Skip(f"the text is over {LARGEST_TEXT >> 20} MiB: use reduce: excerpt")
    pieces = chunking.split(_tidy(text.read(0, text.size), rule), budget)
    chunks = list(islice(pieces, rule.max_chunks + 1))
    if len(chunks) > rule.max_chunks:
        raise Skip(too_long(rule))
    return chunks
