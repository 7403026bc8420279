"""From facts to the text of a slice, and from slices to a synthesis.

What does not fit one request is summarized in parts, and the parts are merged. Every reply has its citations
repaired before anything is built on it, so a merge can cite only what its inputs cite.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from itertools import batched

from clio_summarizer.concepts import citations, prompts, slicing, wording
from clio_summarizer.concepts.prompts import Line
from clio_summarizer.concepts.replies import Question, Replies
from clio_summarizer.concepts.settings import ConceptRule
from clio_summarizer.concepts.slicing import Part
from clio_summarizer.deriving import chunking
from clio_summarizer.deriving.asker import Asker
from clio_summarizer.deriving.call import Call
from clio_summarizer.inference.exchange import Fault, FaultKind
from clio_summarizer.protocol.concepts import CITATION

NO_WORDS = "the model's reply said nothing of its own: try another model, or set citations to matched"

_TOO_SHORT_TO_SPLIT = 128


class Writer:
    """Writes one text, with up to `window` requests at once. Raises as `Gateway.ask` does."""

    def __init__(
        self, asker: Asker[Question], replies: Replies, rule: ConceptRule, question: Question, window: int
    ) -> None:
        self._asker = asker
        self._replies = replies
        self._rule = rule
        self._question = question
        self._window = window
        self._matches = rule.citations == "matched"
        self.requests: set[bytes] = set()  # that the text was built from

    async def slice(self, lines: Sequence[Line]) -> str:
        runs = list(prompts.pack(lines, self._rule.budget))
        return await self._fold(dict(enumerate(await self._each(self._summarize, runs))))

    async def synthesis(self, slices: Mapping[int, str]) -> str:
        return await self._fold({number - 1: Part(text, number, number) for number, text in slices.items()})

    async def _fold(self, level: Mapping[int, Part]) -> str:
        while len(parts := [level[position] for position in sorted(level)]) > 2 and not self._fits(parts):
            groups = slicing.branches(level, self._rule.fan_in)
            level = dict(zip(groups, await self._each(self._merge, list(groups.values())), strict=True))
        return (await self._merge(parts)).text

    async def _summarize(self, lines: Sequence[Line]) -> Part:
        async def in_halves() -> Part:
            if len(lines) > 1:
                halves = [lines[: len(lines) // 2], lines[len(lines) // 2 :]]
            else:
                pieces = chunking.halve(lines[0].text.encode())
                halves = [[lines[0]._replace(text=piece.decode())] for piece in pieces]
            return await self._merge([await self._summarize(half) for half in halves])

        divisible = len(lines) > 1 or len(lines[0].text.encode()) > _TOO_SHORT_TO_SPLIT
        text = prompts.render_plain_facts(lines) if self._matches else prompts.render_facts(lines)
        evidence = [(line.text, line.id) for line in lines]
        return await self._ask(self._question, self._rule.slice_call, text, evidence, in_halves, divisible)

    async def _merge(self, parts: Sequence[Part]) -> Part:
        async def in_halves() -> Part:
            if len(parts) == 2:  # a summary leads with its core, so its start stands for it
                return await self._merge([_shortened(part, longest * 2 // 3) for part in parts])
            middle = (len(parts) + 1) // 2
            return await self._merge([await self._merge(parts[:middle]), await self._merge(parts[middle:])])

        if len(parts) == 1:
            return parts[0]
        longest = max(chunking.weight(part.text.encode()) for part in parts)
        divisible = len(parts) > 2 or longest > _TOO_SHORT_TO_SPLIT
        if divisible and not self._fits(parts):
            return await in_halves()
        question = replace(self._question, first=parts[0].first, last=parts[-1].last)
        text = prompts.render_summaries([wording.uncited(p.text) if self._matches else p.text for p in parts])
        evidence = [citation for part in parts for citation in CITATION.findall(part.text)]
        return await self._ask(question, self._rule.synthesis_call, text, evidence, in_halves, divisible)

    async def _ask(
        self,
        question: Question,
        call: Call,
        text: bytes,
        evidence: Sequence[wording.Cited],
        in_halves: Callable[[], Awaitable[Part]],
        divisible: bool,
    ) -> Part:
        self.requests.add(request := self._asker.request_key(call, text))
        try:
            reply = await self._asker.ask(question, call, text)
        except Fault as fault:
            if fault.kind is not FaultKind.OVERFLOW or not divisible:
                raise
            part = await in_halves()
            self._asker.remember_overflow(question, call, text)
            return part
        content = wording.without_echo(reply.text, call.instruction)
        if self._matches:
            content = wording.cite_by_wording(content, evidence, self._rule.reply_bytes)
        ids = [fact_id for _, fact_id in evidence]
        if not (content := citations.repair(content, ids, numbered=call is self._rule.slice_call)):
            self._replies.forget(request)
            raise Fault(FaultKind.CONTENT, NO_WORDS)
        return Part(content, question.first, question.last)

    def _fits(self, parts: Sequence[Part]) -> bool:
        return chunking.fits(prompts.render_summaries([part.text for part in parts]), self._rule.budget)

    async def _each[T](self, step: Callable[[T], Awaitable[Part]], items: Sequence[T]) -> list[Part]:
        """A fault is raised once the requests beside it have come back, so that their replies are cached."""
        parts = []
        for window in batched(items, self._window, strict=False):
            for outcome in await asyncio.gather(*map(step, window), return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
                parts.append(outcome)
        return parts


def _shortened(part: Part, budget: int) -> Part:
    start = chunking.clip(part.text.encode(), budget).decode()
    return part._replace(text=start)
