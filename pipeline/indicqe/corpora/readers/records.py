"""JSONL and Parquet, whose cells keep their own types."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json

from indicqe.corpora.readers.columns import make_column_names, select_columns
from indicqe.corpora.readers.lines import iter_decoded_lines
from indicqe.corpora.readers.raw_table import (
    BATCH_ROWS,
    OnBadRow,
    ReadOptions,
    format_row_error,
    iter_batches,
    validate_size,
)
from indicqe.corpora.readers.stdin import resolve_disk_path
from indicqe.utils.errors import IndicQEError

# Hugging Face's parallel corpora hold {"translation": {"en": …, "hi": …}}.
_NESTED_COLUMN = "translation"


def read_jsonl(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read one JSON object per line of `path`, and pass other lines to `options.on_bad_row`."""
    rows_by_keys: dict[frozenset[str], list[int]] = {}
    required_keys: set[str] = set()
    for cells in iter_batches(path, _iter_objects(path, rows_by_keys, options.on_bad_row)):
        text_keys = set(select_columns(cells.columns, ("src", "mt", "target")))
        if required_keys and (new_keys := text_keys - required_keys):
            row_number = min(
                row_numbers[0] for keys, row_numbers in rows_by_keys.items() if keys & new_keys
            )
            raise IndicQEError(
                format_row_error(
                    path, row_number, f"a {min(new_keys)!r} key, which earlier rows lack"
                )
            )
        required_keys |= text_keys
        missing_key_by_row = {
            row_number: min(required_keys - keys)
            for keys, row_numbers in rows_by_keys.items()
            if required_keys - keys
            for row_number in row_numbers
        }
        rows_by_keys.clear()
        for row_number, key in sorted(missing_key_by_row.items()):
            options.on_bad_row(
                format_row_error(path, row_number, f"no {key!r} key, which other rows have")
            )
        yield cells.drop(index=list(missing_key_by_row)) if missing_key_by_row else cells


def _iter_objects(
    path: Path, rows_by_keys: dict[frozenset[str], list[int]], on_bad_row: OnBadRow
) -> Iterator[tuple[int, dict[str, Any]]]:
    all_keys: set[str] = set()
    for row_number, line in enumerate(iter_decoded_lines(path), 1):
        if not line.strip():
            continue
        try:
            # Unlike json.loads, this rejects a lone surrogate, which is not valid Unicode.
            record = from_json(line)
        except ValueError as error:
            cause = str(error).partition(" at line")[0]
            on_bad_row(
                format_row_error(path, row_number, f"not JSON ({cause}); write one object per line")
            )
            continue
        if not isinstance(record, dict):
            on_bad_row(
                format_row_error(path, row_number, "not a JSON object; write one object per line")
            )
            continue
        if isinstance(record.get(_NESTED_COLUMN), dict):
            record.update(record.pop(_NESTED_COLUMN))
        row_numbers = rows_by_keys.setdefault(frozenset(record), [])
        if not row_numbers:
            all_keys.update(record)
            validate_size(path, column_count=len(all_keys))
        row_numbers.append(row_number)
        yield row_number, record


def read_parquet(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the Parquet file `path`, numbering its rows from 1. None of `options` applies."""
    first_row = 1
    try:
        with pq.ParquetFile(resolve_disk_path(path), buffer_size=2**20, pre_buffer=False) as file:
            metadata = file.metadata
            byte_count = sum(
                metadata.row_group(index).total_byte_size
                for index in range(metadata.num_row_groups)
            )
            validate_size(
                path,
                byte_count=byte_count,
                row_count=metadata.num_rows,
                column_count=metadata.num_columns,
            )
            if not metadata.num_rows:
                raise IndicQEError(f"{path}: no rows of data")
            for batch in file.iter_batches(BATCH_ROWS):
                batch.validate(full=True)
                yield _convert_batch(path, batch).set_axis(range(first_row, first_row + len(batch)))
                first_row += len(batch)
    except (pa.ArrowException, OSError) as error:
        raise IndicQEError(f"{path}: not readable as Parquet: {error}") from None


def _convert_batch(path: Path, batch: pa.RecordBatch) -> pd.DataFrame:
    names: list[str] = []
    columns: list[pa.Array] = []
    for name, column in zip(batch.column_names, batch.columns, strict=True):
        is_nested = name == _NESTED_COLUMN and pa.types.is_struct(column.type)
        names += [field.name for field in column.type] if is_nested else [name]
        columns += column.flatten() if is_nested else [column]
    return pd.DataFrame(
        dict(zip(make_column_names(path, 1, names), map(_convert_column, columns), strict=True))
    )


def _convert_column(column: pa.Array) -> pd.Series:
    if column.type in (pa.string(), pa.large_string()):
        return column.to_pandas()
    return pd.Series(column.to_pylist(), dtype=object)
