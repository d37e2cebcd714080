"""Paired tests of two systems' correlations with the human scores of the same rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from indicqe.stats.bootstrap import TOO_FEW_SOURCES, supports_interval
from indicqe.stats.estimates import (
    Estimate,
    Estimates,
    average_over_seeds,
    estimate_by_language,
    make_resampler,
)
from indicqe.stats.significance import (
    Significance,
    TTest,
    classify_difference,
    compute_p_value,
    run_holm_procedure,
)

_TOLERANCE = 1e-12


@dataclass(frozen=True)
class Difference:
    """`a` minus `b`, with a 95% interval. Where a field is NaN, `note` says why."""

    a: Estimate
    b: Estimate
    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p: float = np.nan
    p_holm: float = np.nan
    """Equal to `p` until `apply_holm_correction` adjusts it, with `low` and `high`."""
    note: str = ""
    test: TTest = field(default_factory=TTest)

    @property
    def verdict(self) -> Significance:
        """The significance of `value` at `p_holm`, as written to the `verdict` column."""
        return classify_difference(self.value, self.p_holm)


def compare_scores(
    rows: pd.DataFrame,
    a: np.ndarray | Sequence[np.ndarray],
    b: np.ndarray | Sequence[np.ndarray],
    label: str,
    statistic: str = "kendall",
) -> dict[str, Difference]:
    """Return `a`'s correlation with `label` minus `b`'s, by language and then for "mean".

    `rows` is one test set, with `lang`, `src_lang`, the label, and `src` or its digest `source`.
    `a` and `b` are each a score per row, or a list of such arrays, one per random seed.
    `statistic` is a key of `CORRELATIONS`.
    """
    resampler = make_resampler(rows)

    def estimate_over_seeds(scores: np.ndarray | Sequence[np.ndarray]) -> Estimates:
        runs = np.atleast_2d(np.asarray(scores, dtype=float))
        return average_over_seeds(
            [estimate_by_language(rows, run, label, statistic, resampler) for run in runs]
        )

    estimates_a, estimates_b = estimate_over_seeds(a), estimate_over_seeds(b)
    return {lang: compute_difference(estimates_a[lang], estimates_b[lang]) for lang in estimates_a}


def compute_difference(a: Estimate, b: Estimate) -> Difference:
    """Test `a` minus `b` by a t test with the variances of the bootstrap and across seeds.

    Counting the resamples that cross zero would give no p below 1 / `RESAMPLE_COUNT`, which is
    too coarse for the multiple-comparison correction.
    """
    if reason := a.undefined_reason or b.undefined_reason:
        return Difference(a, b, note=f"undefined: {reason}")
    value, resampled, source_count = a.value - b.value, a.resampled - b.resampled, a.source_count
    if not supports_interval(resampled, source_count):
        return Difference(a, b, value, note=TOO_FEW_SOURCES)
    bootstrap_variance = float(np.nanvar(resampled)) * source_count / (source_count - 1)
    # Each component is a variance and its degrees of freedom.
    components = [(bootstrap_variance, source_count - 1)] + [
        (estimate.seed_standard_deviation**2 / estimate.seed_count, estimate.seed_count - 1)
        for estimate in (a, b)
        if estimate.seed_count > 1
    ]
    standard_error = float(np.sqrt(sum(variance for variance, _ in components)))
    if standard_error < _TOLERANCE:
        test = TTest(value if abs(value) >= _TOLERANCE else 0.0, 0.0, source_count - 1)
    else:
        # The Welch–Satterthwaite equation.
        degrees_of_freedom = standard_error**4 / sum(
            variance**2 / degrees for variance, degrees in components
        )
        test = TTest(value, standard_error, degrees_of_freedom)
    low, high = test.compute_interval()
    return Difference(a, b, test.value, low, high, test.p_value, test.p_value, test=test)


def apply_holm_correction(differences: Sequence[Difference]) -> list[Difference]:
    """Return `differences` with `p_holm` and intervals for a family-wise error rate of 5%.

    An interval then excludes 0 exactly if its difference is significant.
    """
    results = run_holm_procedure([difference.test for difference in differences])
    return [
        replace(difference, low=low, high=high, p_holm=p_value)
        for difference, (low, high, p_value) in zip(differences, results, strict=True)
    ]


def run_williams_test(
    r_a: float, r_b: float, r_between: float, row_count: int
) -> tuple[float, float]:
    """Return Williams's (1959) t and two-sided p, or two NaNs where the test is undefined.

    `r_a` and `r_b` are two systems' correlations with the same human scores, and `r_between` is
    their correlation with each other. The test assumes `row_count` independent rows.
    """
    if row_count <= 3 or not abs(r_between) < 1 - _TOLERANCE:
        return np.nan, np.nan
    determinant = max(0, 1 - r_a**2 - r_b**2 - r_between**2 + 2 * r_a * r_b * r_between)
    denominator = (
        2 * determinant * (row_count - 1) / (row_count - 3)
        + ((r_a + r_b) / 2) ** 2 * (1 - r_between) ** 3
    )
    if not denominator > 0:
        return np.nan, np.nan
    t_statistic = float((r_a - r_b) * np.sqrt((row_count - 1) * (1 + r_between) / denominator))
    return t_statistic, compute_p_value(t_statistic, row_count - 3)
