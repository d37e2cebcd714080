import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from indicqe.stats import bootstrap
from indicqe.stats.estimates import Estimate
from indicqe.stats.paired import compute_difference


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 20), st.integers(0, 3)), min_size=2))
def test_weighted_statistics_equal_scipy_on_repeated_rows(rows):
    x, y, counts = np.array([*rows, (0, 0, 2)]).T
    x, y = x / 7, y / 3
    repeated_x, repeated_y = x.repeat(counts), y.repeat(counts)
    expected = {
        bootstrap.compute_kendall: stats.kendalltau(repeated_x, repeated_y).statistic,
        bootstrap.compute_pearson: stats.pearsonr(repeated_x, repeated_y).statistic,
        bootstrap.compute_spearman: stats.spearmanr(repeated_x, repeated_y).statistic,
    }
    actual = {statistic: statistic(x, y, counts[:, None])[0] for statistic in expected}
    assert actual == pytest.approx(expected, nan_ok=True, abs=1e-9)
    negatives, positives = repeated_x[repeated_y >= 2], repeated_x[repeated_y < 2]
    pair_count = len(negatives) * len(positives)
    expected_auc = (
        stats.mannwhitneyu(negatives, positives).statistic / pair_count
        if len(negatives)
        else np.nan
    )
    assert bootstrap.compute_auc(x, y < 2, counts[:, None])[0] == pytest.approx(
        expected_auc, nan_ok=True
    )


def test_interval_coverage_and_false_positive_rate_are_nominal():
    rng = np.random.default_rng(0)
    sources, rows = np.arange(50).repeat(5), np.arange(250)
    resampler = bootstrap.SourceBootstrap(map(str, sources), resample_count=200)
    true_tau = 2 / np.pi * np.arcsin(0.5)
    covered, false_positives = [], []
    for _ in range(400):
        latent_quality, human_noise, *errors = (
            rng.normal(size=50)[sources] * 2 + rng.normal(size=250) for _ in range(4)
        )
        a, b = (
            Estimate(
                250,
                stats.kendalltau(latent_quality + error, latent_quality + human_noise).statistic,
                resampler(
                    bootstrap.compute_kendall,
                    latent_quality + error,
                    latent_quality + human_noise,
                    rows,
                ),
                source_count=50,
            )
            for error in errors
        )
        covered.append(a.interval[0] < true_tau < a.interval[1])
        false_positives.append(compute_difference(a, b).verdict != "cannot tell")
    assert 0.92 < np.mean(covered) < 0.98
    assert 0.02 < np.mean(false_positives) < 0.08
