"""Read a user's file in two steps: to a `RawTable`, and from that to a segment table."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd

from indicqe.corpora.formats import remove_gzip_suffix
from indicqe.corpora.readers.columns import rank_header
from indicqe.corpora.readers.detection import detect_format
from indicqe.corpora.readers.direction import is_error_measure
from indicqe.corpora.readers.lines import read_aligned_raw_table, read_lines, validate_file_size
from indicqe.corpora.readers.raw_table import (
    HeaderRank,
    OnBadRow,
    OnNote,
    RawTable,
    Reader,
    ReadOptions,
    raise_row_error,
)
from indicqe.corpora.readers.stdin import get_display_path, resolve_disk_path
from indicqe.corpora.readers.table import to_table
from indicqe.languages import find_language
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

Sheet = RawTable
"""The documented name of `RawTable`."""

__all__ = ["Sheet", "read_aligned", "read_corpus", "read_lines", "read_sheet", "to_table"]


def read_sheet(
    path: Path,
    on_bad_row: OnBadRow = raise_row_error,
    rank: HeaderRank = rank_header,
    *,
    lang: str | None = None,
    src_lang: str = "en",
) -> RawTable:
    """Read every column and row of the table file `path`.

    `on_bad_row` receives the message for each malformed row, and `rank` selects the header row.
    `lang` and `src_lang` override or select the languages of a localisation file.
    """
    batches = read_batches(path, on_bad_row, rank, lang=lang, src_lang=src_lang)
    return RawTable(get_display_path(path), pd.concat(batches))


def read_batches(
    path: Path,
    on_bad_row: OnBadRow = raise_row_error,
    rank: HeaderRank = rank_header,
    on_note: OnNote = log_message,
    *,
    lang: str | None = None,
    src_lang: str = "en",
    translation_column: str = "target",
) -> Iterator[pd.DataFrame]:
    """Yield the cells of `path`, or of standard input for -, in batches. See `ReadOptions`."""
    path = get_display_path(path)
    if not resolve_disk_path(path).is_file():
        raise IndicQEError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    for name in filter(None, (lang, src_lang)):
        find_language(name)
    read_format: Reader = resolve_name(detect_format(path).reader)
    validate_file_size(path)
    options = ReadOptions(on_bad_row, rank, on_note, lang, src_lang, translation_column)
    return read_format(path, options)


def read_corpus(
    path: Path,
    *,
    lang: str | None = None,
    src_lang: str = "en",
    origin: str | None = None,
    require: Collection[str] = ("src",),
    on_bad_row: OnBadRow | None = None,
) -> pd.DataFrame:
    """Read the table file `path` as a segment table, without normalising its text.

    `lang`, `src_lang`, `origin`, `require` and `on_bad_row` are as in `to_table`.
    """
    on_bad_row = on_bad_row or raise_row_error
    return to_table(
        read_sheet(Path(path), on_bad_row, lang=lang, src_lang=src_lang),
        lang=lang,
        src_lang=src_lang,
        origin=origin,
        require=require,
        on_bad_row=on_bad_row,
    )


def read_aligned(
    files: Mapping[str, Path],
    *,
    lang: str | None,
    src_lang: str = "en",
    origin: str | None = None,
    require: Collection[str] = (),
) -> pd.DataFrame:
    """Read line-aligned `files`, a path per column, as a segment table with a row per line.

    `lang`, `src_lang`, `origin` and `require` are as in `to_table`. The scores in a file whose
    suffix denotes errors, such as .hter, are negated, since higher is better for every label.
    """
    raw_table = read_aligned_raw_table({column: Path(path) for column, path in files.items()})
    table = to_table(raw_table, lang=lang, src_lang=src_lang, origin=origin, require=require)
    if path := raw_table.files.get("score"):
        suffix = remove_gzip_suffix(path).suffix
        if is_error_measure(suffix, table["score"].to_numpy()):
            log_message(f"{path}: lower is better in a {suffix} file, so its scores are negated.")
            table["score"] = 0 - table["score"]
    return table
