"""The significance level, t tests, Holm's correction, and the wording of a test's result.

`indicqe score` imports this module, so it must not import `scipy.stats`, which is slow to load.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np
from scipy.special import stdtr, stdtrit

ALPHA = 0.05
MIN_SOURCES = 5
"""Fewer distinct sources give no interval and no test."""

Significance = Literal["better", "worse", "cannot tell"]
"""The values of the `verdict` column and attribute."""
BETTER: Final = "better"
WORSE: Final = "worse"
NOT_SIGNIFICANT: Final = "cannot tell"
OPPOSITE = {BETTER: WORSE, WORSE: BETTER}
"""The result after the two compared systems are swapped."""


def classify_difference(difference: float, p_value: float) -> Significance:
    """Classify `difference` by its sign if `p_value` is below `ALPHA`. NaN is not significant."""
    if p_value < ALPHA:
        return BETTER if difference > 0 else WORSE
    return NOT_SIGNIFICANT


def compute_p_value(t_statistic: float, degrees_of_freedom: float) -> float:
    """Return the two-sided p-value of `t_statistic` under Student's t with `degrees_of_freedom`."""
    return float(2 * stdtr(degrees_of_freedom, -abs(t_statistic)))


def compute_margin_of_error(
    standard_error: float, degrees_of_freedom: float, alpha: float = ALPHA
) -> float:
    """Return the half-width of a 1 − `alpha` t interval.

    The estimate has `standard_error` and `degrees_of_freedom`.
    """
    return float(stdtrit(degrees_of_freedom, 1 - alpha / 2) * standard_error)


def adjust_p_values(p_values: Iterable[float]) -> np.ndarray:
    """Return Holm's (1979) adjustment of `p_values`. A NaN stays NaN and is not counted."""
    adjusted = np.array(list(p_values), dtype=float)
    test_count = int((~np.isnan(adjusted)).sum())
    order = np.argsort(adjusted)[:test_count]
    multipliers = np.arange(test_count, 0, -1)
    adjusted[order] = np.maximum.accumulate(adjusted[order] * multipliers).clip(max=1)
    return adjusted


@dataclass(frozen=True)
class TTest:
    """An estimate with a t distribution. Without `standard_error`, its p and bounds are NaN."""

    value: float = np.nan
    standard_error: float = np.nan
    degrees_of_freedom: float = np.nan

    @property
    def p_value(self) -> float:
        """The two-sided p-value against 0."""
        if self.standard_error == 0:
            return float(self.value == 0)
        return compute_p_value(self.value / self.standard_error, self.degrees_of_freedom)

    def compute_interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        """Return the bounds of the 1 − `alpha` interval."""
        margin = compute_margin_of_error(self.standard_error, self.degrees_of_freedom, alpha)
        return self.value - margin, self.value + margin


def run_holm_procedure(tests: Sequence[TTest]) -> list[tuple[float, float, float]]:
    """Return the interval's bounds and the adjusted p-value of each of `tests`, as one family.

    All intervals have the level at which Holm's procedure stops: `ALPHA` divided by the number of
    hypotheses that it retains. So an interval excludes 0 exactly if its p-value is below `ALPHA`.
    """
    p_values = adjust_p_values(test.p_value for test in tests)
    alpha = ALPHA / max(1, int((p_values >= ALPHA).sum()))
    return [
        (*test.compute_interval(alpha), p_value)
        for test, p_value in zip(tests, p_values.tolist(), strict=True)
    ]
