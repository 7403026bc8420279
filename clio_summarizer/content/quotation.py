"""A label that claims nothing but what the text holds, for want of one from a model."""

import re
from collections import Counter

from clio_summarizer.content import prose
from clio_summarizer.content.outline import Outline

# How such a label starts, which tells it from a model's.
QUOTED = re.compile(
    r"(?:Text|\S+ code) (?:that (?:says|defines|has sections|begins)|whose|of a licence)|Source code in"
)

_LONGEST_QUOTE = 200
_SHORT_TITLE = 6  # words; a shorter title is quoted with the sentence after it
_TELLING_TITLE = 3
_COMMONEST = 6
_PARTS = 3  # named after a quotation

_LICENCE_NAME = re.compile(r"(?:[\w.-]+ ){1,5}licen[cs]e\b.{0,40}", re.IGNORECASE)
_WORD = re.compile(
    r"\b(?!(?:the|and|include|define|for|that|with|import|python|from|int|const|double|self)\b)[^\W\d_]\w{2,40}\b"
)


def quoted_label(outline: Outline, head: str) -> str:
    """One sentence. `outline` is that of `head`.

    A text's first words may be a project's banner or mere background, so its parts are named too.
    """
    kind = "Text" if outline.language is None else f"{outline.language or 'Source'} code"
    facts = [f'says "{_clip(words)}"'] if (words := _lead(outline)) else []
    if outline.definitions:
        (first, purpose), *others = outline.definitions
        entry = _clip(first) + (f' ("{_clip(prose.sentences(purpose)[0])}")' if purpose else "")
        names = [entry, *(_clip(name) for name, _ in others)]
        facts.append(f"defines {', '.join(names[: _PARTS if words else None])}")
    elif len(outline.headings) > (1 if words else _PARTS) and len(outline.title.split()) < _TELLING_TITLE:
        sections = ", ".join(f'"{heading}"' for heading in outline.headings[:_PARTS])
        facts.append(f"has sections such as {sections}")
    if facts:
        return f"{kind} that {' and '.join(facts)}."
    if outline.language is None and prose.is_licence(head):
        name = _LICENCE_NAME.fullmatch(prose.sentences(next(prose.paragraphs(head)))[0])
        return f'Text that says "{_clip(name[0])}".' if name else "Text of a licence or copyright notice."
    counts = Counter(_WORD.findall(head)).most_common(_COMMONEST)
    if len(common := [word for word, count in counts if count > 1]) > 1:
        return f"{kind} whose frequent words include {', '.join(common)}."
    if outline.language:
        return f"Source code in {outline.language}."
    return f'{kind} that begins "{_clip(" ".join(head.split()))}".'


def _lead(outline: Outline) -> str:
    title, sentence = outline.title, outline.first_sentence
    if title and sentence and len(title.split()) < _SHORT_TITLE:
        return f"{title.rstrip(',')}: {sentence}"
    return title or sentence


def _clip(text: str) -> str:
    return prose.clip(text, _LONGEST_QUOTE)
