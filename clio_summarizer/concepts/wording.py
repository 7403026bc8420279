"""Judging a reply by its words: whether it only repeats the instruction, and which fact a sentence restates.

A sentence restates a fact if most of its words are that fact's, and it shares more telling words with that
fact than with any other, at least two. A word is telling unless most of the facts have it. It contradicts
the fact instead if a shared word follows a denial, in the same clause, on one side only.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from clio_summarizer.protocol.concepts import CITATION

_WORD = re.compile(r"\w{3,}")
_SENTENCE = re.compile(
    r"^[ \t]*(?:\d+[.)]|[-*+]|#+)[ \t]|(?P<claim>\S.*?(?:[.!?](?= [A-Z])|$))", re.MULTILINE
)
_DENIAL = re.compile(  # and the rest of its clause
    r"(?:\b(?:no|not(?! only| just)|never|none|neither|nor|nothing|cannot|without)|n['’]t)(?![\w-])"
    r"((?:(?!\bbut\b)[^.,;:!?\n])*)",
    re.IGNORECASE,
)
_FEWEST_TELLING = 2
_FILLERS = frozenset({"the", "and", "for", "its", "are", "was", "with", "that", "this"})
_SHORTEST_ECHO = 5  # words


def without_echo(reply: str, instruction: str) -> str:
    """Drop the lines that are copied from the instruction, as a small model's often are."""
    told = " ".join(_words(instruction))

    def is_echo(line: str) -> bool:
        words = _words(line)
        return len(words) >= _SHORTEST_ECHO and " ".join(words) in told

    return "\n".join(line for line in reply.split("\n") if not is_echo(line))


def uncited(text: str) -> str:
    return CITATION.sub(r"\1", text)


def cite_by_wording(reply: str, evidence: Iterable[tuple[str, str]]) -> str:
    """Link each sentence to the fact that it restates. `evidence` pairs a text with the id of its fact."""
    facts: dict[str, set[str]] = {}
    stances: dict[str, set[tuple[str, bool]]] = {}
    for text, fact_id in evidence:
        stances.setdefault(fact_id, set()).update(_stances(text))
        facts.setdefault(fact_id, set()).update(_words(text))
    spread = Counter(word for words in facts.values() for word in words)
    common = {word for word, count in spread.items() if count > max(len(facts) / 2, 1)}

    def cite(sentence: re.Match[str]) -> str:
        if not (claim := sentence["claim"]) or not (found := _restated(set(_words(claim)), facts, common)):
            return sentence[0]
        if any(word in facts[found] for word, _ in _stances(claim) - stances[found]):
            return sentence[0]
        return f"[{claim.replace('[', '(').replace(']', ')')}](<fact:{found}>)"

    return _SENTENCE.sub(cite, uncited(reply))


def _restated(words: set[str], facts: Mapping[str, set[str]], common: set[str]) -> str | None:
    shared = Counter({fact_id: len(words & theirs - common) for fact_id, theirs in facts.items()})
    (best, most), (_, next_most), *_ = [*shared.most_common(2), ("", 0), ("", 0)]
    is_clear = most >= _FEWEST_TELLING and most > next_most
    return best if is_clear and 2 * len(words & facts[best]) > len(words) else None


def _stances(text: str) -> set[tuple[str, bool]]:
    """Each word, with whether it is denied. A word that is used both ways comes twice."""
    parts = enumerate(_DENIAL.split(text))
    return {(word, bool(index % 2)) for index, part in parts for word in _words(part) if word not in _FILLERS}


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
