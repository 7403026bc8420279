"""Describing arrays that are read by slice. A large one is sampled, and a file has a budget for reading."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from clio_summarizer.content.formats.profile import Variable, examples, listed, span

type Slices = tuple[slice, ...]

_FILE_BYTES = 512 << 20
_WHOLE_BYTES = 32 << 20  # the largest array that is read whole, and the largest chunk that is read at all
_BLOCKS, _BLOCK_BYTES = 16, 1 << 20
_BLOCK_CHUNKS = 256
_TEXTS = 100
_GENERIC_NAMES = frozenset({"data", "value", "values"})  # their group says what they hold
_ENCODING = ("_FillValue", "missing_value", "scale_factor", "add_offset")


@dataclass(slots=True)
class Array:
    name: str
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    read: Callable[[Slices], Any] | None  # None if the values are not to be read
    attributes: Mapping[str, object] = field(default_factory=dict)
    dimensions: Sequence[str] = ()
    chunks: tuple[int, ...] | None = None  # the unit of storage
    fill: object = None  # marks values never written, if the attributes do not say
    declared_shape: tuple[int, ...] = ()  # if it is larger than what is stored


def written(value: object) -> str:
    """An attribute or an element, as text."""
    if isinstance(value, np.ndarray):
        return listed([written(each) for each in value.flat[:9]], 8)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def written_all(attributes: Mapping[str, object]) -> dict[str, str]:
    return {key: written(value) for key, value in attributes.items() if key not in _ENCODING}


class Describer:
    """Serves one file."""

    def __init__(self) -> None:
        self._bytes_left = _FILE_BYTES

    def describe(self, array: Array) -> list[Variable]:
        """One variable, or one for each field of an array of records."""
        blocks, remark = self._blocks(array)
        attributes = written_all(array.attributes)
        size = math.prod(array.declared_shape or array.shape)
        if not array.dtype.names:
            *groups, leaf = array.name.split("/")
            variable = Variable(
                array.name,
                _type(array.dtype, array),
                _values(blocks, array, remark),
                attributes,
                is_axis=list(array.dimensions) == [leaf],
                size=size,
                short_name=_short_name(groups[-1] if groups else "", leaf),
            )
            if size == 1 and blocks and isinstance(only := blocks[0].flat[0], str | bytes):
                variable.constant = written(only)
            return [variable]
        return [
            Variable(
                f"{array.name}/{name}" if array.name else name,
                _type(array.dtype[name], array),
                _values([block[name] for block in blocks], array, remark),
                attributes if index == 0 and "units" not in attributes else {},
                size=size,
                short_name=name,
            )
            for index, name in enumerate(array.dtype.names)
        ]

    def _blocks(self, array: Array) -> tuple[list[Any], str]:
        count, width = math.prod(array.shape), array.dtype.itemsize
        unit = math.prod(array.chunks or ()) * width
        if array.read is None or not count or unit > _WHOLE_BYTES or self._bytes_left <= 0:
            return [], ""
        if count * width <= _WHOLE_BYTES and (count <= _TEXTS or not array.dtype.hasobject):
            places: list[Slices] = [tuple(slice(0, size) for size in array.shape)]
        else:
            places = list(_samples(array, _TEXTS if array.dtype.hasobject else _BLOCK_BYTES // width))
        blocks = [np.asarray(array.read(place)) for place in places]
        self._bytes_left -= sum(max(block.nbytes, unit) for block in blocks)
        return blocks, " in a sample" if sum(block.size for block in blocks) < count else ""


def _short_name(group: str, leaf: str) -> str:
    return f"{group}/{leaf}" if group and group != leaf and leaf in _GENERIC_NAMES else leaf


def _samples(array: Array, elements: int) -> Iterator[Slices]:
    """Blocks of whole chunks along the diagonal, from the first element to the last."""
    block = list(array.chunks or [1] * len(array.shape))
    room = max(elements // math.prod(block), 1)
    if array.chunks:
        room = min(room, _BLOCK_CHUNKS)
    for axis in reversed(range(len(block))):
        times = min(room, math.ceil(array.shape[axis] / block[axis]))
        block[axis] *= times
        room //= times
    count = min(max(_WHOLE_BYTES // (math.prod(block) * array.dtype.itemsize), 2), _BLOCKS)
    corners = (
        tuple(
            (size - 1) * index // (count - 1) // step * step
            for size, step in zip(array.shape, block, strict=True)
        )
        for index in range(count)
    )
    for corner in dict.fromkeys(corners):
        yield tuple(
            slice(start, min(start + step, size))
            for start, step, size in zip(corner, block, array.shape, strict=True)
        )


def _type(dtype: np.dtype[Any], array: Array) -> str:
    name = {"S": "text", "U": "text", "T": "text", "O": "objects"}.get(dtype.base.kind, dtype.base.name)
    if dtype.metadata and dtype.metadata.get("vlen") in (str, bytes):
        name = "text"
    sizes = [f"{size:,}" for size in array.declared_shape or array.shape]
    if len(array.dimensions) == len(sizes):
        sizes = [f"{axis} {size}".strip() for axis, size in zip(array.dimensions, sizes, strict=True)]
    sizes += map(str, dtype.shape)
    return f"{name} [{' × '.join(sizes)}]" if sizes else name


def _values(blocks: list[Any], array: Array, remark: str) -> str:
    if not blocks:
        return ""
    if blocks[0].dtype.kind in "SUTO":
        return examples(written(each) for each in blocks[0].flat[:_TEXTS] if isinstance(each, str | bytes))
    if blocks[0].dtype.kind not in "iufM":
        return ""
    fills = [
        *_numbers(array.attributes.get("_FillValue", array.fill)),
        *_numbers(array.attributes.get("missing_value")),
    ]
    ends = []
    for block in blocks:
        valid = np.isfinite(block)
        for fill in fills:
            valid &= block != (block.dtype.type(fill) if block.dtype.kind == "f" else fill)
        if (kept := block[valid]).size:
            ends += [kept.min(), kept.max()]
    if not ends:
        return f"all missing{remark}"
    extent = [min(ends), max(ends)]
    scale, offset = (_numbers(array.attributes.get(key)) for key in ("scale_factor", "add_offset"))
    if scale or offset:
        extent = sorted(float(f"{float(end) * (scale or [1])[0] + sum(offset[:1]):.6g}") for end in extent)
    # Going through text keeps a float32 as short as it was written.
    return span(*(float(str(end)) if isinstance(end, np.floating) else end for end in extent)) + remark


def _numbers(value: object) -> list[float]:
    numbers = np.asarray(value)
    return list(numbers.ravel().tolist()) if numbers.dtype.kind in "iuf" else []
