"""TMX: a row per <tu>, for one pair of its languages."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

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


def read_tmx(path: Path, options: ReadOptions) -> Iterator[pd.DataFrame]:
    """Read the TMX file `path`. `options.src_lang` and `options.lang` select its languages."""
    return units.iter_unit_batches(path, _iter_units(path, options), options)


def _iter_units(path: Path, options: ReadOptions) -> Iterator[units.Unit | str]:
    source_tag, target_tags = _select_languages(path, options)
    for position, element in enumerate(iter_elements(path, "tmx", ["tu"]), 1):
        variants = [(_get_tag(variant), variant) for variant in element.iterfind("{*}tuv")]
        source_tags = units.select_tags((tag for tag, _ in variants), source_tag)
        if not source_tags:
            yield f"with no source in {source_tag}"
            continue
        source = next(variant for tag, variant in variants if tag == source_tags[0])
        targets = [(tag, variant.find("{*}seg")) for tag, variant in variants if tag in target_tags]
        unit_id, note = element.get("tuid") or str(position), join_notes(element.iter("{*}note"))
        renderer = SegmentRenderer("x")
        for tag, segment in targets or [(target_tags[0], None)]:
            unit = units.Unit(unit_id, element.sourceline, source_tag, tag, note=note)
            try:
                src = renderer.render_text(source.find("{*}seg"))
                yield replace(unit, src=src, target=renderer.render_text(segment))
            except ValueError as error:
                yield replace(unit, error=str(error))


def _get_tag(variant: Element) -> str:
    return str(variant.get(XML_LANG) or variant.get("lang", ""))  # TMX 1.1 has `lang`.


def _select_languages(path: Path, options: ReadOptions) -> tuple[str, list[str]]:
    """Return the source's tag, and the tags of the target language in `path`."""
    header_tag, tags = "", set[str]()
    for element in iter_elements(path, "tmx", ["header", "tu"]):
        if get_name(element) == "header":
            header_tag = element.get("srclang", "").replace("*all*", "")
        tags.update(map(_get_tag, element.iterfind("{*}tuv")))
    if not tags:
        raise IndicQEError(f"{path}: no rows of data")
    # A translation memory is also used in the reverse direction.
    if options.lang and units.get_code(options.lang) == units.get_code(header_tag):
        header_tag = ""
    source_tag = units.resolve_source_tag(header_tag, options)
    if not units.select_tags(tags, source_tag):
        if not units.select_tags(tags, options.src_lang):
            raise IndicQEError(
                f"{path}: it has {format_names(sorted(tags))}; give a supported one as the source "
                "language (--src-lang, or src_lang in params.yaml)"
            )
        source_tag = options.src_lang
    candidates = sorted(
        tag for tag in tags if units.get_code(tag) not in ("", units.get_code(source_tag))
    )
    if options.lang:
        candidates = units.select_tags(candidates, options.lang)
    if len(set(map(units.get_code, candidates))) != 1:
        raise IndicQEError(
            f"{path}: it has {format_names(sorted(tags))}, and the source is {source_tag}; give "
            f"one of the others as the language ({units.LANGUAGE_OPTION})"
        )
    return source_tag, candidates
