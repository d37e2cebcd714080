"""The WMT MQM format (Freitag et al. 2021): a row per rater and error, tagged with <v>…</v>."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import pandas as pd

from indicqe.corpora.readers.cells import format_value
from indicqe.corpora.readers.columns import normalise_name
from indicqe.mqm import SEVERITIES, SOURCE_SIDE_TYPES, compute_mqm_score
from indicqe.segments import Side, Span, make_span
from indicqe.text import move_span

ANNOTATION_ROLES = ("doc", "doc_id", "seg_id", "rater", "category", "severity")

_SPAN_TAG = re.compile(r"</?v>")
# Major weighs 5 and minor 1, as at WMT.
_SEVERITIES = {"critical": "very_high", "major": "very_high", "minor": "low"} | {
    normalise_name(severity): severity for severity in SEVERITIES
}
_ATTENTION_CHECK = "hotwtest"
# "Accuracy/Creative Reinterpretation" denotes a free but valid translation, which WMT weighs 0.
_UNPENALIZED_CATEGORY = "reinterpretation"
# The first matching pattern gives the type, so "Fluency/Spelling" is not grammar.
_TYPE_PATTERNS = (
    ("non_translation", "nontranslation"),
    ("source_error", "^source(?!language)|sourceerror|sourceissue"),
    ("omission", "omission"),
    ("addition", "addition"),
    ("untranslated", "untranslated|sourcelanguage"),
    ("transliteration", "transliteration"),
    ("terminology", "terminology"),
    ("spelling", "spelling|punctuation|capitali[sz]ation|whitespace"),
    ("register", "register"),
    ("encoding", "encoding|display"),
    ("style", "style"),
    ("mistranslation", "mistranslation|accuracy"),
    ("grammar", "grammar|fluency|agreement|wordorder"),
)


@dataclass
class _Translation:
    row_number: int
    texts: dict[Side, str]
    spans_by_rater: dict[str, list[Span]] = field(default_factory=dict)
    has_bad_row: bool = False


def merge_errors(
    table: pd.DataFrame,
    annotations: pd.DataFrame,
    bad_rows: Container[int],
    add_error: Callable[[int, str], None],
) -> pd.DataFrame:
    """Return the first row in `table` of each translation, untagged, with its `mqm` and `spans`.

    `annotations` has the `ANNOTATION_ROLES` of each row. `add_error` records an invalid row's
    number in `bad_rows`. A translation with a bad row is dropped entirely, since its score would
    miss an error.
    """
    translations: dict[tuple[str, ...], _Translation] = {}
    for row in table.join(annotations).itertuples():
        if normalise_name(row.severity) == _ATTENTION_CHECK:
            continue
        texts: dict[Side, str] = {
            "src": _SPAN_TAG.sub("", row.src),
            "mt": _SPAN_TAG.sub("", row.mt),
        }
        segment_key = (row.lang, row.system, row.doc, row.doc_id, row.seg_id)
        key = (
            segment_key if row.system and row.seg_id else (*segment_key, *_remove_whitespace(texts))
        )
        translation = translations.setdefault(key, _Translation(row.Index, texts))
        spans = translation.spans_by_rater.setdefault(row.rater, [])
        try:
            if _remove_whitespace(texts) != _remove_whitespace(translation.texts):
                raise ValueError(
                    f"the text differs from this segment's in row {translation.row_number}"
                )
            if span := _parse_error_span(row, texts):
                row_text, merged_text = texts[span["side"]], translation.texts[span["side"]]
                spans.append(
                    span if row_text == merged_text else move_span(span, row_text, merged_text)
                )
        except ValueError as error:
            add_error(row.Index, str(error))
        translation.has_bad_row |= row.Index in bad_rows

    valid_translations = [
        translation for translation in translations.values() if not translation.has_bad_row
    ]
    merged = table.loc[[translation.row_number for translation in valid_translations]]
    for side in ("src", "mt"):
        merged[side] = merged[side].str.replace(_SPAN_TAG, "", regex=True)
    ratings = [_aggregate_raters(translation.spans_by_rater) for translation in valid_translations]
    merged["mqm"] = pd.Series([mqm for mqm, _ in ratings], merged.index, dtype="float64")
    merged["spans"] = pd.Series([spans for _, spans in ratings], merged.index, dtype=object)
    return merged


def _remove_whitespace(texts: dict[Side, str]) -> list[str]:
    """Return `texts` without whitespace, which rating tools add and drop around their tags."""
    return ["".join(text.split()) for text in texts.values()]


def _aggregate_raters(spans_by_rater: dict[str, list[Span]]) -> tuple[float, list[Span]]:
    """Return the raters' mean score, and the spans of the rater whose score is nearest to it.

    The union of all raters' spans would count an error once for each rater who annotated it.
    """
    scores = {rater: compute_mqm_score(spans) for rater, spans in spans_by_rater.items()}
    mean = fmean(scores.values())
    nearest_rater = min(scores, key=lambda rater: (round(abs(scores[rater] - mean), 9), rater))
    return mean, spans_by_rater[nearest_rater]


def _parse_error_span(row: Any, texts: dict[Side, str]) -> Span | None:
    category, severity_name = normalise_name(row.category), normalise_name(row.severity)
    if severity_name in ("noerror", "neutral") or (
        not severity_name and category in ("", "noerror")
    ):
        return None
    if _UNPENALIZED_CATEGORY in category:
        return None
    if severity_name not in _SEVERITIES:
        raise ValueError(
            f"the severity {format_value(row.severity)} is not "
            "Critical, Major, Minor, Neutral or No-error"
        )
    if category == "noerror":
        raise ValueError(f"the category is No-error and the severity is {row.severity}")
    error_type = next(
        (name for name, pattern in _TYPE_PATTERNS if re.search(pattern, category)), "other"
    )
    # WMT gives minor punctuation errors a lower weight than the other minor ones.
    is_minor_punctuation = severity_name == "minor" and "punctuation" in category
    severity = "very_low" if is_minor_punctuation else _SEVERITIES[severity_name]

    is_source_side = error_type in SOURCE_SIDE_TYPES
    sides: tuple[Side, Side] = ("src", "mt") if is_source_side else ("mt", "src")
    for side in sides:
        tagged_text = getattr(row, side)
        open_offset, close_offset = tagged_text.find("<v>"), tagged_text.rfind("</v>")
        if 0 <= open_offset < close_offset:
            start = len(_SPAN_TAG.sub("", tagged_text[:open_offset]))
            span_text = _SPAN_TAG.sub("", tagged_text[open_offset:close_offset])
            start += len(span_text) - len(span_text.lstrip())
            end = start + len(span_text.strip())
            return make_span(texts[side], start, end, side, error_type, severity)
    return make_span("", 0, 0, sides[0], error_type, severity)
