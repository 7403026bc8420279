"""The facts about a dataset, and their two forms: a profile for the model, and a label of one sentence.

Both are bounded, however much the file holds, and both repeat only what is in the file.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from clio_summarizer.content.outcome import Content, converted

MOST_VARIABLES = 200  # described in a profile
MOST_ATTRIBUTES = 24  # of a file, and of each thing in it

_PROFILE_CHARACTERS = 16_000
_NAMES_IN_LABEL = 10
_EXAMPLES = 12
_TITLES = ("title", "description", "summary")
_LONG_NAMES = ("long_name", "standard_name", "description")
_UNITS = ("units", "unit")
_PLACEHOLDERS = frozenset({"", "none", "n/a", "unknown", "untitled", "title"})
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{3})[.!?]\s+(?=[A-Z])|\n\s*\n")
_YEAR = re.compile(r"(1[89]|20)\d\d")
_LISTED_YEARS = 3
_JOINERS = "\u200c\u200d"  # part of the spelling of Persian words and of emoji
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


@dataclass(slots=True)
class Variable:
    """A column or an array."""

    name: str
    type: str  # with the shape, for an array
    values: str = ""  # a range, or examples
    attributes: Mapping[str, str] = field(default_factory=dict)
    is_axis: bool = False  # a coordinate, which says little about the subject
    size: int = 0  # elements, for an array
    short_name: str = ""  # for the label: without its groups
    constant: str = ""  # the text, if it holds only one

    def __post_init__(self) -> None:
        self.short_name = self.short_name or self.name


@dataclass(slots=True)
class Table:
    rows: str  # in words, as the count may be an estimate
    columns: list[Variable]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True

    def mark_as_sample(self, sampled: int, rows: str) -> None:
        """`rows` is the size of the whole."""
        self.rows = rows
        self.notes.append(f"Ranges and values are from a sample of {counted(sampled, 'row')}.")
        for column in self.columns:
            column.constant = ""


def brief(text: str, most: int = 80) -> str:
    """One printable line."""
    line = " ".join(_COLOURS.sub("", text[: 4 * most]).split())
    line = "".join(character for character in line if character.isprintable() or character in _JOINERS)
    return line if len(line) <= most else f"{line[: most - 1].rsplit(' ', 1)[0]}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def estimated_rows(count: float, *, is_least: bool = False) -> str:
    return f"about {int(float(f'{count:.2g}')):,} rows{' or more' * is_least}"


def listed(items: Sequence[str], most: int = _NAMES_IN_LABEL) -> str:
    if len(items) > most:
        items = [*items[:most], "others"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def span(low: object, high: object) -> str:
    low, high = (f"{end:.15g}" if isinstance(end, float) else brief(str(end)) for end in (low, high))
    return low if low == high else f"{low} to {high}"


def examples(values: Iterable[str]) -> str:
    return listed([f'"{brief(value, 60)}"' for value in dict.fromkeys(values) if value], _EXAMPLES)


def of_table(title: str, table: Table, attributes: Mapping[str, str] | None = None) -> Content:
    subject = _titled(f"{title} of {_table_size(table)}", _first_of(attributes or {}, _TITLES))
    lines = [f"{subject}.", *_attribute_lines(attributes or {}), *_table_lines(table)]
    return _dataset(lines, f"{subject}{_names(table.columns) if table.has_header else ''}.")


def of_sheets(sheets: Mapping[str, Table], total: int, attributes: Mapping[str, str]) -> Content:
    """`total` also counts the sheets that are not described."""
    if total == 1 and sheets:
        ((name, table),) = sheets.items()
        return of_table(f'Excel sheet "{brief(name)}"', table, attributes)
    names = listed([brief(name) for name in sheets], 5)
    kind, title = f"Excel workbook of {counted(total, 'sheet')}", _first_of(attributes, _TITLES)
    lines = [f"{_titled(kind, title)}.", *_attribute_lines(attributes)]
    for name, table in sheets.items():
        lines += [f'Sheet "{brief(name)}" of {_table_size(table)}.', *_table_lines(table)]
    columns = [column for table in sheets.values() if table.has_header for column in table.columns]
    subject = _titled(f"{kind}: {names}", title) if title else f"{kind} ({names})"
    return _dataset(lines, f"{subject}{' with columns' if columns else ''}{_names(columns)}.")


def of_arrays(
    title: str,
    variables: Sequence[Variable],
    attributes: Mapping[str, str],
    notes: Sequence[str] = (),
    total: str = "",
) -> Content:
    """`total` is the number of variables in words, if some are not described. The main ones come first."""
    kind = f"{title} with {total or counted(len(variables), 'variable')}"
    subject = _titled(kind, _first_of(attributes, _TITLES) or _stored_title(variables))
    lines = [f"{subject}.", *_attribute_lines(attributes), *map(_line, variables[:MOST_VARIABLES]), *notes]
    return _dataset(lines, f"{subject}{_names(variables)}.")


def of_array(title: str, array: Variable) -> Content:
    sentence = f"{title} of {array.type}{f', with values {array.values}' if array.values else ''}."
    return _dataset([sentence], sentence)


def _dataset(lines: list[str], label: str) -> Content:
    text = "\n".join(lines)
    if len(text) > _PROFILE_CHARACTERS:
        text = text[:_PROFILE_CHARACTERS].rpartition("\n")[0] + "\nThe rest is left out."
    return converted(text, "dataset", label)


def _table_size(table: Table) -> str:
    return (
        f"{table.rows} and {counted(len(table.columns), 'column' if table.has_header else 'unnamed column')}"
    )


def _table_lines(table: Table) -> list[str]:
    return [*map(_line, table.columns[:MOST_VARIABLES]), *(brief(note, 200) for note in table.notes)]


def _attribute_lines(attributes: Mapping[str, str]) -> list[str]:
    return [f"{brief(key)}: {brief(value, 300)}" for key, value in attributes.items()][:MOST_ATTRIBUTES]


def _line(variable: Variable) -> str:
    facts = [variable.type, variable.values, *_attribute_lines(variable.attributes)]
    return f"- {brief(variable.name, 160)}: {'; '.join(filter(None, facts))}"


def _titled(kind: str, title: str) -> str:
    return f"{words} ({kind})" if (words := _phrase(title, 120)) else kind


def _stored_title(variables: Sequence[Variable]) -> str:
    """NeXus keeps the title in a variable. A file of several entries has no one title."""
    titles = {variable.constant for variable in variables if variable.short_name.lower() == "title"}
    return titles.pop() if len(titles) == 1 else ""


def _phrase(text: str, most: int) -> str:
    """No more than its first sentence, so that the label stays one."""
    return brief(_SENTENCE_END.split(text.strip(), maxsplit=1)[0], most).rstrip(".!? ")


def _names(variables: Sequence[Variable]) -> str:
    """Groups often repeat the same variables, and each name is given once. Columns of years are one span."""
    years = [variable.short_name for variable in variables if _YEAR.fullmatch(variable.short_name)]
    names: dict[str, str] = {}
    for variable in variables:
        if len(years) > _LISTED_YEARS and _YEAR.fullmatch(variable.short_name):
            names.setdefault(years[0], f"years from {min(years)} to {max(years)}")
        elif len(names) <= _NAMES_IN_LABEL:
            names.setdefault(variable.short_name, _mention(variable))
    return f": {listed(list(names.values()))}" if names else ""


def _mention(variable: Variable) -> str:
    name = brief(variable.short_name)
    if variable.is_axis:
        return name
    meaning = _phrase(_first_of(variable.attributes, _LONG_NAMES), 80)
    if meaning.casefold().replace("_", " ") == name.casefold().replace("_", " "):
        meaning = ""
    units = brief(_first_of(variable.attributes, _UNITS), 30)
    if units == "1" or units.casefold() in re.split(r"[\s()\[\]]", meaning.casefold()):
        units = ""
    constant = f'"{_phrase(variable.constant, 60)}"' if variable.constant and not variable.size else ""
    detail = ", ".join(filter(None, [name if meaning else "", units, constant]))
    return f"{meaning or name} ({detail})" if detail else name


def _first_of(attributes: Mapping[str, str], keys: Sequence[str]) -> str:
    folded = {key.lower(): value for key, value in attributes.items()}
    return next((folded[key] for key in keys if folded.get(key, "").strip().lower() not in _PLACEHOLDERS), "")
