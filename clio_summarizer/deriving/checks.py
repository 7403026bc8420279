"""Checking the values of a summarizer's compose entry, for label rules and concept rules alike."""

import json
import math
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from clio_summarizer.inference.exchange import Api
from clio_summarizer.protocol.display import unknown_key
from clio_summarizer.protocol.errors import InvalidArgument
from clio_summarizer.protocol.patterns import Pattern

_LARGEST = 2**31 - 1

# Returns the value to use, or raises ValueError saying what the value should have been.
type Check = Callable[[object], Any]


def string(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a string")
    return value.strip()


def _number(value: object) -> float:
    """NaN, which fails every comparison, unless the value is a number or a quoted one."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return math.nan
    try:
        return float(value)
    except ValueError, OverflowError:
        return math.nan


def positive(value: object) -> float:
    if not 0 < (number := _number(value)) <= _LARGEST:
        raise ValueError("a positive number")
    return number


def whole(least: int) -> Check:
    def check(value: object) -> int:
        if not least <= (number := _number(value)) <= _LARGEST or not number.is_integer():
            raise ValueError(f"a whole number from {least} to {_LARGEST}")
        return int(number)

    return check


def one_of(*choices: str) -> Check:
    def check(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise ValueError(" or ".join(choices))
        return value.lower()

    return check


def mapping(value: object) -> dict[object, object]:
    if not isinstance(value, Mapping):
        raise ValueError("a mapping")
    return dict(value)


def json_object(value: object) -> object:
    try:
        return json.loads(json.dumps(mapping(value), allow_nan=False))
    except TypeError, ValueError:
        raise ValueError("a mapping of JSON values") from None


def sequence(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise ValueError("a list")
    return list(value)


def unknown_keys(entry: Mapping[Any, object], known: Collection[str]) -> list[str]:
    return [unknown_key(key, known) for key in entry if key not in known]


def checked(
    entry: Mapping[str, object], known: Mapping[str, Check], where: str, warnings: list[str]
) -> dict[str, Any]:
    """The well-formed values. A warning never quotes a value, which could be a misplaced token."""
    values = {}
    for key, check in known.items():
        if entry.get(key) is not None:
            try:
                values[key] = check(entry[key])
            except ValueError as expected:
                warnings.append(f"{where}{key} should be {expected}; its default applies")
    return values


def pattern(item: Mapping[str, object], key: str) -> Pattern:
    """A pattern that is left out matches every name. One that is present must be well formed."""
    text = item.get(key, "")
    if not isinstance(text, str):
        raise ValueError(f"{key} should be a quoted regular expression")
    try:
        return Pattern(text)
    except InvalidArgument as error:
        raise ValueError(f"{key} {error}") from None


def model(item: Mapping[str, object], api: Api) -> str:
    name = item.get("model")
    if name in (None, "") and api == "local":
        from clio_summarizer.inference.local import DEFAULT_MODEL

        name = DEFAULT_MODEL
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise ValueError("model should be the name of a model")
    return name


def usable_rules[Rule](
    key: str,
    items: Iterable[object],
    known: Collection[str],
    build: Callable[[int, Mapping[str, object]], Rule],
    warnings: list[str],
) -> list[Rule]:
    """`build` gets each item's place and the item, and raises ValueError with a reason to disable it."""
    rules = []
    for index, item in enumerate(items):
        try:
            if not isinstance(item, Mapping):
                raise ValueError("it should be a mapping")
            if unknown := unknown_keys(item, known):
                raise ValueError("; ".join(unknown))
            rules.append(build(index, item))
        except ValueError as error:
            warnings.append(f"{key}[{index}] is disabled: {error}")
    return rules
