"""Seeded random inputs. `CLIO_FUZZ_ROUNDS=1000000 pytest --timeout 0 -k fuzz` runs many more."""

import os
import random

ROUNDS = int(os.environ.get("CLIO_FUZZ_ROUNDS", "3000"))


def rounds():
    """A generator for each round, seeded with its number."""
    return map(random.Random, range(ROUNDS))


def text_of(rng, fragments, most):
    return "".join(rng.choices(fragments, k=rng.randint(0, most)))
