"""What a column of written cells holds: numbers, dates or text, and their range.

A column is of the type of most of its cells. Where its spelling can be read two ways, such as 1,200 or
01/02/2024, the column's other cells decide, and for numbers then the other columns. If nothing decides, the
profile says so and gives no range.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import filterfalse

from clio_summarizer.content.formats.profile import Variable, counted, examples, span

_MISSING = re.compile(r"|-+|\?|n/?a|nan|null|none|#[a-z/0]+[!?]?", re.IGNORECASE)
_SIGNED = re.compile(
    r"(?P<sign>[-+(]?)(?P<before>[$€£¥]?) ?(?P<digits>[.,]?\d(?:[\d.,']| (?=\d{3}\b))*(?:[eE][-+]?\d+)?)"
    r"(?P<minus>[-)]?)(?P<after> ?[%$€£]| [^\W\d][\w/]{0,7}| ?°[CF]?)?"
)
_SPELLINGS = {  # by decimal mark; a leading zero makes a code, such as a postcode
    mark: re.compile(
        rf"(?:0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d*(?=[{mark}]\d))"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
_SIMPLE = {  # by decimal mark: numbers that a float tells apart, with nothing to interpret
    mark: re.compile(rf"-?+(?:0|[1-9][0-9]{{0,14}}+){fraction}")
    for mark, fraction in (
        (".", r"(?:\.[0-9]++)?+(?:[eE][-+]?[0-9][0-9]?)?"),
        (",", "(?:,[0-9]++)?+"),
        (None, ""),
    )
}
_PLAIN = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_DATE = re.compile(
    r"(\d{1,4}[-/. ]\w{1,9}[-/. ]\d{1,4}|[A-Za-z]{3,9} \d\d?, \d{4})([T ]\d\d?:\d\d[\w:.+ -]*)?",
)
_DATE_FORMATS = (
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d/%m/%y",
    "%m/%d/%y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y",
)  # fmt: skip
_DATE_NAME = re.compile(r"(?<![a-z])date(?![a-z])", re.IGNORECASE)
_DAY_ZERO, _SERIAL_DAYS = date(1899, 12, 30), range(20_000, 55_000)
_CONSTANT_ROWS = 5  # in fewer, a repeated value is chance
_PROBED = 500  # distinct cells, which settle a column's type and spelling


def tidy(cell: str) -> str:
    """Without padding, and with its accents composed."""
    return (cell if cell.isascii() else unicodedata.normalize("NFC", cell).replace("\xa0", " ")).strip()


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


def is_value(cell: str) -> bool:
    """Whether it is written as a number or a date."""
    return bool(_parts(cell) or _DATE.fullmatch(cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the unambiguous cells use."""
    votes: Counter[str] = Counter()
    for parts in filter(None, map(_parts, cells)):
        if len(marks := [mark for mark in _SPELLINGS if _SPELLINGS[mark].fullmatch(parts["digits"])]) == 1:
            votes.update(marks)
    return votes.most_common(1)[0][0] if votes else None


def describe(name: str, cells: Sequence[str], mark: str | None) -> Variable:
    """`mark` is the rest of the table's decimal mark."""
    counts = Counter(cells)
    absent = sum(counts.pop(cell) for cell in list(filter(_MISSING.fullmatch, counts)))
    if not counts:
        return Variable(name, "empty")
    probe = list(counts)[:: len(counts) // _PROBED + 1]
    column = None
    if any(map(is_value, probe)):
        column = _dates(name, counts, probe) or _numbers(name, counts, decimal_mark(probe) or mark)
    if column is None:
        commonest = (cell for cell, _ in counts.most_common(_PROBED))
        column = Variable(name, f"text, {counted(len(counts), 'different value')}", examples(commonest))
        if len(counts) == 1 and not absent and len(cells) >= _CONSTANT_ROWS:
            column.constant = cells[0]
    if absent:
        column.values += f"; {absent:,} missing"
    return column


def _parts(cell: str) -> re.Match[str] | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    parts = _SIGNED.fullmatch(cell)
    return parts if parts and (parts["sign"] == "(") == (parts["minus"] == ")") else None


def _numbers(name: str, counts: Counter[str], mark: str | None) -> Variable | None:
    values: dict[str, float] = {}
    units, doubtful = set(), ""
    spelling, plain = _SPELLINGS[mark or "."], _PLAIN[mark or "."]
    extremes, unusual = _sift(counts, mark)
    for cell in extremes + unusual:
        if (parts := _parts(cell)) and spelling.fullmatch(digits := parts["digits"]):
            if mark is None and ("," in digits or "." in digits):
                doubtful = cell
            digits = digits.translate(plain)
            value = int(digits) if digits.isdigit() and len(digits) < 40 else float(digits)
            if math.isfinite(value):
                values[cell] = -value if parts["sign"] == "-" or parts["minus"] else value
                units.add(parts["before"] or (parts["after"] or "").strip())
    others = _others(counts, filterfalse(values.__contains__, unusual))
    if len(units := units - {""}) > 1 or others is None:
        return None
    ends = min(values.values()), max(values.values())
    extent = _two_ways(doubtful) if doubtful else span(*ends)
    if not doubtful and _DATE_NAME.search(name) and all(int(end) in _SERIAL_DAYS for end in ends):
        extent += f", which as spreadsheet dates is {span(*(_DAY_ZERO + timedelta(end) for end in ends))}"
    return Variable(name, "number", extent + others, {"units": units.pop()} if units else {})


def _sift(counts: Counter[str], mark: str | None) -> tuple[list[str], list[str]]:
    """The least and greatest of the simple numbers, which stand for them all, and the other cells."""
    unusual = list(filterfalse(_SIMPLE[mark].fullmatch, counts))
    if not (simple := list(filterfalse(set(unusual).__contains__, counts) if unusual else counts)):
        return [], unusual
    values = list(map(float, " ".join(simple).replace(",", ".").split() if mark == "," else simple))
    return [simple[values.index(end)] for end in (min(values), max(values))], unusual


def _dates(name: str, counts: Counter[str], probe: list[str]) -> Variable | None:
    if not (probed := {match[1] for match in map(_DATE.fullmatch, probe) if match}):
        return None
    fits = {form: len(_parsed(probed, form)) for form in _DATE_FORMATS}
    written = {cell: match[1] for cell in counts if (match := _DATE.fullmatch(cell))}
    best = [form for form in fits if fits[form] == max(fits.values())]
    readings = [_parsed(set(written.values()), form) for form in best]
    days = max(readings, key=len)
    if (others := _others(counts, (cell for cell in counts if written.get(cell) not in days))) is None:
        return None
    ends = {
        (min(reading.values()), max(reading.values())) for reading in readings if len(reading) == len(days)
    }
    extent = span(*ends.pop()) if len(ends) == 1 else _two_ways(next(iter(written)))
    has_times = any(cell != day for cell, day in written.items())
    return Variable(name, "date and time" if has_times else "date", extent + others)


def _parsed(texts: Iterable[str], form: str) -> dict[str, date]:
    days = {}
    for text in texts:
        if form[2] in text and text[:4].isdigit() == form.startswith("%Y"):  # strptime is slow to refuse
            with suppress(ValueError):
                is_iso = len(text) == 10 and text[4] == text[7] == "-" and text.isascii()
                days[text] = date.fromisoformat(text) if is_iso else date.strptime(text, form)
    return days


def _others(counts: Counter[str], strays: Iterable[str]) -> str | None:
    """A remark on the cells that are not of the column's type. None if they are half of it."""
    rest = Counter({cell: counts[cell] for cell in strays})
    if rest.total() * 2 >= counts.total():
        return None
    return f"; also {examples(cell for cell, _ in rest.most_common(3))}" if rest else ""


def _two_ways(cell: str) -> str:
    return f'no range, as "{cell}" can be read two ways'
