"""Checkpoints of unbabel-comet give the same scores in indicqe."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest
import torch
from comet_peer import (
    BERT,
    ROWS,
    XLMR,
    call_comet,
    find_checkpoint,
    make_encoder,
    make_hindi_table,
    predict_with_comet,
)
from toy import train_toy

from indicqe.config.architectures import parse_settings
from indicqe.export.comet import export_comet
from indicqe.export.standalone import export_standalone
from indicqe.models.baselines import load_checkpoint_baseline
from indicqe.models.comet_import import import_comet_checkpoint
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, tiny_tokenizer):
    return partial(make_encoder, tmp_path_factory.getbasetemp(), tiny_tokenizer)


@pytest.fixture(scope="module")
def train_with_comet(tmp_path_factory, encoder):
    """Return a function that trains a model with unbabel-comet and returns the run's directory."""

    def train_model(model_class, pretrained_model=None, **hparams):
        run = tmp_path_factory.mktemp("run")
        data_path = run / "rows.csv"
        pd.DataFrame(ROWS * 4).assign(score=[0.9, 0.2, 0.5] * 4).to_csv(data_path)
        hparams |= {
            "pretrained_model": pretrained_model or encoder(),
            "hidden_sizes": [12, 6],
            "train_data": [data_path],
            "validation_data": [data_path],
            "nr_frozen_epochs": 0,
            "encoder_learning_rate": 0.01,
        }
        call_comet("train_model", model_class=model_class, hparams=hparams, output_directory=run)
        return run

    return train_model


@pytest.fixture(scope="module")
def regression_run(train_with_comet):
    return train_with_comet("RegressionMetric")


def edit_checkpoint(run, parent, edit_contents):
    """Copy `run` into `parent`, apply `edit_contents` to its checkpoint, and return its path."""
    path = find_checkpoint(shutil.copytree(run, parent / "edited"))
    contents = torch.load(path, weights_only=True)
    edit_contents(contents)
    torch.save(contents, path)
    return path


KIWI = {"input_segments": ["mt", "src"]}
WORD_LEVEL = KIWI | {"word_level_training": True, "word_layer": 3}
SPARSEMAX = {"layer_transformation": "sparsemax", "layer_norm": False}


@pytest.mark.parametrize(
    ("model_class", "architecture", "encoder_arguments", "hparams"),
    [
        ("RegressionMetric", "cometref", ("xlm-roberta", XLMR), SPARSEMAX),
        ("RegressionMetric", "cometref", ("rembert", BERT), {"encoder_model": "RemBERT"}),
        ("ReferencelessRegression", "comet", ("xlm-roberta", XLMR), {}),
        ("ReferencelessRegression", "comet", ("bert", BERT), {"encoder_model": "BERT", "layer": 2}),
        ("UnifiedMetric", "kiwi", ("xlm-roberta", XLMR), KIWI | SPARSEMAX),
        ("UnifiedMetric", "kiwi", ("xlm-roberta", BERT), WORD_LEVEL),
        ("UnifiedMetric", "kiwi", ("bert", BERT), WORD_LEVEL | {"encoder_model": "BERT"}),
        ("UnifiedMetric", "kiwi", ("rembert", BERT), KIWI | {"encoder_model": "RemBERT"}),
    ],
)
def test_imported_checkpoint_matches_comet_after_saving_and_exporting(
    train_with_comet, encoder, tmp_path, model_class, architecture, encoder_arguments, hparams
):
    run = train_with_comet(model_class, encoder(*encoder_arguments), **hparams)
    expected = predict_with_comet(find_checkpoint(run), ROWS)
    assert np.ptp(expected) > 0.003

    ensemble = load_checkpoint_baseline(str(run))
    assert (ensemble.config.networks[0].architecture, ensemble.config.calibration) == (
        architecture,
        None,
    )
    save_ensemble(ensemble, tmp_path / "saved", {})
    export_comet(tmp_path / "saved", tmp_path / "exported")
    export_standalone(tmp_path / "saved", tmp_path / "standalone")
    actual = [
        ensemble.predict(make_hindi_table(ROWS)),
        load_ensemble(tmp_path / "saved").predict(make_hindi_table(ROWS)),
        predict_with_comet(find_checkpoint(tmp_path / "exported"), ROWS, strict=True),
    ]
    shutil.rmtree(run)
    actual.append(load_ensemble(tmp_path / "standalone").predict(make_hindi_table(ROWS)))
    np.testing.assert_allclose(actual, [expected] * 4, atol=1e-5)


def test_imported_word_head_maps_error_labels_to_severities(train_with_comet):
    run = train_with_comet("UnifiedMetric", **WORD_LEVEL, error_labels=["major", "minor"])
    probabilities = call_comet(
        "predict_word_probabilities", checkpoint=find_checkpoint(run), row=ROWS[0]
    )
    ok, major, minor = torch.tensor(probabilities).T

    [regressor] = load_checkpoint_baseline(str(run)).regressors
    states = regressor.compute_states(regressor.tokenize(make_hindi_table(ROWS[:1])))
    error, _, low, _, high, _ = regressor.compute_token_values(states)[0].cpu().T
    torch.testing.assert_close((error, low, high), (1 - ok, minor, major), atol=1e-5, rtol=0)


def test_import_treats_sparsemax_patch_as_comet_does(train_with_comet):
    run = train_with_comet("UnifiedMetric", **KIWI, **SPARSEMAX)
    sparsemax_scores = load_checkpoint_baseline(str(run)).predict(make_hindi_table(ROWS))
    hparams_path = run / "hparams.yaml"
    hparams_path.write_text(hparams_path.read_text().replace("sparsemax", "sparsemax_patch"))
    patched_scores = load_checkpoint_baseline(str(run)).predict(make_hindi_table(ROWS))
    np.testing.assert_allclose(
        patched_scores, predict_with_comet(find_checkpoint(run), ROWS), atol=1e-5
    )
    assert np.abs(patched_scores - sparsemax_scores).max() > 1e-3


def test_import_loads_old_fp16_checkpoint_without_executing_pickled_code(regression_run, tmp_path):
    def convert_to_old_format(contents):
        weights = {name: weight.half() for name, weight in contents["state_dict"].items()}
        weights["encoder.model.embeddings.position_ids"] = torch.arange(512)[None]
        contents["state_dict"] = weights
        for name in ("layer_transformation", "layer_norm", "final_activation"):
            del contents["hyper_parameters"][name]

    path = edit_checkpoint(regression_run, tmp_path, convert_to_old_format)
    (path.parents[1] / "hparams.yaml").write_text("class_identifier: regression_metric\n")
    expected = predict_with_comet(path, ROWS)

    old_path, marker = tmp_path / "epoch=2-step=939.ckpt", tmp_path / "code-was-executed"
    call_comet("add_pickled_objects", checkpoint=path, output_path=old_path, marker_path=marker)
    actual = load_checkpoint_baseline(str(old_path)).predict(make_hindi_table(ROWS))
    np.testing.assert_allclose(actual, expected, atol=1e-5)
    assert not marker.exists()


def test_import_reads_missing_hyperparameters_from_hparams_yaml(regression_run, tmp_path):
    path = edit_checkpoint(
        regression_run, tmp_path, lambda contents: contents.pop("hyper_parameters")
    )
    actual = load_checkpoint_baseline(str(path)).predict(make_hindi_table(ROWS))
    np.testing.assert_allclose(
        actual, predict_with_comet(find_checkpoint(regression_run), ROWS), atol=1e-5
    )
    (path.parents[1] / "hparams.yaml").unlink()
    with pytest.raises(IndicQEError, match="usable `pretrained_model`"):
        load_checkpoint_baseline(str(path))


@pytest.mark.parametrize(
    ("name", "weight", "message"),
    [
        ("estimator.ff.3.bias", None, "1 missing, such as estimator.ff.3.bias"),
        ("layerwise_attention.scalar_parameters.2", None, "1 missing"),
        ("encoder.model.encoder.layer.1.output.dense.bias", None, "1 missing"),
        ("hidden2tag.bias", torch.zeros(3), "1 unexpected, such as hidden2tag.bias"),
        ("encoder.model.encoder.layer.3.output.dense.bias", torch.zeros(16), "1 unexpected"),
        ("estimator.ff.6.bias", torch.zeros(2), "1 of the wrong shape"),
    ],
)
def test_import_rejects_mismatched_weights(regression_run, tmp_path, name, weight, message):
    def replace_weight(contents):
        weights = contents["state_dict"] | {name: weight}
        contents["state_dict"] = {key: value for key, value in weights.items() if value is not None}

    with pytest.raises(IndicQEError, match=message):
        load_checkpoint_baseline(str(edit_checkpoint(regression_run, tmp_path, replace_weight)))


UNIFIED = {"class_identifier": "unified_metric"}


@pytest.mark.parametrize(
    ("hparams", "reason"),
    [
        ({"class_identifier": "xcomet_metric"}, "it is a xcomet_metric"),
        ({"pool": "max"}, "pools by max"),
        ({"activations": "Sigmoid"}, "uses Sigmoid"),
        ({"final_activation": "Sigmoid"}, "ends in Sigmoid"),
        ({"layer": 0}, "reads layer 0"),
        ({"encoder_model": "XLM-RoBERTa-XL"}, "encoder_model='XLM-RoBERTa-XL'"),
        (UNIFIED, "reads mt, src, ref together"),
        (UNIFIED | WORD_LEVEL | {"word_layer": 1}, "word head reads layer 1"),
        (UNIFIED | WORD_LEVEL | {"error_labels": ["BAD"]}, "BAD are not severities"),
    ],
)
def test_import_rejects_unsupported_architecture(regression_run, tmp_path, hparams, reason):
    path = edit_checkpoint(
        regression_run, tmp_path, lambda contents: contents["hyper_parameters"].update(hparams)
    )
    with pytest.raises(IndicQEError, match=reason):
        load_checkpoint_baseline(str(path))


def test_import_rejects_truncated_or_ambiguous_checkpoint(regression_run, tmp_path):
    path = find_checkpoint(shutil.copytree(regression_run, tmp_path / "run"))
    truncated = path.with_name("truncated.ckpt")
    truncated.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(IndicQEError, match="not a whole checkpoint"):
        load_checkpoint_baseline(str(truncated))
    with pytest.raises(IndicQEError, match=r"name one .ckpt file; .*truncated.ckpt"):
        load_checkpoint_baseline(str(tmp_path / "run"))


def test_import_preserves_training_settings(regression_run, encoder, monkeypatch):
    monkeypatch.chdir(regression_run.parent)
    settings = parse_settings("cometref", {"base": regression_run.name, "trained_layers": 2})
    imported = import_comet_checkpoint("cometref", settings)
    overrides = {
        "head_sizes": [12, 6],
        "layer_mix": "softmax",
        "layer_norm": True,
    }
    assert imported.settings == settings.model_copy(
        update=overrides | {"base": f"comet:{regression_run}"}
    )
    assert import_comet_checkpoint(None, imported.settings).settings == imported.settings
    assert import_comet_checkpoint("comet", parse_settings("comet", {"base": encoder()})) is None
    with pytest.raises(IndicQEError, match="base of cometref, not comet"):
        import_comet_checkpoint("comet", settings)


def test_fine_tuning_starts_from_checkpoint_weights(regression_run, tmp_path):
    expected = predict_with_comet(find_checkpoint(regression_run), ROWS)
    learning_rates = {"learning_rate": 1e-12, "head_learning_rate": 1e-12}
    unchanged = train_toy(str(regression_run), "cometref", **learning_rates)
    np.testing.assert_allclose(unchanged.predict(make_hindi_table(ROWS)), expected, atol=1e-5)

    save_ensemble(train_toy(str(regression_run), "cometref"), tmp_path / "tuned", {})
    tuned = load_ensemble(tmp_path / "tuned").predict(make_hindi_table(ROWS))
    assert np.abs(tuned - expected).min() > 1e-3
    export_comet(tmp_path / "tuned", tmp_path / "out")
    np.testing.assert_allclose(
        predict_with_comet(find_checkpoint(tmp_path / "out"), ROWS), tuned, atol=1e-5
    )


def test_import_loads_cached_hub_checkpoint_without_encoder_weights(regression_run, tmp_path):
    def add_cached_repository(name, commit):
        repository = tmp_path / "hub" / f"models--{name.replace('/', '--')}"
        (repository / "refs").mkdir(parents=True)
        (repository / "refs" / "main").write_text(commit)
        return repository / "snapshots" / commit

    contents = torch.load(find_checkpoint(regression_run), weights_only=True)
    hparams = contents["hyper_parameters"]
    encoder_directory = hparams["pretrained_model"]
    hparams["pretrained_model"] = "lab/encoder"
    ignore_weights = shutil.ignore_patterns("*.safetensors")
    shutil.copytree(
        encoder_directory, add_cached_repository("lab/encoder", "b" * 40), ignore=ignore_weights
    )
    snapshot = add_cached_repository("lab/qe", "a" * 40)
    (snapshot / "checkpoints").mkdir(parents=True)
    torch.save(contents, snapshot / "checkpoints" / "model.ckpt")
    shutil.copy(regression_run / "hparams.yaml", snapshot)
    code = f"""
import sys
sys.modules.update(comet=None, pytorch_lightning=None)
from indicqe.backbone.comet_checkpoint import is_comet_checkpoint
from indicqe.models.baselines import load_checkpoint_baseline
from indicqe.segments import make_table
names = ("lab/qe", "lab/encoder", "lab/absent")
assert [is_comet_checkpoint(name) for name in names] == [1, 0, 0]
ensemble = load_checkpoint_baseline("lab/qe")
[network] = ensemble.config.networks
assert (network.settings.base, network.revision) == ("comet:lab/qe", "a" * 40)
print(ensemble.predict(make_table({ROWS!a}).assign(lang="hi")).tolist())
"""
    hub_environment = {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | hub_environment)
    expected = predict_with_comet(find_checkpoint(regression_run), ROWS)
    np.testing.assert_allclose(json.loads(output), expected, atol=1e-5)
