"""Convert a `RawTable` to a segment table."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import pandas as pd

from indicqe.corpora.readers import cells, wmt_mqm
from indicqe.corpora.readers.column_parser import (
    ColumnParser,
    is_blank,
    resolve_identifiers,
    resolve_languages,
)
from indicqe.corpora.readers.columns import (
    INPUT_PREFIX,
    TEXT_ROLES,
    ColumnRoles,
    is_numbered_reference,
    make_missing_column_error,
    resolve_roles,
    resolve_target,
    select_columns,
)
from indicqe.corpora.readers.letters import validate_letters
from indicqe.corpora.readers.post_edits import HTER, add_post_edit_labels, has_post_edit_labels
from indicqe.corpora.readers.raw_table import OnBadRow, RawTable, raise_row_error
from indicqe.languages import find_language
from indicqe.segments import LABELS, make_table
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

_TEXT_COLUMNS = ("src", "mt", "ref")
_SEGMENT_ROLES = (*TEXT_ROLES, "lang", "src_lang", "lp", "system")
_LANGUAGE_HINT = "give the language (--lang, or lang in params.yaml)"


def to_table(
    sheet: RawTable,
    *,
    lang: str | None = None,
    src_lang: str = "en",
    origin: str | None = None,
    require: Collection[str] = ("src",),
    on_bad_row: OnBadRow = raise_row_error,
) -> pd.DataFrame:
    """Convert `sheet` to a segment table with the same rows; WMT MQM gives one per translation.

    `lang` and `src_lang` apply to rows that state no language. Ids are ORIGIN:ROW; without an
    `origin`, the file's ids and origins are preserved. `require` names columns that the file must
    have; with "lang" every row needs a language, and with "label" a rating, or None to be
    left out. `on_bad_row` receives the message for each invalid row, and returns to skip it.
    """
    parser, table = _parse_corpus(sheet, lang, src_lang, origin, require)
    parser.add_errors(
        (table["mqm"] < 0) | (table["mqm"] > 1),
        "mqm must be in [0, 1]; write 1 − points / 25 for penalty points, or name the column "
        "score for another scale where higher is better",
        "mqm",
    )
    is_rated = table[list(LABELS)].notna().any(axis="columns")
    if is_rated.any():
        parser.add_errors(_count_texts(table) == 0, "no text, in a file of rated translations")
    if "label" in require:
        table = table[is_rated | ~_mask_unrated_markers(parser)[table.index]]
        if unrated_count := len(is_rated) - len(table):
            log_message(f"{sheet.path}: {unrated_count:,} rows are rated None, and are left out.")
        cause = "no rating; rate the row or remove it"
        if "pe" in parser.columns:
            cause = "no post-edit; copy the translation if it needs no edit, or remove the row"
        parser.add_errors(~is_rated[table.index], cause)
    return _drop_bad_rows(parser, table, on_bad_row)


def parse_rated_translations(raw_table: RawTable, lang: str | None, src_lang: str) -> pd.DataFrame:
    """Like `parse_translations`, with the labels of the whole file `raw_table` on any scale."""
    parser, table = _parse_corpus(raw_table, lang, src_lang, None, ("src", "mt", "lang"))
    return _add_scoring_columns(parser, table)


def parse_translations(raw_table: RawTable, lang: str | None, src_lang: str) -> pd.DataFrame:
    """Return the segment table of the texts, languages and systems in `raw_table`, without labels.

    It also has `script`, and `ref_2` and so on for further references. The roles depend on the
    header only, so they are the same in every batch of a file. `lang` and `src_lang` are as in
    `to_table`.
    """
    names = select_columns(raw_table.cells.columns, (*_SEGMENT_ROLES, None))
    roles = resolve_roles(raw_table.path, names, lang, src_lang)
    resolve_target(roles.columns, lambda role: role in roles.columns, require=["mt"])
    for role in ("src", "mt"):
        if role not in roles.columns:
            raise make_missing_column_error(raw_table.path, role, raw_table.cells.columns, [role])
    parser, table = _build_table(raw_table, roles, None, ["lang"])
    _validate_letters(parser, _TEXT_COLUMNS)
    return _add_scoring_columns(parser, table)


def parse_metadata(raw_table: RawTable, lang: str | None, src_lang: str) -> pd.DataFrame:
    """Return the segment table of a `raw_table` of scores, without labels or required columns.

    A column name such as `sd` may be a metric's, so none is interpreted as a language. `lang` and
    `src_lang` are as in `to_table`.
    """
    names = select_columns(raw_table.cells.columns, (*_SEGMENT_ROLES, "origin"))
    roles = resolve_roles(raw_table.path, names, lang, src_lang)
    parser, table = _build_table(raw_table, roles, None, [])
    _validate_letters(parser, ["src"])
    return _drop_bad_rows(parser, table)


def _parse_corpus(
    raw_table: RawTable,
    lang: str | None,
    src_lang: str,
    origin: str | None,
    require: Collection[str],
) -> tuple[ColumnParser, pd.DataFrame]:
    raw_table = _rename_prediction_columns(raw_table)
    roles = resolve_roles(raw_table.path, raw_table.cells.columns, lang, src_lang)
    parser, table = _build_table(raw_table, roles, origin, require)
    _validate_letters(parser, (*_TEXT_COLUMNS, "pe"))
    if has_post_edit_labels(raw_table) and "ref" not in require and not _is_wmt_mqm(parser):
        add_post_edit_labels(parser, table)
    _reject_totals_row(parser, table)
    return parser, table


def _drop_bad_rows(
    parser: ColumnParser, table: pd.DataFrame, on_bad_row: OnBadRow = raise_row_error
) -> pd.DataFrame:
    """Pass the errors of `parser` to `on_bad_row`, and return the other rows as a segment table."""
    for _, message in sorted(parser.errors.items()):
        on_bad_row(message)
    return make_table(table[~table.index.isin(parser.errors)] if parser.errors else table)


def _add_scoring_columns(parser: ColumnParser, table: pd.DataFrame) -> pd.DataFrame:
    """Return `table` as a segment table with `script` and the numbered references."""
    names = filter(is_numbered_reference, parser.raw_table.cells.columns)
    references = {f"ref_{number}": name for number, name in enumerate(names, 2)}
    parser.columns |= references
    _validate_letters(parser, references)
    columns = {role: parser.parse_texts(role)[table.index].array for role in references}
    return _drop_bad_rows(parser, table).assign(script=table["script"].array, **columns)


def _validate_letters(parser: ColumnParser, roles: Iterable[str]) -> None:
    raw_table = parser.raw_table
    if raw_table.is_first_batch:
        for column in filter(None, map(parser.columns.get, roles)):
            validate_letters(raw_table.get_path(column), raw_table.cells[column].items(), column)


def _build_table(
    raw_table: RawTable,
    roles: ColumnRoles,
    origin: str | None,
    require: Collection[str],
) -> tuple[ColumnParser, pd.DataFrame]:
    """Return the parsed columns, indexed by row number, and the parser with their errors."""
    columns, lang, src_lang = roles.columns, roles.lang, roles.src_lang
    if lang == src_lang and not columns.keys() & {"lp", "src_lang", "lang"}:
        raise IndicQEError(
            f"{raw_table.path}: source and target are both {find_language(lang).name}; "
            "give the source language (--src-lang, or src_lang in params.yaml)"
        )
    parser = ColumnParser(raw_table, columns)
    is_mqm = _is_wmt_mqm(parser)
    is_rated = is_mqm or has_post_edit_labels(raw_table) or any(map(parser.has_values, LABELS))
    resolve_target(columns, parser.has_values, require, is_rated)
    _validate_columns(parser, [*require, *(["src", "mt"] if is_mqm else [])], is_mqm)

    table = pd.DataFrame(
        {role: parser.parse_texts(role) for role in (*_TEXT_COLUMNS, "system")}
        | {role: parser.parse_labels(role) for role in LABELS}
        | resolve_languages(parser, roles)
        | resolve_identifiers(parser, origin)
    )
    if "lang" in require:
        if not columns.keys() & {"lang", "lp"} and not lang:
            raise IndicQEError(f"{raw_table.path}: no lang or lp column; {_LANGUAGE_HINT}")
        parser.add_errors(table["lang"] == "", f"no language; {_LANGUAGE_HINT}")
        same_language_cause = (
            "source and target are one language; the row's lang must be that of the translation"
        )
        parser.add_errors(table["lang"] == table["src_lang"], same_language_cause)
    if is_mqm:
        annotations = pd.DataFrame(
            {role: parser.parse_texts(role) for role in wmt_mqm.ANNOTATION_ROLES}
        )
        table = wmt_mqm.merge_errors(table, annotations, parser.errors, parser.add_error)
    elif "spans" in columns:
        rows = zip(raw_table.cells[columns["spans"]], table["src"], table["mt"], strict=True)
        table["spans"] = parser.parse_cells(
            "spans",
            pd.Series(list(rows), index=table.index, dtype=object),
            lambda row: cells.parse_spans(row[0], {"src": row[1], "mt": row[2]}),
        )
    return parser, table


def _rename_prediction_columns(raw_table: RawTable) -> RawTable:
    """Rename the columns that `indicqe score` added, so that they are not read as human labels."""
    frame = raw_table.cells
    if "score" not in frame or "flags" not in frame:
        return raw_table
    # A review workbook has its flags as plain text, and other outputs have them as JSON.
    is_review_workbook = list(frame.loc[:, "score":].columns[:3]) == ["score", "flags", "errors"]
    if not (is_review_workbook or all(str(flags).startswith("[") for flags in frame["flags"])):
        return raw_table
    # Only a model that predicts error spans adds `spans`, and it puts them after `flags`.
    prediction_columns = ["score", *frame.loc[:, "flags":].columns.intersection(["spans"])]
    new_names = {name: f"{name} (the model's)" for name in prediction_columns}
    new_names |= {INPUT_PREFIX + name: name for name in new_names}
    if is_review_workbook and "spans" not in frame:
        new_names[f"{INPUT_PREFIX}spans"] = "spans"
    return replace(raw_table, cells=frame.rename(columns=new_names))


def _is_wmt_mqm(parser: ColumnParser) -> bool:
    """Return whether the table is WMT MQM. A table with labels must also have <v> tags."""
    if not {"category", "severity"} <= parser.columns.keys():
        return False
    has_tags = (
        parser.parse_texts(role).str.contains("<v>", regex=False).any() for role in TEXT_ROLES
    )
    return not any(map(parser.has_values, LABELS)) or any(has_tags)


def _validate_columns(parser: ColumnParser, require: Collection[str], is_mqm: bool) -> None:
    raw_table, columns = parser.raw_table, parser.columns
    for requirement in require:
        if requirement == "lang" or (is_mqm and requirement in ("label", "mqm", "spans")):
            continue
        if requirement == "label" and has_post_edit_labels(raw_table):
            continue
        roles = (*LABELS, "pe") if requirement == "label" else (requirement,)
        present_roles = [role for role in roles if role in columns]
        if not present_roles:
            raise make_missing_column_error(
                raw_table.path, requirement, raw_table.cells.columns, roles
            )
        # Empty translations are a system's failure, to be scored as such.
        if requirement not in ("mt", "spans") and not (
            any(map(parser.has_values, present_roles)) or parser.errors
        ):
            column = columns[present_roles[-1]]
            raise IndicQEError(
                f"{raw_table.get_path(column)}: column {column!r} is empty in every row"
            )


def _count_texts(table: pd.DataFrame) -> pd.Series:
    return (~table[list(_TEXT_COLUMNS)].apply(is_blank)).sum(axis="columns")


def _mask_unrated_markers(parser: ColumnParser) -> pd.Series:
    markers = [parser.parse_texts(role).map(cells.is_unrated_marker) for role in (*LABELS, HTER)]
    return pd.concat(markers, axis="columns").any(axis="columns")


def _reject_totals_row(parser: ColumnParser, table: pd.DataFrame) -> None:
    last_row = table.tail(1)
    if last_row[list(LABELS)].notna().any(axis=None) and _count_texts(last_row).item() == 1:
        row_number = last_row.index[0]
        if any(map(cells.is_totals_label, parser.raw_table.cells.loc[row_number])):
            parser.add_error(row_number, "a row of totals, not a translation; remove it")
