"""Parse the columns of a `RawTable` by role, and collect the errors in its rows."""

import os
from collections.abc import Callable
from typing import Any

import pandas as pd

from indicqe.corpora.formats import remove_gzip_suffix
from indicqe.corpora.readers import cells
from indicqe.corpora.readers.columns import ColumnRoles
from indicqe.corpora.readers.raw_table import RawTable, format_row_error
from indicqe.corpora.readers.stdin import STDIN
from indicqe.segments import MAX_SEGMENT_CHARS


class ColumnParser:
    """Parses the columns of a `RawTable` by role, and records the first error in each row."""

    def __init__(self, raw_table: RawTable, columns: dict[str, str]) -> None:
        self.raw_table = raw_table
        self.columns = columns
        self.errors: dict[int, str] = {}

    def add_error(self, row_number: int, cause: str, role: str = "") -> None:
        column = self.columns.get(role)
        cause = f"column {column!r}: {cause}" if column else cause
        self.errors.setdefault(
            row_number, format_row_error(self.raw_table.get_path(column), row_number, cause)
        )

    def add_errors(self, mask: pd.Series, cause: str, role: str = "") -> None:
        for row_number in mask.index[mask]:
            self.add_error(row_number, cause, role)

    def parse_cells(
        self, role: str, values: pd.Series, parse_cell: Callable[[Any], Any]
    ) -> pd.Series:
        parsed_values = []
        for row_number, value in zip(values.index.tolist(), values.tolist(), strict=True):
            try:
                parsed_values.append(parse_cell(value))
            except ValueError as error:
                parsed_values.append(None)
                self.add_error(row_number, str(error), role)
        return pd.Series(parsed_values, index=values.index, dtype=object)

    def parse_texts(self, role: str) -> pd.Series:
        if role not in self.columns:
            return pd.Series("", index=self.raw_table.cells.index, dtype="str")
        values = self.raw_table.cells[self.columns[role]]
        if values.dtype != "str":
            values = self.parse_cells(role, values, cells.parse_text).astype("str")
        is_too_long = values.str.len() > MAX_SEGMENT_CHARS
        self.add_errors(is_too_long, f"over the limit of {MAX_SEGMENT_CHARS:,} characters", role)
        return values.fillna("") if values.hasnans else values

    def has_values(self, role: str) -> bool:
        return role in self.columns and not is_blank(self.parse_texts(role)).all()

    def parse_labels(self, role: str) -> pd.Series:
        if role not in self.columns:
            return pd.Series(index=self.raw_table.cells.index, dtype="float64")
        texts = self.parse_texts(role)
        numbers = self.parse_cells(role, texts, cells.make_number_parser(texts.tolist()))
        return numbers.astype("float64")

    def parse_languages(self, role: str, index: int) -> pd.Series:
        """Return item `index` of each row's (source, target, script), or NA if it is absent."""
        codes = self.parse_cells(
            role,
            self.parse_texts(role),
            lambda text: cells.parse_languages_and_script(text)[index] or None,
        )
        return codes.astype("str")


def is_blank(texts: pd.Series) -> pd.Series:
    """Return a mask of the `texts` that are empty or whitespace."""
    return (texts == "") | texts.str.isspace()


def resolve_languages(parser: ColumnParser, roles: ColumnRoles) -> dict[str, pd.Series]:
    """Return each row's `lang`, `src_lang` and `script`: from a column, else from `roles`."""
    sources_by_column = {
        "lang": ([("lang", 1), ("lp", 1)], roles.lang or ""),
        "src_lang": ([("src_lang", 1), ("lang", 0), ("lp", 0)], roles.src_lang),
        "script": ([("lang", 2), ("lp", 2)], ""),
    }
    codes_by_column: dict[str, pd.Series] = {}
    for name, (sources, default) in sources_by_column.items():
        codes = pd.Series(default, index=parser.raw_table.cells.index, dtype="str")
        if name == "script":
            codes = codes.mask(codes_by_column["lang"] == roles.lang, roles.script)
        for role, index in reversed(sources):
            if role in parser.columns:
                codes = parser.parse_languages(role, index).fillna(codes)
        codes_by_column[name] = codes
    return codes_by_column


def resolve_identifiers(parser: ColumnParser, origin: str | None) -> dict[str, pd.Series]:
    """Return each row's `id` and `origin`. Without `origin`, those of the file are preserved."""
    path = parser.raw_table.path
    stem = "stdin" if path == STDIN else remove_gzip_suffix(path).stem
    row_numbers = parser.raw_table.cells.index
    # A file name need not be valid UTF-8.
    default_origin = origin or os.fsencode(stem).decode(errors="replace")
    origins = pd.Series(default_origin, index=row_numbers, dtype="str")
    ids = f"{default_origin}:" + row_numbers.to_series().astype("str")
    if origin is None:
        file_ids, file_origins = parser.parse_texts("id"), parser.parse_texts("origin")
        if not is_blank(file_ids).any() and file_ids.is_unique:
            ids = file_ids
        origins = origins.where(file_origins == "", file_origins)
    return {"id": ids, "origin": origins}
