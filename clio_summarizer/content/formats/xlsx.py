"""Excel workbooks. Sheets are streamed, and only the start of a long one is read."""

from collections.abc import Callable
from datetime import datetime, time
from functools import partial
from typing import Any

import openpyxl  # type: ignore[import-untyped]

from clio_summarizer.content.formats import grid, profile
from clio_summarizer.content.outcome import Content, Unreadable
from clio_summarizer.content.source import Source, as_file

_SHEETS = 30
_CELLS = 500_000  # shared among the sheets


def read(source: Source) -> Content:
    book = openpyxl.load_workbook(as_file(source), read_only=True, data_only=True, keep_links=False)
    sheets = book.worksheets[:_SHEETS]
    tables = {sheet.title: table for sheet in sheets if (table := _table(sheet, _CELLS // len(sheets)))}
    if not tables:
        raise Unreadable("the XLSX file holds no cells")
    return profile.of_sheets(tables, len(tables) + len(book.worksheets) - len(sheets))


def _table(sheet: Any, room: int) -> profile.Table | None:
    declared = sheet.max_row or 0
    sheet.reset_dimensions()  # some writers declare too few cells
    rows: list[grid.Row] = []
    count: Callable[[int], str] | None = None
    for row in sheet.iter_rows(values_only=True):
        if room <= 0:
            if any(rows[-1]):  # otherwise the table has ended, and formatting goes on below it
                count = partial(_estimate, declared)
            break
        rows.append([_written(cell) for cell in row])
        room -= len(row)
    found = grid.lay_out(grid.tidy(rows))
    return grid.table_of(found, ".", count) if found else None


def _estimate(declared: int, sampled: int) -> str:
    return profile.estimated_rows(declared) if declared > sampled else f"over {sampled:,} rows"


def _written(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time.min:
        return str(cell.date())
    return "" if cell is None else str(cell)
