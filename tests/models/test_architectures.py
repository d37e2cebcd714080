"""The behaviour that every architecture has in common."""

import shutil

import numpy as np
import pytest
from scipy.stats import kendalltau
from toy import TEST, TRAINING

from indicqe.export.standalone import export_standalone
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.cache import open_cache

VARIANTS = {
    "monotq": ("monotq", {}),
    "comet": ("comet", {}),
    "cometref": ("cometref", {}),
    "kiwi": ("kiwi", {}),
    "crossqe": ("crossqe", {}),
    "align": ("align", {}),
    "alignref": ("alignref", {"trained_layers": 0}),
    "fluency": ("fluency", {"trained_layers": 0}),
    "alope": ("alope", {}),
    "alope-dynamic": ("alope", {"layer": [-1, -2], "trained_layers": 2}),
    "alope-multi": ("alope", {"layer": [-1, -2], "trained_layers": 2, "heads": "multi"}),
    "sift": ("sift", {"trained_layers": "all", "learning_rate": 1e-2, "epochs": 12}),
    "seeds": ("comet", {"training": TRAINING.model_copy(update={"seeds": 2})}),
}


@pytest.fixture(scope="module", params=VARIANTS)
def ensemble(request, train):
    architecture, overrides = VARIANTS[request.param]
    return train(architecture, **{"epochs": 5, "patience": 20} | overrides)


@pytest.fixture(scope="module")
def model_directory(ensemble, tmp_path_factory):
    directory = tmp_path_factory.mktemp("models") / "model"
    save_ensemble(ensemble, directory, {})
    return directory


def test_predict_correlates_with_mqm_after_training(ensemble):
    assert kendalltau(ensemble.predict(TEST), TEST["mqm"]).statistic > 0.7


def test_calibration_approximates_mqm(ensemble):
    assert np.abs(ensemble.config.calibration(ensemble.predict(TEST)) - TEST["mqm"]).mean() < 0.15


def test_copied_directory_keeps_scores_and_writes_no_cache_entry(
    ensemble, model_directory, tmp_path
):
    loaded = load_ensemble(shutil.copytree(model_directory, tmp_path / "copy"))
    uncached_rows = TEST.assign(src=f"a lotus for {ensemble.signature[-30:]}")
    entry_count = len(open_cache())
    scores = loaded.predict(uncached_rows)
    assert len(open_cache()) == entry_count
    np.testing.assert_allclose(scores, ensemble.predict(uncached_rows), atol=1e-4)
    assert loaded.signature == ensemble.signature


def test_moved_standalone_export_keeps_scores_without_pretrained_model(
    ensemble, model_directory, tmp_path
):
    export_standalone(model_directory, tmp_path / "export")
    export_directory = (tmp_path / "export").rename(tmp_path / "moved")
    pretrained_model = ensemble.config.networks[0].settings.base
    shutil.move(pretrained_model, tmp_path / "backup")
    try:
        scores = load_ensemble(export_directory).predict(TEST)
    finally:
        shutil.move(tmp_path / "backup", pretrained_model)
    np.testing.assert_allclose(scores, ensemble.predict(TEST), atol=1e-4)


def test_predict_is_invariant_to_padding_row_order_and_whitespace(model_directory):
    ensemble = load_ensemble(model_directory)
    rows = TEST[:6].assign(src=["lotus " * count for count in range(1, 7)])
    batch_scores = ensemble.predict(rows[::-1])[::-1]
    unnormalised = rows.assign(
        mt=" " + rows["mt"].str.replace(" ", "\u00a0 "), lang="Hindi", src_lang=""
    )
    single_scores = [ensemble.predict(unnormalised[index : index + 1])[0] for index in range(6)]
    np.testing.assert_allclose(single_scores, batch_scores, atol=1e-4)


def test_predict_encodes_all_of_text_over_max_sequence_length(ensemble, monkeypatch):
    [regressor], recorded_examples = ensemble.regressors, []
    predict_examples = regressor.predict_examples

    def record_examples(examples, *arguments):
        recorded_examples.extend(examples)
        return predict_examples(examples, *arguments)

    monkeypatch.setattr(regressor, "predict_examples", record_examples)
    mt = "कमल कमल कमल कमल कमल। " * 60 + "झझझ"
    assert len(mt) > 2 * regressor.backbone.max_sequence_length
    assert np.isfinite(
        ensemble.predict(TEST[:1].assign(src="A lotus. " * 60, mt=mt, ref="नल"))
    ).all()
    token_ids = np.concatenate([example.inputs[0][0] for example in recorded_examples]).tolist()
    tokenizer = regressor.backbone.tokenizer
    counts = {token: token_ids.count(tokenizer.convert_tokens_to_ids(token)) for token in "कझ"}
    member_count = len(ensemble.weights)
    assert counts == {"क": 300 * member_count, "झ": 3 * member_count}


def test_predict_returns_nan_only_if_required_reference_is_missing(ensemble):
    scores = ensemble.predict(TEST[:2].assign(ref=["", "कमल"]))
    needs_reference = ensemble.config.networks[0].architecture.endswith("ref")
    assert np.isnan(scores).tolist() == [needs_reference, False]


def test_predict_rows_accepts_empty_table(ensemble):
    assert len(ensemble.predict_rows(TEST[:0])) == 0


@pytest.mark.parametrize("model_type", ["bert", "albert", "rembert"])
@pytest.mark.parametrize("architecture", ["monotq", "comet", "kiwi"])
def test_architecture_trains_on_other_encoder_types(train, architecture, model_type):
    """LaBSE and MuRIL are BERT, IndicBERT is ALBERT or BERT, and InfoXLM and XLM-V are XLM-R."""
    ensemble = train(architecture, model_type, trained_layers="all", epochs=4, patience=4)
    predictions = ensemble.predict_rows(TEST)
    assert kendalltau(predictions["raw"], TEST["mqm"]).statistic > 0.6
    assert predictions["words"].notna().all() == (architecture != "comet")
