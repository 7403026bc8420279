"""The one way to a model: shares an endpoint fairly between jobs, and gives each kind of fault its due.

| Fault              | `ask`                                                            |
|--------------------|------------------------------------------------------------------|
| OVERFLOW, CONTENT  | raises at once                                                   |
| TRANSIENT          | retries, and raises after `ATTEMPTS`                             |
| RATE               | holds the endpoint as told and retries; if that lasts, ENDPOINT  |
| ENDPOINT, MODEL    | raises, as does every ask that the pause covers until it lapses  |

`blame` may first turn a pausing fault into a TRANSIENT one, or the reverse.
"""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from clio_summarizer.inference.backends import backend_for, slots_for, timeout_fault, timeout_for
from clio_summarizer.inference.blame import Blame, control_for
from clio_summarizer.inference.credentials import public_url
from clio_summarizer.inference.deadlines import Deadlines
from clio_summarizer.inference.exchange import (
    PAUSING,
    Backend,
    Endpoint,
    Fault,
    FaultKind,
    Reply,
    Request,
    Withdrawn,
)
from clio_summarizer.inference.pauses import Outage, Outages, Pause
from clio_summarizer.inference.slots import Slots, Ticket

__all__ = ["Gateway", "Pause", "Ticket", "Withdrawn"]

ATTEMPTS = 4
FIRST_RETRY_S = 0.25
_RATE_ROUNDS = 6
_LONGEST_HOLD_S = 30.0
_GIVE_WAY_S = 0.02  # how long a request that was refused leaves the probe to other work

# When the server is the bottleneck, the freed slots are filled before their replies are put to use.
_SLOW_REPLY_S = 0.03
_REFILL_S = 0.005


class Gateway:
    """It may be built before an event loop runs, and then belongs to the loop of its first `ask`.

    `on_timeout` hears which tickets a timeout has held up: the request's own and, if the server was silent
    throughout, the hurried ones in line behind it.
    """

    def __init__(self, endpoint: Endpoint, backend: Backend | None = None) -> None:
        ceiling = slots_for(endpoint)
        self._endpoint = endpoint
        self._backend = backend  # else made for the first request, as it loads large libraries
        self._slots = Slots(ceiling, endpoint.requests_per_minute)
        self._deadlines = Deadlines(timeout_for(endpoint), restarts=2 * ceiling)
        self._outages = Outages()
        self._blame = Blame()
        self._closed = False
        self.on_timeout: Callable[[set[Ticket]], None] = lambda held_up: None
        self._rate_rounds = 0
        self._rate_limited_at = 0.0
        self._calls = self._faults = self._prompt_tokens = self._reply_tokens = 0

    async def ask(
        self, request: Request, *, ticket: Ticket, keep: Callable[[Reply], Awaitable[None]] | None = None
    ) -> Reply:
        """Return the reply, or raise `Fault` or `Withdrawn`. Cancelling abandons the request.

        `keep` is awaited while the slot is still held, so that replies not yet saved never outnumber slots.
        """
        failures, not_before, controlled = 0, 0.0, False
        if self._outages.affecting(request.model) and self._blame.was_refused(request):
            not_before = time.monotonic() + _GIVE_WAY_S
        while True:
            await self._admit(request.model, ticket, not_before)
            began = time.monotonic()
            try:
                if not controlled and self._needs_control(request):
                    controlled = await self._control(request, ticket)
                    continue
                outcome = await self._attempt(request, ticket, controlled=controlled)
                if isinstance(outcome, Reply) and keep is not None:
                    await keep(outcome)
            finally:
                self._slots.release()
            if isinstance(outcome, Reply):
                if self._slots.in_flight >= self._slots.limit and time.monotonic() - began > _SLOW_REPLY_S:
                    await asyncio.sleep(_REFILL_S)
                return outcome
            if outcome.kind is FaultKind.TRANSIENT:
                failures, controlled = failures + 1, False
                if failures >= ATTEMPTS:
                    raise Fault(outcome.if_lasting, f"{outcome} (tried {failures} times)")
                not_before = time.monotonic() + _backoff(failures)
            elif outcome.kind is not FaultKind.RATE:
                raise outcome

    def hurry(self, ticket: Ticket) -> None:
        """Serve this ticket's asks, present and future, before those of tickets that are not hurried."""
        self._slots.hurry(ticket)

    def withdraw(self, ticket: Ticket) -> None:
        """Make this ticket's waiting and future asks raise `Withdrawn`. A request in flight runs on."""
        ticket.withdrawn = True
        self._slots.wake(ticket)

    def pause(self, model: str) -> Pause | None:
        """Return why this model cannot be asked now, or None once a probe may go."""
        return self._outages.pause(model)

    def status(self) -> dict[str, Any]:
        return {
            "api": self._endpoint.api,
            "url": public_url(self._endpoint.url),
            "in_flight": self._slots.in_flight,
            "limit": self._slots.limit,
            "calls": self._calls,
            "faults": self._faults,
            "prompt_tokens": self._prompt_tokens,
            "reply_tokens": self._reply_tokens,
            "held_for_s": round(self._slots.held_for, 3),
            "pauses": self._outages.status(),
        }

    async def close(self) -> None:
        """Drop the connections. Asks that are waiting or in flight raise `Withdrawn`."""
        self._closed = True
        self._slots.wake()
        self._deadlines.expire_all()
        if self._backend:
            await self._backend.close()

    async def _admit(self, model: str, ticket: Ticket, not_before: float) -> None:
        """Return with a slot. Whatever was true before a wait is checked again after it."""
        has_slot = False
        while True:
            called_off = ticket.withdrawn or self._closed
            pause = self._outages.pause(model)
            outages = self._outages.affecting(model)
            behind_probe = bool(outages) and any(outage.probing for outage in outages)
            if has_slot:
                if not (called_off or pause or behind_probe or self._slots.held_for):
                    return
                self._slots.release()
            if called_off:
                raise Withdrawn
            if pause:
                raise Fault(pause.kind, pause.reason, retry_after=max(0.0, pause.until - time.monotonic()))
            early_by = not_before - time.monotonic()
            if behind_probe or early_by > 0:
                has_slot = False
                await self._slots.rest(ticket, None if behind_probe else early_by)
            else:
                has_slot = await self._slots.acquire(ticket)

    def _needs_control(self, request: Request) -> bool:
        outages = self._outages.affecting(request.model)
        return (bool(outages) and any(o.wants_control for o in outages)) or self._blame.suspects(request)

    async def _control(self, request: Request, ticket: Ticket) -> bool:
        """Tell whether the server deals with the request once its text is a harmless one."""
        outcome = await self._attempt(control_for(request), ticket)
        if isinstance(outcome, Reply) or outcome.kind in (FaultKind.CONTENT, FaultKind.OVERFLOW):
            return True
        self._blame.acquit(request)
        if outcome.kind in PAUSING:
            raise outcome
        return False

    async def _attempt(self, request: Request, ticket: Ticket, *, controlled: bool = False) -> Reply | Fault:
        """Make one call, as the probe of any outage that it falls under, and learn from the outcome."""
        probed = self._outages.affecting(request.model)
        for outage in probed:
            outage.probing = True
        started = time.monotonic()
        self._calls += 1
        try:
            self._backend = self._backend or backend_for(self._endpoint)
            reply = await self._deadlines.within(self._backend.complete(request))
        except TimeoutError:
            if self._closed:
                raise Withdrawn from None
            behind = set() if self._deadlines.answered_since(started) else self._slots.hurried()
            self.on_timeout({ticket, *behind})
            return self._note_fault(timeout_fault(self._endpoint), request, started, probed, controlled)
        except Fault as fault:
            return self._note_fault(fault, request, started, probed, controlled)
        else:
            self._note_reply(reply, request, probed)
            return reply
        finally:
            for outage in probed:
                outage.probing = False
                self._slots.wake()

    def _note_reply(self, reply: Reply, request: Request, probed: Sequence[Outage]) -> None:
        self._prompt_tokens += reply.prompt_tokens
        self._reply_tokens += reply.reply_tokens
        self._rate_rounds = 0
        self._deadlines.note_answer()
        self._slots.note_success()
        self._blame.note_reply(request)
        if probed:
            self._outages.record(request.model, None, probed)

    def _note_fault(
        self, fault: Fault, request: Request, started: float, probed: Sequence[Outage], controlled: bool
    ) -> Fault:
        self._faults += 1
        if fault.overload:
            self._slots.note_overload(started)
        elif fault.kind in (FaultKind.CONTENT, FaultKind.TRANSIENT):  # the server spent a turn on it
            self._deadlines.note_answer()
        if fault.kind in (FaultKind.RATE, FaultKind.TRANSIENT):
            fault = self._obey(fault, started)
        fault = self._blame.assign(request, fault, controlled=controlled)
        self._outages.record(request.model, fault, probed)
        if fault.kind in PAUSING:
            self._slots.wake()
        return fault

    def _obey(self, fault: Fault, started: float) -> Fault:
        """Hold the endpoint for as long as the server asks. A wait too long for `ask` becomes a pause."""
        delay, lasting = fault.retry_after or 0.0, False
        if fault.kind is FaultKind.RATE:
            if started > self._rate_limited_at:  # requests that were in flight together count once
                self._rate_limited_at = time.monotonic()
                self._rate_rounds += 1
            lasting = self._rate_rounds >= _RATE_ROUNDS
            if fault.retry_after is None and not lasting:
                delay = _backoff(self._rate_rounds)
        if lasting or delay > _LONGEST_HOLD_S:
            return Fault(FaultKind.ENDPOINT, str(fault), retry_after=delay)
        self._slots.hold(delay)
        return fault


def _backoff(failures: int) -> float:
    return FIRST_RETRY_S * 2.0 ** (failures - 1) * random.uniform(0.75, 1.25)
