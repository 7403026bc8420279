"""Walks over the whole store or ledger: recovery, the clean-up, retry and backfill."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Iterable

from clio_summarizer.content.extract import name_hint
from clio_summarizer.content.outcome import is_now_installed
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.store import BlobStore, Key, Stat, label_of
from clio_summarizer.labeling.job import Job
from clio_summarizer.labeling.ledger import Ledger
from clio_summarizer.labeling.plan import TOO_LONG, Plan, Skip, Stale, plan_blob, too_long
from clio_summarizer.labeling.rules import Rule
from clio_summarizer.labeling.tracker import DELETED, TAKEN, Tracker, is_users
from clio_summarizer.protocol.errors import Damaged
from clio_summarizer.protocol.labels import Backfill
from clio_summarizer.protocol.patterns import NameFilter

_TURN_S = 0.002
_USUAL_REPLY_TOKENS = 100


class Selection:
    """Optional patterns over whole names. Raises `InvalidArgument` for a bad one."""

    def __init__(self, tag_re: str | None, blob_re: str | None) -> None:
        self.has_tag = NameFilter(tag_re)
        self.has_blob = NameFilter(blob_re)


class Survey:
    def __init__(self, store: BlobStore, ledger: Ledger, tracker: Tracker, asker: Asker[Job]) -> None:
        self._store = store
        self._ledger = ledger
        self._tracker = tracker
        self._asker = asker
        self._turn_ends = 0.0

    async def recover(self) -> None:
        """Find the changes whose reports were lost in a crash."""
        for tag in self._store.renamed(self._ledger.watermark):
            if self._ledger.tag_name(tag) is None:  # the sweep sees the renames of the tags that it knows
                self._tracker.review_tag(tag, renamed=True)
        await self.sweep(after_crash=True)
        async for key, _, _ in self._matching(Selection(None, None), newer_than=self._ledger.watermark):
            self._tracker.review(key)

    async def sweep(self, *, after_crash: bool = False) -> None:
        """Check every row against the store, which can also be changed from below the summarizer."""
        async for tag in self._taking_turns(self._ledger.tags()):
            self._tracker.review_tag(tag)
            async for key in self._taking_turns(self._ledger.keys(tag)):
                row = self._ledger.get(key)
                if row and (row.state in ("done", "partial") or row.reason == TAKEN):
                    self._tracker.review_label(key, after_crash=after_crash)
                else:
                    self._tracker.review(key)
        self._ledger.flush()

    def retry(self, selection: Selection) -> int:
        chosen = [
            key
            for key in self._ledger.troubled(DELETED)
            if selection.has_blob(key.blob) and selection.has_tag(self._tracker.tag_name(key.tag) or "")
        ]
        return sum(map(self._tracker.requeue, chosen))

    async def backfill(self, selection: Selection, *, dry_run: bool) -> Backfill:
        blobs = calls = tokens = 0
        counted: set[bytes] = set()
        async for key, stat, rule in self._matching(selection):
            label = self._store.stat(label_of(key))
            if not self._lacks_label(key, stat, rule, label):
                continue
            if not dry_run:
                self._tracker.requeue(key)
            if stat.size and not is_users(label):  # the rest are only recorded as skipped
                blobs += 1
                if dry_run:
                    costs = await self._costs(key, stat, rule, counted)
                    calls, tokens = calls + len(costs), tokens + sum(costs)
        return Backfill(blobs, calls, tokens)

    def _lacks_label(self, key: Key, stat: Stat, rule: Rule, label: Stat | None) -> bool:
        """A source that failed under this very rule is left to `retry`."""
        row = self._ledger.get(key)
        if row is None or row.version != stat.version:
            return True
        if row.state == "pending":
            return False
        if row.reason.startswith(TOO_LONG) and row.reason != too_long(rule):
            return True
        if is_now_installed(row.reason):
            return True
        expected = row.state in ("done", "partial") or row.reason in (DELETED, TAKEN)
        return row.fingerprint != rule.fingerprint or (expected and label is None)

    async def _costs(self, key: Key, stat: Stat, rule: Rule, counted: set[bytes]) -> list[int]:
        """The estimated prompt tokens of each call that the blob would need."""
        name = name_hint(self._store.tag_name(key.tag) or "", key.blob)
        try:
            plan = await plan_blob(self._store, key, stat.version, stat.size, rule, name)
        except Skip, Stale, Damaged:
            return []
        if plan.spares_embedded_model and self._asker.embedded:
            return []
        texts = []
        async for chunk in self._taking_turns(plan.chunks):
            request = self._asker.request_key(rule, chunk)
            if request not in counted and self._ledger.cache.get(request) is None:
                counted.add(request)
                texts.append(chunking.estimate_tokens(chunk))
        if texts and plan.merge:
            texts += _merge_costs(plan, rule)
        instruction = chunking.estimate_tokens(rule.instruction.encode(errors="replace"))
        return [instruction + text for text in texts]

    async def _matching(
        self, selection: Selection, newer_than: int = 0
    ) -> AsyncIterator[tuple[Key, Stat, Rule]]:
        rules = self._tracker.rules
        async for tag, name in self._taking_turns(self._store.tags().items()):
            if rules.may_match(name) and selection.has_tag(name):
                async for blob, stat in self._taking_turns(self._store.scan(tag, newer_than)):
                    if (rule := rules.match(name, blob)) and selection.has_blob(blob):
                        yield Key(tag, blob), stat, rule

    async def _taking_turns[T](self, items: Iterable[T]) -> AsyncIterator[T]:
        """Every few milliseconds, commit what has been found and let the event loop run."""
        for item in items:
            if time.monotonic() > self._turn_ends:
                self._ledger.flush()
                await asyncio.sleep(0)
                self._turn_ends = time.monotonic() + _TURN_S
            yield item


def _merge_costs(plan: Plan, rule: Rule) -> list[int]:
    """The tokens of each merge, if every reply is as long as the cap, or of a usual length."""
    reply = rule.num_predict or _USUAL_REPLY_TOKENS
    parts = len(plan.chunks)
    width = max(plan.budget // (4 * reply), 2) if plan.budget else parts
    costs: list[int] = []
    while parts > 1:
        merges = math.ceil(parts / width)
        costs += [parts * reply // merges] * merges
        parts = merges
    return costs
