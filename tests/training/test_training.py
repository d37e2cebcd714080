from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.special import expit
from scipy.stats import kendalltau
from toy import DATA, TEST, TRAINING, make_toy_rows, make_toy_settings

from indicqe.config.architectures import parse_student_settings
from indicqe.corpora.credits import get_credits
from indicqe.models.ensemble_config import CorpusUsage
from indicqe.models.monotq import MonoTransQuest
from indicqe.segments import concat_tables, make_table
from indicqe.serialization.card import render_model_card
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.training.calibration import fit_calibration
from indicqe.training.data import TrainingData
from indicqe.training.distil import distil_student
from indicqe.training.ensemble import combine_ensembles, fit_ensemble_weights
from indicqe.training.labels import compute_mqm_scale, compute_targets
from indicqe.training.members import make_member_specs
from indicqe.training.validation import DevSet
from indicqe.utils.errors import IndicQEError

DEV = DevSet(DATA.dev, ["mqm"], needs_reference=False)


def invert_labels(rows):
    return rows.assign(mqm=1 - rows["mqm"])


def compute_kendall(ensemble, rows):
    return kendalltau(ensemble.predict(rows), rows["mqm"]).statistic


@pytest.mark.parametrize(
    ("regime", "phases"),
    [
        ("human_only", ["human"]),
        ("joint", ["human and synthetic"]),
        ("two_stage", ["synthetic", "human"]),
        ("two_stage_reverse", ["human", "synthetic"]),
    ],
)
def test_regime_sets_phase_order(train, regime, phases):
    history = train(regime=regime).config.history
    assert [validation.phase for validation in history.validations] == phases
    assert history.rated_languages == ["hi"]
    assert history.synthetic_languages == ([] if regime == "human_only" else ["mai"])


def test_every_regime_equals_human_only_without_synthetic_rows(train):
    expected = train().predict(TEST)
    for regime in ("joint", "two_stage", "two_stage_reverse"):
        ensemble = train(regime=regime, data=replace(DATA, synthetic=make_table()))
        np.testing.assert_array_equal(ensemble.predict(TEST), expected)
    assert not np.allclose(train(seed=2).predict(TEST), expected)


def test_early_stopping_restores_best_validation_weights(train):
    inverted_dev = invert_labels(DATA.dev)
    ensemble = train("monotq", data=replace(DATA, dev=inverted_dev), epochs=9, checks_per_epoch=4)
    taus = [validation.dev_kendall for validation in ensemble.config.history.validations]
    assert len(taus) == np.argmax(taus) + 3 < 36
    assert compute_kendall(ensemble, inverted_dev) == pytest.approx(max(taus))


@pytest.mark.parametrize(
    ("factor", "message"), [(0.0, "collapsed"), (torch.nan, "loss became nan at step 1:")]
)
def test_train_model_raises_on_collapse_or_nan_loss(train, monkeypatch, factor, message):
    forward = MonoTransQuest.compute_scores
    monkeypatch.setattr(MonoTransQuest, "compute_scores", lambda *args: forward(*args) * factor)
    with pytest.raises(IndicQEError, match=message):
        train("monotq")


def test_predict_applies_training_script(train):
    ensemble = train(data=TrainingData.from_native("roman", DATA.rated, DATA.synthetic, DATA.dev))
    scores = ensemble.predict(
        TEST[:3].assign(src="a", mt=["कमल", "ಕಮಲ", "झझझ"], lang=["hi", "kn", "hi"])
    )
    assert scores[0] == pytest.approx(scores[1], abs=1e-5)
    assert scores[0] > scores[2] + 0.1


def test_per_language_members_equal_single_language_models(train):
    synthetic_by_language = {lang: make_toy_rows("made", 32, lang) for lang in ("mai", "ne")}
    expected_by_language = {
        lang: train(regime="joint", data=replace(DATA, synthetic=rows)).predict(TEST)
        for lang, rows in synthetic_by_language.items()
    }
    ensemble = train(
        regime="joint",
        data=replace(DATA, synthetic=concat_tables(synthetic_by_language.values())),
        training=TRAINING.model_copy(update={"per_language": True}),
    )
    for lang, expected in {
        **expected_by_language,
        "hi": (expected_by_language["mai"] + expected_by_language["ne"]) / 2,
    }.items():
        np.testing.assert_allclose(ensemble.predict(TEST.assign(lang=lang)), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("train_on", "hindi", "kannada"),
    [
        ("all", "en hi mr ta", "en hi mr ta"),
        ("indic", "hi mr ta", "hi mr ta"),
        ("own", "hi", None),
        ("family", "hi mr", "ta"),
        ("other_families", "ta", "hi mr"),
        ("others", "mr ta", "hi mr ta"),
    ],
)
def test_make_member_specs_selects_rated_languages_by_train_on(train_on, hindi, kannada):
    specs = make_member_specs(train_on, False, {"hi", "mr", "ta", "en"}, {"hi", "mr", "ta"}, set())
    assert all(spec.dev_languages for spec in specs)
    for lang, expected in {"hi": hindi, "kn": kannada}.items():
        matching_specs = [
            spec for spec in specs if lang in spec.target_languages or not spec.target_languages
        ]
        assert [" ".join(sorted(spec.rated_languages)) for spec in matching_specs] == [
            expected
        ] * bool(expected)
        for spec in matching_specs:
            assert spec.dev_languages == spec.rated_languages - {"en"}


def test_held_out_language_labels_do_not_affect_its_member(train):
    def train_and_predict(transform):
        rated = concat_tables([DATA.rated, transform(make_toy_rows("marathi", 48, "mr"))])
        dev = concat_tables([DATA.dev, transform(make_toy_rows("marathi-dev", 24, "mr"))])
        data = replace(DATA, rated=rated, dev=dev)
        ensemble = train(data=data, train_on="others", checks_per_epoch=3)
        return [ensemble.predict(TEST.assign(lang=lang)) for lang in ("mr", "hi")]

    (marathi, hindi), (marathi_after, hindi_after) = (
        train_and_predict(lambda rows: rows),
        train_and_predict(invert_labels),
    )
    np.testing.assert_allclose(marathi_after, marathi, atol=1e-5)
    assert np.corrcoef(hindi, hindi_after)[0, 1] < 0


def test_few_shot_phase_runs_last_without_early_stopping(train):
    data = replace(DATA, few_shot=invert_labels(make_toy_rows("few", 64, "mai")))
    ensemble = train(data=data, few_shot_epochs=6)
    assert [validation.phase for validation in ensemble.config.history.validations] == ["human"] + [
        "few-shot"
    ] * 6
    assert compute_kendall(ensemble, invert_labels(TEST)) > 0.7
    assert "mai" in ensemble.config.history.rated_languages


def test_fit_ensemble_weights_gives_inverse_variance_weights():
    rng = np.random.default_rng(0)
    dev = DevSet(make_toy_rows("dev", 2000), ["mqm"], needs_reference=False)
    noise = rng.normal(size=(3, 2000))
    components = [dev.targets + noise[0], dev.targets + 2 * noise[1], noise[2] - dev.targets]
    weights = fit_ensemble_weights(np.column_stack(components), dev)
    np.testing.assert_allclose(weights, [0.8, 0.2, 0], atol=0.04)


def test_combined_ensemble_predicts_weighted_mean_after_reload(train, tmp_path, monkeypatch):
    components = {"a": train(seed=1), "b": train(seed=2), "c": train("kiwi"), "d": train("monotq")}
    monkeypatch.setattr(
        "indicqe.training.ensemble.fit_ensemble_weights", lambda *_: np.array([0.5, 0.3, 0.2, 0])
    )
    ensemble = combine_ensembles(components, DEV)
    save_ensemble(ensemble, tmp_path / "model", {})
    loaded = load_ensemble(tmp_path / "model")
    assert [len(model_config.members) for model_config in loaded.config.networks] == [2, 1]
    a, b, c = (components[name].predict_rows(TEST) for name in "abc")
    predictions = loaded.predict_rows(TEST)
    expected = 0.5 * a["raw"] + 0.3 * b["raw"] + 0.2 * c["raw"]
    np.testing.assert_allclose(predictions["raw"], expected, atol=1e-4)
    errors = ([word["error"] for word in table["words"][0]] for table in (predictions, c))
    np.testing.assert_allclose(*errors, atol=1e-4)


@pytest.mark.parametrize("architecture", ["comet", "align"])
def test_distil_student_fits_teacher_scores_instead_of_labels(train, tiny_model, architecture):
    teacher = train("monotq", epochs=5, patience=5)
    data = replace(DATA, rated=invert_labels(DATA.rated), synthetic=invert_labels(DATA.synthetic))
    settings = make_toy_settings(tiny_model("bert"), architecture, layer=-3, epochs=3)
    settings = parse_student_settings(settings.model_dump() | {"family": architecture})
    student = distil_student(teacher, data, settings, TRAINING, seed=1).ensemble
    assert student.config.networks[0].architecture == architecture
    assert student.regressors[0].backbone.depth == 1
    assert compute_kendall(student, TEST) > 0.7
    assert student.config.history.rated_languages == ["hi"]


def test_compute_targets_by_all_preserves_corpus_means():
    rows = make_table([{"origin": "ab"[value // 2], "score": value} for value in range(4)])
    assert compute_targets(rows, ["score"], by="all").is_monotonic_increasing
    assert not compute_targets(rows, ["score"], by="corpus").is_monotonic_increasing


def test_fit_calibration_recovers_logistic_curve_and_is_increasing():
    raw = np.random.default_rng(0).normal(3, 2, 200)
    calibration = fit_calibration(raw, expit(0.4 * raw - 0.5))
    assert (calibration.slope, calibration.offset) == pytest.approx((0.4, -0.5), abs=1e-3)
    assert (np.diff(fit_calibration(raw, expit(-raw))(np.sort(raw))) > 0).all()


def test_model_card_lists_data_languages_results_and_exposure(train):
    parallel_corpora = [CorpusUsage(corpus="ntrex", kind="seed", languages=["mai"], rows=9)]
    data = replace(
        DATA, rated=DATA.rated.assign(origin="indicmt-train"), parallel_corpora=parallel_corpora
    )
    ensemble = train(regime="joint", data=data)
    card = render_model_card(ensemble, get_credits())
    for fact in ("ratings: Hindi.", "only: Maithili.", "CC BY-SA 4.0", "Sai B et al."):
        assert fact in card
    assert "sentences of FLORES-200 devtest, NTREX-128." in card
    assert f"| mean | {compute_kendall(ensemble, DATA.dev):.3f} |" in card
    assert "NTREX" not in render_model_card(train(data=data), get_credits())


def test_compute_targets_is_invariant_to_label_scale():
    rated = make_table(
        [{"origin": "mqm", "mqm": value} for value in (0.2, 0.6, 1.0)]
        + [{"origin": "raw", "da": value} for value in (50, 70, 90)]
        + [{"origin": "z", "score": value} for value in (-2, -0.5, 1)]
        + [{"origin": "both", "mqm": 1, "da": value} for value in (1, 2, 3)]
        + [{"origin": "z"}]
    )
    targets = compute_targets(rated, ["mqm", "da", "score"])
    np.testing.assert_allclose(targets, [-1, 0, 1] * 4 + [np.nan], atol=1e-9)
    assert compute_mqm_scale(rated[:3], DATA.synthetic) == pytest.approx((0.6, 0.4))


def test_train_model_rejects_reference_based_model_without_references(train):
    with pytest.raises(IndicQEError, match="no training rows with a reference"):
        train("cometref", data=replace(DATA, rated=DATA.rated.assign(ref="")))


def test_compute_targets_by_language_removes_rater_bias():
    hindi, tamil = (
        make_toy_rows("rated", 40),
        make_toy_rows("rated", 2, "ta").assign(mqm=[0.0, 0.01]),
    )
    marathi = hindi.assign(lang="mr", mqm=hindi["mqm"] / 2)
    rows = concat_tables([hindi, marathi, tamil])
    by_corpus, by_language = (compute_targets(rows, ["mqm"], by) for by in ("corpus", "language"))
    np.testing.assert_allclose(by_language[:40], by_language[40:80])
    assert by_corpus[:40].mean() > by_corpus[40:80].mean() + 0.5
    # Two rows are too few for per-language standardisation.
    np.testing.assert_array_equal(by_language[80:], by_corpus[80:])


def test_corpus_weights_scale_loss_and_zero_excludes_corpus(train):
    data = replace(
        DATA, rated=concat_tables([DATA.rated, invert_labels(make_toy_rows("contrary", 192))])
    )
    excluded = train(data=data, corpus_weights={"contrary": 0})
    np.testing.assert_array_equal(excluded.predict(TEST), train().predict(TEST))
    assert "contrary" not in {usage.corpus for usage in excluded.config.history.corpora}
    assert compute_kendall(train(data=data, corpus_weights={"contrary": 0.01}), TEST) > 0
    assert compute_kendall(train(data=data), TEST) < 0
