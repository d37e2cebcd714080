"""Sentence vectors against transformers' own forward pass, and invalid pooling settings."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

from indicqe.backbone.pretrained import get_revision
from indicqe.backbone.sentence_encoder import SentenceEncoder
from indicqe.evaluation.cosine import compute_cosine_baseline
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.scoring.relatedness_fit import fit_relatedness_config
from indicqe.segments import make_table
from indicqe.utils.cache import open_cache
from indicqe.utils.errors import IndicQEError

TEXTS = ["a lotus", "कमल का फूल", ""]
GENERATOR = torch.Generator().manual_seed(0)
WEIGHTS = {
    "linear.weight": torch.randn(8, 32, generator=GENERATOR) / 4,
    "linear.bias": torch.randn(8, generator=GENERATOR),
}
DENSE = {"in_features": 32, "out_features": 8}


def write_json(path, value):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value))


def list_modules(*class_names):
    return [
        {"path": f"{index}_{name}" if index else "", "type": f"sentence_transformers.models.{name}"}
        for index, name in enumerate(["Transformer", "Pooling", *class_names])
    ]


@pytest.fixture
def model_directory(tiny_model, tmp_path):
    """A model with LaBSE's modules: the first token, a dense layer with tanh, normalisation."""
    directory = Path(shutil.copytree(tiny_model("bert"), tmp_path / "model"))
    write_json(directory / "modules.json", list_modules("Dense", "Normalize"))
    modes = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    write_json(directory / "1_Pooling/config.json", modes)
    write_json(directory / "2_Dense/config.json", DENSE)
    save_file(WEIGHTS, directory / "2_Dense/model.safetensors")
    return directory


def load_encoder(directory, pooling="model"):
    return SentenceEncoder(str(directory), "fp32", device="cpu", pooling=pooling)


@torch.no_grad()
def compute_reference_states(directory):
    tokenizer, network = (auto.from_pretrained(directory) for auto in (AutoTokenizer, AutoModel))
    return [network(**tokenizer(text, return_tensors="pt"))[0][0] for text in TEXTS]


def compute_reference_vectors(directory):
    first_states = torch.stack([states[0] for states in compute_reference_states(directory)])
    vectors = torch.tanh(first_states @ WEIGHTS["linear.weight"].T + WEIGHTS["linear.bias"])
    return (vectors / vectors.norm(dim=1, keepdim=True)).numpy()


@pytest.mark.parametrize("weights_format", ["safetensors", "bin"])
def test_embed_applies_dense_and_normalize_modules(model_directory, weights_format):
    if weights_format == "bin":
        (model_directory / "2_Dense/model.safetensors").unlink()
        torch.save(WEIGHTS, model_directory / "2_Dense/pytorch_model.bin")
    vectors = load_encoder(model_directory).embed(TEXTS)
    np.testing.assert_allclose(vectors, compute_reference_vectors(model_directory), atol=1e-5)


@pytest.mark.parametrize(
    ("config", "token_slice"),
    [
        ({"pooling_mode_mean_tokens": True, "pooling_mode_cls_token": False}, slice(None)),
        ({"pooling_mode_lasttoken": True}, slice(-1, None)),
        ({"pooling_mode": "cls"}, slice(1)),
        ({"pooling_mode": ["mean"]}, slice(None)),
    ],
)
def test_embed_uses_declared_pooling_mode(model_directory, config, token_slice):
    write_json(model_directory / "modules.json", list_modules())
    write_json(model_directory / "1_Pooling/config.json", config)
    expected = [states[token_slice].mean(0) for states in compute_reference_states(model_directory)]
    vectors = load_encoder(model_directory).embed(TEXTS)
    np.testing.assert_allclose(vectors, torch.stack(expected), atol=1e-5)


def test_embed_uses_mean_on_request_or_without_settings(model_directory):
    expected = torch.stack([states.mean(0) for states in compute_reference_states(model_directory)])
    vectors = load_encoder(model_directory, "mean").embed(TEXTS)
    np.testing.assert_allclose(vectors, expected, atol=1e-5)
    (model_directory / "modules.json").unlink()
    np.testing.assert_allclose(load_encoder(model_directory).embed(TEXTS), expected, atol=1e-5)


def test_embed_averages_chunks_of_long_text_or_returns_nan(model_directory):
    encoder = load_encoder(model_directory)
    chunks = [letter * 170 for letter in "abकख"]
    texts = ["short", " ".join(chunks)]
    expected = [encoder.embed(["short"])[0], encoder.embed(chunks).mean(axis=0)]
    np.testing.assert_allclose(encoder.embed(texts), expected, atol=1e-5)
    assert np.isnan(encoder.embed(texts, split_long=False)).all(axis=1).tolist() == [False, True]
    assert encoder.embed([]).shape == (0, 8)


@pytest.mark.parametrize("use_cache", [True, False])
def test_only_sentences_are_cached_and_only_on_request(
    tiny_model, tmp_path, monkeypatch, use_cache
):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path))
    encoder = SentenceEncoder(tiny_model(), device="cpu", pooling="mean", use_cache=use_cache)
    encoder.embed_words(["one", "two"])
    encoder.embed(TEXTS)
    assert len(open_cache()) == len(TEXTS) * use_cache


@pytest.mark.parametrize("final_norm", [True, False])
def test_relatedness_filter_uses_stored_final_norm(tiny_model, tmp_path, final_norm):
    name = tiny_model("llama")
    config = RelatednessConfig(encoder=name, revision=get_revision(name), final_norm=final_norm)
    vectors = RelatednessFilter(config, tmp_path, "fp32", "cpu").encoder.embed(TEXTS)
    expected = torch.stack([states.mean(0) for states in compute_reference_states(name)])
    assert np.allclose(vectors, expected, atol=1e-4) == final_norm


def test_cosine_baseline_uses_model_pooling(model_directory):
    source_vector, target_vector, _ = compute_reference_vectors(model_directory)
    rows = make_table([{"src": TEXTS[0], "mt": TEXTS[1]}])
    baseline = compute_cosine_baseline(rows, str(model_directory))
    # The baseline runs in bf16 where the CPU supports it.
    assert baseline.scores[0] == pytest.approx(source_vector @ target_vector, abs=0.01)
    assert "pooling:first+dense|" in baseline.signature


def test_relatedness_filter_ignores_model_pooling(model_directory):
    write_json(model_directory / "1_Pooling/config.json", {"pooling_mode": "max"})
    rows = make_table([{"src": "a", "mt": "क", "src_lang": "en", "lang": "hi"}])
    config = fit_relatedness_config(rows, str(model_directory), "fp32")
    encoder = RelatednessFilter(config, model_directory, "fp32", "cpu").encoder
    expected = torch.stack([states.mean(0) for states in compute_reference_states(model_directory)])
    np.testing.assert_allclose(encoder.embed(TEXTS), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("filename", "content", "message"),
    [
        ("1_Pooling/config.json", {"pooling_mode_max_tokens": True}, "mode 'max_tokens'"),
        ("1_Pooling/config.json", {"pooling_mode": ["cls", "mean"]}, r"mode 'cls\+mean'"),
        ("1_Pooling/config.json", [], "1_Pooling/config.json is invalid"),
        ("modules.json", list_modules("LayerNorm"), "Pooling, LayerNorm; indicqe supports"),
        ("modules.json", list_modules("Normalize", "Dense"), "lacks 3_Dense/model.safetensors"),
        ("modules.json", [*list_modules(), {"path": "", "type": "custom.Dense"}], "custom.Dense"),
        ("modules.json", [{"path": "../other", "type": "Dense"}], "invalid at 0.path"),
        ("2_Dense/config.json", DENSE | {"activation_function": "custom.Tanh"}, "'custom.Tanh'"),
        ("2_Dense/config.json", DENSE | {"out_features": 9}, "cannot load the Dense weights"),
        ("2_Dense/model.safetensors", "", "cannot load the Dense weights"),
    ],
)
def test_unsupported_settings_are_refused_by_name(model_directory, filename, content, message):
    write_json(model_directory / filename, content)
    with pytest.raises(IndicQEError, match=message):
        load_encoder(model_directory)


def test_dense_weights_with_pickled_object_are_refused(model_directory):
    (model_directory / "2_Dense/model.safetensors").unlink()
    torch.save(torch.nn.Linear(32, 8), model_directory / "2_Dense/pytorch_model.bin")
    with pytest.raises(IndicQEError, match="cannot load the Dense weights"):
        load_encoder(model_directory)
