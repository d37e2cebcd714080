"""User-supplied tables of human scores and metric scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indicqe.corpora.readers.column_parser import is_blank
from indicqe.corpora.readers.columns import match_column
from indicqe.corpora.readers.direction import infer_lower_is_better
from indicqe.corpora.readers.post_edits import HTER, add_hter_column
from indicqe.corpora.readers.raw_table import RawTable
from indicqe.corpora.readers.scores import (
    find_human_columns,
    is_copied_column,
    is_filled,
    is_metric_column,
    parse_numeric_column,
    read_scores,
    validate_same_rows,
)
from indicqe.corpora.readers.table import parse_metadata
from indicqe.evaluation.results import Evaluation, evaluate_systems
from indicqe.evaluation.signatures import hash_json, make_signatures
from indicqe.stats.estimates import hash_source
from indicqe.utils.errors import IndicQEError

MAX_METRICS = 100


@dataclass(frozen=True)
class Ratings:
    """Human scores and metric scores of the same rows."""

    rows: pd.DataFrame
    """The segment table, with `source` and a column for each of `labels`."""
    labels: dict[str, str]
    """Maps a column of `rows` to its name in the file."""
    scores: dict[str, np.ndarray]

    def evaluate(self) -> Evaluation:
        """Evaluate each metric against each label, under the labels' names in the file."""
        # A blank score in a file is not necessarily caused by a missing reference.
        evaluation = evaluate_systems(self.rows.drop(columns="ref"), self.scores, list(self.labels))
        tables = (evaluation.results, evaluation.comparisons)
        return Evaluation(
            *(table.assign(label=table["label"].map(self.labels)) for table in tables)
        )

    def make_signatures(self) -> dict[str, Any]:
        """Return the content of signatures.json. A metric's signature hashes its scores."""
        systems = {
            name: {"signature": f"scores:{hash_json(scores.tolist())}"}
            for name, scores in self.scores.items()
        }
        return make_signatures(self.rows, ["source", *self.labels], systems)


def read_ratings(
    files: Sequence[Path],
    *,
    human: Sequence[str] = (),
    metrics: Sequence[str] = (),
    lower_is_better: Sequence[str] = (),
    higher_is_better: Sequence[str] = (),
    source: str | None = None,
    lang: str | None = None,
    src_lang: str = "en",
) -> Ratings:
    """Read human scores from the first of `files`, and metric scores from all of them.

    Args:
        files: Tables with the same rows in the same order.
        human: The columns of human scores. By default they are detected by name.
        metrics: The columns of metric scores. By default, the other numeric columns.
        lower_is_better: The columns to negate, besides those that `infer_lower_is_better` finds.
        higher_is_better: The columns never to negate.
        source: The column that identifies a row's source. By default, the source text.
        lang: The target language of rows that have none.
        src_lang: The source language of rows that have none.
    """
    tables = [read_scores(path) for path in files]
    if match_column(HTER, human) or not (human or find_human_columns(tables[0])):
        tables[0] = add_hter_column(tables[0])
    first_table = tables[0]
    source = source and _resolve_column(source, [first_table])
    human = [_resolve_column(name, [first_table]) for name in human]
    human = human or find_human_columns(first_table)
    if not human:
        raise IndicQEError(
            f"{first_table.path}: no column of human scores, such as human, da or mqm; name one of "
            f"{', '.join(map(repr, first_table.cells))} with --human"
        )
    metric_columns = [_resolve_column(name, tables) for name in metrics]
    is_lower_by_column = {_resolve_column(name, tables): True for name in lower_is_better}
    for name in higher_is_better:
        if is_lower_by_column.setdefault(_resolve_column(name, tables), False):
            raise IndicQEError(f"{name!r} is given for --lower-is-better and --higher-is-better")
    rows = _parse_rows(first_table, source, lang, src_lang)
    labels = {f"human {index}": name for index, name in enumerate(dict.fromkeys(human))}
    for column, name in labels.items():
        rows[column] = _parse_oriented_scores(first_table, name, is_lower_by_column)
        if rows[column].isna().all():
            raise IndicQEError(f"{first_table.path}: column {name!r} is empty in every row")
    # `indicqe score` gives no score to a row that is blank on both sides.
    is_empty = is_blank(rows["src"]) & is_blank(rows["mt"])
    if not (is_blank(rows["src"]).all() or is_blank(rows["mt"]).all()):
        rows.loc[is_empty, list(labels)] = np.nan

    scores = {}
    has_unique_stems = len({path.stem for path in files}) == len(files)
    for table in tables:
        is_first = table is first_table
        if not is_first:
            validate_same_rows(first_table, table)
        for column in table.cells:
            # `indicqe score` keeps its input columns, so a later file may repeat the first's.
            is_copy = not is_first and is_copied_column(first_table, table, column)
            if is_copy or (is_first and column in (*human, source)):
                continue
            if column in metric_columns if metric_columns else is_metric_column(table, column):
                prefix = table.path.stem if has_unique_stems else str(table.path)
                name = f"{prefix}:{column}".removesuffix(":score") if len(files) > 1 else column
                scores[name] = _parse_oriented_scores(table, column, is_lower_by_column)
    if not scores:
        raise IndicQEError(
            f"{first_table.path}: no column of metric scores other than the human "
            f"{', '.join(human)}; name the columns with --human and --metric"
        )
    if len(scores) > MAX_METRICS:
        raise IndicQEError(
            f"{', '.join(map(str, files))}: {len(scores)} metric columns exceed the limit of "
            f"{MAX_METRICS}; select fewer with --metric"
        )
    return Ratings(rows, labels, scores)


def _parse_oriented_scores(
    table: RawTable, column: str, is_lower_by_column: Mapping[str, bool]
) -> np.ndarray:
    """Return `column` of `table`, negated if lower is better. `is_lower_by_column` comes first."""
    values = parse_numeric_column(table, column)
    is_lower_better = is_lower_by_column.get(column)
    if is_lower_better is None:
        is_lower_better = infer_lower_is_better(table.path, column, values)
    return -values if is_lower_better else values


def _parse_rows(
    table: RawTable, source_column: str | None, lang: str | None, src_lang: str
) -> pd.DataFrame:
    """Return the segment table of `table`, with each row's source digest in `source`."""
    rows = parse_metadata(table, lang, src_lang)
    if source_column:
        cells = table.cells[source_column]
        digests = [hash_json(str(cell).strip()) if is_filled(cell) else "" for cell in cells]
    else:
        digests = [text.strip() and hash_source(text) for text in rows["src"]]
    # A row without a source is resampled independently.
    rows["source"] = [digest or hash_json(index) for index, digest in enumerate(digests)]
    return rows.assign(lang=rows["lang"].replace("", "all"))


def _resolve_column(name: str, tables: Sequence[RawTable]) -> str:
    columns = [column for table in tables for column in table.cells]
    if (match := match_column(name, columns)) is not None:
        return match
    column_list = ", ".join(map(repr, dict.fromkeys(columns)))
    raise IndicQEError(f"{tables[0].path}: no column {name!r}; the columns are {column_list}")
