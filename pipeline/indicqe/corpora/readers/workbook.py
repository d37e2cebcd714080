"""Excel workbooks."""

import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
import pandas as pd

from indicqe.corpora.readers.columns import (
    MAX_HEADER_ROWS,
    format_names,
    get_language_code,
    get_role,
    is_numbered_reference,
    make_column_names,
    make_missing_header_error,
    rank_header,
    select_columns,
)
from indicqe.corpora.readers.header import find_header_index, validate_title_rows
from indicqe.corpora.readers.number_format import format_cell
from indicqe.corpora.readers.raw_table import ReadOptions, iter_batches
from indicqe.corpora.readers.stdin import resolve_disk_path
from indicqe.corpora.readers.workbook_limits import (
    MAX_UNPACKED_BYTES,
    raise_limit_error,
    validate_workbook_size,
)
from indicqe.segments import LABELS
from indicqe.utils.errors import IndicQEError

# openpyxl has no exception class for a corrupt file; SyntaxError is the XML parser's.
_CORRUPT_FILE_ERRORS = (
    ArithmeticError,
    BadZipFile,
    zlib.error,
    EOFError,
    RuntimeError,
    LookupError,
    OSError,
    SyntaxError,
    TypeError,
    ValueError,
)


def read_xlsx(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the worksheet of `path` whose header is highest by `options.rank`."""
    try:
        validate_workbook_size(path)
        # The warnings are about styles and drawings that openpyxl would not write back.
        with ExitStack() as stack, warnings.catch_warnings(action="ignore"):
            return iter(list(_read_workbook(_Workbook(path, stack), options)))
    except _CORRUPT_FILE_ERRORS as error:
        raise IndicQEError(f"{path}: not readable as an xlsx workbook: {error}") from None


class _Workbook:
    def __init__(self, path: Path, stack: ExitStack) -> None:
        self.path = path
        self.open = cache(
            lambda data_only: stack.enter_context(
                closing(
                    openpyxl.load_workbook(
                        # Given a path, openpyxl would reject an unknown suffix.
                        stack.enter_context(resolve_disk_path(path).open("rb")),
                        read_only=True,
                        data_only=data_only,
                        keep_links=False,
                    )
                )
            )
        )

    def iter_rows(self, title: str, column_count: int | None = None) -> Iterator[Sequence[Any]]:
        """Yield the first `column_count` cells of each row of the sheet `title`, from row 1."""
        cached_rows = enumerate(self._iter_cells(title, column_count, data_only=True))
        for index, cells in enumerate(self._iter_cells(title, column_count, data_only=False)):
            if any(cell.data_type == "f" for cell in cells):
                cached_cells = next(row for row_index, row in cached_rows if row_index == index)
                cells = list(map(_resolve_formula, cells, cached_cells))
            yield cells

    def _iter_cells(self, title: str, column_count: int | None, data_only: bool) -> Iterator[Any]:
        sheet = self.open(data_only)[title]
        sheet.reset_dimensions()  # Some writers state a wrong size.
        yield from sheet.iter_rows(max_col=column_count)


def _read_workbook(workbook: _Workbook, options: ReadOptions) -> Iterator[pd.DataFrame]:
    path = workbook.path
    title, leading_rows = _select_sheet(workbook, options)
    header_index = find_header_index(leading_rows, options.rank)
    validate_title_rows(path, leading_rows, header_index, options)
    header = leading_rows[header_index]
    header = header[: max(position for position, name in enumerate(header, 1) if name.strip())]
    names = make_column_names(path, header_index + 1, header)
    converters = [
        _get_displayed_text if is_text else _get_exact_text for is_text in _mask_text_columns(names)
    ]

    def iter_data_rows() -> Iterator[tuple[int, list[str]]]:
        character_count = 0
        rows = enumerate(workbook.iter_rows(title, len(names)), 1)
        for row_number, cells in islice(rows, header_index + 1, None):
            texts = [convert(cell) for convert, cell in zip(converters, cells, strict=True)]
            # A string is stored once, however many cells repeat it.
            character_count += sum(map(len, texts))
            if character_count > MAX_UNPACKED_BYTES:
                raise_limit_error(path, MAX_UNPACKED_BYTES, "characters")
            if any(map(str.strip, texts)) and texts != header:
                yield row_number, texts

    return iter_batches(path, iter_data_rows(), names)


def _select_sheet(workbook: _Workbook, options: ReadOptions) -> tuple[str, list[list[str]]]:
    """Return the title and leading rows of the sheet with the table, and report the others."""
    path = workbook.path
    leading_rows = {
        sheet.title: [
            list(map(_get_displayed_text, cells))
            for cells in islice(workbook.iter_rows(sheet.title), MAX_HEADER_ROWS)
        ]
        for sheet in workbook.open(False).worksheets
    }
    ranks = {
        title: max((options.rank(row)[0] for row in rows), default=0)
        for title, rows in leading_rows.items()
    }
    titles = [title for title in ranks if ranks[title] == max(ranks.values()) > 0]
    if not titles:
        raise make_missing_header_error(path)
    if len(titles) > 1:
        raise IndicQEError(
            f"{path}: sheets {format_names(titles)} each hold a table; save them as separate files"
        )
    for title in leading_rows:
        rows = workbook.iter_rows(title)
        if title not in titles and any(cell.value is not None for row in rows for cell in row):
            options.on_note(
                f"{path}: only sheet {titles[0]!r} is read. Sheet {title!r} is left out, "
                "because it has no header like that sheet's."
            )
    return titles[0], leading_rows[titles[0]]


def _mask_text_columns(names: Sequence[str]) -> list[bool]:
    """Return whether each of the columns `names` holds text, and so cannot hold scores."""
    # Beside a column such as `mt`, a name such as `sd` is not a language.
    has_language_columns = rank_header(names)[0] > 1 and not select_columns(names, ("mt", "target"))
    return [
        get_role(name) not in (None, *LABELS)
        or is_numbered_reference(name)
        or (has_language_columns and get_language_code(name) is not None)
        for name in names
    ]


def _resolve_formula(formula_cell: Any, cached_cell: Any) -> Any:
    """Return `cached_cell`, or `formula_cell` if the formula has no cached result.

    pandas stores any text that starts with = as a formula without a result.
    """
    has_result = cached_cell.value is not None or cached_cell.data_type == "str"
    return cached_cell if has_result else formula_cell


def _get_displayed_text(cell: Any) -> str:
    if cell.value is None or isinstance(cell.value, str):
        return str(cell.value or "").replace("_x000D_", "\r")
    return format_cell(cell.value, cell.number_format)


def _get_exact_text(cell: Any) -> str:
    """Like `_get_displayed_text`, but a number that may be a score is not rounded or scaled."""
    if type(cell.value) not in (int, float):
        return _get_displayed_text(cell)
    is_zero_padded = isinstance(cell.value, int) and not cell.number_format.strip("0")
    return _get_displayed_text(cell) if is_zero_padded else str(cell.value)
