"""Word-level and span-level evaluation against annotated error spans, with trivial baselines."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from indicqe.mqm import SEVERITIES, UNKNOWN_SEVERITY
from indicqe.segments import LABELS
from indicqe.stats.bootstrap import SourceBootstrap
from indicqe.stats.estimates import (
    Estimate,
    Estimates,
    Measurements,
    estimate_from_sums,
    explain_unscored,
    map_languages,
)
from indicqe.text import Range, find_word_ranges

LABEL = "spans"
NOT_IN_REFERENCE = "words-not-in-reference"
_SEVERITY_LEVELS = {name: level for level, name in enumerate((UNKNOWN_SEVERITY, *SEVERITIES), 1)}
_RANDOM_ERROR_RATE = 0.25

type Annotations = Sequence[Mapping[str, Any]] | None
"""One row's `spans` or `words`, or None if the system predicted none."""


class WordPredictions(NamedTuple):
    """A system's error spans and word scores for each row of a test set."""

    spans: Sequence[Annotations]
    words: Sequence[Annotations]


class _GoldLabels(NamedTuple):
    word_ranges: list[Range]
    is_bad: np.ndarray
    """The BAD tag of each word."""
    severity_levels: np.ndarray
    """The highest severity level of each character, or 0."""


class WordLevelEvaluator:
    """Evaluates predictions on the rated rows whose translation errors all have offsets."""

    def __init__(self, rows: pd.DataFrame, resampler: SourceBootstrap) -> None:
        """Read the gold labels from the spans of `rows`, whose bootstrap is `resampler`."""
        self._rows, self._resampler = rows, resampler
        self._gold: dict[int, _GoldLabels] = {}
        # Injected hallucinations have a span but no rating, in test sets that have no annotations.
        is_rated = rows[list(LABELS)].notna().any(axis="columns").to_numpy()
        for index, (mt, spans) in enumerate(zip(rows["mt"], rows["spans"], strict=True)):
            if spans is None or not is_rated[index] or not (word_ranges := find_word_ranges(mt)):
                continue
            if all(span["start"] < span["end"] for span in spans if span["side"] == "mt"):
                levels = _compute_severity_levels(spans, len(mt))
                is_bad = _pool_by_word(levels, word_ranges) > 0
                self._gold[index] = _GoldLabels(word_ranges, is_bad, levels)

    def measure_predictions(self, predictions: WordPredictions) -> Measurements:
        """Estimate word MCC and span F1 from `predictions.spans`, and recall at K from `.words`."""
        spans, words = predictions
        measurements = {}
        if any(spans[index] is not None for index in self._gold):
            measurements[LABEL, "word_mcc"] = self._estimate_statistic(
                spans, _compute_mcc_terms, _compute_mcc, "one side marks every word, or none"
            )
            measurements[LABEL, "span_f1"] = self._estimate_statistic(
                spans, _compute_f1_terms, np.divide, "neither side marks any error"
            )
        if any(words[index] is not None for index in self._gold):
            measurements[LABEL, "recall_at_k"] = self._estimate_statistic(
                words, _compute_recall_terms, np.divide, "no row has both good and bad words"
            )
        return measurements

    def make_trivial_predictions(self) -> dict[str, WordPredictions]:
        """Return the predictions of the trivial baselines, by name."""
        rng = np.random.default_rng(0)
        translations, references = self._rows["mt"], self._rows["ref"]
        taggers: dict[str, Callable[[list[str], str], Sequence[bool] | None]] = {
            "all-words-bad": lambda words, _: [True] * len(words),
            "random-words": lambda words, _: list(rng.random(len(words)) < _RANDOM_ERROR_RATE),
            NOT_IN_REFERENCE: _tag_words_not_in_reference,
        }
        predictions = {}
        for name, tagger in taggers.items():
            spans: list[Annotations] = [None] * len(translations)
            words = spans.copy()
            for index, gold in self._gold.items():
                word_texts = _extract_words(translations.iloc[index], gold.word_ranges)
                is_bad = tagger(word_texts, references.iloc[index])
                if is_bad is not None:
                    spans[index], words[index] = _make_annotations(gold.word_ranges, is_bad)
            predictions[name] = WordPredictions(spans, words)
        return predictions

    def _estimate_statistic(
        self,
        annotations: Sequence[Annotations],
        compute_terms: Callable[[Any, _GoldLabels], Sequence[float]],
        formula: Callable[..., np.ndarray],
        undefined_reason: str,
    ) -> Estimates:
        """Estimate `formula` of the sums of `compute_terms`; `undefined_reason` explains a NaN."""
        nan_if_missing = np.array([np.nan if row is None else 1 for row in annotations])

        def estimate_language(indices: np.ndarray) -> Estimate:
            if reason := explain_unscored(self._rows, nan_if_missing, indices):
                return Estimate(len(indices), undefined_reason=reason)
            row_terms = [compute_terms(annotations[index], self._gold[index]) for index in indices]
            terms = np.array(row_terms, dtype=float).T
            with np.errstate(invalid="ignore"):
                estimate = estimate_from_sums(formula, terms, indices, self._resampler)
            if np.isnan(estimate.value):
                return Estimate(len(indices), undefined_reason=undefined_reason)
            return estimate

        has_gold = np.isin(np.arange(len(annotations)), list(self._gold))
        return map_languages(self._rows, has_gold, estimate_language)


def compute_top_k_hits(error_scores: np.ndarray, is_bad: np.ndarray) -> np.ndarray:
    """Return, for each item with `is_bad`, its probability of being in the top K `error_scores`.

    K is the number of bad items, and ties are broken uniformly at random.
    """
    k = is_bad.sum()
    threshold = np.sort(error_scores)[-k]
    is_above, is_tied = error_scores > threshold, error_scores == threshold
    return np.asarray((is_above + is_tied * (k - is_above.sum()) / is_tied.sum())[is_bad])


def _compute_mcc_terms(spans: Iterable[Mapping[str, Any]], gold: _GoldLabels) -> Sequence[float]:
    """Return one row's contribution to each argument of `_compute_mcc`."""
    levels = _compute_severity_levels(spans, len(gold.severity_levels))
    is_predicted = _pool_by_word(levels, gold.word_ranges) > 0
    masks = (is_predicted & gold.is_bad, is_predicted, gold.is_bad)
    return [*(int(mask.sum()) for mask in masks), len(is_predicted)]


def _compute_mcc(
    true_positives: np.ndarray, predicted: np.ndarray, actual: np.ndarray, word_count: np.ndarray
) -> np.ndarray:
    """Return Matthews' correlation, from the counts of `predicted` and `actual` BAD words."""
    denominator = np.sqrt(predicted * (word_count - predicted) * actual * (word_count - actual))
    return np.asarray((true_positives * word_count - predicted * actual) / denominator)


def _compute_f1_terms(spans: Iterable[Mapping[str, Any]], gold: _GoldLabels) -> Sequence[float]:
    """Return the numerator and denominator of character F1. An unknown severity matches any."""
    gold_levels = gold.severity_levels
    levels = _compute_severity_levels(spans, len(gold_levels))
    is_overlap = (levels > 0) & (gold_levels > 0)
    same_severity = (levels == gold_levels) | (gold_levels == _SEVERITY_LEVELS[UNKNOWN_SEVERITY])
    numerator = is_overlap.sum() + (is_overlap & same_severity).sum()
    denominator = (levels > 0).sum() + (gold_levels > 0).sum()
    return [int(numerator), int(denominator)]


def _compute_recall_terms(words: Iterable[Mapping[str, Any]], gold: _GoldLabels) -> Sequence[float]:
    """Return one row's recall at K and its weight, which is 0 unless both tags occur."""
    if gold.is_bad.all() or not gold.is_bad.any():
        return [0, 0]
    character_scores = np.full(len(gold.severity_levels), -np.inf)
    for word in words:
        character_scores[word["start"] : word["end"]] = word["error"]
    word_scores = _pool_by_word(character_scores, gold.word_ranges)
    return [compute_top_k_hits(word_scores, gold.is_bad).mean(), 1]


def _compute_severity_levels(spans: Iterable[Mapping[str, Any]], length: int) -> np.ndarray:
    levels = np.zeros(length, dtype=np.int8)
    for span in sorted(spans, key=lambda span: _SEVERITY_LEVELS[span["severity"]]):
        if span["side"] == "mt":
            levels[span["start"] : span["end"]] = _SEVERITY_LEVELS[span["severity"]]
    return levels


def _pool_by_word(character_values: np.ndarray, word_ranges: list[Range]) -> np.ndarray:
    """Return the maximum of `character_values` in each of `word_ranges`."""
    return np.maximum.reduceat(np.pad(character_values, (0, 1)), np.ravel(word_ranges))[::2]


def _extract_words(text: str, word_ranges: list[Range]) -> list[str]:
    return [text[start:end] for start, end in word_ranges]


def _tag_words_not_in_reference(words: list[str], reference: str) -> list[bool] | None:
    reference_words = set(_extract_words(reference, find_word_ranges(reference)))
    return [word not in reference_words for word in words] if reference else None


def _make_annotations(
    word_ranges: list[Range], is_bad: Sequence[bool]
) -> tuple[Annotations, Annotations]:
    """Return a medium-severity span for each run of bad words, and the word scores."""
    words = [
        {"start": start, "end": end, "error": float(tag)}
        for (start, end), tag in zip(word_ranges, is_bad, strict=True)
    ]
    runs = [list(run) for error, run in groupby(words, lambda word: word["error"]) if error]
    spans = [
        {"start": run[0]["start"], "end": run[-1]["end"], "side": "mt", "severity": "medium"}
        for run in runs
    ]
    return spans, words
