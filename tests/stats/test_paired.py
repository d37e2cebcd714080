import numpy as np
import pandas as pd
import pytest

from indicqe.stats.estimates import average_over_seeds, estimate_by_language, make_resampler
from indicqe.stats.paired import compare_scores, run_williams_test


def test_run_williams_test_matches_worked_examples():
    assert run_williams_test(0.4, 0.5, 0.1, 103)[0] == pytest.approx(-0.89, abs=0.005)
    assert run_williams_test(0.80, 0.72, 0.89, 26) == pytest.approx((1.361, 0.187), abs=0.0005)
    assert np.isnan(
        [run_williams_test(0.5, 0.5, 1.0, 50), run_williams_test(0.1, 0.5, 0.2, 3)]
    ).all()


def test_compare_scores_includes_variance_across_seeds():
    rng = np.random.default_rng(0)
    human = rng.normal(size=600)
    sources = [f"source {index}" for index in range(600)]
    rows = pd.DataFrame({"src": sources, "da": human, "lang": "hi", "src_lang": "en"})
    baseline, *runs = human + rng.normal(size=(4, 600)) * [[1.5], [0.2], [0.4], [3]]
    resampler = make_resampler(rows)
    estimates = [estimate_by_language(rows, run, "da", "kendall", resampler) for run in runs]
    values, combined = [run["hi"].value for run in estimates], average_over_seeds(estimates)["hi"]
    assert combined.value == pytest.approx(np.mean(values))
    assert (combined.seed_count, combined.seed_standard_deviation) == (
        3,
        pytest.approx(np.std(values, ddof=1)),
    )
    assert compare_scores(rows, runs[0], baseline, "da")["hi"].verdict == "better"
    difference = compare_scores(rows, runs, baseline, "da")["hi"]
    assert (difference.value > 0.15, difference.verdict) == (True, "cannot tell")
    undefined = compare_scores(rows, [runs[0], np.zeros(600)], baseline, "da")["hi"]
    assert "in 1 of 2 seeds" in undefined.note
