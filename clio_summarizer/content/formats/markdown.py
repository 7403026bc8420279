"""The little Markdown that gives a converted document its structure."""

import re
from collections.abc import Iterable


def heading(text: str, level: int = 1) -> str:
    """Empty if the text is."""
    words = " ".join(text.split())
    return words and f"{'#' * min(level, 6)} {words}"


def fenced(code: str, language: str = "") -> str:
    """Empty if the code is."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", code))])
    return f"{fence}{language}\n{code.strip('\n')}\n{fence}" if code.strip() else ""


def titled(title: str, blocks: Iterable[str]) -> str:
    """The title is not repeated if the first block is the same words."""
    top, rest = heading(title), list(filter(None, blocks))
    if top and rest and heading(rest[0].lstrip("#")) == top:
        del rest[0]
    return "\n\n".join([top, *rest])
