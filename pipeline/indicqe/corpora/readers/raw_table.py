"""A file's cells under its own column names, before any of them is interpreted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from indicqe.utils.errors import IndicQEError

MAX_FILE_BYTES = 4 * 10**9
MAX_ROWS = 10_000_000
MAX_COLUMNS = 1_000
BATCH_ROWS = 10_000

OnBadRow = Callable[[str], None]
"""Called with "FILE, row N: cause". If it returns, the row is skipped."""
OnNote = Callable[[str], None]
"""Called with a message about a part of the file that is left out, such as a sheet."""
HeaderRank = Callable[[Sequence[str]], tuple[int, ...]]
"""The header is the first row of the highest rank. A rank that starts with 0 excludes a row."""


@dataclass(frozen=True)
class ReadOptions:
    """The options of every `Reader`. Each uses those that apply to its format."""

    on_bad_row: OnBadRow
    rank: HeaderRank
    on_note: OnNote
    lang: str | None = None
    """With `src_lang`, overrides or selects the languages of a localisation file."""
    src_lang: str = "en"
    translation_column: str = "target"
    """The name for a localisation file's translations. `target` may become `mt` or `ref`."""


Reader = Callable[[Path, ReadOptions], Iterator[pd.DataFrame]]
"""Yields a file's cells in batches, indexed by row number. `iter_batches` builds them."""


def raise_row_error(message: str) -> None:
    """Raise IndicQEError with `message`. This is the default `OnBadRow`."""
    raise IndicQEError(message)


def format_row_error(path: Path, row_number: int, cause: str) -> str:
    """Return the message for an error with `cause` at `row_number` of `path`."""
    return f"{path}, row {row_number}: {cause}"


@dataclass(frozen=True)
class RawTable:
    path: Path
    cells: pd.DataFrame
    """In the file's order, and indexed by the number that an editor shows beside each row."""
    files: Mapping[str, Path] = field(default_factory=dict)
    """The path of each column, if the table was read from line-aligned files."""
    is_first_batch: bool = True

    def get_path(self, column: str | None) -> Path:
        """Return the path of the file that `column` was read from."""
        return self.files.get(column or "", self.path)


def validate_size(
    path: Path, *, byte_count: int = 0, row_count: int = 0, column_count: int = 0
) -> None:
    """Raise IndicQEError if `byte_count`, `row_count` or `column_count` of `path` is too high."""
    for count, limit, unit in (
        (byte_count, MAX_FILE_BYTES, "bytes"),
        (row_count, MAX_ROWS, "rows"),
        (column_count, MAX_COLUMNS, "columns"),
    ):
        if count > limit:
            raise IndicQEError(f"{path}: over the limit of {limit:,} {unit}")


def iter_batches(
    path: Path, rows: Iterator[tuple[int, Any]], names: Sequence[str] | None = None
) -> Iterator[pd.DataFrame]:
    """Yield the numbered `rows` of `path` in batches, indexed by row number.

    A row is a sequence under the column `names`, or a dictionary if `names` is None. Text is
    converted to Arrow a batch at a time, so that it is never held twice.
    """
    row_count = 0
    while batch := list(islice(rows, BATCH_ROWS)):
        row_count += len(batch)
        validate_size(path, row_count=row_count)
        row_numbers, values = zip(*batch, strict=True)
        frame = pd.DataFrame(list(values), index=list(row_numbers), columns=names, dtype=object)
        text_columns = [name for name in frame if pd.api.types.infer_dtype(frame[name]) == "string"]
        yield frame.astype(dict.fromkeys(text_columns, "str"))
    if not row_count:
        raise IndicQEError(f"{path}: no rows of data")
