"""Find a table's header among its leading rows, without discarding rows of data above it."""

from collections.abc import Sequence
from pathlib import Path

from indicqe.corpora.readers.cells import is_number
from indicqe.corpora.readers.columns import TEXT_ROLES, get_language_code, get_role
from indicqe.corpora.readers.letters import has_non_latin_letter
from indicqe.corpora.readers.raw_table import HeaderRank, ReadOptions, format_row_error
from indicqe.utils.errors import IndicQEError


def find_header_index(rows: Sequence[Sequence[str]], rank: HeaderRank) -> int:
    """Return the index of the header among the non-empty sequence `rows`.

    It is the row of the highest `rank`, unless an earlier row is as wide and names as many texts.
    """
    best_row = max(rows, key=rank)
    return next(
        index
        for index, row in enumerate(rows)
        if rank(row)[0] == rank(best_row)[0]
        and len(_get_filled_cells(row)) >= len(_get_filled_cells(best_row))
    )


def validate_title_rows(
    path: Path, rows: Sequence[Sequence[str]], header_index: int, options: ReadOptions
) -> None:
    """Check the `rows` of `path` above `header_index`, and report them to `options.on_note`.

    A row with one filled cell is a title, and is not reported.

    Raises:
        IndicQEError: If one of them looks like a row of the table.
    """
    header, row_numbers = rows[header_index], []
    for row_number, row in enumerate(rows[:header_index], 1):
        if len(_get_filled_cells(row)) < 2:
            continue
        if _is_data_row(row, header):
            cause = (
                f"this looks like data, but the first header is in row {header_index + 1}; "
                "start the file with a header such as src, mt, or delete the rows above the header"
            )
            raise IndicQEError(format_row_error(path, row_number, cause))
        row_numbers.append(str(row_number))
    if row_numbers:
        options.on_note(
            f"{path}: the header is in row {header_index + 1}, so these rows above it are left "
            f"out: {', '.join(row_numbers)}."
        )


def _get_filled_cells(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_data_row(row: Sequence[str], header: Sequence[str]) -> bool:
    """Return whether `row` fits under `header`, and is not metadata such as "Target, Hindi"."""
    has_text_roles = any(get_role(name) in TEXT_ROLES for name in header)
    text_indices = [
        index
        for index, name in enumerate(header)
        if get_role(name) in TEXT_ROLES or get_language_code(name)
    ]
    if not text_indices:
        return sum(map(is_number, row)) >= 2
    texts = _get_filled_cells([row[index] for index in text_indices if index < len(row)])
    if len(texts) < min(2, len(text_indices)):
        return False
    if any(map(has_non_latin_letter, texts)):
        return True
    # Names of languages are also ordinary interface strings, so they are weak evidence of a header.
    is_metadata = texts[0].rstrip().endswith(":") or get_role(texts[0]) is not None
    is_full_width = len(_get_filled_cells(row)) >= len(_get_filled_cells(header))
    return is_full_width and not (has_text_roles or is_metadata)
