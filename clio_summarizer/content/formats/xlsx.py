"""Excel workbooks as tables. A long sheet is sampled from start to end, or if streamed, at its start.

The text cells of the rows that pass by, sampled or not, are kept for search.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time
from functools import partial
from itertools import chain, islice

from python_calamine import CellError

from clio_summarizer.content.formats import grid, profile, workbooks
from clio_summarizer.content.outcome import LARGEST_UNSHOWN, Content, Unreadable
from clio_summarizer.content.source import Source

type _Sample = tuple[list[grid.Row], Callable[[int], str] | None]  # see `grid.table_of`

_SHEETS = 30
_CELLS = 500_000  # shared among the sheets
_GAP_ROWS = 10
_END_ROWS = 200  # always read, for the header and the totals


class _TextCells:
    """A line for each row, and each line once."""

    def __init__(self) -> None:
        self._lines: dict[str, None] = {}
        self.room = LARGEST_UNSHOWN

    def note(self, row: Sequence[object]) -> None:
        if self.room > 0:
            line = ", ".join([cell for cell in row if isinstance(cell, str)])
            if line and line not in self._lines:
                self._lines[line] = None
                self.room -= len(line) + 1

    def noting(self, sheet: workbooks.Sheet) -> workbooks.Sheet:
        """The same sheet, whose rows are noted as they are read."""

        def rows() -> Iterator[Sequence[object]]:
            for row in sheet.rows:
                self.note(row)
                yield row

        return sheet._replace(rows=rows())

    def encoded(self) -> bytes:
        return "\n".join(self._lines).encode(errors="replace")


def read(source: Source) -> Content:
    book = workbooks.load(source)
    count = min(book.total, _SHEETS)
    texts = _TextCells()
    described = map(texts.noting, islice(book.sheets, count))
    tables = {sheet.name: table for sheet in described if (table := _table(sheet, _CELLS // count))}
    if not tables:
        raise Unreadable("the XLSX file holds no cells")
    for sheet in book.sheets:
        if sheet.held_cells and texts.room > 0:
            for row in chain([[sheet.name]], sheet.rows):
                texts.note(row)
    content = profile.of_sheets(tables, len(tables) + book.total - count, book.properties)
    return content._replace(unshown=texts.encoded())


def _table(sheet: workbooks.Sheet, room: int) -> profile.Table | None:
    rows, count = _spread(sheet, room) if sheet.held_cells else _start(sheet, room)
    found = grid.lay_out(grid.tidy(rows))
    return grid.table_of(found, ".", count) if found else None


def _spread(sheet: workbooks.Sheet, room: int) -> _Sample:
    step, passed = math.ceil(sheet.held_cells / room), 0
    rows: list[grid.Row] = []
    for index, row in enumerate(sheet.rows):
        if row.count(None) == len(row):
            rows.append([])
        elif index % step == 0 or not _END_ROWS <= index < sheet.height - _END_ROWS:
            rows.append(list(map(_written, row)))
        else:
            passed += 1
    return rows, (lambda sampled: profile.counted(sampled + passed, "row")) if passed else None


def _start(sheet: workbooks.Sheet, room: int) -> _Sample:
    rows: list[grid.Row] = []
    for row in sheet.rows:
        if room <= 0:  # after empty rows the table has ended, and formatting goes on below it
            return rows, partial(_estimate, sheet.height) if any(map(any, rows[-_GAP_ROWS:])) else None
        rows.append(list(map(_written, row)))
        room -= len(row)
    return rows, None


def _estimate(declared: int, sampled: int) -> str:
    return profile.estimated_rows(declared) if declared > sampled else f"over {sampled:,} rows"


def _written(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime) and cell.time() == time.min:
        return str(cell.date())
    return "" if cell is None else str(cell)
