"""Judging a reply by its words: whether it only repeats the instruction, and which fact a sentence restates.

A sentence restates a fact if most of its words are that fact's, and it shares more telling words with that
fact than with any other, at least two. A word is telling unless most of the facts have it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from clio_summarizer.protocol.concepts import CITATION

_WORD = re.compile(r"\w{3,}")
_SENTENCE = re.compile(
    r"^[ \t]*(?:\d+[.)]|[-*+]|#+)[ \t]|(?P<claim>\S.*?(?:[.!?](?= [A-Z])|$))", re.MULTILINE
)
_FEWEST_TELLING = 2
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
    for text, fact_id in evidence:
        facts.setdefault(fact_id, set()).update(_words(text))
    spread = Counter(word for words in facts.values() for word in words)
    common = {word for word, count in spread.items() if count > max(len(facts) / 2, 1)}

    def cite(sentence: re.Match[str]) -> str:
        if not (claim := sentence["claim"]) or not (found := _restated(set(_words(claim)), facts, common)):
            return sentence[0]
        return f"[{claim.replace('[', '(').replace(']', ')')}](<fact:{found}>)"

    return _SENTENCE.sub(cite, uncited(reply))


def _restated(words: set[str], facts: Mapping[str, set[str]], common: set[str]) -> str | None:
    shared = Counter({fact_id: len(words & theirs - common) for fact_id, theirs in facts.items()})
    (best, most), (_, next_most), *_ = [*shared.most_common(2), ("", 0), ("", 0)]
    is_clear = most >= _FEWEST_TELLING and most > next_most
    return best if is_clear and 2 * len(words & facts[best]) > len(words) else None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
