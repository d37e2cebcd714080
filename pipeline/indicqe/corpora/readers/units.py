"""The rows of a localisation file, and the rules that XLIFF, TMX and PO share."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pandas as pd

from indicqe.corpora.readers.cells import format_value
from indicqe.corpora.readers.raw_table import ReadOptions, iter_batches
from indicqe.languages import find_language_and_script
from indicqe.segments import MAX_SEGMENT_CHARS
from indicqe.utils.errors import IndicQEError

LANGUAGE_OPTION = "--lang, or lang in params.yaml"
_DEFAULT_SRC_LANG = "en"
# gettext names a script by a modifier, as in ks_IN@devanagari.
_SCRIPTS_BY_MODIFIER = {"devanagari": "Deva", "bengali": "Beng", "arabic": "Arab", "latin": "Latn"}


@dataclass(frozen=True)
class Unit:
    """One source and its translation. The languages are tags, as the file or an option has them."""

    id: str
    line: int
    src_lang: str
    lang: str
    src: str = ""
    target: str = ""
    state: str = ""
    note: str = ""
    error: str = ""
    """Why the unit cannot be read, if it cannot."""


@lru_cache(maxsize=1024)
def parse_tag(tag: str) -> str:
    """Return the language `tag` as a code with any script, such as `sd_Deva`, or "" if unknown."""
    locale, _, modifier = tag.partition("@")
    locale = locale.partition(".")[0]
    if modifier.casefold() in _SCRIPTS_BY_MODIFIER:
        locale = f"{locale.partition('_')[0]}_{_SCRIPTS_BY_MODIFIER[modifier.casefold()]}"
    try:
        language, script = find_language_and_script(locale)
    except IndicQEError:
        return ""
    return f"{language.code}_{script}" if script else language.code


def get_code(tag: str) -> str:
    """Return the language code of `tag`, without region and script, or "" if it is unknown."""
    return parse_tag(tag).partition("_")[0]


def select_tags(tags: Iterable[str], expected: str) -> list[str]:
    """Return the `tags` in the language `expected`, preferring its region or its script."""
    tags = [tag for tag in tags if get_code(tag) == get_code(expected) != ""]
    spelling = expected.replace("_", "-").casefold()
    if "-" not in spelling:
        return tags
    return (
        [tag for tag in tags if tag.replace("_", "-").casefold() == spelling]
        or [tag for tag in tags if parse_tag(tag) == parse_tag(expected)]
        or tags
    )


def resolve_source_tag(file_tag: str, options: ReadOptions) -> str:
    """Return `options.src_lang` if it is not the default or `file_tag` is empty, or `file_tag`."""
    return file_tag if file_tag and options.src_lang == _DEFAULT_SRC_LANG else options.src_lang


def resolve_target_tag(path: Path, file_tag: str, options: ReadOptions, field_name: str) -> str:
    """Return `options.lang` if given, or else `file_tag`, the value of `field_name` in `path`."""
    if not options.lang:
        if not file_tag:
            raise IndicQEError(f"{path}: no {field_name}; give the language ({LANGUAGE_OPTION})")
        return file_tag
    is_same_language = get_code(file_tag) == get_code(options.lang)
    if file_tag and not is_same_language:
        options.on_note(f"{path}: its {field_name} is {file_tag!r}, and is read as {options.lang}.")
    # `--lang sd` must not discard the script of a file in sd-Deva.
    return file_tag if is_same_language and "_" not in parse_tag(options.lang) else options.lang


def iter_unit_batches(
    path: Path, units: Iterable[Unit | str], options: ReadOptions
) -> Iterator[pd.DataFrame]:
    """Yield the `units` of `path` in batches, numbered from 1 and with distinct ids.

    A string among `units` is the reason why one is left out. These are counted in one note.
    """
    names = ["id", "line", "src_lang", "lang", "src", options.translation_column, "state", "note"]
    return iter_batches(path, enumerate(_iter_rows(path, units, options), 1), names)


def _iter_rows(
    path: Path, units: Iterable[Unit | str], options: ReadOptions
) -> Iterator[tuple[object, ...]]:
    skipped_counts: Counter[str] = Counter()
    id_counts: Counter[str] = Counter()
    for unit in units:
        if isinstance(unit, str):
            skipped_counts[unit] += 1
        elif cause := unit.error or _find_error(unit):
            options.on_bad_row(f"{path}, unit {format_value(unit.id)} (line {unit.line}): {cause}")
        else:
            unit_id = unit.id
            while unit_id in id_counts:
                id_counts[unit.id] += 1
                unit_id = f"{unit.id}#{id_counts[unit.id]}"
            id_counts[unit_id] = 1
            languages = get_code(unit.src_lang), parse_tag(unit.lang)
            yield unit_id, unit.line, *languages, unit.src, unit.target, unit.state, unit.note
    if skipped_counts:
        counts = ", ".join(f"{count:,} {reason}" for reason, count in skipped_counts.items())
        options.on_note(f"{path}: left out {counts}.")


def _find_error(unit: Unit) -> str:
    for tag, option in ((unit.src_lang, "--src-lang"), (unit.lang, "--lang")):
        if not parse_tag(tag):
            return f"the language {format_value(tag)} is not supported; {option} overrides it"
    if get_code(unit.src_lang) == get_code(unit.lang):
        return f"source and target are both {get_code(unit.lang)}; give --lang or --src-lang"
    if max(len(unit.id), len(unit.src), len(unit.target)) > MAX_SEGMENT_CHARS:
        return f"over the limit of {MAX_SEGMENT_CHARS:,} characters"
    return ""
