"""The score, flags and spans of one row, from its findings and the model's predictions."""

import math
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from indicqe.mqm import MAX_PENALTY
from indicqe.scoring.checked_rows import CheckedRow, SentencePair
from indicqe.scoring.checks.findings import FAILURE_SCORE_FACTOR, Flag
from indicqe.scoring.checks.words import extract_plain_words
from indicqe.scoring.row_spans import (
    compute_distinct_penalty,
    find_overlaps,
    lower_severities,
    map_spans_to_original,
    map_words_to_original,
    remove_overlapping,
)
from indicqe.segments import Span, Word, make_span
from indicqe.text import find_word_ranges, make_source_key

_MIN_WRONG_LANGUAGE_FRACTION = 0.5


class PairPrediction(NamedTuple):
    """The model's output for one sentence pair. Offsets index the pair's texts."""

    quality: float
    """The calibrated score, or NaN if `flags` says why there is none."""
    raw: float = math.nan
    flags: Sequence[Flag] = ()
    penalty: float = 0.0
    """The MQM penalty that the model's detector expects."""
    detections: list[Span] | None = None
    """The errors that the detector is sure of."""
    spans: list[Span] | None = None
    words: list[Word] | None = None


class RowResult(NamedTuple):
    """Offsets index the user's original texts."""

    score: float
    raw: float
    flags: list[str]
    spans: list[Span]
    words: list[Word] | None


type _ScoredPairs = list[tuple[SentencePair, PairPrediction]]


def collect_flags(row: CheckedRow, model_flags: Iterable[Flag] = ()) -> list[str]:
    """Return the sorted, distinct flags of the findings of `row` and of `model_flags`."""
    flags = {*(finding.flag for finding in row.findings), *model_flags}
    return [Flag.BLANK.value] if row.is_blank else sorted(flag.value for flag in flags)


def score_row(row: CheckedRow, scored_pairs: _ScoredPairs, typical_score: float) -> RowResult:
    """Return the result of `row`, whose scorable pairs and their predictions are `scored_pairs`.

    A name that rightly stays untranslated scores at least `typical_score`.
    """
    scored_pairs = [
        (pair, _exempt_unchanged_text(row, pair, prediction, typical_score))
        for pair, prediction in scored_pairs
    ]
    model_flags = [flag for _, prediction in scored_pairs for flag in prediction.flags]
    detections = [
        pair.shift_span(span)
        for pair, prediction in scored_pairs
        for span in prediction.detections or ()
    ]
    if row.is_blank:
        score = math.nan
    elif _is_wrong_language(row, detections):
        model_flags.append(Flag.WRONG_LANGUAGE)
        score = _compute_scaled_mean(row, scored_pairs, max_factor=FAILURE_SCORE_FACTOR)
    elif row.row_findings and not extract_plain_words(row.normalised["src"]):
        # The wrong number, address or placeholder is all that the row says.
        score = _compute_scaled_mean(row, scored_pairs, max_factor=FAILURE_SCORE_FACTOR)
    else:
        score = _compute_score(row, scored_pairs, detections)
    return RowResult(
        score,
        scored_pairs[0][1].raw if len(row.pairs) == 1 and scored_pairs else math.nan,
        collect_flags(row, model_flags),
        _collect_spans(row, scored_pairs, detections, score),
        _collect_words(row, scored_pairs),
    )


def _exempt_unchanged_text(
    row: CheckedRow, pair: SentencePair, prediction: PairPrediction, typical_score: float
) -> PairPrediction:
    """Models learn that a copy is a failure, so the checks alone judge an unchanged text."""
    if pair.src != pair.mt and (row.row_findings or not _has_same_codes(pair.src, pair.mt)):
        return prediction
    quality = prediction.quality
    if pair.score_factor == 1 and not math.isnan(quality):
        quality = max(quality, typical_score) if extract_plain_words(pair.src) else 1.0
    return prediction._replace(quality=quality, penalty=0.0, detections=None, spans=None)


def _has_same_codes(src: str, mt: str) -> bool:
    """Return whether `src` has no words, and `mt` differs only in digit forms and punctuation."""
    if extract_plain_words(src):
        return False
    src_key, mt_key = (
        [unicodedata.decimal(char, char) for char in make_source_key(text)] for text in (src, mt)
    )
    return bool(src_key) and src_key == mt_key


def _is_wrong_language(row: CheckedRow, detections: list[Span]) -> bool:
    foreign_spans = [span for span in detections if span["type"] == "wrong_language"]
    if not foreign_spans:
        return False
    mt = row.normalised["mt"]
    words = [make_span(mt, start, end, "mt", "", "") for start, end in find_word_ranges(mt)]
    foreign_word_count = sum(find_overlaps(words, foreign_spans))
    return foreign_word_count >= max(1, _MIN_WRONG_LANGUAGE_FRACTION * len(words))


def _get_weight(pair: SentencePair) -> int:
    return len(pair.src) or len(pair.mt)


def _compute_scaled_mean(row: CheckedRow, scored_pairs: _ScoredPairs, max_factor: float) -> float:
    """Return the length-weighted mean over all pairs, with each failed pair's score scaled."""
    total = sum(
        prediction.quality * min(pair.score_factor, max_factor) * _get_weight(pair)
        for pair, prediction in scored_pairs
    )
    return total / sum(map(_get_weight, row.pairs))


def _subtract_penalty(score: float, penalty: float) -> float:
    return max(score - penalty / MAX_PENALTY, FAILURE_SCORE_FACTOR * score)


def _compute_score(row: CheckedRow, scored_pairs: _ScoredPairs, detections: list[Span]) -> float:
    # Without a detection the penalty is only a risk, which must not grow with the sentence count.
    scored_pairs = [
        (
            pair,
            prediction
            if prediction.detections or pair.score_factor < 1 or not prediction.penalty
            else prediction._replace(
                quality=_subtract_penalty(prediction.quality, prediction.penalty), penalty=0.0
            ),
        )
        for pair, prediction in scored_pairs
    ]
    score = _compute_scaled_mean(row, scored_pairs, max_factor=1)
    spans = [finding.span for finding in row.findings if not finding.is_failure]
    if failed_pairs := [pair for pair in row.pairs if pair.score_factor < 1]:
        score = min(score, _compute_max_score_with_failures(row, scored_pairs))
        spans = remove_overlapping(spans, _make_pair_spans(failed_pairs))
    detector_penalty = sum(
        prediction.penalty for pair, prediction in scored_pairs if pair.score_factor == 1
    )
    detector_penalty -= compute_distinct_penalty(compress(spans, find_overlaps(spans, detections)))
    return _subtract_penalty(score, compute_distinct_penalty(spans) + max(detector_penalty, 0))


def _compute_max_score_with_failures(row: CheckedRow, scored_pairs: _ScoredPairs) -> float:
    """A failed sentence costs at least its MQM penalty, however long its paragraph is."""
    total = sum(prediction.quality * _get_weight(pair) for pair, prediction in scored_pairs)
    mean = total / max(1, sum(_get_weight(pair) for pair, _ in scored_pairs))
    spans = [finding.span for finding in row.findings if finding.is_failure]
    return _subtract_penalty(mean, compute_distinct_penalty(spans))


def _make_pair_spans(pairs: Iterable[SentencePair]) -> list[Span]:
    return [
        pair.shift_span(span)
        for pair in pairs
        for span in (
            make_span(pair.src, 0, len(pair.src), "src", "", ""),
            make_span(pair.mt, 0, len(pair.mt), "mt", "", ""),
        )
        if span["text"]
    ]


def _collect_spans(
    row: CheckedRow, scored_pairs: _ScoredPairs, detections: list[Span], score: float
) -> list[Span]:
    """Return the findings' spans, and the model's other spans at severities that match `score`."""
    spans = [finding.span for finding in row.findings]
    model_spans = [
        pair.shift_span(span)
        for pair, prediction in scored_pairs
        for span in prediction.spans or ()
    ]
    if not (spans or detections or model_spans):
        return []
    if not math.isnan(score):
        model_spans = remove_overlapping(model_spans, spans + detections)
        spans += remove_overlapping(detections, spans)
        max_penalty = (1 - score) * MAX_PENALTY - compute_distinct_penalty(spans)
        spans += lower_severities(model_spans, max_penalty)
    return map_spans_to_original(spans, row.normalised, row.original)


def _collect_words(row: CheckedRow, scored_pairs: _ScoredPairs) -> list[Word] | None:
    if all(prediction.words is None for _, prediction in scored_pairs):
        return None
    words = [
        Word(
            start=word["start"] + pair.mt_start,
            end=word["end"] + pair.mt_start,
            error=word["error"],
        )
        for pair, prediction in scored_pairs
        for word in prediction.words or ()
    ]
    return map_words_to_original(words, row.normalised["mt"], row.original["mt"])
