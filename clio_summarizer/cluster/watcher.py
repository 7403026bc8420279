"""When to look at which tag, for one run of IOWarp.

A listing stalls IOWarp's other clients, so each kind of work has a share of the time, and rests in
proportion to what it has just cost. Hints bring a look soon. A sweep over every tag finds what they miss.
"""

import asyncio
import logging
import math
import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from clio_summarizer.cluster.bridge import Bindings
from clio_summarizer.cluster.hints import Hints, News
from clio_summarizer.cluster.mirror import INTERNAL, Mirror
from clio_summarizer.cluster.store import FollowedStore, IsNew
from clio_summarizer.deriving.store import Key
from clio_summarizer.labeling.rules import Rules
from clio_summarizer.protocol.errors import ClioError, RuntimeUnavailable

POLL_S = 0.1
QUIET_POLL_S = 0.5
LISTING_S = 2.0  # a rename leaves no hint, nor does a new tag whose blobs are all on other nodes
SHARE = 0.25  # of the time, for work that a hint asked for, and for a sweep while nobody writes
SMALL_SHARE = 0.01  # for a sweep while others write, and for routine listings of the tags

_BURST_S = 0.05  # of work that needs no rest
_SEEN_MAX = 100_000

log = logging.getLogger("clio_summarizer")


class Listener(Protocol):
    def changed(self, keys: list[Key], through: int) -> None: ...

    def tag_changed(self, tag: int, old_name: str | None = None) -> None: ...


class _Pace:
    def __init__(self) -> None:
        self._rested = 0.0

    @property
    def wait(self) -> float:
        return self._rested - _BURST_S / SHARE - time.monotonic()

    @contextmanager
    def working(self, share: float) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._rested = max(self._rested, began) + (time.monotonic() - began) / share


class Watcher:
    def __init__(self, mirror: Mirror, rules: Rules, sweep_s: float) -> None:
        self._mirror, self._catalog, self._link = mirror, mirror.catalog, mirror.link
        self._rules = rules
        self._sweep_s = sweep_s
        self._hints = Hints(self._link, clustered=self._link.server.clustered)
        self._suspects: deque[int] = deque()
        self.store = FollowedStore(mirror, rules, self._suspects.append, self._hints.wrote)
        self._listener: Listener | None = None
        self._names: set[str] = set()
        self._seen: set[int] = set()  # IOWarp's ids that have already caused a listing
        self._unlistable: set[int] = set()
        self._hinted: OrderedDict[int, None] = OrderedDict()
        self._unswept: list[int] = []
        self._thorough = self._writes_since_sweep = False
        self._sweep_cost = 0.0
        self._swept = self._last_write = self._last_news = time.monotonic()
        self._listing_due = 0.0
        self._thorough_due, self._catch_up_due = self._swept + sweep_s, math.inf
        self._looks, self._sweeps, self._sweeps_amid_writes = _Pace(), _Pace(), _Pace()

    async def survey(self, is_new: IsNew) -> None:
        """Look at every tag. The engine learns of what is found by scanning the store when it starts."""
        await self._list_tags()
        while self._hinted:
            await asyncio.sleep(self._sweeps.wait)
            with self._sweeps.working(SHARE):
                await self._look(self._hinted.popitem(last=False)[0], thorough=True, is_new=is_new)
        self._catalog.commit()

    async def run(self, listener: Listener) -> None:
        """Ends only by raising."""
        self._listener = listener
        poll_due = 0.0
        while True:
            if time.monotonic() >= poll_due:
                await self._poll()
                quiet_s = time.monotonic() - self._last_news
                poll_due = time.monotonic() + min(max(quiet_s / 4, POLL_S), QUIET_POLL_S)
            waits = [poll_due - time.monotonic()]
            if self._hinted and self._looks.wait <= 0:
                with self._looks.working(SHARE):
                    await self._look(self._hinted.popitem(last=False)[0], thorough=True)
            elif self._sweep_pace()[0].wait <= 0:
                await self._sweep_a_tag()
            waits += [self._looks.wait] if self._hinted else []
            waits += [self._sweep_pace()[0].wait] if self._unswept else []
            await asyncio.sleep(min(waits))

    async def _poll(self) -> None:
        followed = {remote: tag for tag, remote in self._mirror.remote.items()}
        news = await asyncio.to_thread(self._hints.poll, followed)
        self._plan_sweep(news)
        strangers = news.written - followed.keys() - self._seen
        if strangers:
            self._seen = (self._seen if len(self._seen) < _SEEN_MAX else set()) | strangers
            self._listing_due = 0.0
        if time.monotonic() >= self._listing_due and self._looks.wait <= 0:
            with self._looks.working(SHARE):
                await self._list_tags()
        self._hinted.update(
            {followed[remote]: None for remote in (news.written | news.rung) & followed.keys()}
        )
        while self._suspects:
            self._hinted[self._suspects.popleft()] = None
        if self._hinted:
            self._last_news = time.monotonic()

    def _plan_sweep(self, news: News) -> None:
        now = time.monotonic()
        if news.written:
            self._last_write, self._writes_since_sweep = now, True
        if news.lost:  # reads alone also overrun the telemetry, and a sweep's own listings count as reads
            rest = 0.0 if self._writes_since_sweep else self._sweep_cost / (4 * SMALL_SHARE)
            self._catch_up_due = min(self._catch_up_due, self._swept + rest)
        if news.lost_elsewhere:
            self._thorough_due = now

    def _sweep_pace(self) -> tuple[_Pace, float]:
        """The long rest that is owed to writers ends when they do."""
        if time.monotonic() - self._last_write < 2 * QUIET_POLL_S:
            return self._sweeps_amid_writes, SMALL_SHARE
        return self._sweeps, SHARE

    async def _sweep_a_tag(self) -> None:
        now = time.monotonic()
        if not self._unswept and now >= min(self._thorough_due, self._catch_up_due):
            self._unswept, self._thorough = list(self._catalog.tags), now >= self._thorough_due
            self._sweep_cost, self._writes_since_sweep, self._catch_up_due = 0.0, False, math.inf
            if self._thorough:
                self._thorough_due = now + self._sweep_s
        if self._unswept:
            pace, share = self._sweep_pace()
            with pace.working(share):
                await self._look(self._unswept.pop(), thorough=self._thorough)
            self._swept = time.monotonic()
            self._sweep_cost += self._swept - now

    async def _list_tags(self) -> None:
        """Take up the tags that have appeared, and carry renames and deletions through."""
        catalog, remote, began = self._catalog, self._mirror.remote, time.monotonic()
        if not self._link.attached:  # its ids and its telemetry last for one run
            raise RuntimeUnavailable("IOWarp is unavailable: its runtime has stopped")
        listed = await asyncio.to_thread(self._link.call, Bindings.tags, False)
        self._listing_due = began + max(LISTING_S, (time.monotonic() - began) / SMALL_SHARE)
        names = {name for name in listed if not name.startswith(INTERNAL)}
        gone = {tag for tag, name in catalog.tags.items() if name not in names}
        moved = {remote[tag]: tag for tag in gone if tag in remote}
        for name in sorted(names - self._names):
            wanted = name in catalog.tag_ids or self._rules.may_match(name)
            if not wanted and not moved:
                continue
            if (found := await asyncio.to_thread(self._link.call, Bindings.find_tag, name, False)) is None:
                names.discard(name)
            elif found in moved:
                gone.remove(tag := moved.pop(found))
                old_name = catalog.tags[tag]
                catalog.name_tag(name, tag)
                self._tag_changed(tag, old_name)
                self._hinted[tag] = None
            elif wanted:
                remote[tag := catalog.tag_ids.get(name) or catalog.name_tag(name)] = found
                self._hinted[tag] = None
        self._names = names
        for tag in gone:
            self._forget(tag)

    async def _look(self, tag: int, *, thorough: bool, is_new: IsNew = lambda *_: True) -> None:
        if tag not in self._catalog.tags:
            return
        try:
            changed = await self.store.look(tag, is_new, thorough=thorough)
        except RuntimeUnavailable:
            raise
        except ClioError as error:
            if tag not in self._unlistable:
                log.warning("tag %r cannot be followed for now: %s", self._catalog.tags[tag], error)
            self._unlistable.add(tag)
            changed = [Key(tag, blob) for blob in self._catalog.entries(tag)]  # the look may have got partway
        if changed is None:  # the listing tells a rename from a deletion
            self._names.discard(self._catalog.tags[tag])
            self._listing_due = 0.0
        elif changed and self._listener:
            self._listener.changed(changed, self._catalog.version)

    def _forget(self, tag: int) -> None:
        self.store.forget(tag)
        self._unlistable.discard(tag)
        self._tag_changed(tag, None)

    def _tag_changed(self, tag: int, old_name: str | None) -> None:
        self._catalog.commit()
        if self._listener:
            self._listener.tag_changed(tag, old_name)
