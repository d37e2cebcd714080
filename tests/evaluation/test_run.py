import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.config.params import load_params
from indicqe.corpora.public import load_corpus
from indicqe.evaluation.baselines import compute_string_baselines, write_baselines
from indicqe.evaluation.challenge import ERROR_TYPES, MIN_ROWS, make_challenge
from indicqe.evaluation.cosine import compute_cosine_baseline
from indicqe.evaluation.run import Run
from indicqe.evaluation.words import WordLevelEvaluator, WordPredictions, compute_top_k_hits
from indicqe.scoring.predictions import Predictions, write_predictions
from indicqe.segments import concat_tables, make_span, make_table, write_table
from indicqe.stats.estimates import make_resampler
from indicqe.stats.paired import compare_scores
from indicqe.text import normalise_table
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[2]
TEXT = "aa bb cc dd."


def make_error_span(start, end, severity="high", side="mt", error_type="grammar"):
    return make_span(TEXT, start, end, side, error_type, severity)


def make_annotated_rows(*gold, **columns):
    rows = make_table(
        {"id": str(index), "src": f"source {index}", "mt": TEXT, "da": index, "spans": spans}
        for index, spans in enumerate(gold)
    )
    return rows.assign(**{"lang": "hi", "src_lang": "en", "origin": "set", **columns})


def measure_words(rows, spans=None, words=None):
    missing = [None] * len(rows)
    predictions = WordPredictions(spans or missing, words or missing)
    measurements = WordLevelEvaluator(rows, make_resampler(rows)).measure_predictions(predictions)
    return {name: estimates["hi"] for (_, name), estimates in measurements.items()}


def make_predictions(rows, scores, **columns):
    table = rows[["id"]].assign(score=scores, raw=scores, flags=[[]] * len(rows))
    table = table.assign(**{"spans": None, "words": None, **columns})
    return Predictions(table, {"signature": "fake", "needs_reference": False})


def compute_mean_rows(rows, model):
    results = Run(rows, make_table(), {"m": model}, {}).evaluate().results
    return results.query("lang == 'mean'").set_index(["system", "statistic"])


@pytest.fixture(scope="module")
def sample():
    names = ("sample-zero-shot", "sample-test")
    return normalise_table(concat_tables(load_corpus(name, Path()).table for name in names))


def test_word_mcc_and_span_f1_match_worked_example():
    gold = (
        [make_error_span(0, 5)],
        [make_error_span(9, 10, "unknown"), make_error_span(0, 2, side="src")],
        [],
        None,
        [make_error_span(0, 0)],
    )
    predicted = (
        [make_error_span(0, 2), make_error_span(3, 8, "low")],
        [make_error_span(9, 11)],
        [make_error_span(0, 2)],
        [make_error_span(0, 9)],
        [],
    )
    estimates = measure_words(make_annotated_rows(*gold), list(predicted))
    # The first three rows have 12 words: 3 true positives, 2 false positives, 0 false negatives.
    assert estimates["word_mcc"].value == pytest.approx(3 * 7 / np.sqrt(5 * 3 * 7 * 9))
    # Characters: 2 exact, 2 of the wrong severity, 1 of unknown severity; 11 predicted, 6 gold.
    assert estimates["span_f1"].value == pytest.approx(2 * (2 + 1 + 1) / (11 + 6))
    assert (estimates["span_f1"].sample_size, "recall_at_k" in estimates) == (3, False)


def test_word_scores_without_spans_give_only_recall_at_k():
    errors = [0.9, 0.1, 0.5, 0.5], [0, 0, 0.2, 0.1], [1, 1, 1, 1]
    words = [
        [
            {"start": 3 * index, "end": 3 * index + 2, "error": error}
            for index, error in enumerate(row)
        ]
        for row in errors
    ]
    rows = make_annotated_rows(
        [make_error_span(0, 2), make_error_span(6, 8)], [make_error_span(9, 11)], []
    )
    [(name, recall)] = measure_words(rows, words=words).items()
    assert (name, recall.value) == ("recall_at_k", pytest.approx((0.75 + 0) / 2))
    assert "1 of 3 rows" in measure_words(rows, words=[*words[:2], None])[name].undefined_reason


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans())))
def test_compute_top_k_hits_matches_random_tie_breaking(items):
    error_scores, is_bad = map(np.array, zip(*items, (1, True), strict=True))
    jitter = np.random.default_rng(0).random((2000, len(is_bad)))
    top_indices = np.argsort(-(error_scores + jitter / 2), axis=1)[:, : is_bad.sum()]
    assert compute_top_k_hits(error_scores, is_bad).mean() == pytest.approx(
        is_bad[top_indices].mean(), abs=0.04
    )


@pytest.mark.filterwarnings("error")
def test_run_evaluates_trivial_word_baselines_with_model():
    gold = [[make_error_span(3, 8, "medium")]] * 6
    rows = make_annotated_rows(*gold, ref="aa dd")
    values = compute_mean_rows(rows, make_predictions(rows, np.arange(6.0), spans=gold))["value"]
    for system in ("m", "words-not-in-reference"):
        assert values[system, "word_mcc"] == values[system, "span_f1"] == 1
    assert values["all-words-bad", "span_f1"] == pytest.approx(2 * 5 / (11 + 5))
    assert values["all-words-bad", "recall_at_k"] == 0.5
    assert np.isnan(values["all-words-bad", "word_mcc"])


def test_run_measures_hallucinations_and_excludes_them_from_correlations():
    hallucination_spans = [make_error_span(0, 12, error_type="non_translation")]
    rows = make_annotated_rows(
        None, None, None, hallucination_spans, hallucination_spans, da=[1, 2, 3, np.nan, np.nan]
    )
    flags = [[], ["unparseable"], [], [], []]
    results = compute_mean_rows(rows, make_predictions(rows, [2.0, 3, 4, 1, 3], flags=flags)).loc[
        "m"
    ]
    assert results["value"]["hallucination_auc"] == pytest.approx((3 + 1.5) / 6)
    assert results["value"]["hallucination_recall"] == 0.5
    assert results.loc["kendall", ["value", "n"]].tolist() == [pytest.approx(1), 3]
    assert results["value"]["unparseable_share"] == 0.2
    assert "1 of 5 answers" in results["note"]["unparseable_share"]
    assert "span_f1" not in set(
        compute_mean_rows(rows, make_predictions(rows, 0.0)).reset_index()["statistic"]
    )


def test_run_rejects_predictions_with_mismatched_row_ids():
    rows = make_annotated_rows(None, None)
    with pytest.raises(IndicQEError, match="row ids in the predictions of 'm' do not match"):
        compute_mean_rows(rows, make_predictions(rows.iloc[::-1], 0.0))


def test_run_rejects_model_named_like_baseline():
    rows = make_annotated_rows(None, None)
    with pytest.raises(IndicQEError, match="model name 'BLEU' is reserved"):
        Run(
            rows,
            make_table(),
            {"BLEU": make_predictions(rows, 0.0)},
            compute_string_baselines(rows),
        )


def test_make_challenge_is_deterministic_and_uses_only_test_sources(sample):
    sample = sample.assign(ref="2024: " + sample["ref"])
    challenge = make_challenge(sample)
    assert len(challenge) <= MIN_ROWS
    assert challenge["id"].is_unique
    assert set(challenge["system"]) == {"good", *ERROR_TYPES}
    assert set(challenge["src"]) <= set(sample["src"])
    error_free = challenge["mt"].where(challenge["system"] == "good").ffill()
    assert ((challenge["mt"] == error_free) == (challenge["system"] == "good")).all()
    assert not challenge[challenge["system"] != "good"].duplicated(["system", "src"]).any()
    assert (challenge["mt"] != challenge["ref"]).all()
    assert challenge.equals(make_challenge(sample.sample(frac=1, random_state=0)))
    assert make_challenge(sample.assign(ref="")).empty


def test_string_baselines_increase_with_quality():
    mts = ["a b c d e", "a b c x e", "", "a"]
    rows = make_table({"src": "s", "mt": mt, "ref": "a b c d e" * (mt != "a")} for mt in mts)
    for name in ("chrF++", "BLEU", "TER"):
        same, similar, empty, no_reference = compute_string_baselines(rows)[name].scores
        assert same > similar > empty
        assert np.isnan(no_reference)
    assert np.isnan(compute_string_baselines(rows.assign(ref=""))["TER"].scores).all()


def test_cosine_baseline_encodes_text_beyond_max_sequence_length(tiny_model):
    long_text = "word " * 150
    pairs = [
        ("abc", "abc"),
        ("abc", "कखग"),
        ("abc", ""),
        (long_text, long_text),
        (long_text, long_text[:-9] + "क" * 9),
    ]
    rows = make_table({"src": src, "mt": mt} for src, mt in pairs)
    cosines = compute_cosine_baseline(rows, tiny_model()).scores
    assert (cosines > 1 - 1e-7).tolist() == [True, False, False, True, False]
    assert np.isfinite(cosines).all()


def test_evaluate_stage_writes_all_outputs_without_importing_torch(sample, tmp_path):
    shutil.copy(ROOT / "params.yaml", tmp_path)
    names = load_params(tmp_path / "params.yaml").systems
    test, artifacts = sample[sample["origin"] == "sample-zero-shot"], tmp_path / "artifacts"
    challenge = make_challenge(test)
    rows = concat_tables([test, challenge])
    write_table(test, artifacts / "prepared" / "test.parquet")
    write_table(challenge, artifacts / "challenge.parquet")
    write_baselines(
        rows["id"], compute_string_baselines(rows), artifacts / "simple-baselines.parquet"
    )
    oracle = rows["da"].fillna((rows["system"] == "good") * 1.0).to_numpy()
    for index, name in enumerate(names):
        model = make_predictions(
            rows, np.random.default_rng(index).random(len(rows)) if index else oracle
        )
        write_predictions(name, model.rows, model.metadata, artifacts / "predictions")

    code = "import sys, stages.evaluate as stage; stage.main(); assert 'torch' not in sys.modules"
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)

    metrics = tmp_path / "metrics"
    results = pd.read_csv(metrics / "results.csv")
    assert results["note"][results["value"].isna()].str.startswith("undefined: ").all()
    assert results["note"].str.contains("model-written").all()
    challenge_results = results[results["testset"] == "sample-challenge"].set_index("system")
    assert set(challenge_results["value"][names[0]]) == {1}
    assert challenge_results["low"][names[0]].max() < 0.9
    assert set(challenge_results["value"]["source-length"]) == {0}
    summary = json.loads((metrics / "summary.json").read_bytes())
    assert (summary[names[0]], len(summary), "chrF++" in summary) == (1, 13, True)
    signatures = json.loads((metrics / "signatures.json").read_bytes())
    assert list(signatures["testsets"]) == ["sample-zero-shot", "sample-challenge"]
    assert signatures["systems"]["BLEU"]["needs_reference"] is True

    # Without any text, the stored scores reproduce the comparison.
    scores = pd.read_parquet(artifacts / "scores.parquet")
    difference = compare_scores(scores, scores[f"score:{names[0]}"], scores["score:TER"], "da")[
        "mean"
    ]
    pairs = pd.read_csv(metrics / "comparisons.csv").set_index(["lang", "label", "statistic"])
    pair = (
        pairs.sort_index().loc["mean", "da", "kendall"].set_index(["a", "b"]).loc[names[0], "TER"]
    )
    assert pair[["value", "p"]].tolist() == pytest.approx([difference.value, difference.p], 1e-3)
    assert 0 < pair["low"] < difference.low
    assert pair["verdict"] == "better"
    tested = pairs.dropna(subset="low")
    assert (tested["low"] * tested["high"] > 0).equals(tested["verdict"] != "cannot tell")


def test_testset_signature_depends_on_labels():
    def get_signature(rows):
        return Run(rows, make_table(), {}, {}).make_signatures()["testsets"]["set"]

    rows = make_annotated_rows(None, [make_error_span(0, 2)])
    assert (
        get_signature(rows) == get_signature(rows.copy()) != get_signature(rows.assign(da=[0, 2]))
    )
