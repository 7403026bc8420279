"""Finding the table in a grid of cells, as people lay one out.

Above the header there may be a title, export details or a row of group names, and below it a row of units and
one of remarks, such as how a logger sampled each column. Empty rows may be anywhere, and totals and footnotes
at the end. None of these is counted as data.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, pairwise, zip_longest
from statistics import median_low

from clio_summarizer.content.formats import cells
from clio_summarizer.content.formats.profile import MOST_VARIABLES, Table, Variable, counted

type Row = list[str]

_PROBED_ROWS = 200
_NOTES = 12
_TOTALS = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_OPEN_BRACKET = re.compile(r"[(\[][^()\[\]]*$")
_BARE_NAME = re.compile(r"#? ?[^\W\d]\S*")
_NAME = re.compile(r"#? ?[^\W\d][\w ./%°#()\[\]^-]{0,48}")


@dataclass(slots=True)
class Grid:
    above: list[Row]  # with the remarks under the units
    header: Row  # empty if there is none
    units: Row
    body: list[Row]
    below: list[Row]
    valued: list[int]  # the columns that hold numbers or dates

    def is_surely_table(self) -> bool:
        """For text whose name does not say so. Prose, code and logs must all fail this."""
        rows = self.body[:_PROBED_ROWS]
        width = len(self.header or rows[0]) if rows else 0
        if width < 2 or len(rows) < max(3, len(self.above) // 4) or not self.valued:
            return False
        if sum(len(row) != width for row in rows) * 20 > len(rows):
            return False
        if not self.header:
            return not self.above and len(self.valued) == width
        if not self.header[0] and not self.header[-1]:  # drawn with borders, as in Markdown
            return False
        names = list(filter(None, self.header))
        are_names = all(_NAME.fullmatch(name) and name.count("(") == name.count(")") for name in names)
        return are_names and len(set(names)) == len(names) > 1 and len(self.above) <= _NOTES


def tidy(rows: Iterable[Row]) -> list[Row]:
    """Cells without their padding. A row with nothing in it becomes an empty list."""
    return list(map(_tidy_row, rows))


def lay_out(rows: list[Row]) -> Grid | None:
    """None if no cell is filled."""
    after_gap = [index for index in range(1, min(len(rows), _NOTES)) if rows[index] and not rows[index - 1]]
    after_gap = [sum(map(bool, rows[:index])) for index in after_gap]
    if not (rows := list(filter(None, rows))):
        return None
    probe = rows[:_PROBED_ROWS]
    probe = probe[len(probe) // 2 :]
    usual = median_low(map(_filled, probe)) if len(probe) > 2 else max(map(_filled, probe))
    valued = [index for index, column in enumerate(_columns(probe)[:MOST_VARIABLES]) if _is_valued(column)]

    def is_wordy(index: int) -> bool:
        """Whether the row has words where the data has values."""
        found = [
            cell for column in valued if (cell := _at(rows[index], column)) and not cells.is_missing(cell)
        ]
        return bool(found) and not any(
            cells.is_value(word) for cell in found for word in (cell, *cell.split())
        )

    def may_head(index: int) -> bool:
        filled = _filled(rows[index])
        if rows[index][0].startswith("#") and index + 1 < len(rows) and is_wordy(index + 1):
            return False
        return filled >= usual or (is_wordy(index) and filled > 1 and filled * 2 > usual)

    def is_remarks(index: int) -> bool:
        """Whether the row lies between one of words and the data, and lacks the data's time or number."""
        if index + 1 >= len(rows) or rows[index][0] or 0 not in valued:
            return False
        return is_wordy(index - 1) and is_wordy(index) and not is_wordy(index + 1)

    set_apart = (index for index in after_gap if is_wordy(index) and _filled(rows[index]) >= usual)
    start = next(chain(set_apart, filter(may_head, range(len(rows))), [0]))
    while start + 1 < len(rows) and is_wordy(start + 1) and _variety(rows[start + 1]) > _variety(rows[start]):
        start += 1
    if is_remarks(start + 3) and is_wordy(start + 1) and _variety(rows[start + 1]) >= usual:
        start += 1  # the export details were as wide as the table
    has_header = _is_header(rows[start], valued) if valued else not _is_like(rows[start], rows[start + 1 :])
    has_remarks = has_header and is_remarks(start + 2)
    has_units = has_remarks or (
        has_header and start + 2 < len(rows) and is_wordy(start + 1) and not is_wordy(start + 2)
    )
    begin, end = start + has_header + has_units + has_remarks, len(rows)
    has_totals = sum(map(_is_total, rows[-_PROBED_ROWS:])) <= 2  # more often, the word is a category
    while end > max(begin + 1, len(rows) - _NOTES) and (
        len(rows[end - 1]) == 1 < usual or (has_totals and _is_total(rows[end - 1]))
    ):
        end -= 1
    width = median_low(map(len, probe))
    header = rows[start] if has_header else _commented_header(rows[:start], width)
    above = [row for row in rows[:start] if row is not header] + rows[begin - has_remarks : begin]
    units = rows[start + 1] if has_units else []
    return Grid(above, _rejoined(header, width), units, rows[begin:end], rows[end:], valued)


def table_of(grid: Grid, mark: str | None, count: Callable[[int], str] | None = None) -> Table:
    """`mark` is the decimal mark to assume. For a sample, `count` words the size from the rows in it."""
    mark = cells.decimal_mark(chain.from_iterable(grid.body[:_PROBED_ROWS])) or mark
    columns: list[Variable] = []
    for index, (name, unit, column) in enumerate(zip_longest(grid.header, grid.units, _columns(grid.body))):
        if name or any(column or ()):
            shown = column if column and len(columns) < MOST_VARIABLES else ()
            variable = cells.describe(name or f"column {index + 1}", shown, mark)
            if unit and not cells.is_missing(unit):
                variable.attributes = {"units": unit.strip("[]()")}
            columns.append(variable)
    asides = [" ".join(filter(None, row)) for row in grid.above[:_NOTES] + grid.below]
    notes = [f"Note: {aside}" for aside in asides if not aside.startswith(("```", "sep="))]
    table = Table(counted(len(grid.body), "row"), columns, notes, bool(grid.header))
    if count:
        table.mark_as_sample(len(grid.body), count(len(grid.body)))
    return table


def _tidy_row(row: Row) -> Row:
    joined = "".join(row)
    if not joined.isascii():
        row = list(map(cells.tidy, row))
    elif " " in joined or not joined.isprintable():
        row = list(map(str.strip, row))
    return row if any(row) else []


def _columns(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*rows, fillvalue=""))


def _at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _variety(row: Row) -> int:
    return len(set(row) - {""})


def _is_valued(column: tuple[str, ...]) -> bool:
    present = [cell for cell in column if not cells.is_missing(cell)]
    return sum(map(cells.is_value, present)) * 2 > len(present)


def _is_header(row: Row, valued: list[int]) -> bool:
    """It has words where the data has values, or it names those columns by successive years or counts."""
    found = [cell for column in valued if not cells.is_missing(cell := _at(row, column))]
    values = list(filter(cells.is_value, found))
    years = [int(cell) for cell in values if re.fullmatch(r"(1[89]|20)\d\d", cell)]
    steps = {later - earlier for earlier, later in pairwise(years)}
    counts = len(found) > len(values) > 2 and values in (_counting(0, values), _counting(1, values))
    return (
        len(values) * 2 <= len(found) or counts or (len(years) == len(values) and steps in ({1}, {5}, {10}))
    )


def _counting(first: int, values: list[str]) -> list[str]:
    return [str(first + index) for index in range(len(values))]


def _commented_header(above: list[Row], width: int) -> Row:
    """A header may open a block of comments."""
    return next((row for row in above if len(row) == width > 1 and all(map(_BARE_NAME.fullmatch, row))), [])


def _rejoined(header: Row, width: int) -> Row:
    """An unquoted comma in brackets, as in `Height (m, input)`, is part of the name if the data says so."""
    names: Row = []
    for cell in header[:MOST_VARIABLES] if len(header) > width else ():
        if names and _OPEN_BRACKET.search(names[-1]):
            names[-1] += f", {cell}"
        else:
            names.append(cell)
    return names if len(names) == width else header


def _is_like(row: Row, below: list[Row]) -> bool:
    """Whether a row of words is data too, as one of its cells recurs down its column."""
    others = [other for other in below[:_PROBED_ROWS] if other != row]  # a header may be repeated whole
    return any(cell and column.count(cell) > 1 for cell, column in zip(row, _columns(others), strict=False))


def _is_total(row: Row) -> bool:
    return _TOTALS.fullmatch(next(filter(None, row))) is not None
