"""Which of a file's arrays say what it is about, by the CF and NeXus conventions and by size."""

import re
from collections.abc import Sequence

from clio_summarizer.content.formats.profile import Variable

_COORDINATE = re.compile(r"lat(itude)?s?|lon(gitude)?s?|times?|[xyz]", re.IGNORECASE)
_BOOKKEEPING = re.compile(r".*_(bnds|bounds|qc|flags?)|crs|spatial_ref|axis\d|block\d+_items", re.IGNORECASE)
_NAMING_COORDINATES = ("coordinates", "axes")
_NAMING_BOOKKEEPING = ("bounds", "climatology", "grid_mapping", "ancillary_variables", "cell_measures")


def main_first(variables: Sequence[Variable]) -> list[Variable]:
    """Data from the largest down, then coordinates, single values and bookkeeping. Ties keep their order."""
    coordinates, bookkeeping = _named(variables, _NAMING_COORDINATES), _named(variables, _NAMING_BOOKKEEPING)

    def rank(variable: Variable) -> tuple[int, int]:
        name = variable.short_name
        if name in bookkeeping or _BOOKKEEPING.fullmatch(name):
            return 3, 0
        if variable.is_axis or name in coordinates or _COORDINATE.fullmatch(name):
            return 1, 0
        return (2, 0) if variable.size <= 1 else (0, -variable.size)

    return sorted(variables, key=rank)


def _named(variables: Sequence[Variable], keys: Sequence[str]) -> set[str]:
    lists = (variable.attributes.get(key, "") for variable in variables for key in keys)
    return set(re.findall(r"[^\s:,]+", " ".join(lists)))
