"""Which rule, if any, labels a blob.

Patterns search, and the first rule whose two patterns both match wins. A label's name matches no rule.
A search that runs out of time counts as no match, so that a slow pattern never widens its rule.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from clio_summarizer.deriving.call import Call, digest
from clio_summarizer.protocol.labels import LABEL_SUFFIX
from clio_summarizer.protocol.patterns import Pattern

WHOLE_FILE = "whole_file"  # the blob name that stands for a file which IOWarp holds in parts

type Reduce = Literal["concat", "tree", "excerpt", "outline"]
type ContentMode = Literal["auto", "raw"]

ONE_CALL: tuple[Reduce, ...] = ("excerpt", "outline")  # whatever the blob's size


@dataclass(frozen=True, eq=False)
class Rule(Call):
    """One usable entry of `label_matches`. `index` is its place in that list, from 0."""

    index: int
    tag_re: Pattern
    blob_re: Pattern
    prompt_name: str
    reduce: Reduce = "concat"
    content: ContentMode = "auto"
    max_chunks: int = 1000
    whole_file: bool = False  # then `blob_re` matches only WHOLE_FILE

    @cached_property
    def fingerprint(self) -> str:
        """Differs between two rules if they could give the same blob different labels."""
        return digest(self.request_shape.hex(), self.reduce, self.content)[:8].hex()


class Rules:
    """The usable rules, in order."""

    def __init__(self, rules: Iterable[Rule] = ()) -> None:
        self._rules = tuple(rules)
        self._for_tag = lru_cache(maxsize=4096)(self._select)

    def __len__(self) -> int:
        return len(self._rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def may_match(self, tag_name: str) -> bool:
        """Whether some blob in a tag of that name could match."""
        return bool(self._for_tag(tag_name))

    def match(self, tag_name: str, blob_name: str) -> Rule | None:
        if not blob_name.endswith(LABEL_SUFFIX):
            for rule in self._for_tag(tag_name):
                if rule.blob_re.search(blob_name):
                    return rule
        return None

    def _select(self, tag_name: str) -> tuple[Rule, ...]:
        return tuple(rule for rule in self._rules if rule.tag_re.search(tag_name))
