"""Checks on what callers pass, so that an error names the argument and is raised before anything is sent.

A wrong type is a `TypeError`, and a wrong value `InvalidArgument`. `what` is the subject of the message.
"""

import math
import operator
import os
from collections.abc import Iterable, Iterator
from typing import Any

from clio_summarizer.protocol.errors import InvalidArgument

U64_MAX = 2**64 - 1


def wrong_type(value: object, what: str, expected: str) -> TypeError:
    return TypeError(f"{what} must be {expected}, not {type(value).__name__}")


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, what, "a str")
    return value


def patterns(**given: object) -> dict[str, str | None]:
    """None matches any name."""
    return {what: None if value is None else text(value, what) for what, value in given.items()}


def path(value: object, what: str) -> str:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(value, what, "a str or a path")
    return os.fsdecode(value)


def integer(value: Any, what: str, limit: float = U64_MAX) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(value, what, "an int") from None
    if number < 0:
        raise InvalidArgument(f"{what} must not be negative, but is {number}")
    if number > limit:
        raise InvalidArgument(f"{what} is {number:,}, and the limit is {limit:,}")
    return number


def real(value: Any, what: str) -> float:
    if isinstance(value, str) or not hasattr(value, "__float__"):
        raise wrong_type(value, what, "a number")
    if math.isnan(number := float(value)):
        raise InvalidArgument(f"{what} must be a number, not NaN")
    return number


def score(value: object) -> float:
    if not 0 <= (number := real(value, "a score")) <= 1:
        raise InvalidArgument(f"a score must be from 0 to 1, not {number}")
    return number


def several[Item](values: Iterable[Item], what: str, expected: str) -> Iterator[Item]:
    """A lone string or bytes would pass for a sequence of its characters."""
    if not isinstance(values, str | bytes | bytearray):
        try:
            return iter(values)
        except TypeError:
            pass
    raise wrong_type(values, what, expected)
