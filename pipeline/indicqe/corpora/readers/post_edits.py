"""Labels from post-edits: HTER (Snover et al. 2006), and spans over the edited words."""

__lazy_modules__ = ["indicqe.corpora.readers.hter"]  # it imports sacrebleu

from dataclasses import replace

import pandas as pd

from indicqe.corpora.readers.column_parser import ColumnParser, is_blank
from indicqe.corpora.readers.columns import match_column, resolve_roles, select_columns
from indicqe.corpora.readers.direction import is_error_measure
from indicqe.corpora.readers.hter import compare_post_edit
from indicqe.corpora.readers.raw_table import RawTable, raise_row_error
from indicqe.text import normalise
from indicqe.utils.progress import log_message

HTER = "hter"


def has_post_edit_labels(raw_table: RawTable) -> bool:
    """Return whether `raw_table` has a column of post-edits or of HTER."""
    names = raw_table.cells.columns
    return bool(select_columns(names, ["pe"]) or match_column(HTER, names))


def add_post_edit_labels(parser: ColumnParser, table: pd.DataFrame) -> None:
    """Fill `score` of `table` with negated HTER and `spans` with word tags, unless it has them.

    A column named `hter` takes precedence over the HTER of the post-edits.
    """
    path, has_score = parser.raw_table.path, parser.has_values("score")
    if column := match_column(HTER, parser.raw_table.cells.columns):
        parser.columns[HTER] = column
    if parser.has_values(HTER) and not has_score:
        values = parser.parse_labels(HTER)
        table["score"] = 0 - values if is_error_measure(HTER, values.to_numpy()) else values
        log_message(f"{path}: lower is better in column {column!r}, so score is negated HTER.")
    if not parser.has_values("pe") or "mt" not in parser.columns:
        return
    table["ref"] = remove_post_edits(table["ref"], parser)
    needs_score = not (has_score or parser.has_values(HTER))
    needs_spans = not parser.has_values("spans")
    if needs_score or needs_spans:
        labels = _compute_labels(parser)
        if needs_score:
            table["score"] = 0 - labels[HTER]
            log_message(f"{path}: score is the negated HTER of the post-edits.")
        if needs_spans:
            table["spans"] = labels["spans"]


def remove_post_edits(references: pd.Series, parser: ColumnParser) -> pd.Series:
    """Return `references` without those that equal the row's post-edit, which leaks the label."""
    if is_blank(references).all():
        return references
    post_edits = parser.parse_texts("pe").map(normalise).to_numpy()
    is_post_edit = (references.map(normalise).to_numpy() == post_edits) & (post_edits != "")
    if count := int(is_post_edit.sum()):
        log_message(
            f"{parser.raw_table.path}: {count:,} references equal the row's post-edit, and are "
            "left out."
        )
    return references.mask(is_post_edit, "")


def make_post_edit_parser(raw_table: RawTable) -> ColumnParser:
    """Return a parser for the roles `mt` and `pe` of `raw_table`, as far as it has them."""
    names = select_columns(raw_table.cells.columns, ["mt", "target", "pe"])
    columns = resolve_roles(raw_table.path, names, None, "en").columns
    if "target" in columns:
        columns.setdefault("mt", columns["target"])
    return ColumnParser(raw_table, columns)


def add_hter_column(raw_table: RawTable) -> RawTable:
    """Return `raw_table` with a column `hter` from its post-edits, if it has those and no HTER."""
    parser = make_post_edit_parser(raw_table)
    if match_column(HTER, raw_table.cells.columns) or not {"mt", "pe"} <= parser.columns.keys():
        return raw_table
    values = _compute_labels(parser)[HTER]
    for _, message in sorted(parser.errors.items()):
        raise_row_error(message)
    return replace(raw_table, cells=raw_table.cells.assign(**{HTER: values}))


def _compute_labels(parser: ColumnParser) -> pd.DataFrame:
    """Return `hter` and `spans` for each row of `parser`; both are missing for a blank `pe`."""
    index = parser.raw_table.cells.index
    pairs = list(zip(parser.parse_texts("mt"), parser.parse_texts("pe"), strict=True))
    results = parser.parse_cells(
        "pe", pd.Series(pairs, index=index, dtype=object), lambda pair: compare_post_edit(*pair)
    )
    rows = [result or (None, None) for result in results]
    labels = pd.DataFrame(rows, index=index, columns=[HTER, "spans"], dtype=object)
    return labels.astype({HTER: "float64"})
