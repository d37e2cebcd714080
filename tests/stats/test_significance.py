import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from indicqe.stats.significance import (
    ALPHA,
    TTest,
    adjust_p_values,
    classify_difference,
    compute_margin_of_error,
    compute_p_value,
    run_holm_procedure,
)


@pytest.mark.parametrize(
    ("p_values", "expected"),
    [
        ([0.01, np.nan, 0.04, 0.03, 0.6], [0.04, np.nan, 0.09, 0.09, 0.6]),
        ([0.7, 0.8], [1, 1]),
        ([0.03], [0.03]),
        ([np.nan], [np.nan]),
        ([], []),
    ],
)
def test_adjust_p_values_matches_worked_examples(p_values, expected):
    assert adjust_p_values(p_values).tolist() == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("difference", "p_value", "expected"),
    [
        (0.1, 0.049, "better"),
        (-0.1, 0.049, "worse"),
        (0.1, 0.05, "cannot tell"),
        (0.1, np.nan, "cannot tell"),
    ],
)
def test_classify_difference_requires_p_value_below_alpha(difference, p_value, expected):
    assert classify_difference(difference, p_value) == expected


def test_p_value_and_margin_of_error_equal_scipy_t_test():
    sample = np.array([-0.3, 0.1, -0.9, -0.4, 0.2, -0.6])
    expected = stats.ttest_1samp(sample, 0)
    assert compute_p_value(expected.statistic, 5) == pytest.approx(expected.pvalue)
    margin = compute_margin_of_error(stats.sem(sample), 5)
    assert sample.mean() + margin == pytest.approx(expected.confidence_interval().high)


def test_import_does_not_load_scipy_stats():
    code = "import sys, indicqe.stats.significance; sys.exit('scipy.stats' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@given(
    st.lists(
        st.builds(
            TTest,
            st.integers(-50, 50).map(lambda value: value / 10),
            st.sampled_from([0.0, 0.5, 1.0, np.nan]),
            st.integers(4, 200),
        ),
        max_size=12,
    )
)
def test_holm_interval_excludes_zero_exactly_if_p_value_is_significant(tests):
    for test, (low, high, p_value) in zip(tests, run_holm_procedure(tests), strict=True):
        assert (low > 0 or high < 0) == (p_value < ALPHA)
        assert np.isnan(low) or low <= test.compute_interval()[0]
