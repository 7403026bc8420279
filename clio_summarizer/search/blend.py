"""One score from a source's words and its meaning."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from clio_summarizer.search.schema import Key

FLOOR = 0.35  # the similarity at which a source is found with none of the query's words
WEIGHT = 3.0

_ASSURED_PLACE = 3


class Similarities(NamedTuple):
    """Of one query."""

    nearest: Iterator[Key]  # the sources that reach the floor, best first
    of: Callable[[Key], float | None]  # None for a source that has no vector


def blended(by_words: Mapping[Key, float], similarity: Callable[[Key], float | None]) -> dict[Key, float]:
    """The share of the best score by words, plus the weighted similarity."""
    top = max(by_words.values(), default=0)
    known = {key: max(value, 0) for key in by_words if (value := similarity(key)) is not None}
    closest = max(known.values(), default=0)
    shares = {key: score / (top or 1) for key, score in by_words.items()}
    # A source that waits for its vector is not put behind the others for that.
    scores = {key: share + WEIGHT * known.get(key, share * closest) for key, share in shares.items()}
    if top:  # a vector knows only the opening, so it must not bury a rare word that is further in
        best = max(by_words, key=lambda key: (by_words[key], scores[key]))
        if scores[best] < (assured := heapq.nlargest(_ASSURED_PLACE, scores.values())[-1]):
            scores[best] = assured * (1 + 1e-6)
    return scores
