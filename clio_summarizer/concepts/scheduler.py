"""When each concept gets its next pass.

A burst of facts is one pass: it starts once the concept has been still for `QUIET_S` and no label is on its
way, or `LONGEST_WAIT_S` after the burst began. What is owed is read from the archive, so nothing here needs
to outlast the process.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from clio_summarizer.concepts.archive import Archive, Record
from clio_summarizer.concepts.claims import ClaimLost, Claims
from clio_summarizer.concepts.replies import Question
from clio_summarizer.concepts.settings import ConceptRule, ConceptRules
from clio_summarizer.concepts.worker import Pass
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.failures import LATER_ROUNDS_S, RETRY_S
from clio_summarizer.inference.exchange import Fault
from clio_summarizer.inference.gateway import Gateway, Ticket, Withdrawn

QUIET_S = 0.5
LONGEST_WAIT_S = 60.0
LOOK_S = 0.05  # between looks at concepts that are waiting for their turn

log = logging.getLogger("clio_summarizer")


@dataclass(slots=True)
class _Turn:
    since: float
    still_from: float
    requested: bool = False
    not_before: float = 0.0
    pause: str = ""


class Scheduler:
    """A concept is pending while it has a turn or a pass. One that failed is not, until its next round."""

    def __init__(
        self,
        rules: ConceptRules,
        archive: Archive,
        claims: Claims,
        gateway: Gateway,
        asker: Asker[Question],
        slots: int,
        more_facts_coming: Callable[[], bool],
        on_saved: Callable[[], None],
    ) -> None:
        self._rules = rules
        self._archive = archive
        self._claims = claims
        self._gateway = gateway
        self._asker = asker
        self._slots = slots
        self._more_facts_coming = more_facts_coming
        self._on_saved = on_saved
        self._turns: dict[int, _Turn] = {}
        self._passes: dict[int, tuple[asyncio.Task[None], Ticket]] = {}
        self._later_rounds: dict[int, asyncio.TimerHandle] = {}
        self._alarm: asyncio.TimerHandle | None = None
        self._loop = asyncio.get_running_loop()
        self._open = False

    def open(self) -> None:
        self._open = True
        for record in self._archive.all():
            self._follow_up(record)
        self._wake()

    async def close(self) -> None:
        self._open = False
        for timer in filter(None, (self._alarm, *self._later_rounds.values())):
            timer.cancel()
        tasks = [task for task, _ in self._passes.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def pending(self) -> set[int]:
        return self._turns.keys() | self._passes.keys()

    def is_pending(self, concept: int | None = None) -> bool:
        if concept is None:
            return bool(self._turns or self._passes)
        return concept in self._turns or concept in self._passes

    def pause(self, concept: int) -> str:
        """Why the concept's last pass could not reach its model, if it is waiting to try again."""
        return turn.pause if (turn := self._turns.get(concept)) else ""

    def rule_for(self, record: Record) -> ConceptRule | None:
        return self._rules.for_concept(record.name, record.rule)

    def changed(self, concept: int) -> None:
        """The concept gained or lost a fact, or a summary was asked for."""
        if timer := self._later_rounds.pop(concept, None):
            timer.cancel()
        if (record := self._archive.get(concept)) and self._is_owed(record):
            now = time.monotonic()
            turn = self._turns.setdefault(concept, _Turn(now, now))
            turn.still_from, turn.requested, turn.pause = now + QUIET_S, bool(record.requests), ""
            self._wake()
        else:
            self._turns.pop(concept, None)

    def interrupt(self, concept: int) -> None:
        """Send no more of the running pass's requests, which may hold a fact that has been erased."""
        if running := self._passes.get(concept):
            self._gateway.withdraw(running[1])

    def end_quiet(self, concept: int | None = None) -> None:
        """Someone is waiting, so the burst is over."""
        for each, turn in self._turns.items():
            if concept in (None, each):
                turn.still_from = 0.0
        self._wake()

    def _is_owed(self, record: Record) -> bool:
        rule = self.rule_for(record)
        return rule is not None and record.owes_work and bool(rule.automatic or record.requests)

    def _follow_up(self, record: Record | None) -> None:
        if record is None or record.id in self._turns or not self._is_owed(record):
            return
        if not record.failures:
            self.changed(record.id)
        elif record.failures <= len(LATER_ROUNDS_S):
            delay = LATER_ROUNDS_S[record.failures - 1]
            self._later_rounds[record.id] = self._loop.call_later(delay, self.changed, record.id)

    def _wake(self, delay: float = 0.0) -> None:
        if self._open and self._turns:
            if self._alarm:
                self._alarm.cancel()
            self._alarm = self._loop.call_later(delay, self._pump)

    def _pump(self) -> None:
        now, coming = time.monotonic(), self._more_facts_coming()
        soonest = math.inf
        ready: list[int] = []
        for concept, turn in self._turns.items():
            if len(self._passes) + len(ready) > self._slots:
                break  # the end of a pass wakes this again
            if concept not in self._passes:
                settled = max(turn.still_from, now + LOOK_S if coming else 0.0)
                due = max(
                    turn.not_before, 0.0 if turn.requested else min(settled, turn.since + LONGEST_WAIT_S)
                )
                if due <= now:
                    ready.append(concept)
                else:
                    soonest = min(soonest, due)
        for concept in ready:
            ticket = Ticket()
            if self._turns.pop(concept).requested:
                self._gateway.hurry(ticket)
            self._passes[concept] = self._loop.create_task(self._work(concept, ticket)), ticket
        if soonest < math.inf:
            self._wake(max(soonest - now, 0.001))

    async def _work(self, concept: int, ticket: Ticket) -> None:
        try:
            await self._claim_and_pass(concept, ticket)
            self._follow_up(self._archive.get(concept))
        except Fault as pause:
            self._try_again(concept, max(pause.retry_after or 0.0, LOOK_S), str(pause))
        except Exception as error:
            log.warning("summarizing a concept failed, and will be tried again: %r", error)
            self._try_again(concept, 5 * RETRY_S, f"internal error: {error!r}")
        finally:
            del self._passes[concept]
            self._wake()

    async def _claim_and_pass(self, concept: int, ticket: Ticket) -> None:
        record = self._archive.get(concept)
        if record is None or not self._is_owed(record) or (rule := self.rule_for(record)) is None:
            return
        if (claim := self._claims.take(concept)) is None:
            self._try_again(concept, RETRY_S)
            return
        try:
            await Pass(self._archive, self._asker, rule, claim, ticket, self._slots, self._on_saved).run()
        except ClaimLost, Withdrawn:
            return
        finally:
            self._claims.release(claim)
        if (after := self._archive.get(concept)) and after.failure not in ("", record.failure):
            log.warning("the concept %r could not be summarized: %s", after.name, after.failure)

    def _try_again(self, concept: int, delay: float, pause: str = "") -> None:
        now = time.monotonic()
        turn = self._turns.setdefault(concept, _Turn(now, now))
        turn.not_before, turn.pause = now + delay, pause
