"""XLIFF 1.2 and 2: a row per <trans-unit>, or per <segment> of a <unit>."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from indicqe.corpora.readers import units
from indicqe.corpora.readers.columns import format_names
from indicqe.corpora.readers.inline_tags import SegmentRenderer
from indicqe.corpora.readers.raw_table import ReadOptions
from indicqe.corpora.readers.xml_elements import (
    XML_LANG,
    Element,
    get_name,
    iter_elements,
    join_notes,
)
from indicqe.utils.errors import IndicQEError

_UNIT_NAMES = ("trans-unit", "unit")


class _Scope(NamedTuple):
    """What a unit inherits from the elements around it."""

    file_name: str
    src_lang: str
    lang: str
    is_translatable: bool


def read_xliff(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the XLIFF file `path`. `options.lang` overrides one target language, or selects one."""
    return units.iter_unit_batches(path, _iter_units(path, options), options)


def _iter_units(path: Path, options: ReadOptions) -> Iterator[units.Unit | str]:
    scopes = set(map(_get_scope, iter_elements(path, "xliff", _UNIT_NAMES)))
    has_several_files = len({scope.file_name for scope in scopes}) > 1
    tags = _resolve_target_tags(path, {scope.lang for scope in scopes}, options)
    for position, element in enumerate(iter_elements(path, "xliff", _UNIT_NAMES), 1):
        scope = _get_scope(element)
        if element.get("restype") == "x-gettext-domain-header":
            yield "header"
        elif not scope.is_translatable:
            yield 'with translate="no"'
        elif scope.lang not in tags:
            yield "in other languages"
        else:
            unit_id = element.get("id") or str(position)
            unit = units.Unit(
                f"{scope.file_name}:{unit_id}" if has_several_files else unit_id,
                element.sourceline,
                units.resolve_source_tag(scope.src_lang, options),
                tags[scope.lang],
            )
            yield from _iter_segments(element, unit)


def _get_scope(unit: Element) -> _Scope:
    attributes: dict[str, str] = {}
    for element in (unit, *unit.iterancestors()):
        if get_name(element) == "file":
            attributes["file_name"] = element.get("original") or element.get("id", "")
        attributes = {**element.attrib, **attributes}
    return _Scope(
        attributes.get("file_name", ""),
        attributes.get("source-language") or attributes.get("srcLang", ""),
        attributes.get("target-language") or attributes.get("trgLang") or _get_own_tag(unit),
        attributes.get("translate") != "no",
    )


def _get_own_tag(unit: Element) -> str:
    target = unit.find("{*}target")
    return "" if target is None else str(target.get(XML_LANG, ""))


def _resolve_target_tags(path: Path, file_tags: set[str], options: ReadOptions) -> dict[str, str]:
    """Map those of `file_tags` that are read to the tag that they are read as."""
    stated_tags = sorted(filter(None, file_tags))
    if len(stated_tags) == 1:
        tag = units.resolve_target_tag(path, stated_tags[0], options, "target language")
        return dict.fromkeys(file_tags, tag)
    if options.lang and stated_tags:
        file_tags = set(units.select_tags(stated_tags, options.lang))
        if not file_tags:
            raise IndicQEError(
                f"{path}: no units in {options.lang}; it has {format_names(stated_tags)}"
            )
    return {
        tag: units.resolve_target_tag(path, tag, options, "target language") for tag in file_tags
    }


def _iter_segments(element: Element, unit: units.Unit) -> Iterator[units.Unit]:
    is_version_1 = get_name(element) == "trans-unit"
    segments = [element] if is_version_1 else element.findall("{*}segment")
    note = join_notes(element.iterfind("{*}note" if is_version_1 else "{*}notes/{*}note"))
    renderer = SegmentRenderer("id")
    for position, segment in enumerate(segments, 1):
        suffix = f"/{segment.get('id') or position}" if len(segments) > 1 else ""
        row = replace(unit, id=unit.id + suffix, line=segment.sourceline, note=note)
        source, target = segment.find("{*}source"), segment.find("{*}target")
        state = segment.get("state") or ("" if target is None else target.get("state", ""))
        try:
            if source is None:
                raise ValueError("no <source> element")
            src, translation = renderer.render_text(source), renderer.render_text(target)
            yield replace(row, src=src, target=translation, state=state)
        except ValueError as error:
            yield replace(row, error=str(error))
