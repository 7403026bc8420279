"""A concept: a subject whose facts are summarized as they gather."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from clio_summarizer.client import arguments
from clio_summarizer.client.waits import wait_in_steps
from clio_summarizer.protocol.concepts import ConceptInfo, ConceptReport, Fact, Slice, check_concept_name
from clio_summarizer.protocol.errors import ClioError, ConfigError, Unsupported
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
        check_concept_name(arguments.text(name, "a concept's name"))
        self.client = client
        self.name = name

    def __repr__(self) -> str:
        return f"<Concept {self.name!r}>"

    def add_fact(self, text: str, attribution: str = "") -> str:
        """Returns the fact's id. Raises `ConfigError` if no rule in `concept_matches` applies."""
        return self.add_facts([text], attribution)[0]

    def add_facts(self, facts: Iterable[str | tuple[str, str]], attribution: str = "") -> list[str]:
        """Add all or none. Each is a text, or a text with its own attribution."""
        facts = arguments.several(facts, "facts", "a list of facts")
        pairs = [fact if isinstance(fact, tuple) else (fact, attribution) for fact in facts]
        if any(len(pair) != 2 for pair in pairs):
            raise TypeError("a fact must be a str, or a pair of its text and its attribution")
        pairs = [(arguments.text(text, "a fact"), arguments.text(by, "an attribution")) for text, by in pairs]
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
        if timeout is not None:
            arguments.real(timeout, "timeout")
        self.request_summary()
        if not wait_in_steps(self._settles_within, timeout, _LOOK_S):
            raise TimeoutError(f"the concept {self.name!r} is still being summarized")
        return self.synthesis()

    def wait(self, timeout: float | None = None) -> bool:
        """Return True once no work is pending for this concept, or False after `timeout` seconds."""
        return wait_in_steps(lambda step: self._ask("wait", timeout=step), timeout)

    def _settles_within(self, seconds: float) -> bool:
        settled = self.wait(seconds)
        if (info := self.info()) and info.reason:
            raise ClioError(f"the concept {self.name!r} could not be summarized: {info.reason}")
        return settled

    def _ask(self, operation: str, **fields: object) -> Any:
        try:
            return self.client.session.ask(Method.CONCEPT, operation=operation, name=self.name, **fields)
        except Unsupported:
            raise ConfigError(
                f"pool {self.client.pool_id} keeps no concepts: that takes a summarizer with concept_matches"
            ) from None


def _listed(ids: Iterable[str]) -> list[str]:
    return [
        arguments.text(each, "a fact's id") for each in arguments.several(ids, "ids", "a list of fact ids")
    ]
