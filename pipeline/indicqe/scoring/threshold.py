"""The score above which translations can skip post-editing, chosen on rated ones.

The threshold that looks best on a sample overstates its precision. So each candidate gets a lower
bound that holds for all candidates at once, and one is chosen only if that bound is high enough.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from indicqe.corpora.decontamination import compute_sentence_keys
from indicqe.scoring.systems import estimate_clustered_mean

CONFIDENCE = 0.95
_ACCEPTANCE_RATES = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True)
class ThresholdCandidate:
    """A threshold and its statistics. The field names are keys of `indicqe threshold --json`."""

    threshold: float
    share: float
    """The fraction of rows accepted; `share_low` and `share_high` bound a 95% interval."""
    share_low: float
    share_high: float
    precision: float
    """The fraction of accepted rows that are good; `precision_low` is its lower bound."""
    precision_low: float


def is_accepted(scored_rows: pd.DataFrame, threshold: float) -> np.ndarray:
    """Return a mask of the `scored_rows` that are unflagged and score at least `threshold`.

    Flagged rows are excluded because one bad sentence may leave a paragraph's score high.
    """
    return np.asarray((scored_rows["score"] >= threshold) & (scored_rows["flags"].map(len) == 0))


def evaluate_thresholds(
    scored_rows: pd.DataFrame, is_good: np.ndarray, src: pd.Series
) -> list[ThresholdCandidate]:
    """Return thresholds that accept about 5% to 100% of the unflagged rows, the strictest first.

    For each of `scored_rows`, `is_good` says whether it needs no editing, and `src` is its source.
    Rows without a score are left out.
    """
    has_score = scored_rows["score"].notna().to_numpy()
    scored_rows, is_good, src = scored_rows[has_score], is_good[has_score], src[has_score]
    scores = scored_rows["score"].to_numpy()[is_accepted(scored_rows, 0)]
    if not len(scores):
        return []
    # Rounded now, so that the statistics are those of the threshold as it is printed.
    thresholds = np.unique(
        np.floor(np.quantile(scores, 1 - np.array(_ACCEPTANCE_RATES)) * 1e4) / 1e4
    )
    source_indices = pd.factorize(compute_sentence_keys(src))[0]
    rows_per_source = np.bincount(source_indices)
    correlation = _compute_intraclass_correlation(is_good, source_indices)
    candidates = []
    for threshold in thresholds[::-1].tolist():
        accepted = is_accepted(scored_rows, threshold)
        accepted_counts = np.bincount(source_indices, accepted)
        precision = float(is_good[accepted].mean())
        # Kish's effective sample size: translations of one source are correlated.
        effective_size = accepted_counts.sum() / (
            1 + correlation * (accepted_counts @ accepted_counts / accepted_counts.sum() - 1)
        )
        # The Clopper-Pearson bound, with Bonferroni's correction.
        alpha = (1 - CONFIDENCE) / len(thresholds)
        precision_low = (
            betaincinv(effective_size * precision, effective_size * (1 - precision) + 1, alpha)
            if precision
            else 0
        )
        rate = estimate_clustered_mean(accepted_counts, rows_per_source)
        rate_low, rate_high = np.clip(rate.compute_interval(), 0, 1).tolist()
        candidates.append(
            ThresholdCandidate(
                threshold, rate.value, rate_low, rate_high, precision, float(precision_low)
            )
        )
    return candidates


def choose_threshold(
    candidates: list[ThresholdCandidate], precision: float
) -> ThresholdCandidate | None:
    """Return the most accepting of `candidates` whose lower bound reaches `precision`, if any."""
    qualified = [candidate for candidate in candidates if candidate.precision_low >= precision]
    return max(qualified, key=lambda candidate: candidate.share, default=None)


def _compute_intraclass_correlation(is_good: np.ndarray, source_indices: np.ndarray) -> float:
    """Return the correlation of ratings within a source; 1, the worst case, if it is undefined."""
    residuals, rows_per_source = is_good - is_good.mean(), np.bincount(source_indices)
    pair_count, variance = rows_per_source @ (rows_per_source - 1), residuals.var()
    if not (pair_count and variance):
        return 1.0
    products = (np.bincount(source_indices, residuals) ** 2).sum() - (residuals**2).sum()
    return float(np.clip(products / pair_count / variance, 0, 1))
