"""Which tags have probably changed, learnt without a listing.

A node's telemetry names the tag of each write to a blob that the node holds. It is a small ring that empties
itself when full, and its entries are numbered, so a loss shows.

A tag's blobs are spread over every node, so a follower passes on what it hears about another node's tags.
Each node has a bell: a blob of slots, which its follower reads at each poll. To ring for a tag is to write
a random number in the tag's slot. Ringers need no lock, and nothing has to be cleared.
"""

import os
import time
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from clio_summarizer.cluster.bridge import Bindings, Event, owner_of
from clio_summarizer.cluster.link import Link
from clio_summarizer.cluster.mirror import INTERNAL
from clio_summarizer.protocol.errors import NoSpace

BELLS = INTERNAL + "summarizer_bells_v1"

_SLOTS = 1021  # and one more after them, which is rung when a node has lost count of its writes
_SLOT = 8
_LATE_POLLS = 2  # a poll returns only part of a ring that is nearly full, and the next polls the rest
_RING = 1024
_RINGS_MAX = 64  # in one poll


@dataclass
class News:
    """Tags are given by IOWarp's ids."""

    written: set[int] = field(default_factory=set)  # on this node
    rung: set[int] = field(default_factory=set)  # for writes on other nodes
    lost: bool = False  # this node may have had other writes
    lost_elsewhere: bool = False


class Hints:
    """Good for one run of IOWarp."""

    def __init__(self, link: Link, *, clustered: bool) -> None:
        self._link = link
        self._own_writes: deque[tuple[int, int, int, int]] = deque(maxlen=_RING)
        self._next = max((event[0] for event in link.call(Bindings.events, 0)), default=0) + 1
        self._late: dict[int, int] = {}  # the polls left for each missing event to turn up in
        self._bells = link.call(Bindings.create_tag, BELLS) if clustered else None
        self._heard: dict[int, bytes] = {}
        self._peers: set[int] = set()

    def wrote(self, tag: int, size: int, began_ns: int) -> None:
        """A write of our own has just ended, and is no news."""
        self._own_writes.append((tag, size, began_ns, time.monotonic_ns()))

    def poll(self, followed: Collection[int]) -> News:
        news = News()
        events, news.lost = self._events()
        own: dict[tuple[int, int], list[range]] = {}
        for tag, size, began, ended in list(self._own_writes) if events else ():
            own.setdefault((tag, size), []).append(range(began, ended))
        for _, is_change, tag, size, when in events:
            if (
                is_change
                and tag != self._bells
                and not any(when in span for span in own.get((tag, size), ()))
            ):
                news.written.add(tag)
        if self._bells is not None:
            here = set(map(owner_of, followed))
            self._ring(self._bells, {tag for tag in news.written if owner_of(tag) not in here}, news.lost)
            for node in here:
                self._listen(self._bells, node, followed, news)
        return news

    def _events(self) -> tuple[list[Event], bool]:
        """Those not seen before, and whether any have been lost."""
        events = self._link.call(Bindings.events, min(self._late, default=self._next))
        events = [event for event in events if event[0] >= self._next or event[0] in self._late]
        numbers = {event[0] for event in events}
        end = max(max(numbers, default=0) + 1, self._next)
        overrun = end - self._next > _RING
        late = {number: polls - 1 for number, polls in self._late.items()}
        late |= dict.fromkeys(() if overrun else range(self._next, end), _LATE_POLLS)
        late = {number: polls for number, polls in late.items() if number not in numbers}
        self._next, self._late = end, {number: polls for number, polls in late.items() if polls}
        return events, overrun or len(self._late) < len(late)

    def _ring(self, bells: int, tags: set[int], lost: bool) -> None:
        self._peers.update(map(owner_of, tags))
        slots = {(owner_of(tag), tag % _SLOTS) for tag in tags}
        if len(slots) > _RINGS_MAX:
            slots = {(node, _SLOTS) for node, _ in slots}
        if lost and tags:
            slots |= {(node, _SLOTS) for node in self._peers}
        with suppress(NoSpace):  # the owner's sweep finds the change
            for node, slot in slots:
                self._link.call(Bindings.write, bells, str(node), os.urandom(_SLOT), slot * _SLOT, 1.0)

    def _listen(self, bells: int, node: int, followed: Collection[int], news: News) -> None:
        size = (_SLOTS + 1) * _SLOT
        now = self._link.call(Bindings.read, bells, [(str(node), 0, size)])[0] or bytes(size)
        before, self._heard[node] = self._heard.get(node, bytes(size)), now
        if now != before:
            slots = {
                at // _SLOT for at in range(0, size, _SLOT) if now[at : at + _SLOT] != before[at : at + _SLOT]
            }
            news.rung.update(tag for tag in followed if tag % _SLOTS in slots)
            news.lost_elsewhere |= _SLOTS in slots
