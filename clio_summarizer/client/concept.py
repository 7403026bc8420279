"""A concept: a subject whose facts are summarized as they gather."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from clio_summarizer.protocol.concepts import ConceptInfo, ConceptReport, Fact, Slice
from clio_summarizer.protocol.errors import ClioError, ConfigError, InvalidArgument, Unsupported
from clio_summarizer.protocol.methods import Method

if TYPE_CHECKING:
    from clio_summarizer.client.client import Client

_PAGE = 1000
_LOOK_S = 0.25  # between looks for a paused model


def list_concepts(client: Client) -> list[ConceptInfo]:
    try:
        return [ConceptInfo(**info) for info in client.session.ask(Method.CONCEPT, operation="list")]
    except Unsupported:
        return []


class Concept:
    """A handle by name. The concept exists for as long as it has a fact. Reads never wait for a model."""

    def __init__(self, client: Client, name: str) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a name is a str, not {type(name).__name__}")
        self.client = client
        self.name = name

    def __repr__(self) -> str:
        return f"<Concept {self.name!r}>"

    def add_fact(self, text: str, attribution: str = "") -> str:
        """Returns the fact's id. Raises `ConfigError` if no rule in `concept_matches` applies."""
        return self.add_facts([text], attribution)[0]

    def add_facts(self, facts: Iterable[str | tuple[str, str]], attribution: str = "") -> list[str]:
        """Add all or none. Each is a text, or a text with its own attribution."""
        if isinstance(facts, str):
            raise TypeError("add_facts takes several facts; add_fact takes one")
        pairs = [fact if isinstance(fact, tuple) else (fact, attribution) for fact in facts]
        if not all(len(pair) == 2 and all(isinstance(part, str) for part in pair) for pair in pairs):
            raise TypeError("a fact and its attribution are strings")
        return list(self._ask("add_facts", facts=pairs))

    def facts(self, ids: Iterable[str] | None = None) -> list[Fact]:
        """All its facts, or those of `ids` that exist, oldest first."""
        if ids is not None:
            return [Fact(**fact) for fact in self._ask("facts", ids=_listed(ids))]
        found: list[Fact] = []
        while True:
            page = self._ask("facts", after=found[-1].id if found else None, limit=_PAGE)
            found += (Fact(**fact) for fact in page)
            if len(page) < _PAGE:
                return found

    def delete_fact(self, fact_id: str) -> bool:
        """Delete a fact that was added, and all that was written from it. Returns whether it existed."""
        return bool(self.delete_facts([fact_id]))

    def delete_facts(self, ids: Iterable[str]) -> int:
        """Returns how many existed. A label's fact goes only with its label: it raises `InvalidArgument`."""
        return int(self._ask("delete_facts", ids=_listed(ids)))

    def clear(self) -> int:
        """Delete every fact that was added, and leave the labels. Returns how many."""
        return int(self._ask("delete_facts", ids=None))

    def slices(self) -> list[Slice]:
        """In the order in which they were begun."""
        return [Slice(**each) for each in self._ask("slices")]

    def synthesis(self) -> str | None:
        """The summary of the whole, as Markdown. None until a slice is complete or one is asked for."""
        text: str | None = self._ask("synthesis")
        return text

    def info(self) -> ConceptInfo | None:
        """None if the concept has no facts."""
        return ConceptInfo(**fields) if (fields := self._ask("info")) else None

    def report(self, *, slices: bool = True) -> ConceptReport | None:
        """The state, the synthesis, the slices and the facts that they cite, all from one moment."""
        return ConceptReport.from_json(fields) if (fields := self._ask("report", slices=slices)) else None

    def request_summary(self) -> None:
        """Have every fact covered and the synthesis brought up to date, without waiting for that."""
        self._ask("request")

    def summarize(self, timeout: float | None = None) -> str | None:
        """Ask for a synthesis of every fact, and return it. None if the concept has no facts.

        Raises `ClioError` if the model fails or is out of reach, and `TimeoutError` after `timeout` seconds.
        The request then stays queued.
        """
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        self.request_summary()
        while True:
            left = max(deadline - time.monotonic(), 0.0)
            settled = self.wait(min(left, _LOOK_S))
            if (info := self.info()) and info.reason:
                raise ClioError(f"the concept {self.name!r} could not be summarized: {info.reason}")
            if settled:
                return self.synthesis()
            if left <= _LOOK_S:
                raise TimeoutError(f"the concept {self.name!r} is still being summarized")

    def wait(self, timeout: float | None = None) -> bool:
        """Return True once no work is pending for this concept, or False after `timeout` seconds."""
        return self.client._wait_in_steps(lambda step: self._ask("wait", timeout=step), timeout)

    def _ask(self, operation: str, **arguments: object) -> Any:
        try:
            return self.client.session.ask(Method.CONCEPT, operation=operation, name=self.name, **arguments)
        except Unsupported:
            raise ConfigError(
                f"pool {self.client.pool_id} keeps no concepts: that takes a summarizer with concept_matches"
            ) from None


def _listed(ids: Iterable[str]) -> list[str]:
    if isinstance(ids, str):
        raise InvalidArgument("give a list of fact ids, not one id")
    return list(ids)
