"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from indicqe.corpora.readers.columns import (
    MAX_HEADER_ROWS,
    TEXT_ROLES,
    get_language_code,
    get_role,
    make_column_names,
    make_missing_header_error,
    rank_header,
)
from indicqe.corpora.readers.header import find_header_index, validate_title_rows
from indicqe.corpora.readers.letters import has_non_latin_letter
from indicqe.corpora.readers.lines import iter_decoded_lines
from indicqe.corpora.readers.raw_table import OnBadRow, ReadOptions, format_row_error, iter_batches
from indicqe.utils.errors import IndicQEError

_QUOTED_CELL = re.compile(r'(?<![^\t])"(?:[^"]|"")*+"(?![^\t\r\n])')
_MIN_EXCEL_QUOTED_ROWS = 3


def read_delimited(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the CSV or TSV file `path` with `options`. Its header row determines the separator."""
    leading_lines = list(islice(iter_decoded_lines(path), MAX_HEADER_ROWS))
    if not any(line.strip() for line in leading_lines):
        raise IndicQEError(f"{path}: no rows of data")
    rows_by_separator = {
        separator: [
            [cell.strip().strip('"') for cell in _split_line(line, separator)]
            for line in leading_lines
        ]
        for separator in "\t,;|"
    }
    separator, leading_rows = max(
        rows_by_separator.items(), key=lambda item: max(map(options.rank, item[1]))
    )
    header_index = find_header_index(leading_rows, options.rank)
    row_number, header = header_index + 1, leading_rows[header_index]
    if not options.rank(header)[0]:
        raise make_missing_header_error(path)
    validate_title_rows(path, leading_rows, header_index, options)
    names = make_column_names(path, row_number, header)
    header_line = leading_lines[row_number - 1]
    is_quoted = (
        separator != "\t" or header_line.startswith('"') or _is_quoted_tsv(path, row_number, header)
    )
    is_padded = header_line.count(separator + " ") == header_line.count(separator) > 0

    def iter_rows() -> Iterator[tuple[int, list[str]]]:
        return (
            (number, cells)
            for number, cells in _iter_records(path, row_number, separator, is_quoted, is_padded)
            if any(map(str.strip, cells)) and not _is_repeated_header(cells, header)
        )

    rows = _fit_rows_to_header(path, iter_rows, header, separator, options.on_bad_row)
    return iter_batches(path, rows, names)


def _split_line(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator), [])


def _is_quoted_tsv(path: Path, header_row: int, header: list[str]) -> bool:
    """Return whether quote marks delimit cells, as pandas and Excel write them, or are text.

    They delimit cells only if all of them parse as quoting, and the file has evidence of quoting.
    """
    column_count, min_cell_count = len(header), _count_required_cells(header)
    has_quoting_evidence = has_unquoted_comma = False
    quoted_row_count = comma_row_count = 0
    lines = islice(iter_decoded_lines(path), header_row, None)
    for first_line in lines:
        if '"' not in first_line:
            has_unquoted_comma = has_unquoted_comma or "," in first_line
            continue
        record_lines, quote_count, record_length = [first_line], first_line.count('"'), 0
        while quote_count % 2:
            record_lines.append(next(lines, ""))
            quote_count += record_lines[-1].count('"')
            record_length += len(record_lines[-1])
            if not record_lines[-1] or record_length > csv.field_size_limit():
                return False
        record = "".join(record_lines)
        unquoted_text = _QUOTED_CELL.sub("", record)
        if '"' in unquoted_text:
            return False
        cells = [cell[1:-1] for cell in _QUOTED_CELL.findall(record)]
        has_quoted_newline = len(record_lines) > 1
        has_quoted_tab = any("\t" in cell for cell in cells)
        if has_quoted_newline or has_quoted_tab:
            tab_count = first_line.count("\t")
            if tab_count == record_lines[-1].count("\t") and (
                tab_count == column_count - 1 or (has_quoted_newline and has_quoted_tab)
            ):
                return False  # Complete rows, whose two unmatched quotes pair up by coincidence.
            if unquoted_text.count("\t") + 1 < min_cell_count <= tab_count + 1 <= column_count:
                return False  # Only as text does the row have its required cells.
            has_quoting_evidence = True
        has_quoting_evidence = has_quoting_evidence or any(
            '""' in cell or not cell for cell in cells
        )
        has_unquoted_comma = has_unquoted_comma or "," in unquoted_text
        quoted_row_count += 1
        comma_row_count += all("," in cell for cell in cells)
    # Excel also quotes only those cells that hold a comma.
    return has_quoting_evidence or (
        not has_unquoted_comma and quoted_row_count == comma_row_count >= _MIN_EXCEL_QUOTED_ROWS
    )


def _iter_records(
    path: Path, header_row: int, separator: str, is_quoted: bool, is_padded: bool
) -> Iterator[tuple[int, list[str]]]:
    """Yield the records below the header, each with the number of its first line."""
    reader = csv.reader(
        islice(iter_decoded_lines(path), header_row, None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=is_padded,
        strict=True,
    )
    row_number = header_row + 1
    try:
        for cells in reader:
            yield row_number, cells
            row_number = header_row + reader.line_num + 1
    except csv.Error as error:
        hint = '; a cell that opens with " must close with it, and double any inside' * is_quoted
        cause, last_row_number = f"{error}{hint}", header_row + reader.line_num
        if "field limit" in str(error):
            cause = f"a cell is over the limit of {csv.field_size_limit():,} characters"
            cause += f", and continues to row {last_row_number}" * (last_row_number > row_number)
        raise IndicQEError(format_row_error(path, row_number, cause)) from None


def _fit_rows_to_header(
    path: Path,
    iter_rows: Callable[[], Iterator[tuple[int, list[str]]]],
    header: list[str],
    separator: str,
    on_bad_row: OnBadRow,
) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows of `iter_rows()`, padded or truncated to the length of `header`.

    If the header has text columns, rows may omit trailing columns that have no role. Any
    `separator` but a tab also occurs in sentences, so all rows must then omit the same number.
    """
    column_count = len(header)
    last_named_position = max(position for position, name in enumerate(header, 1) if name)
    valid_widths = range(_count_required_cells(header), column_count + 1)
    usual_width = None
    if separator != "\t" and len(valid_widths) > 1:
        row_counts = Counter(len(cells) for _, cells in iter_rows())
        usual_width = max(valid_widths, key=row_counts.__getitem__)
    for row_number, cells in iter_rows():
        # Trailing tabs are ignored; an extra comma may be an unquoted one inside a sentence.
        has_extra_cells = len(cells) > column_count and (
            separator != "\t" or any(map(str.strip, cells[last_named_position:]))
        )
        if has_extra_cells or len(cells) < valid_widths.start:
            cause = f"the header has {column_count} columns and this row has {len(cells)}"
        elif usual_width not in (None, len(cells)):
            cause = (
                f"this row has {len(cells)} cells and others have {usual_width}; put quote marks "
                f"around any cell that contains {separator!r}, and give every row all its cells"
            )
        elif usual_width and _is_source_split(cells, header, valid_widths.start):
            cause = (
                f"the source seems to be split at {separator!r}, which moves the translation to "
                f"column {header[valid_widths.start]!r}; put quote marks around the source"
            )
        else:
            yield row_number, cells[:column_count] + [""] * (column_count - len(cells))
            continue
        on_bad_row(format_row_error(path, row_number, cause))


def _is_source_split(cells: list[str], header: list[str], required_count: int) -> bool:
    """Return whether a split source fills out `cells`, as `No, thanks,नहीं` does `src,mt,note`."""
    translation = cells[required_count - 1]
    return (
        get_role(header[required_count - 1]) in TEXT_ROLES
        and translation.startswith(" ")
        and not has_non_latin_letter("".join(cells[:required_count]))
        and has_non_latin_letter("".join(cells[required_count:]))
    )


def _count_required_cells(header: list[str]) -> int:
    """Return the position of the last column of `header` that a row must not omit."""
    has_text_columns = rank_header(header)[0] > 0
    return max(
        position
        for position, name in enumerate(header, 1)
        if (get_role(name) or get_language_code(name) if has_text_columns else name)
    )


def _is_repeated_header(cells: list[str], header: list[str]) -> bool:
    """Return whether `cells` repeats `header`, as in files concatenated with `cat`."""
    return len(cells) == len(header) > 1 and all(
        cell.strip('\ufeff" ') == name for cell, name in zip(cells, header, strict=True)
    )
