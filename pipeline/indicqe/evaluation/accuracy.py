"""Pairwise accuracies: how often a metric orders two rows, or two MT systems, as raters did."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from indicqe.stats.bootstrap import SourceBootstrap, sum_by_group
from indicqe.stats.estimates import (
    Estimate,
    Estimates,
    Measurements,
    estimate_from_sums,
    explain_undefined,
    get_language_pairs,
    map_languages,
)

MAX_PAIRED_ROWS = 3_000
MAX_TRANSLATIONS = 1_000
MAX_SYSTEMS = 200
_MAX_PAIRS = MAX_PAIRED_ROWS * (MAX_PAIRED_ROWS - 1) // 2
# A few accidental duplicates do not make a test set of parallel translations.
_MIN_REPEATED_SOURCE_FRACTION = 0.1

type _AccuracyEstimator = Callable[[np.ndarray, np.ndarray, np.ndarray, SourceBootstrap], Estimate]
"""Takes the metric scores and human scores of some rows, their indices, and the bootstrap."""


def measure_accuracies(
    rows: pd.DataFrame, scores: np.ndarray, label: str, resampler: SourceBootstrap
) -> Measurements:
    """Estimate the accuracies of `scores` against `label`, with `resampler`'s intervals.

    Within-source accuracy needs repeated sources in `rows`, and system accuracy several systems.
    """
    human_scores = rows[label].to_numpy()
    is_rated = ~np.isnan(human_scores)

    def estimate_per_language(row_mask: np.ndarray, estimator: _AccuracyEstimator) -> Estimates:
        def estimate_accuracy(indices: np.ndarray) -> Estimate:
            if reason := explain_undefined(rows, scores, human_scores, indices):
                return Estimate(len(indices), undefined_reason=reason)
            return estimator(scores[indices], human_scores[indices], indices, resampler)

        return map_languages(rows, row_mask, estimate_accuracy)

    measurements = {
        (label, statistic): estimate_per_language(
            is_rated, partial(_estimate_pairwise_accuracy, calibrate_ties=calibrate_ties)
        )
        for statistic, calibrate_ties in (
            ("pairwise_accuracy", False),
            ("tie_calibrated_accuracy", True),
        )
    }
    sources = pd.DataFrame({"pair": get_language_pairs(rows), "source": resampler.source_ids})
    if sources[is_rated].duplicated(keep=False).mean() > _MIN_REPEATED_SOURCE_FRACTION:
        measurements[label, "within_source_accuracy"] = estimate_per_language(
            is_rated, _estimate_within_source_accuracy
        )
    has_system = is_rated & (rows["system"] != "").to_numpy()
    if rows["system"][has_system].nunique() > 1:
        measurements[label, "system_accuracy"] = estimate_per_language(
            has_system, partial(_estimate_system_accuracy, pd.factorize(rows["system"])[0])
        )
    return measurements


def _estimate_pairwise_accuracy(
    metric_scores: np.ndarray,
    human_scores: np.ndarray,
    indices: np.ndarray,
    resampler: SourceBootstrap,
    calibrate_ties: bool,
) -> Estimate:
    """Deutsch et al. (2023): a pair is correct if both scores order it alike, or both tie it."""
    row_count = len(indices)
    first, second = _make_pair_indices(row_count)
    metric_deltas = metric_scores[first] - metric_scores[second]
    human_signs = np.sign(human_scores[first] - human_scores[second])
    threshold = _find_tie_threshold(metric_deltas, human_signs) if calibrate_ties else 0.0
    is_correct = np.sign(metric_deltas) * (np.abs(metric_deltas) > threshold) == human_signs
    terms = [
        np.bincount(first, weights, row_count) + np.bincount(second, weights, row_count)
        for weights in (is_correct, None)
    ]
    estimate = estimate_from_sums(np.divide, np.array(terms), indices, resampler)
    # To first order, a mean over pairs deviates twice as much as the mean of per-row accuracies.
    resampled = (2 * estimate.resampled - estimate.value).clip(0, 1)
    note = f"from {_MAX_PAIRS:,} random pairs" if row_count > MAX_PAIRED_ROWS else ""
    return replace(estimate, resampled=resampled, note=note)


def _make_pair_indices(row_count: int) -> tuple[np.ndarray, ...]:
    """Return all pairs of rows, or `_MAX_PAIRS` random pairs if there are more."""
    if row_count <= MAX_PAIRED_ROWS:
        return np.triu_indices(row_count, 1)
    rng = np.random.default_rng(0)
    first = np.arange(_MAX_PAIRS) * row_count // _MAX_PAIRS
    return first, (first + rng.integers(1, row_count, _MAX_PAIRS)) % row_count


def _find_tie_threshold(metric_deltas: np.ndarray, human_signs: np.ndarray) -> float:
    """Return the threshold that maximises human ties predicted minus concordant pairs lost."""
    tied_deltas = np.sort(np.pad(np.abs(metric_deltas[human_signs == 0]), (0, 1)))
    concordant_deltas = np.sort(np.abs(metric_deltas[metric_deltas * human_signs > 0]))
    gains = np.arange(len(tied_deltas)) - np.searchsorted(concordant_deltas, tied_deltas, "right")
    return float(tied_deltas[gains.argmax()])


def _estimate_within_source_accuracy(
    metric_scores: np.ndarray,
    human_scores: np.ndarray,
    indices: np.ndarray,
    resampler: SourceBootstrap,
) -> Estimate:
    order = np.argsort(resampler.source_ids[indices], kind="stable")
    metric_scores, human_scores, indices = metric_scores[order], human_scores[order], indices[order]
    source_ids, row_count = resampler.source_ids[indices], len(indices)
    # For each row, the number of later rows with the same source.
    successor_counts = np.searchsorted(source_ids, source_ids, "right") - 1 - np.arange(row_count)
    if successor_counts.max() >= MAX_TRANSLATIONS:
        reason = f"a source has over {MAX_TRANSLATIONS:,} translations"
        return Estimate(row_count, undefined_reason=reason)
    terms = np.zeros((2, row_count))
    for offset in range(1, successor_counts.max() + 1):
        first = np.flatnonzero(successor_counts >= offset)
        terms[:, first] += _score_pairs(
            metric_scores[first] - metric_scores[first + offset],
            human_scores[first] - human_scores[first + offset],
        )
    if not (has_pairs := terms[1] > 0).any():
        reason = "no source has translations that people rated differently"
        return Estimate(row_count, undefined_reason=reason)
    estimate = estimate_from_sums(np.divide, terms[:, has_pairs], indices[has_pairs], resampler)
    return replace(estimate, sample_size=row_count)


def _estimate_system_accuracy(
    system_ids: np.ndarray,
    metric_scores: np.ndarray,
    human_scores: np.ndarray,
    indices: np.ndarray,
    resampler: SourceBootstrap,
) -> Estimate:
    """Kocmi et al. (2021), on each MT system's mean over its rows."""
    row_count = len(indices)
    distinct_ids, group_ids = np.unique(system_ids[indices], return_inverse=True)
    if len(distinct_ids) > MAX_SYSTEMS:
        return Estimate(row_count, undefined_reason=f"there are over {MAX_SYSTEMS} MT systems")
    first, second = np.triu_indices(len(distinct_ids), 1)

    def compute_deltas(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
        scaled = (scores - scores.min()) / (np.ptp(scores) or 1)
        means = sum_by_group(group_ids, counts * scaled[:, None]) / sum_by_group(group_ids, counts)
        # Equal scores summed in a different order must still tie.
        return np.asarray(means[first] - means[second]).round(10)

    def compute_accuracy(counts: np.ndarray) -> np.ndarray:
        # A system that is absent from a resample has a NaN mean, and its pairs are excluded.
        deltas = (
            np.nan_to_num(compute_deltas(scores, counts))
            for scores in (metric_scores, human_scores)
        )
        correct_count, pair_count = _score_pairs(*deltas).sum(axis=1)
        return np.asarray(correct_count / np.where(pair_count, pair_count, np.nan))

    [value] = compute_accuracy(np.ones((row_count, 1)))
    if np.isnan(value):
        reason = "no two MT systems differ in their human scores"
        return Estimate(row_count, undefined_reason=reason)
    resampled = resampler.map_resamples(compute_accuracy, indices)
    return Estimate(row_count, value, resampled, source_count=resampler.count_sources(indices))


def _score_pairs(metric_deltas: np.ndarray, human_deltas: np.ndarray) -> np.ndarray:
    """Return each pair's score and weight. A human tie has weight 0; a metric tie scores 0.5."""
    weights = human_deltas != 0
    return np.array([weights * (1 + np.sign(metric_deltas) * np.sign(human_deltas)) / 2, weights])
