"""Parquet. Counts and ranges come from the footer, and examples from the first rows."""

from typing import Any

import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]

from clio_summarizer.content.formats import profile
from clio_summarizer.content.formats.arrays import written
from clio_summarizer.content.outcome import Content
from clio_summarizer.content.source import Source, as_file

_FIRST_ROWS = 1000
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
                column.values = _values(file, field, leaves[field.name])
        table = profile.Table(profile.counted(file.metadata.num_rows, "row"), columns)
        return profile.of_table("Parquet table", table, _metadata(schema))


def _values(file: Any, field: Any, leaf: int) -> str:
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    chunks = [group.column(leaf) for group in groups if group.num_rows]
    kinds = pa.types
    is_ordered = any(
        test(field.type)
        for test in (kinds.is_integer, kinds.is_floating, kinds.is_decimal, kinds.is_temporal)
    )
    if kinds.is_float16(field.type) or kinds.is_duration(field.type):  # their statistics are in other terms
        return ""
    figures = [chunk.statistics for chunk in chunks]
    if is_ordered and figures and all(each is not None and each.has_min_max for each in figures):
        return _span(field, min(each.min for each in figures), max(each.max for each in figures))
    if not chunks or any(chunk.file_path for chunk in chunks):  # the rows are in other files
        return ""
    batch = next(file.iter_batches(_FIRST_ROWS, columns=[field.name], use_threads=False))
    values = batch.column(0).drop_null()
    if not is_ordered:
        return profile.examples(value for value in values.to_pylist() if isinstance(value, str))
    if not (numbers := [value for value in values.to_pylist() if value == value]):  # NaN differs from itself
        return ""
    remark = " in a sample" if batch.num_rows < file.metadata.num_rows else ""
    return _span(field, min(numbers), max(numbers)) + remark


def _span(field: Any, *ends: Any) -> str:
    if pa.types.is_floating(field.type):  # a minimum of zero is recorded as -0.0
        ends = tuple((float(f"{end:.7g}") if pa.types.is_float32(field.type) else end) + 0.0 for end in ends)
    return profile.span(*ends)


def _metadata(holder: Any) -> dict[str, str]:
    pairs = (holder.metadata or {}).items()
    return {written(key): written(value) for key, value in pairs if not key.startswith(_BOOKKEEPING)}
