"""Judging a reply by its words: whether it only repeats the instruction, and how much the facts bear out.

A fact bears out a sentence whose words, small ones and endings aside, are an unbroken run of one of its own
sentences, with the same negations and numbers. Anything looser lets a small model finish a clipped fact from
its imagination, or splice two clauses into a false one. Refusal costs little, as the fact is stated instead.
"""

import re
from collections.abc import Iterator, Sequence

from clio_summarizer.content import prose
from clio_summarizer.content.claims import Claim, claims_by_sentence
from clio_summarizer.content.grounding import is_grounded
from clio_summarizer.protocol.concepts import CITATION

_WORD = re.compile(r"\w{3,}")
_WORD_START = re.compile(r"\b\w{4}")
_BULLET = re.compile(r"^\s*(?:\d+[.)]|[-*+]|#+)\s")
_FEWEST_CLAIMS = 2
_LONGEST_FACT = 240  # characters, where a fact is stated
_SHORTEST_ECHO = 5  # words

type Cited = tuple[str, str]  # a text, and the id of its fact


def without_echo(reply: str, instruction: str) -> str:
    """Drop the lines that are copied from the instruction, as a small model's often are."""
    told = " ".join(_words(instruction))

    def is_echo(line: str) -> bool:
        words = _words(line)
        return len(words) >= _SHORTEST_ECHO and " ".join(words) in told

    return "\n".join(line for line in reply.split("\n") if not is_echo(line))


def uncited(text: str) -> str:
    return CITATION.sub(r"\1", text)


def cite_by_wording(reply: str, evidence: Sequence[Cited], room: int) -> str:
    """A list of the reply's sentences that hold, then of the other facts until `room` bytes are used."""
    facts = [(" ".join(text.split()), fact_id) for text, fact_id in evidence]
    items = dict(_borne_out(uncited(reply), facts))
    room -= sum(len(text.encode()) for text in items)
    for whole, fact_id in facts:
        text = prose.clip(whole, _LONGEST_FACT)
        if room > 0 and text and text not in items and fact_id not in items.values():
            items[text] = fact_id
            room -= len(text.encode())
    return "\n".join(
        f"- [{text.replace('[', '(').replace(']', ')')}](<fact:{fact_id}>)" for text, fact_id in items.items()
    )


def _borne_out(reply: str, facts: Sequence[Cited]) -> Iterator[Cited]:
    """A sentence that several facts bear out says nothing of any one, and is left out."""
    statements = [(claims, *fact) for fact in facts for claims in claims_by_sentence(fact[0])]
    for line in reply.splitlines():
        for sentence in prose.sentences(_BULLET.sub("", line).strip()):
            claims = [claim for part in claims_by_sentence(sentence) for claim in part]
            if len(claims) < _FEWEST_CLAIMS or sentence.count('"') % 2:
                continue
            bearers = {
                fact_id
                for stated, text, fact_id in statements
                if _is_run_of(claims, stated) and _adds_nothing(sentence, text)
            }
            if len(bearers) == 1:
                yield sentence, bearers.pop()


def _is_run_of(claims: list[Claim], stated: list[Claim]) -> bool:
    return any(stated[start : start + len(claims)] == claims for start in range(len(stated)))


def _adds_nothing(sentence: str, fact: str) -> bool:
    """Claims pass over a number's sign, and over words such as "recipe" that a label is free to use."""
    ours, theirs = (set(_WORD_START.findall(text.casefold())) for text in (sentence, fact))
    return ours <= theirs and is_grounded(sentence, fact)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
