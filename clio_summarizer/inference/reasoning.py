"""Separates a model's answer from reasoning that the server left in front of it.

Only the start of a reply can be reasoning. Tags anywhere else, and tags that a reply merely talks
about, belong to the answer.
"""

import re

_DELIMITERS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
}
_OPENINGS = tuple(_DELIMITERS)
_BETWEEN_MENTIONS = frozenset({"and", "or", "/", ",", "to", "...", "…"})  # "<think> and </think> mark..."
_LONE_CLOSING = re.compile(r"^</think>[ \t\r]*\n", re.MULTILINE)


def answer_of(reply: str, *, source: str = "", finished: bool = True) -> str:
    """Return the answer, which is "" if there is only reasoning. `source` is the text that the model read."""
    reply = reply.strip()
    if reply.startswith(_OPENINGS):
        opening = next(filter(reply.startswith, _OPENINGS))
        thought, closing, answer = reply.removeprefix(opening).partition(_DELIMITERS[opening])
        if closing:
            return reply if thought.strip() in _BETWEEN_MENTIONS else answer.lstrip()
        return reply if finished and thought.startswith(" ") else ""
    # Some chat templates write the opening tag themselves, so the reply has only the closing one.
    if "</think>" in reply and "</think>" not in source and (lone := _LONE_CLOSING.search(reply)):
        before = reply[: lone.start()]
        if "<think>" not in before and before.count("```") % 2 == 0:
            return reply[lone.end() :].lstrip()
    return reply
