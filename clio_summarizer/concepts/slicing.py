"""Which facts go into which slice, and which slices are merged together."""

from collections.abc import Mapping, Sequence
from itertools import batched, groupby
from typing import NamedTuple


class Batch(NamedTuple):
    """The facts of one slice to be written. With a `sequence_num`, it takes the open slice's place."""

    facts: tuple[int, ...]
    is_complete: bool
    sequence_num: int | None = None


class Part(NamedTuple):
    """A summary of the slices from `first` to `last`."""

    text: str
    first: int
    last: int


def plan(open_slice: Batch | None, uncovered: Sequence[int], batch_size: int) -> list[Batch]:
    """Fill the open slice first. Only the last batch can be open.

    The open slice gives up no fact, even if the batch size has since been lowered.
    """
    batches = []
    if open_slice and uncovered:
        room = max(batch_size - len(open_slice.facts), 0)
        facts, uncovered = (*open_slice.facts, *uncovered[:room]), uncovered[room:]
        batches.append(Batch(facts, len(facts) >= batch_size, open_slice.sequence_num))
    return batches + [
        Batch(facts, len(facts) == batch_size) for facts in batched(uncovered, batch_size, strict=False)
    ]


def branches(level: Mapping[int, Part], fan_in: int) -> dict[int, list[Part]]:
    """The groups that make the next level of the tree, each under its position there.

    A slice's path up the tree follows from its sequence number alone. Adding, rewriting or withdrawing one
    therefore changes one group on each level, and the cache answers for the rest.
    """
    groups = groupby(sorted(level), key=lambda position: position // fan_in)
    return {parent: [level[position] for position in children] for parent, children in groups}
