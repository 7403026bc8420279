"""What a text says of itself, in a few lines: its title, opening and headings, or what its code defines."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from clio_summarizer.content import code, prose

HEAD_BYTES = 64 << 10  # how much of a text is looked at

_DEFINITIONS = 5
_PARAGRAPHS = 12
_SHORT_LINE = 6  # words
_SHORTEST_SENTENCE = 8  # characters
_TITLE_WITHIN = 600

_TITLE = re.compile(r"^(?:title|subject|summary): *(\S.*)", re.IGNORECASE | re.MULTILINE)
_TITLE_MARKS = ("#", "=", "*")
_VERSION = re.compile(r"(?:^|\b(?:v|version |release ))\[?\d+(?:\.\d+)+\]?(?:$|:| [-–(\d])", re.IGNORECASE)
_ENTRY = re.compile(r"[\w.-]+: ")  # of a list of files or fields
_ELSEWHERE = re.compile(
    r"\b(?:previous|preceding|last|next) (?:notebook|section|chapter|page|part|guide|tutorial|post)"
    r"|^(?:however|moreover|but|also|first|then|next),",
    re.IGNORECASE,
)
_ABOUT_ITSELF = re.compile(
    r"(?:(?:here|below),? we|(?:in )?this (?:notebook|guide|tutorial|document|page|report|paper|chapter"
    r"|example|directory))\b",
    re.IGNORECASE,
)


class Outline(NamedTuple):
    """That of a licence is empty, like that of a text with neither prose nor definitions."""

    title: str = ""
    opening: Sequence[str] = ()  # paragraphs; of code, those of its leading comments
    headings: Sequence[str] = ()
    definitions: Sequence[code.Definition] = ()
    language: str | None = None  # None for prose, and empty for code in a language not known here

    @property
    def has_words(self) -> bool:
        """Whether it says anything of the whole, as opposed to naming parts."""
        return bool(self.title or self.opening or (self.definitions and self.definitions[0].purpose))

    @property
    def first_sentence(self) -> str:
        """The sentence in which the text announces itself, or else the first, or a subtitle."""
        paragraphs = [prose.sentences(paragraph) for paragraph in self.opening[:2]]
        announcing = [
            sentence for sentences in paragraphs for sentence in sentences if _ABOUT_ITSELF.match(sentence)
        ]
        openers = announcing + [sentences[0] for sentences in paragraphs]
        telling = (
            line
            for line in openers
            if len(line) >= _SHORTEST_SENTENCE
            and not (_ELSEWHERE.search(line) or (self.title and _ENTRY.match(line)))
        )
        return next(telling, "")

    def text(self, length: int) -> str:
        """At most `length` characters."""
        if self.language is None:
            kind, parts = [], [f"Sections: {'; '.join(self.headings)}"] if len(self.headings) > 1 else []
        else:
            kind = [f"A {self.language or 'source code'} file."]
            parts = [_entry(definition, length // 4) for definition in self.definitions]
            parts = parts and ["It defines:", *parts]
        opening = prose.clip(
            "\n".join(filter(None, [*kind, self.title, *self.opening])), length * 2 // 3 if parts else length
        )
        return prose.clip("\n".join([opening, *parts]), length)


def outline(head: str) -> Outline:
    if code.is_source(head):
        title, opening = _opening(code.header(head), {})
        definitions = code.definitions(head, _DEFINITIONS)
        if not (title or opening or any(purpose for _, purpose in definitions)):
            title, opening = _opening(code.first_remark(head), {})
        return Outline(title, opening, (), definitions, code.language(head))
    if prose.is_licence(head):
        return Outline()
    stated = _TITLE.search(head[:_TITLE_WITHIN])
    headings = prose.headings(head)
    title, opening = _opening(f"{stated[1]}\n\n{head[stated.end() :]}" if stated else head, headings)
    if 2 * sum(bool(_VERSION.search(heading)) for heading in headings) > max(len(headings), 2):
        opening = []  # of a changelog, that is one change
    return Outline(title, opening, [heading for heading in headings if heading not in (title, *opening)])


def _opening(text: str, headings: Mapping[str, str]) -> tuple[str, list[str]]:
    """The title, if there is one, and the first paragraphs that are more than a caption."""
    first, *rest = list(islice(prose.telling(text), _PARAGRAPHS)) or [""]
    # A page's title may come first with its site's name, and then without.
    if rest and len(rest[0].split()) > 1 and first.startswith(rest[0]):
        first, *rest = rest
    opening = [line for line in rest if len(line.split()) >= _SHORT_LINE or line.endswith(".")]
    if not prose.is_title(first):
        return "", [first, *opening]
    if rest and rest[0] not in opening and first.casefold() in rest[0].casefold():  # a subtitle
        opening.insert(0, rest[0])
    return "" if _is_one_of_many(first, headings) else first, opening


def _is_one_of_many(heading: str, headings: Mapping[str, str]) -> bool:
    """Whether it is below the top level, and another heading is as high."""
    mark = headings.get(heading, _TITLE_MARKS[0])
    return mark not in _TITLE_MARKS and sum(map(mark.startswith, headings.values())) > 1


def _entry(definition: code.Definition, length: int) -> str:
    name, purpose = definition
    return f"- {name}: {prose.clip(purpose, length)}" if purpose else f"- {name}"
