"""JSON Lines, and JSON arrays of records, as tables. A large file is sampled from start to end.

A nested object gives columns with dotted names. Numbers keep their spelling, and are read as a CSV's are.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from clio_summarizer.content.formats import cells, profile, sampling
from clio_summarizer.content.outcome import Content
from clio_summarizer.content.source import Source

type _Record = dict[str, Any]

_DEPTH = 3  # of dotted names
_LISTED = 1000  # items of a column of lists, which give its examples
_ATTEMPTS = 1000  # to find where a record begins in a window
_OPENING = re.compile(r"\s*\[\s*")
_SEPARATOR = re.compile(r"\s*,?\s*")
_BOUNDARY = re.compile(r"\}\s*,\s*(?=\{)")
_LINE = re.compile(r"\S[^\r\n]*")
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False).raw_decode


@dataclass(slots=True)
class _Found:
    records: list[_Record] = field(default_factory=list)
    characters: int = 0  # that they take up
    strays: int = 0  # lines that are no record
    rest: str = ""  # what follows the records of an array


def read(source: Source, encoding: str, *, named: bool, whole: bool) -> Content | None:
    """None if the text is not records. `named` says that the file's name calls it JSON Lines."""
    windows = sampling.windows(source, encoding)
    is_sample = len(windows) > 1
    found = _first(windows[0], is_cut=is_sample)
    if is_sample and len(found.records) < 2:  # they are too long for a window
        windows = sampling.windows(source._replace(size=sampling.WHOLE_BYTES), encoding)
        found = _first(windows[0], is_cut=True)
    is_array = bool(_OPENING.match(windows[0]))
    keys = Counter(chain.from_iterable(found.records))
    usual = {key for key, count in keys.items() if count * 2 > len(found.records)}
    if not usual or len(found.records) < max(1 if named else 2, found.strays):
        return None
    if is_array and (found.rest[:1] not in "{" if is_sample else found.rest.strip() != "]"):
        return None
    for window in windows[1:]:
        is_last = whole and window is windows[-1]
        more = _middle(window, usual, is_last) if is_array else _lines(window, skip=1, is_cut=not is_last)
        found.records += more.records
        found.characters += more.characters
        found.strays += more.strays
    count = len(found.records)
    table = profile.Table(profile.counted(count, "row"), _columns(found.records))
    if found.strays:
        table.notes.append(f"Left out, as no record: {profile.counted(found.strays, 'line')}.")
    if is_sample:
        character_bytes = sum(len(window.encode(encoding, "replace")) for window in windows) / sum(
            map(len, windows)
        )
        rows = count * source.size / (found.characters * character_bytes)
        table.mark_as_sample(count, profile.estimated_rows(rows, is_least=not whole))
    return profile.of_table("JSON table" if is_array else "JSON Lines table", table)


def _first(text: str, *, is_cut: bool) -> _Found:
    opening = _OPENING.match(text)
    return _run(text, opening.end()) if opening else _lines(text, skip=0, is_cut=is_cut)


def _record(text: str, start: int) -> tuple[_Record, int] | None:
    """With the place where the next one would begin."""
    try:
        record, end = _decode(text, start)
    except ValueError, RecursionError:
        return None
    separator = _SEPARATOR.match(text, end)
    return (record, separator.end()) if separator and isinstance(record, dict) else None


def _run(text: str, start: int) -> _Found:
    records, end = [], start
    while found := _record(text, end):
        record, end = found
        records.append(record)
    return _Found(records, end - start, rest=text[end:])


def _lines(text: str, *, skip: int, is_cut: bool) -> _Found:
    lines = _LINE.findall(text)[skip : -1 if is_cut else None]
    found = _Found(characters=sum(map(len, lines)) + len(lines))
    for line in lines:
        run = _run(line, 0)
        found.records += run.records
        found.strays += bool(run.rest)
    return found


def _middle(window: str, usual: Set[str], is_last: bool) -> _Found:
    """A run of objects that ends before the window does, or has other keys, is a list inside a record."""
    resume = 0
    for boundary in islice(_BOUNDARY.finditer(window), _ATTEMPTS):
        if boundary.end() >= resume:
            run = _run(window, boundary.end())
            reaches_end = run.rest.strip() == "]" if is_last else run.rest[:1] in "{"
            if run.records and reaches_end and len(usual & run.records[0].keys()) * 2 > len(usual):
                return run
            resume = boundary.end() + run.characters
    return _Found()


def _columns(records: list[_Record]) -> list[profile.Variable]:
    columns: defaultdict[str, list[Any]] = defaultdict(list)
    for record in records:
        for name, value in _fields(record, "", _DEPTH):
            columns[name].append(value)
    parents = {name.rpartition(".")[0] for name in columns}
    names = [name for name in columns if name not in parents or any(columns[name])]  # not just a null object
    return [
        _describe(name, columns[name] if index < profile.MOST_VARIABLES else [], len(records))
        for index, name in enumerate(names)
    ]


def _fields(record: _Record, prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value and depth > 1:
            yield from _fields(value, f"{prefix}{key}.", depth - 1)
        else:
            yield prefix + key, value


def _describe(name: str, values: list[Any], rows: int) -> profile.Variable:
    if not (present := [value for value in values if value is not None]):
        return profile.Variable(name, "empty")
    nested = [value for value in present if isinstance(value, list | dict)]
    if len(nested) * 2 > len(present):
        items = (item for item in islice(chain.from_iterable(nested), _LISTED) if isinstance(item, str))
        return profile.Variable(
            name, "list" if isinstance(nested[0], list) else "object", profile.examples(items)
        )
    written = [cells.tidy(value) if isinstance(value, str) else json.dumps(value) for value in present]
    return cells.describe(name, written + [""] * (rows - len(written)), ".")
