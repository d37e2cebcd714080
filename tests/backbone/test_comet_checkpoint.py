"""Reading a COMET checkpoint's settings, from a file or from the hub."""

import json
from pathlib import Path

import pytest
import torch
from accent_stripping import copy_network, write_wordpiece
from fake_hub import COMMIT, serve_fake_hub

from indicqe.backbone.comet_checkpoint import is_comet_checkpoint, read_comet_checkpoint
from indicqe.backbone.comet_encoder import load_checkpoint_tokenizer
from indicqe.utils.errors import IndicQEError

KIWI = {
    "class_identifier": "unified_metric",
    "optimizer": "AdamW",
    "encoder_model": "XLM-RoBERTa",
    "pretrained_model": "lab/encoder",
    "hidden_sizes": [4],
    "input_segments": ["mt", "src"],
    "sent_layer": "mix",
    "word_layer": 3,
    "layer_transformation": "sparsemax",
}


def write_checkpoint(directory, hparams, yaml_settings=None, feature_count=1):
    weights = {
        "estimator.ff.0.weight": torch.zeros(4, 32 * feature_count),
        "encoder.model.encoder.layer.0.output.LayerNorm.weight": torch.ones(32),
    }
    path = directory / "checkpoints" / "model.ckpt"
    path.parent.mkdir(parents=True)
    torch.save({"hyper_parameters": hparams, "state_dict": weights}, path)
    if yaml_settings is not None:
        (directory / "hparams.yaml").write_text(json.dumps(yaml_settings))
    return str(path)


def omit_key(settings, key):
    return {name: value for name, value in settings.items() if name != key}


@pytest.mark.parametrize(
    "hparams", [omit_key(KIWI, "class_identifier"), KIWI | {"class_identifier": None}]
)
@pytest.mark.parametrize(
    ("feature_count", "expected"),
    [(1, "unified_metric"), (4, "referenceless_regression_metric"), (6, "regression_metric")],
)
def test_class_is_inferred_from_head(tmp_path, hparams, feature_count, expected):
    path = write_checkpoint(tmp_path, hparams, feature_count=feature_count)
    assert read_comet_checkpoint(path).hparams.class_identifier == expected


@pytest.mark.parametrize(
    ("hparams", "yaml_settings", "expected"),
    [
        (KIWI, None, "softmax"),
        (omit_key(KIWI, "class_identifier"), None, "softmax"),
        (KIWI, KIWI | {"layer_transformation": "sparsemax_patch"}, "softmax"),
        (KIWI, KIWI, "sparsemax"),
        (KIWI | {"local_files_only": False}, None, "sparsemax"),
        (KIWI | {"class_identifier": "regression_metric"}, None, "sparsemax"),
        (omit_key(KIWI, "optimizer"), None, "sparsemax"),
    ],
)
def test_legacy_unified_checkpoint_uses_softmax(tmp_path, hparams, yaml_settings, expected):
    path = write_checkpoint(tmp_path, hparams, yaml_settings)
    assert read_comet_checkpoint(path).hparams.layer_transformation == expected


def test_tokenizer_that_drops_marks_is_refused(tiny_model, tmp_path):
    encoder = write_wordpiece(copy_network(tiny_model("bert"), tmp_path / "encoder"))
    hparams = KIWI | {"encoder_model": "BERT", "pretrained_model": str(encoder)}
    checkpoint = read_comet_checkpoint(write_checkpoint(tmp_path / "run", hparams))
    with pytest.raises(IndicQEError, match=r"model\.ckpt drops Indic marks"):
        load_checkpoint_tokenizer(checkpoint)
    assert load_checkpoint_tokenizer(checkpoint, keep_marks=False).tokenize("कुल") == ["क", "##ल"]


@pytest.fixture
def hub(tmp_path, tiny_model):
    with serve_fake_hub(tmp_path / "cache") as server:
        server.models = {"lab/metric": tmp_path / "metric", "lab/encoder": Path(tiny_model())}
        yield server


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"class_identifier": "xcomet_metric"}, "it is a xcomet_metric"),
        ({"encoder_model": "XLM-RoBERTa-XL"}, "XLM-RoBERTa-XL encoder"),
        ({"input_segments": ["mt", "src", "ref"]}, "reads mt, src, ref together"),
        ({"class_identifier": "regression_metric", "pool": "max"}, "pools by max"),
        ({"word_level_training": True, "word_layer": 2}, "word head reads layer 2"),
    ],
)
def test_unsupported_checkpoint_is_refused_before_download(hub, changes, reason):
    write_checkpoint(hub.models["lab/metric"], KIWI | changes, KIWI | changes)
    with pytest.raises(IndicQEError, match=reason):
        read_comet_checkpoint("lab/metric")
    assert hub.list_downloads() <= {"hparams.yaml", "config.json"}


@pytest.mark.parametrize("yaml_settings", [KIWI, {"class_identifier": "unified_metric"}])
def test_cached_checkpoint_loads_while_hub_fails(hub, yaml_settings):
    write_checkpoint(hub.models["lab/metric"], KIWI, yaml_settings)
    expected = load_checkpoint_tokenizer(read_comet_checkpoint("lab/metric")).encode("a", "क")
    assert "model.safetensors" not in hub.list_downloads()
    hub.reset_client()
    hub.failure_status = 503
    assert [is_comet_checkpoint("lab/metric"), is_comet_checkpoint("lab/encoder")] == [True, False]
    checkpoint = read_comet_checkpoint("lab/metric", COMMIT)
    assert hub.requests == []
    assert load_checkpoint_tokenizer(checkpoint).encode("a", "क") == expected
    assert hub.requests == [("HEAD", "lab/encoder", "config.json")]
