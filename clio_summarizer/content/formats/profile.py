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
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


@dataclass(slots=True)
class Variable:
    """A column or an array."""

    name: str
    type: str  # with the shape, for an array
    values: str = ""  # a range, or examples
    attributes: Mapping[str, str] = field(default_factory=dict)
    is_axis: bool = False  # a coordinate, which says little about the subject


@dataclass(slots=True)
class Table:
    rows: str  # in words, as the count may be an estimate
    columns: list[Variable]
    notes: list[str] = field(default_factory=list)
    has_header: bool = True


def brief(text: str, most: int = 80) -> str:
    """One printable line."""
    line = "".join(filter(str.isprintable, " ".join(_COLOURS.sub("", text[: 4 * most]).split())))
    return line if len(line) <= most else f"{line[: most - 1].rsplit(' ', 1)[0]}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def estimated_rows(count: float) -> str:
    return f"about {int(float(f'{count:.2g}')):,} rows"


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
    subject = f"{title}{_titled(attributes or {})} of {_table_size(table)}"
    lines = [f"{subject}.", *_attribute_lines(attributes or {}), *_table_lines(table)]
    return _dataset(lines, f"{subject}{_names(table.columns) if table.has_header else ''}.")


def of_sheets(sheets: Mapping[str, Table], total: int) -> Content:
    """`total` also counts the sheets that are not described."""
    if total == 1 and sheets:
        ((name, table),) = sheets.items()
        return of_table(f'Excel sheet "{brief(name)}"', table)
    subject = f"Excel workbook of {counted(total, 'sheet')}"
    lines = [f"{subject}."]
    for name, table in sheets.items():
        lines += [f'Sheet "{brief(name)}" of {_table_size(table)}.', *_table_lines(table)]
    columns = [column for table in sheets.values() if table.has_header for column in table.columns]
    names = listed([brief(name) for name in sheets], 5)
    return _dataset(lines, f"{subject} ({names}){' with columns' if columns else ''}{_names(columns)}.")


def of_arrays(
    title: str,
    variables: Sequence[Variable],
    attributes: Mapping[str, str],
    notes: Sequence[str] = (),
    total: str = "",
) -> Content:
    """`total` is the number of variables in words, if some are not described."""
    subject = f"{title}{_titled(attributes)} with {total or counted(len(variables), 'variable')}"
    ordered = sorted(variables, key=lambda variable: variable.is_axis)
    lines = [f"{subject}.", *_attribute_lines(attributes), *map(_line, ordered[:MOST_VARIABLES]), *notes]
    return _dataset(lines, f"{subject}{_names(ordered)}.")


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


def _titled(attributes: Mapping[str, str]) -> str:
    title = _first_of(attributes, _TITLES)
    return f' "{brief(title, 120).rstrip(".")}"' if title else ""


def _names(variables: Sequence[Variable]) -> str:
    """Groups often repeat the same variables, and each name is given once."""
    names: dict[str, str] = {}
    for variable in variables:
        name = brief(variable.name.rpartition("/")[2] if variable.name.startswith("/") else variable.name)
        meaning = brief(_first_of(variable.attributes, _LONG_NAMES), 60).rstrip(".")
        if meaning.casefold().replace("_", " ") == name.casefold().replace("_", " "):
            meaning = ""
        units = brief(_first_of(variable.attributes, _UNITS), 30)
        detail = "" if variable.is_axis else ", ".join(filter(None, [meaning, "" if units == "1" else units]))
        names.setdefault(name, f"{name} ({detail})" if detail else name)
    return f": {listed(list(names.values()))}" if names else ""


def _first_of(attributes: Mapping[str, str], keys: Sequence[str]) -> str:
    folded = {key.lower(): value for key, value in attributes.items()}
    return next((folded[key] for key in keys if folded.get(key)), "")
