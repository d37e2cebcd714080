"""Critical errors: injected hallucinations, and the challenge set's contrastive pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import override

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from indicqe.evaluation.words import compute_top_k_hits
from indicqe.segments import LABELS
from indicqe.stats import bootstrap
from indicqe.stats.estimates import (
    MEAN,
    Estimate,
    Measurements,
    estimate_mean,
    explain_unscored,
    get_language_pairs,
    map_languages,
)

GOOD = "good"
"""The `system` of a challenge set's error-free rows. That of a corrupted row is its error type."""
_CHALLENGE_NOTE = "model-made pairs: training on synthetic rows gives an edge"


def measure_hallucinations(
    rows: pd.DataFrame, scores: np.ndarray, resampler: bootstrap.SourceBootstrap
) -> Measurements:
    """Estimate how well low `scores` separate unrated non-translations from the rated `rows`.

    `resampler` is the bootstrap of `rows`. The result is empty without such non-translations.
    """
    is_rated = rows[list(LABELS)].notna().any(axis="columns").to_numpy()
    is_hallucination = ~is_rated & [
        any(span["type"] == "non_translation" for span in spans or ()) for spans in rows["spans"]
    ]
    if not is_hallucination.any():
        return {}
    pairs = get_language_pairs(rows)
    row_mask = (is_rated | is_hallucination) & pairs.isin(set(pairs[is_hallucination])).to_numpy()

    def find_undefined_reason(indices: np.ndarray) -> str:
        if reason := explain_unscored(rows, scores, indices):
            return reason
        return "no rated rows to tell them from" if is_hallucination[indices].all() else ""

    def estimate_auc(indices: np.ndarray) -> Estimate:
        if reason := find_undefined_reason(indices):
            return Estimate(len(indices), undefined_reason=reason)
        is_positive = is_hallucination[indices]
        return Estimate(
            len(indices),
            bootstrap.compute_auc(scores[indices], is_positive, np.ones((len(indices), 1)))[0],
            resampler(bootstrap.compute_auc, scores, is_hallucination, indices),
            source_count=resampler.count_sources(indices[is_positive]),
        )

    def estimate_recall(indices: np.ndarray) -> Estimate:
        if reason := find_undefined_reason(indices):
            return Estimate(len(indices), undefined_reason=reason)
        is_positive = is_hallucination[indices]
        hits = compute_top_k_hits(-scores[indices], is_positive)
        recall = estimate_mean(hits, indices[is_positive], resampler)
        return replace(recall, sample_size=len(indices))

    return {
        ("hallucination", "hallucination_auc"): map_languages(rows, row_mask, estimate_auc),
        ("hallucination", "hallucination_recall"): map_languages(rows, row_mask, estimate_recall),
    }


@dataclass(frozen=True)
class _BinomialProportion(Estimate):
    """Has a Wilson interval, because a bootstrap interval has zero width at 0% and 100%."""

    @property
    @override
    def interval(self) -> tuple[float, float]:
        return compute_wilson_interval(self.value, self.sample_size)


def compute_wilson_interval(rate: float, trial_count: int) -> tuple[float, float]:
    """Return Wilson's 95% interval of a success `rate` in `trial_count` independent trials."""
    low, high = binomtest(round(rate * trial_count), trial_count).proportion_ci(method="wilson")
    return low, high


def measure_challenge(challenge: pd.DataFrame, scores: np.ndarray) -> Measurements:
    """Estimate the accuracy of `scores` on the pairs of `challenge`, for each error type.

    A pair is correct if the corrupted translation scores below the error-free one.
    """
    measurements: Measurements = {}
    for error_type, error_free, corrupted in _iter_pair_indices(challenge):
        if reason := explain_unscored(challenge, scores, np.concatenate([error_free, corrupted])):
            estimate = Estimate(len(corrupted), undefined_reason=reason)
        else:
            accuracy = float((scores[corrupted] < scores[error_free]).mean())
            estimate = _BinomialProportion(len(corrupted), accuracy, note=_CHALLENGE_NOTE)
        measurements[error_type, "challenge_accuracy"] = {MEAN: estimate}
    return measurements


def find_original_indices(error_types: pd.Series) -> np.ndarray:
    """Return the index of the nearest `GOOD` at or before each of `error_types`."""
    is_error_free = (error_types == GOOD).to_numpy()
    return np.asarray(np.flatnonzero(is_error_free)[is_error_free.cumsum() - 1])


def _iter_pair_indices(challenge: pd.DataFrame) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Yield each error type, with the indices of its error-free and of its corrupted rows."""
    error_free_indices = find_original_indices(challenge["system"])
    for error_type, indices in sorted(challenge.groupby("system").indices.items()):
        if error_type != GOOD:
            yield error_type, error_free_indices[indices], indices
