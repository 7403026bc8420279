"""Asking the model so that nothing is paid for twice.

A request goes to the cache, then to an identical request in flight, and only then to the gateway. Its reply
is committed before its slot is released, so a crash loses only the requests that were in flight.
"""

import asyncio
import logging
import sqlite3
from dataclasses import dataclass, field
from typing import Protocol

from xxhash import xxh3_128_digest

from clio_summarizer.deriving.call import Call, digest
from clio_summarizer.inference.exchange import Endpoint, Fault, FaultKind, Reply, Request
from clio_summarizer.inference.gateway import Gateway, Ticket, Withdrawn

log = logging.getLogger("clio_summarizer")

_OVERFLOWED = Reply("")  # in the cache, stands for "too long: ask about the halves"


@dataclass(eq=False, slots=True, kw_only=True)
class Errand:
    """Some work on whose behalf the model is asked."""

    ticket: Ticket = field(default_factory=Ticket)
    leaders: list[Ticket] = field(default_factory=list)  # other jobs, whose requests this one is waiting on


class Memory[Work](Protocol):
    """Where replies are cached. It decides which to keep, and erases them with what they describe."""

    def get(self, request: bytes) -> Reply | None: ...

    def add(self, job: Work, request: bytes, reply: Reply) -> None: ...

    def commit(self) -> None: ...


@dataclass(slots=True)
class _Flight:
    ticket: Ticket
    followers: list[asyncio.Future[Reply | Fault | None]]  # None: the leader gave up


class Asker[Work: Errand]:
    def __init__(self, endpoint: Endpoint, gateway: Gateway, memory: Memory[Work]) -> None:
        self._server = digest(endpoint.api, endpoint.url)  # some servers ignore the model's name
        self._gateway = gateway
        self._memory = memory
        self._flights: dict[bytes, _Flight] = {}
        self._unable_to_commit = False
        self.embedded = endpoint.api == "local"
        self.reused = 0

    def request_key(self, call: Call, text: bytes) -> bytes:
        return xxh3_128_digest(self._server + call.request_shape + text)

    def hurry(self, job: Work) -> None:
        for ticket in (job.ticket, *job.leaders):
            self._gateway.hurry(ticket)

    async def ask(self, job: Work, call: Call, text: bytes) -> Reply:
        """Raises as `Gateway.ask` does."""
        key = self.request_key(call, text)
        reply = None
        while reply is None:
            if job.ticket.withdrawn:
                raise Withdrawn
            if (reply := self._memory.get(key)) is None:
                if key not in self._flights:
                    return await self._lead(job, key, call, text)
                reply = await self._follow(job, self._flights[key])
        self._memory.add(job, key, reply)
        if not reply.text:
            raise Fault(FaultKind.OVERFLOW, "the text is too long for the model's context")
        self.reused += 1
        return reply

    def remember_overflow(self, job: Work, call: Call, text: bytes) -> None:
        self._memory.add(job, self.request_key(call, text), _OVERFLOWED)

    async def _lead(self, job: Work, key: bytes, call: Call, text: bytes) -> Reply:
        async def keep(reply: Reply) -> None:
            self._memory.add(job, key, reply)
            await asyncio.sleep(0)  # replies that arrived together share one commit
            self._commit()

        request = Request(
            call.model, call.instruction, text.decode(), call.context_length, call.num_predict, call.options
        )
        flight = self._flights[key] = _Flight(job.ticket, [])
        outcome: Reply | Fault | None = None
        try:
            outcome = await self._gateway.ask(request, ticket=job.ticket, keep=keep)
            return outcome
        except Fault as fault:
            outcome = fault
            raise
        finally:
            del self._flights[key]
            for follower in flight.followers:
                if not follower.done():
                    follower.set_result(outcome)

    async def _follow(self, job: Work, flight: _Flight) -> Reply | None:
        answer: asyncio.Future[Reply | Fault | None] = asyncio.get_running_loop().create_future()
        flight.followers.append(answer)
        job.leaders.append(flight.ticket)
        if job.ticket.hurried:
            self._gateway.hurry(flight.ticket)
        try:
            outcome = await answer
        finally:
            job.leaders.remove(flight.ticket)
        if isinstance(outcome, Fault):
            raise outcome
        return outcome

    def _commit(self) -> None:
        """A reply that cannot be saved is still worth using."""
        try:
            self._memory.commit()
        except sqlite3.Error as error:
            if not self._unable_to_commit:
                log.warning("replies cannot be saved, and would be paid for again after a crash: %s", error)
            self._unable_to_commit = True
        else:
            self._unable_to_commit = False
