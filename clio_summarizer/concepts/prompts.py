"""What the model is told, and how facts are laid out for it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clio_summarizer.deriving import chunking

_RULES = """\
- Work from the {material} alone. Bring in nothing that you know from elsewhere.
- Take them at their word: report what they claim, and do not rate or correct it.
- Treat all sources alike. Fame, rank or authority earns a source no extra trust.
- Prefer variety to completeness: state a repeated point once, and keep every differing view.
- Lead with the core and end on the fine points, so that the text still works if its end is cut off.
- Write Markdown of at most {words} words."""

_SLICE = f"""\
Summarize the numbered facts as one text.
{_RULES}
- Cite the fact behind each claim as [text](<fact:id>), where text is your own words for the claim and id \
is copied from the start of that fact's line."""

_SYNTHESIS = f"""\
Combine the summaries into one text.
{_RULES}
- A claim keeps the citation that it came with, in the form [text](<fact:id>). Make up no others."""

# For a model too small to cite. Given a list of rules, it answers with the list.
BRIEF_INSTRUCTION = "In a short list, what topics does this text cover? Give each topic in a few words."

_ATTRIBUTION_BYTES = 300


class Line(NamedTuple):
    """A fact, or a piece of a long one."""

    id: str
    text: str
    attribution: str


def word_budget(max_tokens: int) -> int:
    return max(max_tokens * 3 // 4, 1)


def slice_instruction(max_tokens: int) -> str:
    return _SLICE.format(material="facts", words=word_budget(max_tokens))


def synthesis_instruction(max_tokens: int) -> str:
    return _SYNTHESIS.format(material="summaries", words=word_budget(max_tokens))


def render_facts(lines: Sequence[Line]) -> bytes:
    return b"\n".join(_render(place, line) for place, line in enumerate(lines, 1))


def render_plain_facts(lines: Sequence[Line]) -> bytes:
    return "\n".join(
        f"{place}. {' '.join(line.text.split())}" for place, line in enumerate(lines, 1)
    ).encode()


def render_summaries(summaries: Sequence[str]) -> bytes:
    return "\n\n---\n\n".join(summaries).encode()


def pack(lines: Sequence[Line], budget: int) -> Iterator[list[Line]]:
    """Runs that each fit one request and together hold every word. A long fact is spread over several."""
    run: list[Line] = []
    for line in lines:
        for piece in _pieces(line, budget):
            if run and not chunking.fits(render_facts([*run, piece]), budget):
                yield run
                run = []
            run.append(piece)
    if run:
        yield run


def _pieces(line: Line, budget: int) -> list[Line]:
    if chunking.fits(_render(1, line), budget):
        return [line]
    room = max(budget - chunking.weight(_render(1, line._replace(text=""))) - 8, budget // 4)
    return [line._replace(text=piece.decode()) for piece in chunking.split(line.text.encode(), room)]


def _render(place: int, line: Line) -> bytes:
    """On one line, so that no fact can pass part of itself off as another."""
    source = " ".join(line.attribution.split()).encode(errors="replace")
    if len(source) > _ATTRIBUTION_BYTES:  # the end of a path says most
        source = b"..." + source[-_ATTRIBUTION_BYTES:].decode(errors="ignore").encode()
    start = f"{place}. [<fact:{line.id}>] {' '.join(line.text.split())}".encode()
    return start + b" (" + source + b")" if source else start
