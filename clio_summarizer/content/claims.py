"""How much of a small model's sentence about a text that text bears out.

The sentence is read phrase by phrase, and ends before the first phrase with a word that the text lacks, or
has only under a negation. What remains must be about the text as a whole: most of its words must be in the
text's lead or recur throughout. This compares words, so a false claim made of the text's own can pass.
Source code often mentions other languages, so a language named in the sentence must match the code's syntax.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from clio_summarizer.content import opening

_RECURRING = 3  # passages
_OPENING = 2000  # characters that count as evidence beside the passages shown

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’]t\b)?|[.,;:!?]|\n\n")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ings?|ies|ied|ed|es|e|y|(?<!s)s)$")
_DOUBLED = re.compile(r"(?<=([a-z]))\1$")
_NEGATION = re.compile(r"no|not|never|none|nothing|nobody|neither|nor|without|cannot|\w+n['’]t")
_PHRASE_START = re.compile(
    r"[,;:](?= )| \(| (?=(?:and|or|that|which|where|when|while|due|because|caus(?:ed|ing)|result(?:ed|ing)"
    r"|using|used|with|without|for|from|in|on|at|by|under|into|such|after|during)\b)"
)
_PRIVATE_NAME = re.compile(r"(?<!\w)_\w")
_LANGUAGE = re.compile(
    r"\b(?:C\+\+|C#|(?:C|Python|Cython|JavaScript|TypeScript|Java|Fortran|Rust|Ruby|Perl|PHP|MATLAB)\b)",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?:ed|ing|\bhow|\bdue|\bto \w+|,)$")
_FREE = """
    a about an and are as at be been between by can for from has have her his how in into is it its of on or s
    such that the their these this those to under was were which who with
    called class code collection contain containing data dataset describe discuss document explain file
    function information module provide script set text use used uses using
    algorithm calculate compute create implement instruction method process recipe letter report tutorial
"""

type Claim = tuple[str, bool]  # a word's stem, and whether it stands under a negation


def _stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word.casefold()))


_FREE_STEMS = frozenset(map(_stem, _FREE.split()))


def borne_out(reply: str, passages: Sequence[str], head: str) -> str:
    """The start of the reply that the text bears out, perhaps all or none of it.

    `passages` are what the model was shown, and `head` is the start of the text.
    """
    sentence = reply.strip().partition("\n")[0]
    shown = [set(_claims(passage)) for passage in passages]
    central = set(_claims(" ".join([opening.lead(head), *opening.definitions(head)])))
    known = central.union(_claims(head[:_OPENING]), *shown)
    counts = Counter(claim for passage in shown for claim in passage)
    central |= {claim for claim, count in counts.items() if count >= min(_RECURRING, len(passages))}

    language = opening.language(head).casefold()

    ends = [match.start() for match in _PHRASE_START.finditer(sentence)]
    for end in [len(sentence), *reversed(ends)]:
        start = sentence[:end]
        claims = set(_claims(start))
        if (
            claims <= known
            and 2 * len(claims & central) > len(claims)
            and (not language or all(name.casefold() == language for name in _LANGUAGE.findall(start)))
            and not _PRIVATE_NAME.search(start)
            and (end == len(sentence) or (len(claims) > 1 and _stands_alone(start)))
        ):
            return start
    return ""


def _stands_alone(start: str) -> bool:
    """Whether a sentence may end here: its last phrase says something, and nothing is left open."""
    return (
        any(_claims(_PHRASE_START.split(start)[-1]))
        and not _DANGLING.search(start)
        and start.count("(") == start.count(")")
        and not any(start.count(quote) % 2 for quote in '"`')
    )


def _claims(text: str) -> Iterator[Claim]:
    """A negation reaches to the next punctuation."""
    negated = False
    for token in _TOKEN.findall(_CAMEL.sub(" ", text)):
        if not token[0].isalnum():
            negated = False
        elif _NEGATION.fullmatch(token.casefold()):
            negated = True
        elif (stem := _stem(token)) not in _FREE_STEMS:
            yield stem, negated
