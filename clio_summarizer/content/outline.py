"""What a text says of itself, in a few lines: its title, opening and headings, or what its code defines."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from clio_summarizer.content import code, prose

HEAD_BYTES = 64 << 10  # how much of a text is looked at

_DEFINITIONS = 5
_PARAGRAPHS = 12
_SHORT_LINE = 6  # words
_TITLE_WITHIN = 600

_TITLE = re.compile(r"^(?:title|subject|summary): *(\S.*)", re.IGNORECASE | re.MULTILINE)
_ELSEWHERE = re.compile(
    r"\b(?:previous|preceding|last|next) (?:notebook|section|chapter|page|part|guide|tutorial|post)"
    r"|^(?:however|moreover|but|also|first|then|next),",
    re.IGNORECASE,
)
_ABOUT_ITSELF = re.compile(
    r"(?:here,? we|(?:in )?this (?:notebook|guide|tutorial|document|page|report|paper|chapter|directory))\b",
    re.IGNORECASE,
)


class Outline(NamedTuple):
    """That of a licence is empty, like that of a text with neither prose nor definitions."""

    opening: Sequence[str] = ()  # paragraphs; of code, those of its leading comments
    headings: Sequence[str] = ()
    definitions: Sequence[code.Definition] = ()
    language: str | None = None  # None for prose, and empty for code in a language not known here

    @property
    def has_words(self) -> bool:
        """Whether it has more than names."""
        return bool(self.opening) or any(purpose for _, purpose in self.definitions)

    @property
    def title(self) -> str:
        """Empty if the text opens with a sentence."""
        return self.opening[0] if self.opening and prose.is_title(self.opening[0]) else ""

    @property
    def first_sentence(self) -> str:
        """After the title, the sentence in which the text announces itself, or else the first."""
        for paragraph in self.opening[bool(self.title) :][:2]:
            sentences = prose.sentences(paragraph)
            first = next(filter(_ABOUT_ITSELF.match, sentences), sentences[0])
            if not (prose.is_title(paragraph) or _ELSEWHERE.search(first)):
                return first
        return ""

    def text(self, length: int) -> str:
        """At most `length` characters."""
        if self.language is None:
            kind, parts = [], [f"Sections: {'; '.join(self.headings)}"] if len(self.headings) > 1 else []
        else:
            kind = [f"A {self.language or 'source code'} file."]
            parts = [_entry(definition, length // 4) for definition in self.definitions]
            parts = parts and ["It defines:", *parts]
        opening = prose.clip("\n".join([*kind, *self.opening]), length * 2 // 3 if parts else length)
        return prose.clip("\n".join([opening, *parts]), length)


def outline(head: str) -> Outline:
    if code.is_source(head):
        return Outline(
            _opening(code.header(head)), (), code.definitions(head, _DEFINITIONS), code.language(head)
        )
    if prose.is_licence(head):
        return Outline()
    title = _TITLE.search(head[:_TITLE_WITHIN])
    opening = _opening(f"{title[1]}\n\n{head[title.end() :]}" if title else head)
    return Outline(opening, [heading for heading in prose.headings(head) if heading not in opening[:1]])


def _opening(text: str) -> list[str]:
    """The first paragraph, and of the next ones those that are more than a caption or a heading."""
    paragraphs = list(islice(prose.telling(text), _PARAGRAPHS))
    return paragraphs[:1] + [line for line in paragraphs[1:] if not _is_caption(line)]


def _is_caption(paragraph: str) -> bool:
    return len(paragraph.split()) < _SHORT_LINE and not paragraph.endswith(".")


def _entry(definition: code.Definition, length: int) -> str:
    name, purpose = definition
    return f"- {name}: {prose.clip(purpose, length)}" if purpose else f"- {name}"
