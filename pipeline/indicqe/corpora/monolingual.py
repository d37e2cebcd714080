"""Read a user's monolingual text: a plain file with one sentence per line, or a table."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from indicqe.corpora.formats import has_table_suffix
from indicqe.corpora.readers import read_aligned, read_sheet, to_table
from indicqe.corpora.readers.columns import (
    format_names,
    get_language_code,
    get_role,
    normalise_name,
    select_columns,
)
from indicqe.utils.errors import IndicQEError

_TEXT_COLUMN_NAMES = ("text", "sentence")
_REQUIRED_COLUMNS = ("ref", "lang")


def read_monolingual(path: Path, lang: str | None, origin: str) -> pd.DataFrame:
    """Read `path` as a segment table of the corpus `origin`, with each sentence in `ref`.

    `lang` applies to the rows that state no language.

    Raises:
        IndicQEError: If a table does not have exactly one text column, or a row has no language.
    """
    if not has_table_suffix(path):
        return read_aligned({"ref": path}, lang=lang, origin=origin, require=_REQUIRED_COLUMNS)

    def find_text_columns(names: Iterable[str]) -> list[str]:
        return [
            name
            for name in names
            if normalise_name(name) in _TEXT_COLUMN_NAMES
            or get_role(name) in ("ref", "target")
            or (lang is not None and get_language_code(name) == lang)
        ]

    sheet = read_sheet(path, rank=lambda names: (2 * bool(find_text_columns(names)), 1))
    text_columns = find_text_columns(sheet.cells.columns)
    if len(text_columns) != 1:
        raise IndicQEError(
            f"{path}: the header has {format_names(sheet.cells.columns)}, and needs exactly one "
            "column named text, sentence, ref or after the language; a file with one sentence "
            "per line and no header needs the suffix .txt"
        )
    cells = sheet.cells[[*text_columns, *select_columns(sheet.cells.columns, ["lang"])]]
    sheet = replace(sheet, cells=cells.rename(columns={text_columns[0]: "ref"}))
    return to_table(sheet, lang=lang, origin=origin, require=_REQUIRED_COLUMNS)
