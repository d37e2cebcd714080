"""A statistic with its uncertainty, in each language of a test set and as their mean."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256

import numpy as np
import pandas as pd
from scipy import stats

from indicqe.stats import bootstrap
from indicqe.text import make_source_key

MEAN = "mean"
CORRELATIONS = {
    "kendall": (stats.kendalltau, bootstrap.compute_kendall),
    "pearson": (stats.pearsonr, bootstrap.compute_pearson),
    "spearman": (stats.spearmanr, bootstrap.compute_spearman),
}


@dataclass(frozen=True)
class Estimate:
    """A point estimate, and its value in each bootstrap resample."""

    sample_size: int
    value: float = np.nan
    resampled: np.ndarray = field(default_factory=lambda: np.array([np.nan]))
    undefined_reason: str = ""
    """Why `value` is NaN."""
    source_count: int = 0
    """The number of distinct sources; for a mean, the minimum over languages."""
    seed_count: int = 1
    seed_standard_deviation: float = np.nan
    """The standard deviation of `value` over several random seeds."""
    note: str = ""

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% confidence interval, or None if there are too few sources."""
        return bootstrap.compute_interval(self.resampled, self.source_count)


Estimates = dict[str, Estimate]
"""Keyed by language pair, with `MEAN` last."""
Measurements = dict[tuple[str, str], Estimates]
"""One system's estimates on one test set, keyed by label and statistic."""


def hash_source(text: str) -> str:
    """Return a digest of the source `text` that ignores case, punctuation and whitespace."""
    return sha256(make_source_key(text).encode()).hexdigest()[:16]


def make_resampler(rows: pd.DataFrame) -> bootstrap.SourceBootstrap:
    """Return the bootstrap of `rows`: the same for a `src` column as for its digest, `source`."""
    digests = rows["source"] if "source" in rows else rows["src"].map(hash_source)
    return bootstrap.SourceBootstrap(digests)


def get_language_pairs(rows: pd.DataFrame) -> pd.Series:
    """Return the language pair of each of `rows`: `hi` from English, otherwise like `ne-en`."""
    return rows["lang"].where(rows["src_lang"] == "en", rows["src_lang"] + "-" + rows["lang"])


def map_languages(
    rows: pd.DataFrame, row_mask: np.ndarray, estimator: Callable[[np.ndarray], Estimate]
) -> Estimates:
    """Call `estimator` with the indices of each language's `rows` in `row_mask`; add the mean."""
    pairs = get_language_pairs(rows).to_numpy()
    estimates = {
        pair: estimator(np.flatnonzero(row_mask & (pairs == pair)))
        for pair in sorted(set(pairs[row_mask]))
    }
    return {**estimates, MEAN: _average_over_languages(estimates)}


def estimate_by_language(
    rows: pd.DataFrame,
    scores: np.ndarray,
    label: str,
    statistic: str,
    resampler: bootstrap.SourceBootstrap,
) -> Estimates:
    """Estimate the correlation between `scores` and the `label` column, over the rated `rows`.

    `statistic` is a key of `CORRELATIONS`, and `resampler` is the bootstrap of `rows`.
    """
    human_scores = rows[label].to_numpy()
    point_statistic, weighted_statistic = CORRELATIONS[statistic]

    def estimate_correlation(indices: np.ndarray) -> Estimate:
        reason = explain_undefined(rows, scores, human_scores, indices)
        if not reason and np.ptp(scores[indices]) == 0:
            reason = "the system's scores are all the same"
        if reason:
            return Estimate(len(indices), undefined_reason=reason)
        return Estimate(
            len(indices),
            float(point_statistic(scores[indices], human_scores[indices]).statistic),
            resampler(weighted_statistic, scores, human_scores, indices),
            source_count=resampler.count_sources(indices),
        )

    return map_languages(rows, ~np.isnan(human_scores), estimate_correlation)


def estimate_from_sums(
    formula: Callable[..., np.ndarray],
    terms: np.ndarray,
    indices: np.ndarray,
    resampler: bootstrap.SourceBootstrap,
) -> Estimate:
    """Estimate a statistic that is a `formula` of sums over the `resampler`'s rows at `indices`.

    `terms` has the shape (arguments of `formula`, `len(indices)`).
    """
    return Estimate(
        len(indices),
        float(formula(*terms.sum(axis=1))),
        resampler.map_resamples(lambda counts: formula(*(terms @ counts)), indices),
        source_count=resampler.count_sources(indices),
    )


def estimate_mean(
    values: np.ndarray, indices: np.ndarray, resampler: bootstrap.SourceBootstrap
) -> Estimate:
    """Estimate the mean of `values`, which belong to the `resampler`'s rows at `indices`."""
    terms = np.array([values, np.ones(len(values))])
    return estimate_from_sums(np.divide, terms, indices, resampler)


def explain_unscored(rows: pd.DataFrame, scores: np.ndarray, indices: np.ndarray) -> str:
    """Return why `scores` is missing for some `rows` at `indices`, or "" if it is complete.

    A statistic over only the scored rows would not be comparable between systems.
    """
    unscored = indices[~np.isfinite(scores[indices])]
    if not len(unscored):
        return ""
    lacks_reference = "ref" in rows and (rows["ref"].iloc[unscored] == "").all()
    missing = "reference for the system to read" if lacks_reference else "score from the system"
    return f"{len(unscored)} of {len(indices)} rows have no {missing}"


def explain_undefined(
    rows: pd.DataFrame, scores: np.ndarray, human_scores: np.ndarray, indices: np.ndarray
) -> str:
    """Return why `scores` and `human_scores` cannot be compared on `rows` at `indices`, or ""."""
    if reason := explain_unscored(rows, scores, indices):
        return reason
    return "the human scores are all the same" if np.ptp(human_scores[indices]) == 0 else ""


def average_over_seeds(runs: Sequence[Mapping[str, Estimate]]) -> Estimates:
    """Return the mean and standard deviation of `runs` that differ only in their random seed.

    All runs must have used the same resamples.
    """
    averages = {}
    for lang in runs[0]:
        estimates = [run[lang] for run in runs]
        if undefined := [estimate for estimate in estimates if estimate.undefined_reason]:
            prefix = f"in {len(undefined)} of {len(runs)} seeds, " if len(runs) > 1 else ""
            reason = prefix + undefined[0].undefined_reason
            averages[lang] = replace(undefined[0], undefined_reason=reason)
        else:
            values = [estimate.value for estimate in estimates]
            averages[lang] = replace(
                _average_estimates(estimates, estimates[0].sample_size),
                seed_count=len(runs),
                seed_standard_deviation=float(np.std(values, ddof=1)) if len(runs) > 1 else np.nan,
            )
    return averages


def _average_over_languages(estimates: Mapping[str, Estimate]) -> Estimate:
    if not estimates:
        return Estimate(0, undefined_reason="no row has this label")
    sample_size = sum(estimate.sample_size for estimate in estimates.values())
    # A mean over the remaining languages would not be comparable with other systems' means.
    if languages := [lang for lang, estimate in estimates.items() if estimate.undefined_reason]:
        cause = f"{languages[0]}: {estimates[languages[0]].undefined_reason}"
        reason = f"no value for {', '.join(languages)} ({cause})"
        return Estimate(sample_size, undefined_reason=reason)
    return _average_estimates(list(estimates.values()), sample_size)


def _average_estimates(estimates: Sequence[Estimate], sample_size: int) -> Estimate:
    return Estimate(
        sample_size,
        float(np.mean([estimate.value for estimate in estimates])),
        np.mean([estimate.resampled for estimate in estimates], axis=0),
        source_count=min(estimate.source_count for estimate in estimates),
        note=max(estimate.note for estimate in estimates),
    )
