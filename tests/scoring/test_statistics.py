import numpy as np
import pandas as pd
import pytest
from scipy import stats

from indicqe.scoring.systems import ScoreAccumulator, estimate_clustered_mean
from indicqe.scoring.threshold import choose_threshold, evaluate_thresholds, is_accepted


def make_scored_rows(scores):
    return pd.DataFrame({"score": scores, "flags": [[] for _ in scores]})


def summarise_systems(systems, source_offset=0):
    accumulator = ScoreAccumulator()
    for system_index, (name, scores) in enumerate(systems.items()):
        sources = [f"source {index + source_offset * system_index}" for index in range(len(scores))]
        rows = pd.DataFrame({"src_lang": "en", "lang": "hi", "system": name, "src": sources})
        accumulator.add(rows, make_scored_rows(scores))
    return accumulator.summarise("", [])


def test_summary_matches_students_t_test():
    rng = np.random.default_rng(0)
    scores_a = rng.uniform(0.3, 0.7, 12)
    scores_b = scores_a + rng.normal(0.03, 0.02, 12)
    summary = summarise_systems({"a": scores_a, "b": scores_b})
    best, [difference], expected = (
        summary.systems[0],
        summary.differences,
        stats.ttest_rel(scores_b, scores_a),
    )
    assert (best.low, best.high) == pytest.approx(
        stats.ttest_1samp(scores_b, 0).confidence_interval()
    )
    assert (difference.a, difference.verdict) == ("b", "better")
    assert difference.p == pytest.approx(expected.pvalue)
    assert (difference.low, difference.high) == pytest.approx(expected.confidence_interval())
    corrected = summarise_systems({"a": scores_a, "b": scores_b, "c": scores_a}).differences
    assert [result.p for result in corrected] == pytest.approx([3 * expected.pvalue] * 2 + [1])


def test_differences_use_shared_sources_only():
    scores = np.linspace(0, 1, 30)
    [difference] = summarise_systems(
        {"a": scores[:20], "b": scores[10:]}, source_offset=10
    ).differences
    assert (difference.difference, difference.verdict) == (0, "cannot tell")
    assert 8 <= difference.rows <= 10  # A shared source is lost if its bucket holds another.


def test_difference_with_too_few_sources_is_not_significant():
    [difference] = summarise_systems({"a": [0.9, 0.9], "b": [0.1, 0.1]}).differences
    assert np.isnan(difference.low) and difference.verdict == "cannot tell"


def test_clustered_interval_is_unchanged_by_repeated_sources():
    totals = np.random.default_rng(0).random(20)
    once, thrice = (estimate_clustered_mean(count * totals, np.full(20, count)) for count in (1, 3))
    assert once.compute_interval() == pytest.approx(thrice.compute_interval())


def test_is_accepted_rejects_flagged_and_unscored_rows():
    rows = pd.DataFrame({"score": [0.9, 0.9, np.nan, 0.5], "flags": [[], ["copied"], [], []]})
    assert is_accepted(rows, 0.6).tolist() == [True, False, False, False]


@pytest.mark.parametrize("per_source", [1, 6])
def test_chosen_threshold_reaches_target_precision_on_population(per_source):
    """A row is good with probability equal to its score, so precision above t is (1 + t) / 2."""
    rng, thresholds, uncorrected_thresholds = np.random.default_rng(0), [], []
    for _ in range(40):
        scores, uniform_draws = rng.random((2, 300)).repeat(per_source, axis=1)
        sources = pd.Series(np.arange(300).repeat(per_source).astype(str))
        candidates = evaluate_thresholds(make_scored_rows(scores), uniform_draws < scores, sources)
        chosen = choose_threshold(candidates, 0.76)
        thresholds += [chosen.threshold] if chosen else []
        uncorrected_thresholds.append(
            min(result.threshold for result in candidates if result.precision >= 0.76)
        )
    assert len(thresholds) > 20
    assert (
        (np.array(thresholds) < 0.52).mean()
        <= 0.05
        < (np.array(uncorrected_thresholds) < 0.52).mean()
    )


def test_choose_threshold_returns_none_for_small_sample():
    candidates = evaluate_thresholds(
        make_scored_rows([0.9] * 10), np.ones(10, bool), pd.Series([*"abcdefghij"])
    )
    assert candidates[0].precision_low == pytest.approx(0.05**0.1)
    assert choose_threshold(candidates, 0.9) is None


def test_system_intervals_exclude_zero_exactly_if_significant():
    rng = np.random.default_rng(0)
    systems = {f"system {index}": rng.normal(0.5 + index / 100, 0.1, 60) for index in range(10)}
    differences = summarise_systems(systems).differences
    is_significant = [difference.verdict != "cannot tell" for difference in differences]
    assert [difference.low > 0 for difference in differences] == is_significant
    uncorrected_count = sum(
        stats.ttest_rel(systems[difference.a], systems[difference.b]).pvalue < 0.05
        for difference in differences
    )
    assert 0 < sum(is_significant) < uncorrected_count


def test_rows_without_score_change_neither_means_nor_thresholds():
    scores, sources = np.linspace(0.1, 0.9, 20), pd.Series(map(str, range(25)))
    padded_scores = np.append(scores, [np.nan] * 5)
    assert summarise_systems({"a": padded_scores}) == summarise_systems({"a": scores})
    assert evaluate_thresholds(
        make_scored_rows(padded_scores), padded_scores > 0.4, sources
    ) == evaluate_thresholds(make_scored_rows(scores), scores > 0.4, sources[:20])
