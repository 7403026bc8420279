"""HDF5, and NetCDF 4, which is built on it.

Only hard links are followed, and the values of virtual and externally stored datasets are never read, so no
other file is opened.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import h5py  # type: ignore[import-untyped]

from clio_summarizer.content.formats import profile, roles
from clio_summarizer.content.formats.arrays import Array, Describer, written, written_all
from clio_summarizer.content.outcome import Content
from clio_summarizer.content.source import Source, as_file

_MOST_LINKS = 10_000
_MOST_NOTES = 40
_BOOKKEEPING = frozenset({"CLASS", "NAME", "DIMENSION_LIST", "REFERENCE_LIST", "DIMENSION_LABELS"})
_BARE_DIMENSION = "This is a netCDF dimension but not a netCDF variable"


def read(source: Source) -> Content:
    with h5py.File(as_file(source), "r") as file:
        is_netcdf = "_NCProperties" in file.attrs or "_nc3_strict" in file.attrs
        describer, undescribed = Describer(), 0
        notes: list[str] = []
        variables: list[profile.Variable] = []
        members = _walk(file)
        for path, member in islice(members, _MOST_LINKS):
            if isinstance(member, h5py.Dataset):
                if is_netcdf and written(member.attrs.get("NAME", "")).startswith(_BARE_DIMENSION):
                    continue
                if len(variables) < profile.MOST_VARIABLES:
                    variables += _describe(path, member, describer, is_netcdf)
                else:
                    undescribed += len(member.dtype.names or [path])
            elif len(notes) < _MOST_NOTES and (note := _note(path, member)):
                notes.append(profile.brief(note, 400))
        total = profile.counted(len(variables) + undescribed, "variable")
        total = f"at least {total}" if next(members, None) else total
        title = "NetCDF file" if is_netcdf else "HDF5 file"
        return profile.of_arrays(
            title, roles.main_first(variables), written_all(_attributes(file)), notes, total
        )


def _walk(file: Any) -> Iterator[tuple[str, Any]]:
    """Breadth first. A link that is not hard is yielded as the link."""
    waiting, seen = deque([("", file["/"])]), {file["/"].id}
    while waiting:
        parent, group = waiting.popleft()
        for name in group:
            path, link = f"{parent}/{written(name)}", group.get(name, getlink=True)
            member = group[name] if isinstance(link, h5py.HardLink) else link
            if isinstance(member, h5py.Group):
                if member.id in seen:
                    continue
                seen.add(member.id)
                waiting.append((path, member))
            yield path, member


def _note(path: str, member: Any) -> str:
    if isinstance(member, h5py.ExternalLink):
        return f"{path} links to another file, which was not opened."
    if isinstance(member, h5py.Group) and (attributes := written_all(_attributes(member))):
        return f"Group {path}: " + "; ".join(f"{key}: {value}" for key, value in attributes.items())
    return ""


def _describe(path: str, dataset: Any, describer: Describer, is_netcdf: bool) -> list[profile.Variable]:
    attributes = _attributes(dataset)
    if dataset.is_virtual:  # even asking for its shape can open its sources
        return [profile.Variable(path, "virtual, not read", "", written_all(attributes))]
    plist = dataset.id.get_create_plist()
    filters = (plist.get_filter(index)[0] for index in range(plist.get_nfilters()))
    is_readable = (
        dataset.shape is not None and not dataset.external and all(map(h5py.h5z.filter_avail, filters))
    )
    scales = _scales(dataset)
    array = Array(
        path,
        dataset.shape or (),
        dataset.dtype,
        dataset.__getitem__ if is_readable else None,
        attributes,
        [(scale.name or "").rpartition("/")[2] if scale else "" for scale in scales],
        dataset.chunks,
        dataset.fillvalue if is_netcdf else None,
    )
    if is_netcdf and scales:  # a variable is as long as its unlimited dimension, however little was written
        lengths = (len(scale) if scale and not scale.is_virtual else 0 for scale in scales)
        array.declared_shape = tuple(map(max, array.shape, lengths, strict=False))
    return describer.describe(array)


def _scales(dataset: Any) -> list[Any]:
    """For each axis, the dataset that names it, or None."""
    if dataset.is_scale:
        return [dataset] if dataset.ndim == 1 else []
    with suppress(KeyError, ValueError, TypeError, OSError):
        return [dataset.file[each[0]] if len(each) else None for each in dataset.attrs["DIMENSION_LIST"]]
    return []


def _attributes(member: Any) -> dict[str, object]:
    attributes = {}
    for key in islice(member.attrs, 4 * profile.MOST_ATTRIBUTES):
        name = written(key)
        if name not in _BOOKKEEPING and (name == "_FillValue" or not name.startswith("_")):
            with suppress(OSError, TypeError):  # of a type that NumPy lacks
                if not isinstance(value := member.attrs[key], h5py.Empty | h5py.Reference):
                    attributes[name] = value
    return attributes
