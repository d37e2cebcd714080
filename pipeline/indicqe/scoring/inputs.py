"""The rows to score, in chunks, from a table or from line-aligned files."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd

from indicqe.corpora.readers import read_batches
from indicqe.corpora.readers.column_parser import is_blank
from indicqe.corpora.readers.columns import INPUT_PREFIX
from indicqe.corpora.readers.letters import SAMPLE_ROWS, validate_letters
from indicqe.corpora.readers.lines import iter_aligned_lines
from indicqe.corpora.readers.raw_table import (
    BATCH_ROWS,
    OnNote,
    RawTable,
    format_row_error,
    validate_size,
)
from indicqe.corpora.readers.stdin import get_display_path, resolve_disk_path
from indicqe.corpora.readers.table import parse_translations
from indicqe.languages import find_language, find_language_and_script
from indicqe.scoring.references import (
    count_references,
    make_reference_names,
    select_reference_columns,
)
from indicqe.segments import MAX_SEGMENT_CHARS
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

MAX_SYSTEMS = 100
"""With more distinct values than this, a column does not name MT systems."""

_ROW_COLUMNS = ["lang", "src_lang", "src", "mt", "ref", "system", "script"]
_ROW_NUMBER_NAME = re.compile(f"({INPUT_PREFIX})*row")
TOO_LONG_MESSAGE = f"over the limit of {MAX_SEGMENT_CHARS:,} characters"


@dataclass(frozen=True)
class Chunk:
    """Consecutive input rows, in two tables with the same index."""

    input_columns: pd.DataFrame
    """The input file's columns, which are copied to the output. A table's start with `row`."""
    rows: pd.DataFrame
    """The columns that `Scorer` requires, `system`, and any further references."""


@dataclass
class InputStatistics:
    """The result of a first pass over the input, which also validates every row before scoring."""

    chunk_count: int = 0
    columns: set[str] = field(default_factory=set)
    languages: set[tuple[str, str, str]] = field(default_factory=set)
    system_names: set[str] = field(default_factory=set)
    reference_count: int = 0
    """The most references that a row has."""


def collect_input_statistics(chunks: Iterable[Chunk]) -> InputStatistics:
    """Consume `chunks` and return their statistics."""
    statistics = InputStatistics()
    for chunk in chunks:
        rows = chunk.rows
        statistics.chunk_count += 1
        statistics.columns.update(chunk.input_columns.columns)
        statistics.languages |= collect_languages(rows)
        statistics.reference_count = max(statistics.reference_count, count_references(rows))
        if len(statistics.system_names) <= MAX_SYSTEMS:
            statistics.system_names.update(rows["system"].unique())
    return statistics


def collect_languages(rows: pd.DataFrame) -> set[tuple[str, str, str]]:
    """Return the distinct `src_lang`, `lang` and `script` of `rows`, for `Scorer.get_notes`."""
    return set(rows[["src_lang", "lang", "script"]].value_counts().index)


def iter_table_chunks(
    path: Path,
    lang: str | None,
    src_lang: str,
    needs_source: bool = False,
    on_note: OnNote = log_message,
) -> Iterator[Chunk]:
    """Yield the table at `path`; `lang` and `src_lang` apply to rows that name no language.

    Only texts, languages and system are parsed: a `score` column is passed through. With
    `needs_source`, a translation without a source is an error. `on_note` is as in `ReadOptions`.
    """
    path = get_display_path(path)
    batches = read_batches(
        path, on_note=on_note, lang=lang, src_lang=src_lang, translation_column="mt"
    )
    for index, cells in enumerate(batches):
        rows = parse_translations(RawTable(path, cells, is_first_batch=not index), lang, src_lang)
        if needs_source and (lacks_source := is_blank(rows["src"]) & ~is_blank(rows["mt"])).any():
            cause = "no source; repeat it beside each of its candidates, without merged cells"
            raise IndicQEError(format_row_error(path, cells.index[lacks_source.argmax()], cause))
        yield Chunk(_add_row_numbers(cells), _select_row_columns(rows))


def _add_row_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    """Move the index of `cells` to the column `row`. A column of that name gets `INPUT_PREFIX`."""
    new_names = {name: INPUT_PREFIX + name for name in cells if _ROW_NUMBER_NAME.fullmatch(name)}
    return cells.rename(columns=new_names).reset_index(names="row")


def _select_row_columns(rows: pd.DataFrame) -> pd.DataFrame:
    names = dict.fromkeys([*_ROW_COLUMNS, *select_reference_columns(rows.columns)])
    return rows.reindex(columns=list(names), fill_value="")


def iter_file_chunks(
    src: Path,
    system_paths: Sequence[Path],
    reference_paths: Sequence[Path],
    lang: str | None,
    src_lang: str,
) -> Iterator[Chunk]:
    """Yield a row per line of `src` and file in `system_paths`, from `src_lang` into `lang`.

    Each of `reference_paths` has a reference per line. A line's rows are adjacent, so that its
    source is encoded once.
    """
    languages = parse_language_pair(lang, src_lang)
    script = languages.pop("script")
    system_names = [os.fsencode(path).decode(errors="replace") for path in system_paths]
    if duplicates := [name for name, count in Counter(system_names).items() if count > 1]:
        raise IndicQEError(f"{duplicates[0]} is given twice after -t")
    reference_names = make_reference_names(len(reference_paths))
    lines = iter_validated_lines([src, *system_paths, *reference_paths])
    while batch := list(islice(lines, max(1, BATCH_ROWS // len(system_paths)))):
        texts = np.array([row for _, row in batch], dtype=object)
        input_columns = pd.DataFrame(
            {
                "line": np.repeat([line_number for line_number, _ in batch], len(system_paths)),
                "system": system_names * len(batch),
                **languages,
                "src": texts[:, 0].repeat(len(system_paths)),
                "mt": texts[:, 1 : 1 + len(system_paths)].ravel(),
                **{
                    name: texts[:, index].repeat(len(system_paths))
                    for index, name in enumerate(reference_names, 1 + len(system_paths))
                },
            }
        )
        yield Chunk(input_columns, _select_row_columns(input_columns.assign(script=script)))


def iter_validated_lines(paths: Sequence[Path]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield each line number with that line of every file in `paths`, enforcing the size limits."""
    paths = list(map(get_display_path, paths))
    for path in paths:
        if path.exists() and not path.is_file():
            raise IndicQEError(f"{path}: not a file; it is read twice, so it cannot be a pipe")
    line_number, rows = 0, iter_aligned_lines(paths)
    leading_rows = list(islice(rows, SAMPLE_ROWS))
    for index, path in enumerate(paths):
        validate_letters(path, ((number, lines[index]) for number, lines in leading_rows))
    for line_number, lines in chain(leading_rows, rows):
        validate_size(paths[0], row_count=line_number)
        for path, line in zip(paths, lines, strict=True):
            if len(line) > MAX_SEGMENT_CHARS:
                raise IndicQEError(format_row_error(path, line_number, TOO_LONG_MESSAGE))
        yield line_number, lines
    if not line_number:
        shortest_path = min(paths, key=lambda path: resolve_disk_path(path).stat().st_size)
        raise IndicQEError(f"{shortest_path}: no rows of data")


def parse_language_pair(lang: str | None, src_lang: str) -> dict[str, str]:
    """Return the codes of `lang` and `src_lang`, which must differ, and `lang`'s script.

    The keys are the column names `lang`, `src_lang` and `script`.
    """
    if not lang:
        raise IndicQEError("give the language of the translations, as --lang hi")
    (target, script), source = find_language_and_script(lang), find_language(src_lang)
    if target == source:
        raise IndicQEError(f"source and target are both {target.name}; give the source language")
    return {"lang": target.code, "src_lang": source.code, "script": script}
