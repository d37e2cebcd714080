"""Read the entries of a glossary from a table file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from indicqe.corpora.readers import read_sheet
from indicqe.corpora.readers.cells import parse_languages, parse_text
from indicqe.corpora.readers.columns import (
    format_names,
    get_language_code,
    get_role,
    normalise_name,
)
from indicqe.corpora.readers.raw_table import format_row_error
from indicqe.text import normalise
from indicqe.utils.errors import IndicQEError

MAX_TERM_CHARS = 200
_ROLES_BY_NAME = {
    **dict.fromkeys(("term", "sourceterm", "srcterm"), "src"),
    **dict.fromkeys(("targetterm", "tgtterm", "termtranslation", "approvedtranslation"), "target"),
    **dict.fromkeys(("alternatives", "variants", "synonyms"), "alternatives"),
    **dict.fromkeys(("dnt", "donottranslate"), "dnt"),
}
_ROLES = ("src", "target", "lang", "src_lang", "lp")
_ALTERNATIVE_SEPARATOR = re.compile(r"[|;]|\s/\s")
_BOOLEANS = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)


class Entry(NamedTuple):
    """The terms for one concept. An empty language code stands for every language."""

    src_lang: str
    lang: str
    sources: tuple[str, ...]
    targets: tuple[str, ...]
    """Empty if the source term must not be translated."""


class Row(NamedTuple):
    """A row of a glossary that has one column per language."""

    terms_by_language: tuple[tuple[str, tuple[str, ...]], ...]


def read_entries(path: Path) -> list[Entry | Row]:
    """Return the rows of the glossary file `path`.

    Raises:
        IndicQEError: If a column is missing or repeated, or a cell is invalid.
    """
    cells = read_sheet(path, rank=_rank_header).cells
    columns = _find_columns(path, cells.columns)
    entries: list[Entry | Row] = []
    values = zip(*(cells[name].tolist() for name in columns.values()), strict=True)
    for row_number, row in zip(cells.index, values, strict=True):
        try:
            texts = {
                role: normalise(parse_text(cell)) for role, cell in zip(columns, row, strict=True)
            }
            if any(texts.values()):
                entries += _parse_row(texts)
        except ValueError as error:
            raise IndicQEError(format_row_error(path, row_number, str(error))) from None
    if not entries:
        raise IndicQEError(f"{path}: the glossary has no terms")
    return entries


def _get_column_role(name: str) -> str | None:
    """Return the role of the column `name`, or its language code."""
    role = get_role(name)
    return (
        _ROLES_BY_NAME.get(normalise_name(name))
        or (role if role in _ROLES else None)
        or get_language_code(re.sub(r"(?i)[\s_-]term$|^term[\s_-]", "", name))
    )


def _list_languages(roles: Iterable[str | None]) -> list[str]:
    return [role for role in roles if role and role not in (*_ROLES, "alternatives", "dnt")]


def _rank_header(cells: Sequence[str]) -> tuple[int, ...]:
    roles = set(map(_get_column_role, cells)) - {None}
    term_column_count = len(roles & {"src", "target"}) + len(_list_languages(roles))
    # The first row of the highest rank wins, so a term such as "Hindi" cannot outrank the header.
    return (min(term_column_count, 1),)


def _find_columns(path: Path, names: Iterable[str]) -> dict[str, str]:
    """Return the column name for each role and language code in the header `names`."""
    columns: dict[str, str] = {}
    for name in names:
        role = _get_column_role(name)
        if role and columns.setdefault(role, name) != name:
            raise IndicQEError(
                f"{path}: columns {columns[role]!r} and {name!r} both mean {role}; rename one"
            )
    language_count = len(_list_languages(columns))
    has_target = "target" in columns or "dnt" in columns
    is_valid = (
        has_target or language_count > 0
        if "src" in columns
        else language_count == 1 or (language_count > 1 and "target" not in columns)
    )
    if not is_valid or (language_count == 1 and "src" not in columns and not has_target):
        raise IndicQEError(
            f"{path}: a glossary needs the columns source and target, or one column per language; "
            f"the header has {format_names(names)}"
        )
    return columns


def _parse_row(texts: dict[str, str]) -> Iterator[Entry | Row]:
    """Yield the entries for one row's `texts`, by role. Raises ValueError if one is invalid."""
    keeps_source = _BOOLEANS.get(texts.get("dnt", "").casefold())
    if keeps_source is None:
        raise ValueError(f"the do-not-translate cell {texts['dnt'][:40]!r} is not yes or no")
    terms = {code: _split_terms(texts[code]) for code in _list_languages(texts)}
    src_lang, lang = parse_languages(texts.get("lp") or texts.get("lang", ""))
    src_lang = parse_languages(texts.get("src_lang", ""))[1] or src_lang
    if "src" in texts:
        sources = _split_terms(texts["src"])
    elif len(terms) == 1:
        src_lang, sources = terms.popitem()
    else:
        filled = tuple((code, values) for code, values in terms.items() if values)
        if len(filled) > 1 and not keeps_source:
            yield Row(filled)
            return
        # A term with no translation in any column is kept as it is, if it is in the first one.
        sources = next(iter(terms.values()))
        terms = {}
    if not sources:
        raise ValueError("the source term is blank")
    if "target" in texts:
        terms = {lang: _split_terms(texts["target"]) + _split_terms(texts.get("alternatives", ""))}
    if keeps_source or not any(terms.values()):
        yield Entry(src_lang, lang, sources, ())
    else:
        yield from (Entry(src_lang, code, sources, terms[code]) for code in terms if terms[code])


def _split_terms(text: str) -> tuple[str, ...]:
    terms = tuple(filter(None, map(str.strip, _ALTERNATIVE_SEPARATOR.split(text))))
    for term in terms:
        if len(term) > MAX_TERM_CHARS:
            raise ValueError(f"a term has {len(term):,} characters; the limit is {MAX_TERM_CHARS}")
        if not any(map(str.isalnum, term)):
            raise ValueError(f"the term {term!r} has no letter or digit")
    return terms
