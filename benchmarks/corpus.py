"""Seeded text with the word frequencies of prose, the same for every system measured."""

import itertools
import random

VOCABULARY = 20_000


def _vocabulary() -> list[str]:
    """Words in falling order of frequency: the frequent ones are short, and many are inflected."""
    rng = random.Random(0)
    words: dict[str, None] = {}
    while len(words) < VOCABULARY:
        syllables = 1 + (len(words) > 30) + (len(words) > 1000)
        stem = "".join(rng.choice("bcdfghklmnprstvw") + rng.choice("aeiou") for _ in range(syllables))
        words[stem + rng.choice(["", "", "n", "t", "s", "ed", "ing"])] = None
    return list(words)


WORDS = _vocabulary()
_ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))


def documents(count: int, size: int) -> list[bytes]:
    """Document `i` has `size` bytes, and starts with `marker(i)`, a word that no other has."""
    rng = random.Random(1)
    return [
        " ".join([marker(i), *rng.choices(WORDS, cum_weights=_ZIPF, k=size // 4)]).encode()[:size].ljust(size)
        for i in range(count)
    ]


def marker(index: int) -> str:
    return f"doc{index}x"


def queries(count: int, ranks: range) -> list[str]:
    """Queries of two words, drawn from those ranks of frequency."""
    rng = random.Random(2)
    return [" ".join(WORDS[rank] for rank in rng.sample(ranks, 2)) for _ in range(count)]
