"""Making a model's citations trustworthy.

After `repair`, every citation has the form `[text](<fact:id>)` and names a fact that the model was shown.
A reference is resolved by its id in any case, by its place in the list, or as the only id one edit away.
Any other loses its link and keeps its text.
"""

import re
from collections.abc import Sequence

BARE_TEXT = "source"  # for a citation that came with no text of its own

_IDS = r"[\w-]*(?:>? ?[,;] ?<?(?:fact: ?)?[\w-]+){0,64}"
_LINK = r"\[(?P<text>(?:[^\[\]\n]|\[[^\[\]\n]{0,80}\](?!\(<?fact:)){0,2000}+)\] ?"
_REFERENCE = re.compile(
    "|".join(
        (
            rf"{_LINK}\(\[? ?<? ?facts?[:_ ] ?(?P<linked>{_IDS}) ?>? ?\]?\)",
            r"\[(?P<plain_text>[^\[\]\n]*+)\]\(<?(?P<plain>\w+)>?\)",
            rf"[\[(] ?<? ?fact: ?(?P<enclosed>{_IDS}) ?>? ?[\])](?!\(<?fact)",
            r"< ?fact: ?(?P<angled>[\w-]*) ?>?",
            r"\bfact:(?P<bare>\w+)",
            r"\[(?P<bracketed>\w+)\](?!\()",
        )
    ),
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"\[([^\[\]\n]*+)\]\((?:<(?:f|fa|fac|fact|fact:\w*>?)?)?\Z")
_MARKER = re.compile(r"<? ?\bfact:(?=\w)\w*>?|<fact:>?", re.IGNORECASE)
_SEPARATORS = re.compile(r"fact:|[<>,; ]", re.IGNORECASE)


def repair(reply: str, ids: Sequence[str], *, numbered: bool = False) -> str:
    """`numbered` says that the model saw `ids` as a list that counts from 1. Empty if no words are left."""
    reply = _UNFINISHED.sub(r"\1", reply.strip())  # the reply's cap fell inside a citation
    output, prose, at, has_words = "", "", 0, False
    for match in _REFERENCE.finditer(reply):
        prose += reply[at : match.start()]
        at = match.end()
        kind = match.lastgroup or ""
        given = _SEPARATORS.sub(" ", match[kind]).lower().split()
        by_place = numbered and kind != "bracketed"  # "[2]" may be a document's own footnote
        found = list(dict.fromkeys(filter(None, (_resolve(each, ids, by_place) for each in given))))
        if kind == "bracketed" and (match[kind].lower() not in ids):
            prose += match[0]
            continue
        text = _without_markers(re.sub(r"[\[\]]", "", match["text"] or match["plain_text"] or "")).strip()
        if found:
            prose = _without_markers(prose)
            has_words = has_words or _has_words(prose + text)
            texts = [text or BARE_TEXT] + [BARE_TEXT] * (len(found) - 1)
            output += prose + " ".join(map("[{}](<fact:{}>)".format, texts, found, strict=True))
            prose = ""
        else:
            prose = prose + text if text else prose.removesuffix(" ")
    prose = _without_markers(prose + reply[at:])
    return (output + prose).strip() if has_words or _has_words(prose) else ""


def _resolve(given: str, ids: Sequence[str], by_place: bool) -> str | None:
    if given in ids:
        return given
    if given.isdecimal():
        return ids[int(given) - 1] if by_place and len(given) < 9 and 1 <= int(given) <= len(ids) else None
    near = {each for each in ids if _one_edit_apart(given, each)}
    return near.pop() if len(near) == 1 else None


def _one_edit_apart(a: str, b: str) -> bool:
    """By a letter changed, added or lost, or by two neighbours swapped."""
    at = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    a, b = a[at:], b[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _without_markers(prose: str) -> str:
    """Taking a marker out may join the pieces of another. That one leaves a space, which joins nothing."""
    return _MARKER.sub(" ", _MARKER.sub("", prose))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))
