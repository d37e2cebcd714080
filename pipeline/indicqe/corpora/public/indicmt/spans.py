"""Recover the character offsets of IndicMT-Eval's error spans.

A released span has the highlighted text and word offsets, and neither is sufficient: the text may
occur several times, and the offsets are often off by a word or two, or point at the wrong
occurrence.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import regex

from indicqe.mqm import SEVERITIES, SOURCE_SIDE_TYPES, UNKNOWN_SEVERITY
from indicqe.segments import Side, Span, make_span

_ERROR_TYPES = {
    "Accuracy_Addition": "addition",
    "Accuracy_Mistranslation": "mistranslation",
    "Accuracy_Omission": "omission",
    "Accuracy_Untranslated_text": "untranslated",
    "Fluency_Character_encoding": "encoding",
    "Fluency_Grammar": "grammar",
    "Fluency_Register": "register",
    "Fluency_Spelling": "spelling",
    "Non-translation": "non_translation",
    "Source_error": "source_error",
    "Style_Awkward": "style",
    "Terminology_Inappropriate": "terminology",
    "Transliteration": "transliteration",
}
_INSIDE_WORD = regex.compile(r"(?<=[\p{L}\p{M}])[\p{L}\p{M}]")
_COMBINING_CHARACTER = regex.compile(r"[\p{M}\u200c\u200d]")

# Penalties of an occurrence, in words of distance from the released offset.
_MAX_DISTANCE_PENALTY = 6
_INSIDE_WORD_PENALTY = 2
_OUT_OF_ORDER_PENALTY = 9
# A corrupted file has a no-break space or no space next to a span, and rarely an ASCII space.
_ADJACENT_CHARACTER_PENALTIES = {"\xa0": -3, " ": 5}


class _Occurrence(NamedTuple):
    start: int
    end: int
    penalty: int


def make_unlocated_span(released_type: str, released_severity: str) -> Span:
    """Return an empty span at offset 0 for a `released_type` and a `released_severity`."""
    error_type = _ERROR_TYPES.get(released_type, "other")
    severity = released_severity.lower().replace(" ", "_")
    side: Side = "src" if error_type in SOURCE_SIDE_TYPES else "mt"
    return make_span(
        "", 0, 0, side, error_type, severity if severity in SEVERITIES else UNKNOWN_SEVERITY
    )


def recover_spans(
    released_errors: Sequence[Mapping[str, Any]], src: str, mt: str, *, is_corrupted: bool
) -> list[Span]:
    """Return a span in `src` or `mt` for each of `released_errors`, in the same order.

    An error whose text is not found gives an empty span at offset 0. `is_corrupted` is whether the
    export changed the spaces at span boundaries.
    """
    texts: dict[Side, str] = {"src": src, "mt": mt}
    spans = [
        make_unlocated_span(error["span_type"], error["span_severity"]) for error in released_errors
    ]
    candidates: dict[Side, dict[int, list[_Occurrence]]] = {"src": {}, "mt": {}}
    for index, error in enumerate(released_errors):
        for side in sorted(texts, key=lambda side: side != spans[index]["side"]):
            if occurrences := _find_occurrences(texts[side], error, is_corrupted):
                candidates[side][index] = occurrences
                break
    for side, text in texts.items():
        selected = _find_best_path(list(candidates[side].values()))
        for index, (start, end, _) in zip(candidates[side], selected, strict=True):
            span = spans[index]
            spans[index] = make_span(text, start, end, side, span["type"], span["severity"])
    return spans


def _find_occurrences(text: str, error: Mapping[str, Any], is_corrupted: bool) -> list[_Occurrence]:
    """Return every occurrence in `text` of the highlighted text of `error`, ignoring spaces."""
    target_text = "".join(error["span_text"].split())
    released_word_index = error["span_start_offset"]
    non_space_offsets = [offset for offset, character in enumerate(text) if not character.isspace()]
    unspaced_text = "".join(text.split())
    occurrences = []
    for unspaced_start in range(len(unspaced_text) if target_text else 0):
        if not unspaced_text.startswith(target_text, unspaced_start):
            continue
        start = non_space_offsets[unspaced_start]
        end = non_space_offsets[unspaced_start + len(target_text) - 1] + 1
        word_index = len(text[: start + 1].split()) - 1
        penalty = (
            0
            if released_word_index is None
            else min(abs(word_index - released_word_index), _MAX_DISTANCE_PENALTY)
        )
        penalty += _INSIDE_WORD_PENALTY * sum(
            bool(_INSIDE_WORD.match(text, offset)) for offset in (start, end)
        )
        if is_corrupted:
            adjacent_characters = text[start - 1 : start] + text[end : end + 1]
            penalty += sum(
                _ADJACENT_CHARACTER_PENALTIES.get(character, 0) for character in adjacent_characters
            )
        # Some span boundaries fall between a letter and its vowel sign.
        while start and _COMBINING_CHARACTER.match(text, start) and not text[start - 1].isspace():
            start -= 1
        while _COMBINING_CHARACTER.match(text, end):
            end += 1
        occurrences.append(_Occurrence(start, end, penalty))
    return occurrences


def _find_best_path(candidates: list[list[_Occurrence]]) -> list[_Occurrence]:
    """Select one occurrence per error by Viterbi search.

    The release lists errors in text order, with exceptions, so another order is penalised.
    """
    paths: list[tuple[int, list[_Occurrence]]] = [(0, [])]
    for occurrences in candidates:
        paths = [
            min(
                (
                    penalty
                    + occurrence.penalty
                    + _OUT_OF_ORDER_PENALTY * bool(path and occurrence.start < path[-1].end),
                    [*path, occurrence],
                )
                for penalty, path in paths
            )
            for occurrence in occurrences
        ]
    return min(paths)[1]
