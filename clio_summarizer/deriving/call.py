"""All that a request holds but its text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import xxhash


def digest(*values: object) -> bytes:
    """A hash of JSON values that is the same in every process."""
    return xxhash.xxh3_128_digest(json.dumps(values, sort_keys=True).encode())


@dataclass(frozen=True, eq=False, kw_only=True)
class Call:
    model: str
    instruction: str
    context_length: int = 4096
    num_predict: int = 0
    options: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def request_shape(self) -> bytes:
        return digest(self.model, self.instruction, self.context_length, self.num_predict, self.options)
