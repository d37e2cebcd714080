"""A file of scores. Unlike a corpus, it may have no column of text by which to find its header."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from indicqe.corpora.readers import read_sheet
from indicqe.corpora.readers.cells import (
    is_missing,
    is_number,
    is_totals_label,
    is_unrated_marker,
    make_number_parser,
    parse_text,
)
from indicqe.corpora.readers.columns import (
    INPUT_PREFIX,
    TEXT_ROLES,
    get_role,
    normalise_name,
    rank_header,
    select_columns,
)
from indicqe.corpora.readers.post_edits import HTER
from indicqe.corpora.readers.raw_table import RawTable, format_row_error
from indicqe.segments import LABELS
from indicqe.text import normalise
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

MAX_ROWS = 500_000
# A number with a unit or other decoration, such as "85 pts", "4/5" or "[0.85]".
_QUANTITY = re.compile(r"\W{0,2}\d[\d\W]{0,20}[a-z]{0,6}\W?")
# Column names after `normalise_name`.
_HUMAN_NAMES = ("human", "gold", "rating", "humanrating", "label")
_ROW_NUMBER_NAMES = (
    "index",
    "idx",
    "row",
    "no",
    "sid",
    "segment",
    "segmentid",
    "line",
    "unnamed:0",
)


def read_scores(path: Path) -> RawTable:
    """Read the score file `path`.

    Raises:
        IndicQEError: If it has more than `MAX_ROWS` rows, or ends in a row of totals.
    """
    raw_table = read_sheet(path, rank=_rank_score_header)
    if len(raw_table.cells) > MAX_ROWS:
        raise IndicQEError(f"{path}: over the limit of {MAX_ROWS:,} rows")
    non_numeric_cells = [str(cell) for cell in raw_table.cells.iloc[-1] if _is_non_numeric(cell)]
    if len(non_numeric_cells) == 1 and is_totals_label(non_numeric_cells[0]):
        raise IndicQEError(
            format_row_error(path, raw_table.cells.index[-1], "a row of totals; remove it")
        )
    return raw_table


def parse_numeric_column(raw_table: RawTable, column: str) -> np.ndarray:
    """Return `column` of `raw_table` as floats, with NaN for a blank cell."""
    cells = raw_table.cells[column]
    parse_number = make_number_parser(list(map(str, cells)))
    values = []
    for row_number, cell in cells.items():
        try:
            values.append(parse_number(parse_text(cell)))
        except ValueError as error:
            raise IndicQEError(
                format_row_error(raw_table.path, row_number, f"column {column!r}: {error}")
            ) from None
    return np.array(values)


def find_human_columns(raw_table: RawTable) -> list[str]:
    """Return the human score columns of `raw_table`. `score`, then `hter`, are last resorts."""
    filled_columns = [
        name for name in raw_table.cells if any(map(is_filled, raw_table.cells[name]))
    ]
    label_columns = [
        name
        for name in filled_columns
        if get_role(name) in LABELS or normalise_name(name) in _HUMAN_NAMES
    ]
    if unambiguous_columns := [name for name in label_columns if normalise_name(name) != "score"]:
        return unambiguous_columns
    # `indicqe score` writes `score` and `flags`, and renames the `score` of its input.
    score_name = normalise_name(f"{INPUT_PREFIX}score" if "flags" in raw_table.cells else "score")
    return [name for name in filled_columns if normalise_name(name) == score_name] or [
        name for name in filled_columns if normalise_name(name) == HTER
    ]


def is_metric_column(raw_table: RawTable, column: str) -> bool:
    """Return whether `column` of `raw_table` is numeric, and is `score` or has no role.

    A column that may have been meant as a metric, and is not one, is logged.
    """
    name = normalise_name(column)
    is_row_number = re.sub(f"^({normalise_name(INPUT_PREFIX)})+", "", name) in _ROW_NUMBER_NAMES
    if name != "score" and (get_role(column) or name in _HUMAN_NAMES or is_row_number):
        return False
    cells = [str(cell) for cell in raw_table.cells[column] if is_filled(cell)]
    number_count, is_unnamed = sum(map(is_number, cells)), column.startswith("(column")
    # With most cells numeric, a bad cell is an error when the column is parsed.
    if number_count > len(cells) / 2 and not is_unnamed:
        return True
    if is_unnamed:
        # pandas writes its index as an unnamed first column.
        cause = "it has no name" if number_count and column != "(column 1)" else ""
    elif not cells:
        cause = "it has no values"
    else:
        is_numeric = number_count or all(_QUANTITY.fullmatch(cell) for cell in cells)
        cause = f"{len(cells) - number_count:,} cells are not numbers" if is_numeric else ""
    if cause:
        log_message(f"{raw_table.path}: column {column!r} is not read as a metric: {cause}.")
    return False


def is_copied_column(original: RawTable, raw_table: RawTable, column: str) -> bool:
    """Return whether `column` of `raw_table` equals the same-named column of `original`."""
    matching_columns = original.cells.columns.intersection(
        [column, column.removeprefix(INPUT_PREFIX)]
    )
    with suppress(IndicQEError):  # A column of text is not a metric, copied or not.
        values = parse_numeric_column(raw_table, column)
        return any(
            np.array_equal(parse_numeric_column(original, name), values, equal_nan=True)
            for name in matching_columns
        )
    return False


def validate_same_rows(original: RawTable, raw_table: RawTable) -> None:
    """Raise IndicQEError unless `raw_table` has the row count, texts and ids of `original`."""
    if len(raw_table.cells) != len(original.cells):
        raise IndicQEError(
            f"{original.path} has {len(original.cells):,} rows and "
            f"{raw_table.path} has {len(raw_table.cells):,}"
        )
    key_columns = {
        get_role(name): name for name in select_columns(original.cells, (*TEXT_ROLES, "id"))
    }
    for column in select_columns(raw_table.cells, key_columns):
        expected_cells = original.cells[key_columns[get_role(column)]].fillna("")
        cells = raw_table.cells[column].fillna("")
        for row_number, expected, actual in zip(cells.index, expected_cells, cells, strict=True):
            if expected != actual and normalise(str(expected)) != normalise(str(actual)):
                cause = (
                    f"column {column!r} is not as in {original.path}; give the same rows in order"
                )
                raise IndicQEError(format_row_error(raw_table.path, row_number, cause))


def is_filled(cell: object) -> bool:
    """Return whether `cell` is neither missing, blank nor the text None."""
    return not (is_missing(cell) or not str(cell).strip() or is_unrated_marker(str(cell)))


def _is_non_numeric(cell: object) -> bool:
    return is_filled(cell) and not is_number(str(cell))


def _rank_score_header(cells: Sequence[str]) -> tuple[int, ...]:
    """Rank `cells` by its text columns, as in a corpus, or else by its non-numeric cell count."""
    if any(get_role(cell) in TEXT_ROLES for cell in cells):
        text_count, recognised_count = rank_header(cells)
        return (2 + text_count, recognised_count)
    non_numeric_count = sum(map(_is_non_numeric, cells))
    return (min(non_numeric_count, 2), non_numeric_count)
