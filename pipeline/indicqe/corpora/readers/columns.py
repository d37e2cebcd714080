"""Resolve the role of each of a file's columns from its name."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from indicqe.corpora.readers.raw_table import format_row_error, validate_size
from indicqe.languages import find_language, find_language_and_script
from indicqe.utils.errors import IndicQEError

MAX_HEADER_ROWS = 30
"""The number of leading rows that are searched for the header."""

INPUT_PREFIX = "input_"
"""`indicqe score` adds this to the name of an input column that collides with an output column."""

# `target` is a translation whose name does not indicate whether a person or a system made it.
NAMES_BY_ROLE = {
    "src": ("src", "source", "original", "src_text", "source_text", "source_sentence"),
    "mt": ("mt", "hypothesis", "hyp", "mt_text", "mt_output", "machine_translation", "candidate"),
    "ref": ("ref", "reference", "ref_text", "reference_translation", "human_translation"),
    "target": ("target", "translation", "tgt", "tgt_text", "target_text", "target_sentence"),
    "pe": ("pe", "post_edit", "post_edited", "post_edition", "pe_text", "mtpe"),
    "score": ("score", "z_mean", "human_score"),
    "mqm": ("mqm", "mqm_score", "mqm_norm_score"),
    "da": ("da", "da_score", "da_norm_score"),
    "lang": ("lang", "language", "tgt_lang", "target_lang", "target_language"),
    "src_lang": ("src_lang", "source_lang", "source_language"),
    "lp": ("lp", "lang_pair", "language_pair"),
    "system": ("system", "mt_system", "model"),
    **{name: (name,) for name in ("id", "origin", "spans", "category", "severity", "rater")},
    "doc": ("doc", "doc_name"),
    "doc_id": ("doc_id", "doc_seg_id"),
    "seg_id": ("seg_id", "global_seg_id"),
}
TEXT_ROLES = ("src", "mt", "ref", "target")


def normalise_name(name: str) -> str:
    """Return `name` casefolded, without spaces, hyphens and underscores."""
    return re.sub(r"[\s_\ufeff-]+", "", name).casefold()


_ROLES_BY_NAME = {
    normalise_name(name): role for role, names in NAMES_BY_ROLE.items() for name in names
}


def get_role(name: str) -> str | None:
    """Return the role that the column `name` has in `NAMES_BY_ROLE`, or None."""
    return _ROLES_BY_NAME.get(normalise_name(name))


def is_numbered_reference(name: str) -> bool:
    """Return whether the column `name`, such as `ref_2`, holds one of several references."""
    match = re.fullmatch(r"(\D+)\d+", normalise_name(name))
    return match is not None and get_role(match[1]) == "ref"


def get_language_code(name: str) -> str | None:
    """Return the code of the language that `name` denotes, or None."""
    try:
        return find_language(name).code
    except IndicQEError:
        return None


def rank_header(cells: Iterable[str]) -> tuple[int, int]:
    """Rank `cells` as a header: by its text columns (at most 2), then its recognised names."""
    recognised_names = {get_role(cell) or get_language_code(cell) for cell in cells} - {None}
    text_names = {
        name for name in recognised_names if name in TEXT_ROLES or name not in NAMES_BY_ROLE
    }
    # "Target, Hindi" and "Source, English" above a table each name one text, not two.
    has_source = bool(text_names & {"src", "en"}) or not text_names & set(TEXT_ROLES)
    text_count = len(text_names - {"en"} if "src" in text_names else text_names)
    return (min(text_count, 2 if has_source else 1), len(recognised_names))


def make_missing_header_error(path: Path) -> IndicQEError:
    """Return the error for a file `path` in which no row is a header."""
    return IndicQEError(
        f"{path}: no header in the first {MAX_HEADER_ROWS} rows; the columns need names "
        "such as src, mt, ref and score, or those of languages"
    )


def make_missing_column_error(
    path: Path, requirement: str, header: Iterable[str], roles: Iterable[str]
) -> IndicQEError:
    """Return the error for a file `path` whose `header` lacks `requirement`, any of `roles`."""
    accepted_names = ", ".join(name for role in roles for name in NAMES_BY_ROLE[role])
    return IndicQEError(
        f"{path}: no {requirement} column; the header has {format_names(header)}, "
        f"and needs one of {accepted_names}"
    )


def format_names(names: Iterable[str]) -> str:
    """Join `names` for a message, escaping control codes so that they do not reach the terminal."""
    return ", ".join(name if name.isprintable() else repr(name) for name in names)


def make_column_names(path: Path, row_number: int, cells: Sequence[str]) -> list[str]:
    """Return a distinct name for each of `cells`, the header at `row_number` of `path`.

    An empty or repeated name gets its position as a suffix.

    Raises:
        IndicQEError: If a repeated name denotes a role or a language.
    """
    validate_size(path, column_count=len(cells))
    names: list[str] = []
    for position, name in enumerate((cell.strip() for cell in cells), 1):
        if name in names and (get_role(name) or get_language_code(name)):
            raise IndicQEError(
                format_row_error(path, row_number, f"two columns are named {name!r}; rename one")
            )
        names.append(name if name and name not in names else f"{name} (column {position})".strip())
    return names


@dataclass(frozen=True)
class ColumnRoles:
    """The interpretation of a header."""

    columns: dict[str, str]
    """The column name for each role of `NAMES_BY_ROLE` that the header has."""
    lang: str | None
    """With `src_lang`, the language codes for rows that state none."""
    src_lang: str
    script: str
    """The script that the option or the column name of `lang` states, or ""."""


def resolve_roles(
    path: Path, names: Collection[str], lang: str | None, src_lang: str
) -> ColumnRoles:
    """Assign roles to the column `names` of the file `path`.

    `lang` and `src_lang`, in any spelling, select among columns that are named by language. The
    result may have the ambiguous role `target`: see `resolve_target`.

    Raises:
        IndicQEError: If two columns have one role, or `lang` is needed to select a column.
    """
    script = find_language_and_script(lang)[1] if lang else ""
    lang, src_lang = lang and find_language(lang).code, find_language(src_lang).code
    columns, lang = _find_language_columns(path, names, _find_columns(path, names), lang, src_lang)
    if get_language_code(columns.get("target", "")):
        script = find_language_and_script(columns["target"])[1] or script
    return ColumnRoles(columns, lang, src_lang, script)


def resolve_target(
    columns: dict[str, str],
    has_role: Callable[[str], bool],
    require: Collection[str],
    is_rated: bool = False,
) -> None:
    """Move the `target` of `columns`, such as `translation` or `Odia`, to `mt` or `ref` in place.

    Args:
        columns: The column name for each role.
        has_role: Whether another column already provides the role `mt` or `ref`.
        require: The roles that the caller needs.
        is_rated: Whether the file has human labels, which are then labels of the target.
    """
    if not (target := columns.pop("target", None)):
        return
    has_mt, has_ref = has_role("mt"), has_role("ref")
    if has_mt and has_ref:
        return
    if has_mt or has_ref or is_rated or "mt" in require:
        columns["ref" if has_mt else "mt"] = target
    else:
        is_language_name = get_role(target) != "target"
        columns["ref" if is_language_name or "ref" in require else "mt"] = target


def select_columns(names: Iterable[str], roles: Collection[str | None]) -> list[str]:
    """Return the `names` whose role is in `roles`. The role None selects unrecognised names."""
    return [name for name in names if get_role(name) in roles]


def match_column(name: str, names: Iterable[str]) -> str | None:
    """Return the element of `names` that an option's value `name` denotes, or None.

    Case and separators are ignored unless a column has exactly that name.
    """
    matches = [
        candidate for candidate in names if normalise_name(candidate) == normalise_name(name)
    ]
    return name if name in matches else next(iter(matches), None)


def _find_columns(path: Path, names: Iterable[str]) -> dict[str, str]:
    """Return the column name for each role that occurs in `names`."""
    candidates_by_role: dict[str, list[str]] = {}
    for name in names:
        if role := get_role(name):
            candidates_by_role.setdefault(role, []).append(name)
    for role, candidates in candidates_by_role.items():
        exact_matches = [
            name for name in candidates if normalise_name(name) == normalise_name(role)
        ]
        if len(exact_matches) == 1 and role not in (*TEXT_ROLES, "pe", "score", "mqm", "da"):
            candidates_by_role[role] = exact_matches
        elif len(candidates) > 1:
            raise IndicQEError(
                f"{path}: columns {candidates[0]!r} and {candidates[1]!r} both mean {role}; "
                "rename one"
            )
    return {role: candidates[0] for role, candidates in candidates_by_role.items()}


def _find_language_columns(
    path: Path, names: Iterable[str], columns: dict[str, str], lang: str | None, src_lang: str
) -> tuple[dict[str, str], str | None]:
    """Return `columns`, completed with texts from columns such as English and Odia, and `lang`.

    If the texts already have columns, a name such as `sd` or `doi` is not parsed as a language.
    """
    if "src" in columns and columns.keys() & {"mt", "ref", "target"}:
        return columns, lang
    names_by_code: dict[str, str] = {}
    for name in names:
        code = get_language_code(name)
        if code and names_by_code.setdefault(code, name) != name:
            raise IndicQEError(
                f"{path}: columns {names_by_code[code]!r} and {name!r} denote the same language"
            )
    if source := names_by_code.pop(src_lang, None):
        columns = {"src": source, **columns}
    if not names_by_code or "src" not in columns or "target" in columns:
        return columns, lang
    if lang is None and len(names_by_code) == 1:
        [lang] = names_by_code
    if lang not in names_by_code:
        raise IndicQEError(
            f"{path}: it has columns for {format_names(names_by_code.values())}; "
            "give one of them as the language (--lang, or lang in params.yaml)"
        )
    return {**columns, "target": names_by_code[lang]}, lang
