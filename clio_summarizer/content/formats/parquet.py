"""Parquet. Counts and ranges come from the footer, and examples from the first rows."""

from contextlib import suppress
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

from clio_summarizer.content.formats import profile
from clio_summarizer.content.formats.arrays import written
from clio_summarizer.content.outcome import Content
from clio_summarizer.content.source import Source, as_file

_FIRST_ROWS = 1000
_ORDERED = (
    pa.types.is_integer,
    pa.types.is_float32,
    pa.types.is_float64,
    pa.types.is_decimal,
    pa.types.is_date,
    pa.types.is_timestamp,
)
_TEXTUAL = (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view, pa.types.is_dictionary)
_BOOKKEEPING = (b"pandas", b"ARROW:", b"PARQUET:", b"org.apache.")


def read(source: Source) -> Content:
    with pq.ParquetFile(as_file(source), buffer_size=1 << 20, pre_buffer=False) as file:
        leaves = {file.schema.column(index).path: index for index in range(file.metadata.num_columns)}
        schema = file.schema_arrow
        columns = [
            profile.Variable(each.name, profile.brief(str(each.type)), "", _metadata(each)) for each in schema
        ]
        for column, field in zip(columns[: profile.MOST_VARIABLES], schema, strict=False):
            if field.name in leaves:
                with suppress(OverflowError):  # a date beyond the year 9999
                    column.values = _values(file, field, leaves[field.name])
        table = profile.Table(profile.counted(file.metadata.num_rows, "row"), columns)
        return profile.of_table("Parquet table", table, _metadata(schema))


def _values(file: Any, field: Any, leaf: int) -> str:
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    chunks = [group.column(leaf) for group in groups if group.num_rows]
    is_ordered = any(test(field.type) for test in _ORDERED)
    if not chunks or not (is_ordered or any(test(field.type) for test in _TEXTUAL)):
        return ""
    # Python's times stop at microseconds.
    coarser = pa.timestamp("us", field.type.tz) if getattr(field.type, "unit", "") == "ns" else None
    figures = [chunk.statistics for chunk in chunks]
    if is_ordered and all(each is not None and each.has_min_max for each in figures):
        if coarser is None:
            return _span(field, [end for each in figures for end in (each.min, each.max)])
        ends = [end // 1000 for each in figures for end in (each.min_raw, each.max_raw)]
        return _span(field, pa.array(ends, coarser).to_pylist())
    if any(chunk.file_path for chunk in chunks):  # the rows are in other files
        return ""
    column = next(file.iter_batches(_FIRST_ROWS, columns=[field.name], use_threads=False)).column(0)
    values = (column if coarser is None else column.cast(coarser, safe=False)).to_pylist()
    if not is_ordered:
        return profile.examples(value for value in values if isinstance(value, str))
    values = [value for value in values if value is not None and value == value]  # NaN differs from itself
    remark = " in a sample" if len(column) < file.metadata.num_rows else ""
    return _span(field, values) + remark if values else ""


def _span(field: Any, values: list[Any]) -> str:
    ends: tuple[Any, ...] = min(values), max(values)
    if pa.types.is_floating(field.type):  # a minimum of zero is recorded as -0.0
        ends = tuple((float(f"{end:.7g}") if pa.types.is_float32(field.type) else end) + 0.0 for end in ends)
    return profile.span(*ends)


def _metadata(holder: Any) -> dict[str, str]:
    pairs = (holder.metadata or {}).items()
    return {written(key): written(value) for key, value in pairs if not key.startswith(_BOOKKEEPING)}
