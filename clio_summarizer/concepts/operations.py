"""What a client may do with concepts. Each call first has the engine catch up, so it sees every report."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from clio_summarizer.concepts import reading
from clio_summarizer.concepts.archive import Record
from clio_summarizer.concepts.engine import Concepts
from clio_summarizer.concepts.ids import fact_id, fact_number
from clio_summarizer.concepts.intake import Changes
from clio_summarizer.deriving.sqlite import transaction
from clio_summarizer.inference import jsontext
from clio_summarizer.protocol.concepts import (
    FACT_MAX,
    ConceptInfo,
    ConceptReport,
    ConceptState,
    Fact,
    Slice,
    check_concept_name,
    cited_ids,
)
from clio_summarizer.protocol.errors import ConfigError, InvalidArgument
from clio_summarizer.protocol.records import decode_name, encode_name


class Operations:
    def __init__(self, engine: Concepts) -> None:
        self._engine = engine
        self._archive = engine.archive
        self._scheduler = engine.scheduler
        self._db = engine.archive.db

    def add_facts(self, name: str, facts: Sequence[tuple[str, str]], receipt: str) -> list[str]:
        """All or none, each with its attribution. The same `receipt` again adds nothing."""
        for text, attribution in facts:
            if not text.strip() or len(text) + len(attribution) > FACT_MAX:
                raise InvalidArgument(f"a fact is not blank, and has up to {FACT_MAX:,} characters")
        self._require_rule(name, self._find(name))
        if not facts:
            return []
        with transaction(self._db):
            concept = self._archive.open_concept(name).id
            numbers = [
                self._archive.add_given(concept, jsontext.repair(text), _as_name(by), f"{receipt}:{place}")
                for place, (text, by) in enumerate(facts)
            ]
        self._scheduler.changed(concept)
        return list(map(fact_id, numbers))

    def delete_facts(self, name: str, ids: Sequence[str] | None) -> int:
        """Delete facts that a user added or, with None, all of them. Returns how many there were."""
        if (record := self._find(name)) is None:
            return 0
        facts = self.facts(name, ids=ids)
        if ids is not None and (label := next((fact for fact in facts if fact.tag is not None), None)):
            raise InvalidArgument(
                f"fact {label.id} is the label of {label.blob!r} in {label.tag!r}, and goes only with it"
            )
        numbers = [fact_number(fact.id) or 0 for fact in facts if fact.tag is None]
        with transaction(self._db):
            erased = sum(self._archive.erase(record.id, number) for number in numbers)
        self._engine.apply(Changes(set(), {record.id} if erased else set()))
        return erased

    def request(self, name: str) -> None:
        """Cover every fact and synthesize, whatever the rule says and though no slice is complete."""
        if record := self._find(name):
            self._require_rule(name, record)
            self._archive.request(record.id)
            self._scheduler.changed(record.id)

    async def wait(self, name: str, timeout: float) -> bool:
        """Whether nothing is pending for the concept, after up to `timeout` seconds."""
        self._find(name)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._engine.idle(name), timeout)
        return self._engine.is_idle(name)

    def infos(self) -> list[ConceptInfo]:
        self._engine.catch_up()
        return list(map(self._info, self._archive.all()))

    def info(self, name: str) -> ConceptInfo | None:
        return self._info(record) if (record := self._find(name)) else None

    def facts(
        self, name: str, after: str | None = None, limit: int = -1, ids: Sequence[str] | None = None
    ) -> list[Fact]:
        """Oldest first: those with the given ids, or else a page of those that follow the id `after`."""
        if (record := self._find(name)) is None:
            return []
        if ids is not None:
            return reading.facts_among(self._db, record.id, filter(None, map(fact_number, map(str, ids))))
        return reading.facts_after(self._db, record.id, fact_number(after or "") or 0, limit)

    def slices(self, name: str) -> list[Slice]:
        return reading.slices(self._db, record.id) if (record := self._find(name)) else []

    def synthesis(self, name: str) -> str | None:
        return reading.synthesis(self._db, record.id) if (record := self._find(name)) else None

    def report(self, name: str, slices: bool = True) -> ConceptReport | None:
        if (info := self.info(name)) is None:
            return None
        synthesis, shown = self.synthesis(name), self.slices(name) if slices else []
        ids = cited_ids("\n".join([synthesis or "", *(each.content for each in shown)]))
        return ConceptReport(info, synthesis, shown, self.facts(name, ids=ids))

    def _find(self, name: str) -> Record | None:
        check_concept_name(name)
        self._engine.catch_up()
        return self._archive.find(name)

    def _require_rule(self, name: str, record: Record | None) -> None:
        if self._engine.rules.for_concept(name, record.rule if record else "") is None:
            raise ConfigError(f"no rule in concept_matches applies to the concept {name!r}")

    def _info(self, record: Record) -> ConceptInfo:
        facts, _, _, synthesized = counts = reading.counts(self._db, record.id)
        rule = self._scheduler.rule_for(record)
        state: ConceptState = "current" if synthesized == facts else "behind"
        if reason := self._scheduler.pause(record.id):
            state = "paused"
        elif self._scheduler.is_pending(record.id):
            state = "pending"
        elif reason := record.failure:
            state = "failed"
        return ConceptInfo(record.name, state, reason, bool(rule and rule.automatic), *counts)


def _as_name(attribution: str) -> str:
    """An attribution may be a file's name, so it keeps the surrogates that stand for bytes."""
    try:
        return decode_name(encode_name(attribution))
    except UnicodeEncodeError:
        return jsontext.repair(attribution)
