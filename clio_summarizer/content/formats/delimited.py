"""CSV, TSV and the like. A large file is sampled from start to end, so its size does not add to the cost."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice

from clio_summarizer.content.formats import grid, profile, sampling
from clio_summarizer.content.outcome import Content
from clio_summarizer.content.sniff import SEPARATORS
from clio_summarizer.content.source import WINDOW_BYTES, WINDOWS, Source

_PROBED_ROWS = 200
_CELL_LINES = 50

csv.field_size_limit(sampling.WHOLE_BYTES)


def read(source: Source, encoding: str, *, named: bool, whole: bool) -> Content | None:
    """None if the text is no table. `named` says that the file's name calls it one."""
    windows = sampling.windows(source, encoding)
    separator = max(SEPARATORS, key=lambda each: _regular_rows(windows[0], each))
    rows = grid.tidy(_rows(windows[0], separator))
    count: Callable[[int], str] | None = None
    if len(windows) > 1:
        rows = rows[:-1] or rows
        width = _usual_width(rows[-_PROBED_ROWS:])[0]
        for window in windows[1:]:
            rows += _whole_rows(window, separator, width, is_last=whole and window is windows[-1])
        count = partial(_estimate, source.size, whole)
    found = grid.lay_out(rows)
    if found is None or not (_is_plausible(found) if named else found.is_surely_table()):
        return None
    # Semicolons go with decimal commas too often for a point to be assumed.
    return profile.of_table("Table", grid.table_of(found, None if separator == ";" else ".", count))


def _estimate(size: int, whole: bool, sampled: int) -> str:
    rows = (sampled + WINDOWS) * size / sampling.WHOLE_BYTES  # a window's two cut ends make a row
    return profile.estimated_rows(rows, is_least=not whole)


def _rows(text: str, separator: str, most: int | None = None) -> list[grid.Row]:
    lines = io.StringIO(text.replace("\0", ""), newline=None)
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), most))


def _whole_rows(window: str, separator: str, width: int, *, is_last: bool) -> list[grid.Row]:
    """A window begins inside a row. If that is in a quoted cell, the cell's end shows as a lone quote."""
    start = max(window.find("\n"), 0) or max(window.find("\r"), 0)
    rows = _rows(window[start:], separator)[1 : None if is_last else -1]
    ends = (index for index, row in enumerate(rows[:_CELL_LINES], 1) if "".join(row).count('"') % 2)
    return grid.tidy(row for row in rows[next(ends, 0) :] if len(row) == width)


def _usual_width(rows: list[grid.Row]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.most_common(1)[0] if widths else (1, 0)


def _regular_rows(text: str, separator: str) -> int:
    return _usual_width(_rows(text[:WINDOW_BYTES], separator, _PROBED_ROWS))[1]


def _is_plausible(found: grid.Grid) -> bool:
    """A single column counts only if it holds values, since any text is a column of lines."""
    return bool(found.valued) or len(found.header or found.body[0]) > 1
