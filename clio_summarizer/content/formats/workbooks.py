"""The rows of an Excel workbook's sheets.

calamine is over ten times as fast as openpyxl, but holds a whole sheet, with every empty cell between its
corners. So openpyxl streams the workbooks that are too large for that.
"""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from python_calamine import CalamineWorkbook, SheetTypeEnum

from clio_summarizer.content.source import Source, as_file

_HELD_BYTES = 128 << 20  # unpacked
_HELD_CELLS = 4_000_000
_PROPERTIES = ("title", "subject", "description", "keywords")
_SHEET = re.compile(rb"<(?:\w+:)?worksheet\b")
_CORNER = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]+)(\d+)"')
_COLUMN = re.compile(rb' r="([A-Z]+)\d')
_LAST_ROW = re.compile(rb'.* r="[A-Z]+(\d+)"', re.DOTALL)


class Sheet(NamedTuple):
    name: str
    rows: Iterable[Sequence[object]]  # from cell A1; an empty cell is None
    height: int  # which a streamed sheet only declares, if at all
    held_cells: int = 0  # 0 if it is streamed


class Workbook(NamedTuple):
    properties: dict[str, str]
    total: int
    sheets: Iterator[Sheet]


def load(source: Source) -> Workbook:
    return _held(source) if _can_be_held(source) else _streamed(source)


def _can_be_held(source: Source) -> bool:
    with zipfile.ZipFile(as_file(source)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _HELD_BYTES:
            return False
        return all(_area(archive, name) <= _HELD_CELLS for name in archive.namelist())


def _area(archive: zipfile.ZipFile, name: str) -> int:
    """The cells from A1 to a sheet's far corner. Some writers declare no corner, or always A1."""
    with archive.open(name) as member:
        if not _SHEET.search(xml := member.read(4096)):
            return 0
        if corner := _CORNER.search(xml):
            return _number(corner[1]) * int(corner[2])
        xml += member.read()
    last = _LAST_ROW.match(xml)
    return max(map(_number, set(_COLUMN.findall(xml)))) * int(last[1]) if last else 0


def _number(column: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(column)))


def _held(source: Source) -> Workbook:
    book = CalamineWorkbook.from_filelike(as_file(source))
    names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]

    def sheet(name: str) -> Sheet:
        cells = book.get_sheet_by_name(name, load_merged_cells=False)
        if cells.start is None or cells.end is None:
            return Sheet(name, [], 0)
        margin, height = [None] * cells.start[1], cells.end[0] + 1
        rows = (margin + row for row in cells.iter_rows(preserve_errors=True, empty_as_none=True))
        return Sheet(name, rows, height, height * (cells.end[1] + 1))

    return Workbook(_properties(book.workbook_properties), len(names), map(sheet, names))


def _streamed(source: Source) -> Workbook:
    import openpyxl  # type: ignore[import-untyped]

    book = openpyxl.load_workbook(as_file(source), read_only=True, data_only=True, keep_links=False)

    def sheet(cells: Any) -> Sheet:
        height = cells.max_row or 0
        cells.reset_dimensions()  # some writers declare too few cells
        return Sheet(cells.title, cells.iter_rows(values_only=True), height)

    return Workbook(_properties(book.properties), len(book.worksheets), map(sheet, book.worksheets))


def _properties(holder: Any) -> dict[str, str]:
    return {key: value for key in _PROPERTIES if (value := getattr(holder, key))}
