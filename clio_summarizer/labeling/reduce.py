"""The pure half of `reduce`: grouping replies for a merge, and choosing an excerpt.

Any two clipped replies fit one request, and every group but the last has at least two. A merge therefore
shortens the list whatever the model answers, and n replies become one in at most n - 1 merges.
"""

from collections.abc import Iterator, Sequence

from xxhash import xxh3_64_intdigest

from clio_summarizer.content.source import Source, spread
from clio_summarizer.deriving import chunking

SEPARATOR = b"\n\n"
GAP = b"\n[...]\n"

_PASSAGES = 8
_SHORTEST_PASSAGE = 300
_SHORTEST_GROUP = 0.6  # of the budget
_LONGEST_WORD = 40


def groups(replies: Sequence[bytes], budget: int | None) -> Iterator[list[bytes]]:
    """Consecutive runs that each fit one request. As with chunks, a run ends before the lowest hash."""
    if budget is None:
        yield list(replies)
        return
    clipped = [chunking.clip(reply, budget // 2 - len(SEPARATOR)) for reply in replies]
    weights = [chunking.weight(reply) + len(SEPARATOR) for reply in clipped]
    start = 0
    while start < len(clipped):
        end, total, ends = start, 0, []
        while end < len(clipped) and (end - start < 2 or total + weights[end] <= budget):
            total += weights[end]
            end += 1
            if end - start >= 2 and total >= _SHORTEST_GROUP * budget:
                ends.append(end)
        if end < len(clipped) and ends:
            end = min(reversed(ends), key=lambda index: xxh3_64_intdigest(clipped[index]))
        yield clipped[start:end]
        start = end


def excerpt(text: Source, budget: int) -> bytes:
    """Passages from the start to the end that together fit the budget. Reads only those."""
    count = min(max(budget // _SHORTEST_PASSAGE, 1), _PASSAGES)
    if text.size <= budget and chunking.fits(whole := chunking.valid_utf8(text.read(0, text.size)), budget):
        return whole
    size = max((min(budget, text.size) - (count - 1) * len(GAP)) // count, 1)
    while True:
        passages = spread(text, count, size)
        last = len(passages) - 1
        joined = GAP.join(
            _whole_words(passage, cut_before=index > 0, cut_after=index < last or not last)
            for index, passage in enumerate(passages)
        )
        if size == 1 or chunking.fits(joined, budget):
            return joined
        size = max(min(size * budget // chunking.weight(joined), size * 19 // 20), 1)


def _whole_words(passage: bytes, *, cut_before: bool, cut_after: bool) -> bytes:
    """Drop the broken word at each cut edge, or in a script without spaces the broken character."""
    text = passage.decode(errors="replace")
    reach = min(_LONGEST_WORD, len(text) // 4)
    if cut_before:
        space = next((index for index in range(reach) if text[index].isspace()), -1)
        text = text[space + 1 :].lstrip("\ufffd")
    if cut_after:
        space = next((-index for index in range(1, reach) if text[-index].isspace()), len(text))
        text = text[:space].rstrip("\ufffd")
    return text.encode()
