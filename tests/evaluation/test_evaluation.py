from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from indicqe.corpora.few_shot import get_few_shot_name
from indicqe.corpora.public import load_corpus
from indicqe.evaluation import accuracy
from indicqe.evaluation.baselines import compute_string_baselines
from indicqe.evaluation.published import get_published_results
from indicqe.evaluation.results import evaluate_systems
from indicqe.evaluation.summary import SAMPLE_NOTE, mark_samples, summarise_results
from indicqe.segments import make_table
from indicqe.stats import bootstrap
from indicqe.stats.estimates import make_resampler
from indicqe.stats.paired import compare_scores, run_williams_test


def make_rated_rows(human_scores, lang="hi", origin="set", translations_per_source=1):
    rows = make_table(
        {"src": f"source {index // translations_per_source}", "da": value}
        for index, value in enumerate(human_scores)
    )
    return rows.assign(lang=lang, src_lang="en", origin=origin)


def compute_results(test, scores):
    return evaluate_systems(test, {"metric": np.array(scores, dtype=float)}).results


def compute_kendall_rows(test, scores):
    results = compute_results(test, scores)
    return results.query("statistic == 'kendall' and label == 'da'").set_index("lang")


def compute_mean_rows(test, scores):
    return compute_results(test, scores).query("lang == 'mean'").set_index("statistic")


def test_evaluate_systems_matches_worked_example():
    assert compute_mean_rows(make_rated_rows([1, 2, 2, 3, 4]), [2, 1, 1.5, 5, 3])[
        "value"
    ].to_dict() == pytest.approx(
        {
            "kendall": 0.316228,
            "pearson": 0.554700,
            "spearman": 0.564288,
            "pairwise_accuracy": 0.6,
            "tie_calibrated_accuracy": 0.7,
        },
        abs=1e-6,
    )


def test_mean_weights_languages_equally_and_skips_unrated_rows():
    test = make_rated_rows([1, 2, 3, np.nan, 1, 2], lang=["hi"] * 4 + ["ta"] * 2)
    rows = compute_kendall_rows(test, [1, 2, 3, 0, 2, 1])
    assert rows["value"].to_dict() == pytest.approx({"hi": 1, "ta": -1, "mean": 0})
    assert rows["n"].to_dict() == {"hi": 3, "ta": 2, "mean": 5}


def test_language_pairs_with_same_target_are_evaluated_separately():
    test = make_rated_rows([1, 2, 1, 2], lang="en").assign(src_lang=["ne", "ne", "si", "si"])
    values = compute_kendall_rows(test, [1, 2, 2, 1])["value"].to_dict()
    assert values == pytest.approx({"ne-en": 1, "si-en": -1, "mean": 0})


@pytest.mark.parametrize(
    ("human_scores", "scores", "reason"),
    [
        ([1, 1], [1, 2], "the human scores are all the same"),
        ([1, 2], [5, 5], "the system's scores are all the same"),
        ([1, 2], [1, np.nan], "1 of 2 rows have no reference"),
    ],
)
def test_undefined_language_makes_mean_undefined_with_reason(human_scores, scores, reason):
    test = make_rated_rows([1, 2, *human_scores], lang=["hi", "hi", "ta", "ta"])
    rows = compute_kendall_rows(test, [1, 2, *scores])
    assert rows["value"].isna().to_dict() == {"hi": False, "ta": True, "mean": True}
    assert reason in rows["note"]["ta"]
    assert reason in rows["note"]["mean"]
    difference = compare_scores(test, np.arange(4), np.array([1, 2, *scores]), "da")["mean"]
    assert (difference.verdict, reason in difference.note) == ("cannot tell", True)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 8)), max_size=12))
def test_measure_accuracies_matches_brute_force_pair_count(rows):
    human_scores, metric = np.array([(0, 0), (1, 3), *rows], dtype=float).T
    test = make_rated_rows(human_scores, translations_per_source=3)
    measurements = accuracy.measure_accuracies(test, metric, "da", make_resampler(test))
    actual = {name: estimates["hi"].value for (_, name), estimates in measurements.items()}
    pairs = [
        (np.sign(human_scores[i] - human_scores[j]), metric[i] - metric[j], i // 3 == j // 3)
        for i, j in combinations(range(len(human_scores)), 2)
    ]
    accuracies = [
        np.mean(
            [
                human_sign == (0 if abs(delta) <= threshold else np.sign(delta))
                for human_sign, delta, _ in pairs
            ]
        )
        for threshold in range(9)
    ]
    within_source_scores = [
        0.5 if not delta else delta * human_sign > 0
        for human_sign, delta, same_source in pairs
        if same_source and human_sign
    ]
    assert actual == pytest.approx(
        {
            "pairwise_accuracy": accuracies[0],
            "tie_calibrated_accuracy": max(accuracies),
            "within_source_accuracy": np.mean(within_source_scores),
        }
    )


@pytest.mark.filterwarnings("error")
def test_tie_calibration_accepts_float32_scores_without_warning():
    test = make_rated_rows([1, 1, 2])
    scores = np.array([0.1, 0.2, 0.9], dtype=np.float32)
    measurements = accuracy.measure_accuracies(test, scores, "da", make_resampler(test))
    assert measurements["da", "tie_calibrated_accuracy"]["hi"].value == 1


def test_pairwise_accuracy_samples_pairs_above_row_limit_and_notes_it(monkeypatch):
    rng = np.random.default_rng(0)
    human_scores = rng.integers(3, size=400)
    test, scores = make_rated_rows(human_scores), human_scores + rng.normal(0, 0.4, 400)
    exact = compute_mean_rows(test, scores).loc["tie_calibrated_accuracy"]
    monkeypatch.setattr(accuracy, "MAX_PAIRED_ROWS", 100)
    monkeypatch.setattr(accuracy, "_MAX_PAIRS", 50_000)
    sampled = compute_mean_rows(test, scores).loc["tie_calibrated_accuracy"]
    assert (exact["note"], sampled["note"]) == ("", "from 50,000 random pairs")
    assert sampled["value"] == pytest.approx(exact["value"], abs=0.006)


def test_system_accuracy_compares_means_and_skips_unnamed_rows():
    test = make_rated_rows([3, 2, 1, 9] * 7, translations_per_source=4).assign(
        system=["a", "b", "c", ""] * 7
    )
    assert compute_mean_rows(test, [2, 3, 1, 0] * 7)["value"]["system_accuracy"] == pytest.approx(
        2 / 3
    )
    by_source = np.arange(28) // 4 / 10
    assert compute_mean_rows(test, by_source)["value"]["system_accuracy"] == 0.5


def test_single_source_gives_no_interval_or_significance():
    test = make_rated_rows(range(40), translations_per_source=40)
    assert set(compute_results(test, range(40))["note"]) == {bootstrap.TOO_FEW_SOURCES}
    assert compare_scores(test, np.arange(40), -np.arange(40), "da")["hi"].verdict == "cannot tell"


def test_languages_with_common_sources_are_resampled_together():
    rng = np.random.default_rng(0)
    human_scores, scores = rng.normal(size=(2, 30))
    test = make_rated_rows(np.tile(human_scores, 2), lang=["hi"] * 30 + ["ta"] * 30)
    test["src"] = [f"Source {index}" for index in range(30)] + [
        f"source  {index}." for index in range(30)
    ]
    rows = compute_kendall_rows(test, np.tile(scores, 2))
    assert rows["low"]["mean"] == pytest.approx(rows["low"]["hi"])
    shuffled = rng.permutation(60)
    shuffled_rows = compute_kendall_rows(test.iloc[shuffled], np.tile(scores, 2)[shuffled])
    assert shuffled_rows["low"].tolist() == pytest.approx(rows["low"].tolist())


def test_evaluate_systems_compares_all_pairs_with_holm_correction():
    rng = np.random.default_rng(1)
    human_scores = rng.normal(size=200)
    good, weak = human_scores + rng.normal(size=(2, 200)) * [[0.3], [3]]
    scores = {"weak": weak, "good": good, "rescaled": good * 2 + 1, "constant": np.ones(200)}
    pairs = evaluate_systems(make_rated_rows(human_scores), scores).comparisons.query(
        "lang == 'hi'"
    )
    pairs = pairs.set_index(["statistic", "a", "b"]).sort_index()
    tau = pairs.loc["kendall"]
    assert tau["verdict"][tau["verdict"] != "cannot tell"].to_dict() == {
        ("weak", "good"): "worse",
        ("weak", "rescaled"): "worse",
    }
    assert tau["p"]["good", "rescaled"] == 1
    assert tau["p_holm"]["weak", "good"] == pytest.approx(3 * tau["p"]["weak", "good"], abs=0)
    assert "all the same" in tau["note"]["good", "constant"]
    assert tau["williams_p"].isna().all()
    for name, correlate in (("pearson", stats.pearsonr), ("spearman", stats.spearmanr)):
        correlations = [
            correlate(*pair).statistic
            for pair in ((weak, human_scores), (good, human_scores), (weak, good))
        ]
        expected = pytest.approx(run_williams_test(*correlations, 200)[1], abs=0, rel=1e-6)
        assert pairs["williams_p"][name, "weak", "good"] == expected


@pytest.mark.parametrize("origin", ["sample-test", "sample-few-shot", "indicmt-test"])
def test_mark_samples_and_summary_flag_only_sample_test_sets(origin):
    results = mark_samples(compute_results(make_rated_rows([1, 2, 3], origin=origin), [1, 3, 2]))
    summary = summarise_results(results, ["metric"])
    assert summary["metric"] == 0.333
    has_note = {SAMPLE_NOTE in text for text in [summary["about"], *results["note"]]}
    assert has_note == {origin.startswith("sample")}


def test_get_published_results_requires_same_test_set_and_languages():
    def find_published(origin, languages):
        test = make_rated_rows([1, 2] * len(languages), np.repeat(languages, 2), origin)
        return get_published_results(compute_results(test, test["da"]))

    zero_shot_languages = ["as", "kn", "mai", "pa"]
    published = find_published("indicmt-zero-shot", zero_shot_languages).query(
        "statistic == 'kendall'"
    )
    by_system = published.pivot(index="system", columns="lang", values="value")
    assert by_system[zero_shot_languages].mean(axis=1).tolist() == pytest.approx(
        by_system["mean"], abs=0.001
    )
    assert set(published["needs_reference"]) == {True, False}
    assert set(find_published("indicmt-zero-shot", ["as", "kn"])["lang"]) == {"as", "kn"}
    for other in (get_few_shot_name("indicmt-zero-shot"), "sample-zero-shot", "indicmt-test"):
        assert find_published(other, zero_shot_languages).empty


def test_chrf_baseline_reproduces_published_maithili_kendall(public_data):
    test = load_corpus("indicmt-zero-shot", public_data, ["mai"]).table
    results = compute_results(test, compute_string_baselines(test)["chrF++"].scores)
    keys = ["testset", "lang", "label", "statistic"]
    [row] = results.merge(
        get_published_results(results).query("system == 'chrF++'"), on=keys
    ).itertuples()
    assert round(row.value_x, 3) == row.value_y
