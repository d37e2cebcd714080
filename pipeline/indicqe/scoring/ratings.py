"""The rated translations that a threshold is chosen on."""

from pathlib import Path

import pandas as pd

from indicqe.corpora.readers import post_edits, read_sheet
from indicqe.corpora.readers.columns import INPUT_PREFIX, format_names, get_role, match_column
from indicqe.corpora.readers.scores import find_human_columns, parse_numeric_column, read_scores
from indicqe.corpora.readers.table import parse_rated_translations, parse_translations
from indicqe.segments import LABELS
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message


def read_rated_rows(
    path: Path, label: str | None, lang: str | None, src_lang: str
) -> tuple[pd.DataFrame, pd.Series]:
    """Return the rows of the table at `path` that have a rating, and their ratings.

    `label` is one of `LABELS` or any column of the file; by default, the first of `LABELS` that
    has values, or else HTER. `lang` and `src_lang` apply to rows that name no language.
    """
    is_standard_label = label is None or label in LABELS
    raw_table = (
        read_sheet(path, lang=lang, src_lang=src_lang) if is_standard_label else read_scores(path)
    )
    if label is None and post_edits.has_post_edit_labels(raw_table):
        roles = {
            get_role(name.removeprefix(INPUT_PREFIX)) for name in find_human_columns(raw_table)
        }
        label = post_edits.HTER if roles.isdisjoint(LABELS) else None
    if label is None or label in LABELS:
        rows = parse_rated_translations(raw_table, lang, src_lang)
        rating_columns = rows[[label] if label else list(LABELS)]
    else:
        rows = parse_translations(raw_table, lang, src_lang)
        parser = post_edits.make_post_edit_parser(raw_table)
        rows["ref"] = post_edits.remove_post_edits(rows["ref"], parser)
        if match_column(post_edits.HTER, [label]):
            raw_table = post_edits.add_hter_column(raw_table)
        column = match_column(label, raw_table.cells.columns)
        rating_columns = pd.DataFrame(
            {label: parse_numeric_column(raw_table, column)} if column else {}
        )
    rating_columns = rating_columns.dropna(axis="columns", how="all")
    if rating_columns.empty:
        header = format_names(raw_table.cells.columns)
        raise IndicQEError(
            f"{path}: no human ratings in a column named {label or ', '.join(LABELS)}; set "
            f"--label to their column. The header has {header}"
        )
    ratings = rating_columns.iloc[:, 0]
    if unrated_count := int(ratings.isna().sum()):
        log_message(f"{unrated_count:,} rows have no {ratings.name} rating, and are skipped.")
    return rows[ratings.notna()], ratings.dropna()
