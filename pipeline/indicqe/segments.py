"""The segment table that every stage reads and writes: a DataFrame in memory, Parquet on disk."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, TypedDict

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import to_json

from indicqe.utils.files import open_output, write_atomically

Side = Literal["mt", "src"]
LABELS = ("mqm", "da", "score")
MAX_SEGMENT_CHARS = 50_000
_CHUNK_ROWS = 10_000
# JSON allows these in a string, but some are line breaks to readers, or codes to terminals.
_CONTROL_CHARACTER = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")


class Span(TypedDict):
    """An error span, with `text == row[side][start:end]`; empty if its offsets are unknown."""

    start: int
    end: int
    side: Side
    type: str
    severity: str
    text: str


SPAN_TYPE = pa.struct(
    [("start", pa.int32()), ("end", pa.int32())]
    + [(name, pa.string()) for name in ("side", "type", "severity", "text")]
)
# `origin` names the corpus. Parallel text has `src` and `ref`, and an empty `mt`. An empty `ref` or
# `system` means that there is none. Higher labels are better, and NaN means unrated. `mqm` ranges
# from 0 to 1; `da` and `score` keep their corpus's scale. `spans` is None for a row without error
# annotation, and [] for one annotated as error-free.
_TEXT_COLUMNS = ("id", "lang", "src_lang", "src", "mt", "ref", "system", "origin")
SCHEMA = pa.schema(
    [(name, pa.large_string()) for name in _TEXT_COLUMNS]
    + [(name, pa.float64()) for name in LABELS]
    + [("spans", pa.list_(SPAN_TYPE))]
)
COLUMNS: list[str] = SCHEMA.names
ORIGINAL_COLUMNS = ["original_src", "original_mt"]
"""Only in synthetic tables: the error-free pair that the row's `src` and `mt` were made from."""


def _get_original_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in ORIGINAL_COLUMNS if name in table]


def make_span(text: str, start: int, end: int, side: Side, error_type: str, severity: str) -> Span:
    """Return a span of `error_type` and `severity` over `text[start:end]`.

    `text` is the value of the row's `side` column.
    """
    return Span(
        start=start, end=end, side=side, type=error_type, severity=severity, text=text[start:end]
    )


def make_table(rows: Iterable[Mapping[str, Any]] | pd.DataFrame = ()) -> pd.DataFrame:
    """Return `rows` as a table with the standard columns, and `ORIGINAL_COLUMNS` if present.

    Missing columns are empty.
    """
    input_table = rows if isinstance(rows, pd.DataFrame) else pd.DataFrame(list(rows))
    original_columns = _get_original_columns(input_table)
    table = input_table.reset_index(drop=True).reindex(columns=COLUMNS + original_columns)
    for name in (*_TEXT_COLUMNS, *original_columns):
        table[name] = table[name].astype("str").fillna("")
    table = table.astype(dict.fromkeys(LABELS, "float64"))
    table["spans"] = table["spans"].astype(object).where(table["spans"].notna(), None)
    return table


def concat_tables(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Concatenate `tables` with a new index. No tables give an empty segment table."""
    return pd.concat([make_table(), *tables], ignore_index=True)


def iter_chunks(table: pd.DataFrame, row_count: int = _CHUNK_ROWS) -> Iterator[pd.DataFrame]:
    """Yield slices of `table` with up to `row_count` rows.

    Editing, filtering or writing a whole table at once takes several times its memory.
    """
    return (table.iloc[start : start + row_count] for start in range(0, len(table), row_count))


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write `table` to the Parquet file `path` atomically."""
    write_tables(iter_chunks(table), path)


def write_tables(tables: Iterable[pd.DataFrame], path: Path) -> None:
    """Stream `tables`, which have the same columns, to the one Parquet file `path` atomically."""
    tables = iter(tables)
    first_tables = list(islice(tables, 1))
    original_columns = _get_original_columns(first_tables[0]) if first_tables else []
    schema = pa.schema([*SCHEMA, *((name, pa.large_string()) for name in original_columns)])
    with (
        write_atomically(path) as temporary_path,
        pq.ParquetWriter(temporary_path, schema) as writer,
    ):
        for table in chain(first_tables, tables):
            arrow_table = pa.Table.from_pandas(table[schema.names], schema, preserve_index=False)
            # Equal rows then give equal bytes, and DVC reruns nothing.
            writer.write_table(arrow_table.combine_chunks())


def read_table(path: Path) -> pd.DataFrame:
    """Read a segment table from the Parquet file `path`."""
    arrow_table = pq.read_table(path)
    table = arrow_table.drop_columns("spans").to_pandas()
    table["spans"] = pd.Series(arrow_table["spans"].to_pylist(), dtype=object)
    return table[arrow_table.column_names]


def write_jsonl(tables: Iterable[pd.DataFrame], path: Path) -> None:
    """Stream `tables` to `path` atomically, as one JSON object per row."""
    with open_output(path) as file:
        for table in tables:
            file.writelines(encode_jsonl(table))


def encode_jsonl(table: pd.DataFrame) -> Iterator[bytes]:
    """Yield one UTF-8 line of JSON per row of `table`. NaN and infinity become null."""
    names = list(table.columns)
    for values in zip(*(table[name].tolist() for name in names), strict=True):
        row = dict(zip(names, values, strict=True))
        line = to_json(row, inf_nan_mode="null", bytes_mode="base64", fallback=str)
        yield (
            _CONTROL_CHARACTER.sub(lambda match: b"\\u%04x" % ord(match[0].decode()), line) + b"\n"
        )


class Word(TypedDict):
    """`error` is the error probability of `mt[start:end]`, or else the word's importance."""

    start: int
    end: int
    error: float
