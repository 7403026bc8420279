"""Regular expressions over names, each match under a time limit."""

import logging
import math
import re
from functools import cached_property

from clio_summarizer.protocol.errors import InvalidArgument

MATCH_TIMEOUT_S = 0.25
PATTERN_MAX = 10_000
UNROLLED_MAX = 1_000_000

_ANYTHING = ".*"
_STEP = r"""
    (?: (?P<literal> [^\\.^$*+?{}\[\]|()\0\ud800-\udfff] | \\[!-/:-@\[-`{-~] )
      | \. | \\[dDsSwW] | \[\^?[\w.-]+\] )
    (?P<repeat> (?: [*+?] | \{\d+(?:,\d*)?\} ) \?? )?
"""
_REPEATS_WITHOUT_TIMER = 2  # these take quadratic time at worst, and the timer costs more than most matches


class Pattern:
    """Raises `InvalidArgument` if the text is malformed. A dot matches any character, a line end included."""

    def __init__(self, text: str) -> None:
        import regex  # a runtime that meets no pattern starts sooner without it

        self.text = text
        self._warned = False
        if not isinstance(text, str) or len(text) > PATTERN_MAX:
            raise InvalidArgument(f"a pattern is a string of up to {PATTERN_MAX:,} characters")
        if _unrolled_size(text) > UNROLLED_MAX:
            raise InvalidArgument(f"the repeat counts of {text[:80]!r} are too large")
        try:
            self._compiled = regex.compile(text, regex.DOTALL)
        except (regex.error, ValueError, OverflowError, RecursionError) as error:
            raise InvalidArgument(f"{text!r} is not a regular expression: {error}") from None

    def search(self, name: str) -> bool:
        """Running out of time counts as no match, so that a slow pattern never widens its rule."""
        if self.text in ("", _ANYTHING):
            return True
        try:
            return self._compiled.search(name, timeout=MATCH_TIMEOUT_S) is not None
        except TimeoutError:
            if not self._warned:
                self._warned = True
                logging.getLogger("clio_summarizer").warning(
                    "%s; such names count as not matching", self._too_slow()
                )
            return False

    def whole_matches(self, names: list[str]) -> list[str]:
        """Raises `InvalidArgument` when out of time, as a caller is there to be told."""
        fullmatch = self._compiled.fullmatch
        if (steps := self._steps) and sum(bool(step["repeat"]) for step in steps) <= _REPEATS_WITHOUT_TIMER:
            return list(filter(fullmatch, names))
        try:
            return [name for name in names if fullmatch(name, timeout=MATCH_TIMEOUT_S)]
        except TimeoutError:
            raise InvalidArgument(self._too_slow()) from None

    def required_texts(self) -> list[str]:
        """Some texts that every whole match contains."""
        runs = "".join(
            step[0][-1] if step["literal"] and not step["repeat"] else "\0" for step in self._steps
        )
        return [run for run in runs.split("\0") if run]

    @cached_property
    def _steps(self) -> list[re.Match[str]]:
        """If the pattern is a plain sequence of characters and classes, each with its repeat. Else empty."""
        text = self.text.removeprefix("^")
        steps = list(re.finditer(_STEP, text, re.VERBOSE))
        return steps if "".join(step[0] for step in steps) in (text, text.removesuffix("$")) else []

    def _too_slow(self) -> str:
        return f"the pattern {self.text!r} takes over {MATCH_TIMEOUT_S} s on one name"


def _unrolled_size(text: str) -> int:
    """An upper bound, as the compiler writes a counted repeat out in full. Only groups can nest them."""
    repeats = re.findall(r"(\)?)\{0*([1-9]\d{0,9})", "".join(text.split()))
    of_groups = math.prod(int(count) for group, count in repeats if group)
    return len(text) * of_groups * max((int(count) for group, count in repeats if not group), default=1)


class NameFilter:
    """Admits the names that match a pattern whole or, with no pattern, all of them."""

    def __init__(self, text: str | None) -> None:
        self._pattern = None if text is None or text == _ANYTHING else Pattern(text)
        self.admits_all = self._pattern is None

    @cached_property
    def hint(self) -> bytes:
        """For a listing, which may then leave out the names that lack one of these NUL-separated texts."""
        return "\0".join(reversed(self._pattern.required_texts())).encode() if self._pattern else b""

    def __call__(self, name: str) -> bool:
        return bool(self.select([name]))

    def select(self, names: list[str]) -> list[str]:
        return self._pattern.whole_matches(names) if self._pattern else names
