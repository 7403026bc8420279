"""What the summarizer reports about concepts."""

import re
from dataclasses import dataclass
from typing import Any, Literal, Self

from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.protocol.records import encode_name

SYNTHESIS_BLOB = "synthesis.md"
CONCEPT_NAME_MAX = 4000  # bytes, so that the tag's name is within the store's limit
FACT_MAX = 1 << 20  # characters

# A citation as it is stored. The groups are its text and the fact's id.
CITATION = re.compile(r"\[([^\[\]\n]*)\]\(<fact:(\w+)>\)")

type ConceptState = Literal["current", "behind", "pending", "paused", "failed"]


def is_concept_name(name: object) -> bool:
    try:
        return isinstance(name, str) and 0 < len(encode_name(name)) <= CONCEPT_NAME_MAX
    except UnicodeEncodeError:
        return False


def check_concept_name(name: object) -> None:
    if not is_concept_name(name):
        raise InvalidArgument(f"a concept's name is text of 1 to {CONCEPT_NAME_MAX:,} bytes")


def slice_blob(sequence_num: int) -> str:
    return f"slice-{sequence_num}.md"


def cited_ids(text: str) -> list[str]:
    """The facts that a slice or a synthesis cites, each once, in order."""
    return list(dict.fromkeys(fact_id for _, fact_id in CITATION.findall(text)))


@dataclass(frozen=True, slots=True)
class Fact:
    """`tag` and `blob` name the blob whose label it is, and are None for a fact that a user added."""

    id: str
    text: str
    attribution: str
    tag: str | None
    blob: str | None
    sequence_num: int | None  # of the slice that covers it
    time: float


@dataclass(frozen=True, slots=True)
class Slice:
    """A summary of some of a concept's facts. A complete one never changes."""

    sequence_num: int
    is_complete: bool
    content: str
    covered_fact_ids: list[str]
    model: str
    time: float


@dataclass(frozen=True, slots=True)
class ConceptInfo:
    """`reason` says why it is paused or failed. `synthesized_facts` is how many the synthesis covers."""

    name: str
    state: ConceptState
    reason: str
    automatic: bool
    facts: int
    uncovered_facts: int
    slices: int
    synthesized_facts: int


@dataclass(frozen=True, slots=True)
class ConceptReport:
    """A concept at one moment. `cited` holds every fact that the synthesis or one of the slices cites."""

    info: ConceptInfo
    synthesis: str | None
    slices: list[Slice]
    cited: list[Fact]

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        slices = [Slice(**each) for each in fields["slices"]]
        cited = [Fact(**each) for each in fields["cited"]]
        return cls(ConceptInfo(**fields["info"]), fields["synthesis"], slices, cited)
