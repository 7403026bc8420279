"""One score from a source's words and its meaning."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from clio_summarizer.search.schema import Key

ALIKE = 0.35  # the similarity at which a source is found with none of the query's words
FLOOR = 0.15  # from here up, such a source is found beside others that are not much better
WEIGHT = 4.0

_WORTH_A_GUESS = 0.25  # for the closest source, when no word matches anywhere
_NEAR_THE_BEST = 0.5
_ASSURED_PLACE = 3


class Similarities(NamedTuple):
    """Of one query."""

    nearest: Iterator[Key]  # the sources that reach the floor, best first
    of: Callable[[Key], float | None]  # None for a source that has no vector


def blended(by_words: Mapping[Key, float], similarity: Callable[[Key], float | None]) -> dict[Key, float]:
    """The score by words plus the weighted similarity, of the sources that are found.

    A score by words is about 1 for a text that has every word of the query once. It is not scaled to the best
    of them, since a chance match of one word would then outweigh meaning.
    """
    top = max(by_words.values(), default=0)
    known = {key: max(value, 0) for key in by_words if (value := similarity(key)) is not None}
    closest = max(known.values(), default=0)
    if not top and closest < _WORTH_A_GUESS:
        return {}
    # A source that waits for its vector is not put behind the others for that.
    scores = {
        key: words + WEIGHT * known.get(key, closest * words / (top or 1)) for key, words in by_words.items()
    }
    least = min(_NEAR_THE_BEST * max(scores.values()), WEIGHT * ALIKE)
    scores = {key: score for key, score in scores.items() if by_words[key] or score >= least}
    if top:  # a vector knows only the outline, so it must not bury a rare word that is further in
        best = max(scores, key=lambda key: (by_words[key], scores[key]))
        if scores[best] < (assured := heapq.nlargest(_ASSURED_PLACE, scores.values())[-1]):
            scores[best] = assured * (1 + 1e-6)
    return scores
