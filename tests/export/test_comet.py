"""Exported models give the same scores in unbabel-comet."""

import runpy
import sys
from functools import partial

import numpy as np
import pytest
import torch
from comet_peer import (
    BERT,
    ROWS,
    XLMR,
    find_checkpoint,
    make_encoder,
    make_hindi_table,
    perturb_weights,
    predict_with_comet,
)

from indicqe.backbone.device import choose_device_config
from indicqe.config.architectures import parse_settings
from indicqe.export.comet import export_comet
from indicqe.models.baselines import load_checkpoint_baseline
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import SHARED_MEMBER, EnsembleConfig, ModelConfig
from indicqe.models.registry import build_regressor
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError

pytestmark = pytest.mark.filterwarnings("ignore")

UNNORMALISED_ROWS = [
    {"src": " A  big\u00a0house , [SEP] .", "mt": "ब\u095cा\u200b घर ।", "ref": "അവന്\u200d"},
    {"src": "Nothing.", "mt": "", "ref": "कुछ नहीं"},
]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory, tiny_tokenizer):
    return partial(make_encoder, tmp_path_factory.getbasetemp(), tiny_tokenizer)


def save_model(model_directory, architecture, pretrained_model, **changes):
    changes = {"trained_layers": "all", "head_sizes": [12, 6]} | changes
    settings = parse_settings(architecture, {"base": pretrained_model} | changes)
    torch.manual_seed(2)
    regressor = build_regressor(architecture, settings, choose_device_config("fp32"))
    weights = regressor.get_trained_weights()
    perturb_weights(weights.values())
    revision = regressor.backbone.revision
    model_config = ModelConfig(
        architecture=architecture, settings=settings, revision=revision, script="native"
    )
    save_ensemble(
        Ensemble(EnsembleConfig(networks=[model_config]), [regressor], {SHARED_MEMBER: weights}),
        model_directory,
        {},
    )
    return model_directory


@pytest.mark.parametrize(
    ("architecture", "encoder_args", "changes"),
    [
        ("comet", ("xlm-roberta", XLMR), {"trained_layers": 1}),
        ("comet", ("xlm-roberta", XLMR), {"layer": -2, "layer_mix": "softmax", "layer_norm": True}),
        ("comet", ("bert", BERT), {"layer": -2, "layer_mix": "none", "dropout": 0}),
        ("comet", ("bert", XLMR), {"layer_mix": "none", "layer_norm": True}),
        ("comet", ("roberta", XLMR), {}),
        ("comet", ("rembert", BERT), {"layer": -2}),
        ("comet", ("albert", BERT), {}),
        ("cometref", ("bert", BERT), {"trained_layers": 0}),
        ("kiwi", ("xlm-roberta", XLMR), {"layer": -2}),
        ("kiwi", ("bert", BERT), {"word_severities": [], "layer_mix": "none"}),
        ("kiwi", ("bert", XLMR), {}),
    ],
)
def test_export_comet_gives_same_scores_in_unbabel_comet(
    encoder, tmp_path, architecture, encoder_args, changes
):
    model_directory = save_model(
        tmp_path / "model", architecture, encoder(*encoder_args), **changes
    )
    expected = load_ensemble(model_directory).predict(make_hindi_table(ROWS + UNNORMALISED_ROWS))
    assert np.ptp(expected) > 0.003
    export_comet(model_directory, tmp_path / "out")
    actual = predict_with_comet(
        find_checkpoint(tmp_path / "out"), ROWS + UNNORMALISED_ROWS, strict=True
    )
    np.testing.assert_allclose(actual, expected, atol=1e-5)


def test_relocate_script_makes_moved_export_loadable(encoder, tmp_path, monkeypatch):
    model_directory = save_model(tmp_path / "model", "comet", encoder())
    expected = load_ensemble(model_directory).predict(make_hindi_table(ROWS))
    export_comet(model_directory, tmp_path / "out")
    moved_directory = (tmp_path / "out").rename(tmp_path / 'नया "directory": #1')
    reimported = load_checkpoint_baseline(str(moved_directory)).predict(make_hindi_table(ROWS))
    monkeypatch.setattr(sys, "argv", ["relocate.py"])
    runpy.run_path(str(moved_directory / "relocate.py"), run_name="__main__")
    actual = [
        predict_with_comet(find_checkpoint(moved_directory), ROWS, reload_hparams=reload_hparams)
        for reload_hparams in (False, True)
    ]
    np.testing.assert_allclose([reimported, *actual], [expected] * 3, atol=1e-5)


@pytest.mark.parametrize(
    ("architecture", "encoder_args", "reason"),
    [
        ("kiwi", ("rembert", BERT), "other separators or token types"),
        ("kiwi", ("xlm-roberta", BERT), "other separators or token types"),
        ("comet", ("electra", BERT), "model_type='electra'"),
    ],
)
def test_export_comet_rejects_unsupported_encoder(
    encoder, tmp_path, architecture, encoder_args, reason
):
    model_directory = save_model(tmp_path / "model", architecture, encoder(*encoder_args))
    with pytest.raises(IndicQEError, match=reason):
        export_comet(model_directory, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [model_directory]
