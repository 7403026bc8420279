"""NetCDF 3. Its library reads from memory, so a large file is known by its header and has no ranges."""

from typing import Any

import netCDF4

from clio_summarizer.content.formats import profile, roles
from clio_summarizer.content.formats.arrays import Array, Describer, written_all
from clio_summarizer.content.outcome import Content, damaged
from clio_summarizer.content.source import Source, first

_HELD_BYTES = 64 << 20
_READ_AHEAD = bytes(8192)  # the library reads a header in blocks, and refuses one that passes the end


def read(source: Source) -> Content:
    whole, describer = source.size <= _HELD_BYTES, Describer()
    with netCDF4.Dataset("blob", memory=first(source, _HELD_BYTES) + _READ_AHEAD) as file:
        file.set_auto_maskandscale(False)
        file.set_auto_chartostring(False)
        arrays = [_array(variable, whole) for variable in file.variables.values()]
        if sum(each.size * each.dtype.itemsize for each in file.variables.values()) > source.size:
            raise damaged("NetCDF", "it is shorter than its variables")
        variables = [variable for array in arrays for variable in describer.describe(array)]
        return profile.of_arrays("NetCDF file", roles.main_first(variables), written_all(_attributes(file)))


def _array(variable: Any, has_values: bool) -> Array:
    read = variable.__getitem__ if has_values and variable.dtype.kind != "S" else None
    fill = netCDF4.default_fillvals.get(variable.dtype.str[1:])
    return Array(
        variable.name,
        variable.shape,
        variable.dtype,
        read,
        _attributes(variable),
        variable.dimensions,
        fill=fill,
    )


def _attributes(holder: Any) -> dict[str, object]:
    return {name: holder.getncattr(name) for name in holder.ncattrs()}
