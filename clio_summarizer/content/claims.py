"""How much of a small model's sentence about a text's outline that outline bears out.

The sentence is read phrase by phrase. It ends before the first phrase with a word that the model was not
shown, or only under a negation, or that it joins to a word with which it shares no sentence of the outline.
What remains must name the subject. As only words are compared, a false claim can still pass.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from clio_summarizer.content import prose
from clio_summarizer.content.outline import Outline

_MOST_WORDS = 28  # the longer the sentence, the likelier a false clause
_FEWEST_CLAIMS = 2

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’]t\b)?|[.,;:!?]")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ings?|ies|ied|ed|es|e|y|(?<!s)s)$")
_DOUBLED = re.compile(r"(?<=([a-z]))\1$")
_NEGATION = re.compile(r"no|not|never|none|nothing|nobody|neither|nor|without|cannot|\w+n['’]t")
_PHRASE_START = re.compile(
    r"[,;:](?= )| \(| (?=(?:and(?! [A-Z])|or|that|which|where|when|while|due|because|caus(?:ed|ing)"
    r"|result(?:ed|ing)|using|used|with|without|for|from|in|on|at|by|under|into|such|after|during)\b)"
)
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")
_ALSO = re.compile(r" (?:and|or) ")
_PRIVATE_NAME = re.compile(r"(?<!\w)_\w")
_LANGUAGE = re.compile(
    r"\b(?:(?:C/)?C\+\+|C#|(?:C|Python|Cython|JavaScript|TypeScript|Java|Fortran|Rust|Ruby|Perl|PHP|MATLAB)\b)",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"(?:ed|ing|\b(?:how|due|before|after|such as|to \w+)|,)$")
_FREE = """
    a about an and are as at be been between by can for from has have her his how in into is it its of on or s
    such that the their these this those to under was were which who with
    called code collection contain containing dataset define describe discuss document explain file
    function functionality information module provide script set text use used uses using various
    algorithm calculate compute create implement instruction method process recipe letter report tutorial
"""

type Claim = tuple[str, bool]  # a word's stem, and whether it stands under a negation


def _stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word.casefold()))


_FREE_STEMS = frozenset(map(_stem, _FREE.split()))


def borne_out(reply: str, shown: str, outline: Outline) -> str:
    """The start of the reply that holds, as a sentence, or else nothing. `shown` is the outline's text."""
    sentence = prose.sentences(reply.strip().partition("\n")[0])[0]
    title = set(_claims(outline.title))
    statements = [title.union(_claims(part)) for line in shown.splitlines() for part in prose.sentences(line)]
    ends = [match.start() for match in _PHRASE_START.finditer(sentence)]
    for end in [len(sentence), *reversed(ends)]:
        start = sentence[:end]
        # Source code often mentions other languages, so a language is told by the syntax and not by words.
        words = _LANGUAGE.sub("", start) if outline.language else start
        if (
            len(start.split()) <= _MOST_WORDS
            and all(_is_stated(item, statements) for item in _ALSO.split(words))
            and _names_subject(set(_claims(words)), outline)
            and (not outline.language or {*_LANGUAGE.findall(start)} <= {outline.language})
            and not _repeats(start)
            and not _ends_inside_a_term(start, shown)
            and not _PRIVATE_NAME.search(start)
            and (end == len(sentence) or _stands_alone(words))
        ):
            return start.rstrip(".") + "."
    return ""


def claims_by_sentence(text: str) -> list[list[Claim]]:
    """What each sentence of a paragraph says, in its order."""
    return [list(_claims(sentence)) for sentence in prose.sentences(text)]


def _is_stated(item: str, statements: list[set[Claim]]) -> bool:
    """Whether each word shares a sentence with the one before it."""
    claims = list(_claims(item))
    return all(any({*pair} <= words for words in statements) for pair in pairwise(claims[:1] + claims))


def _names_subject(claims: set[Claim], outline: Outline) -> bool:
    """Whether it has most of the title, and enough of the lead. A number from further in is a detail."""
    title_words = [parts for word in outline.title.split() if (parts := set(_claims(word)))]
    title = set(_claims(outline.title))
    main = outline.definitions[0] if outline.definitions else ()
    lead = title.union(*map(_claims, [outline.first_sentence, *main]))
    return (
        (not title or 2 * sum(word <= claims for word in title_words) > len(title_words))
        and len(claims & lead) >= _FEWEST_CLAIMS
        and not any(stem[0].isdigit() for stem, _ in claims - lead)
        and (not main or not claims.isdisjoint(_claims(" ".join(main))))  # else it may be a project's banner
    )


def _repeats(start: str) -> bool:
    """A small model that says a word again is seldom making sense."""
    stems = [_stem(word) for word in _LONG_WORD.findall(start)]
    return len(set(stems)) < len(stems)


def _ends_inside_a_term(start: str, shown: str) -> bool:
    """Whether the text has the last word only before a further one, as "carbon" in "carbon monoxide"."""
    last = re.escape(start.rstrip(".").rpartition(" ")[2])
    following = re.findall(rf"\b{last}\b(…| [^\W\d_]+)?", shown, re.IGNORECASE)
    return bool(following) and all(word == "…" or any(_claims(word)) for word in following)


def _stands_alone(start: str) -> bool:
    """Whether a sentence may end here: its last phrase says something, and nothing is left open."""
    _, comma, aside = start.rpartition(", ")
    return (
        any(_claims(_PHRASE_START.split(start)[-1]))
        and not (comma and len(set(_claims(aside))) < _FEWEST_CLAIMS)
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
