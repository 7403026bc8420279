"""Changes that the engine has not committed, kept searchable so that a search need not wait for the disk."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from clio_summarizer.search.schema import Record
from clio_summarizer.search.text import ANALYZER, rarity

MAX_DOCUMENTS = 256
MAX_CHARACTERS = 512 << 10
_K1, _B = 1.2, 0.75  # the engine's BM25 constants

type Key = tuple[int, bytes]


@dataclass(frozen=True)
class Statistics:
    """What BM25 needs to know of the committed documents."""

    documents: int
    mean_length: float | None
    holding: Mapping[str, int]  # for each term of the query, how many documents have it


@dataclass
class Change:
    record: Record
    words: str  # empty for a deletion

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(ANALYZER.analyze(self.words))

    @cached_property
    def length(self) -> int:
        return self.counts.total()


class Recent:
    """The latest change to each key, while they are few. After that `complete` is false and none is kept."""

    def __init__(self) -> None:
        self.changes: dict[Key, Change] = {}
        self.complete = True
        self._characters = 0

    def note(self, record: Record, words: str) -> None:
        if self.complete:
            self.changes[record.tag, record.blob] = Change(record, words)
            self._characters += len(words)
            if len(self.changes) > MAX_DOCUMENTS or self._characters > MAX_CHARACTERS:
                self.give_up()

    def give_up(self) -> None:
        self.changes = {}
        self.complete = False

    def holding(self, terms: list[str]) -> dict[Key, Change]:
        """The documents that have any of the terms."""
        return {key: c for key, c in self.changes.items() if not c.counts.keys().isdisjoint(terms)}


def scores(found: Mapping[Key, Change], statistics: Statistics) -> dict[Key, float]:
    """BM25 on the engine's scale. Figures that the engine lacks are taken from the documents found."""
    mean_length = statistics.mean_length or sum(change.length for change in found.values()) / len(found)
    result = dict.fromkeys(found, 0.0)
    for term, committed in statistics.holding.items():
        having = {key: change for key, change in found.items() if term in change.counts}
        holding = committed or len(having)
        weight = rarity(holding, statistics.documents)
        for key, change in having.items():
            count = change.counts[term]
            damping = _K1 * (1 - _B + _B * change.length / mean_length)
            result[key] += weight * (_K1 + 1) * count / (count + damping)
    return result
