"""ALOPE's variants, and the language models that generate a score."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from toy import DATA, TEST

from indicqe.backbone.backbone import Backbone
from indicqe.models.baselines import load_prompted_baseline
from indicqe.models.sift import Sift, parse_score
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError

LINEAR_MODULES_PER_LAYER = 7


def test_alope_trains_only_adapters_and_head_and_drops_higher_layers(train):
    ensemble = train("alope", layer=-2)
    names = ensemble.weights["all"]
    assert all(".layers.1." in name and "lora_" in name for name in names if "head" not in name)
    assert len(names) == 2 * LINEAR_MODULES_PER_LAYER + 2
    assert len(ensemble.regressors[0].backbone.network.layers) == 2


@pytest.mark.parametrize("informative_layer", [1, 3])
def test_alope_layer_mix_favours_informative_layer(train, monkeypatch, informative_layer):
    forward = Backbone.forward

    def replace_other_layers_with_noise(*arguments):
        states = forward(*arguments)
        pooled = torch.randn_like(states.pooled)
        pooled[:, informative_layer] = states.pooled[:, informative_layer]
        return replace(states, pooled=pooled)

    monkeypatch.setattr(Backbone, "forward", replace_other_layers_with_noise)
    data = replace(DATA, rated=pd.concat([DATA.rated] * 4))
    ensemble = train("alope", layer=[-1, -2, -3], data=data, head_learning_rate=0.1)
    assert ensemble.weights["all"]["layer_logits"].softmax(dim=0)[informative_layer - 1] > 0.6


def test_alope_multi_sums_head_losses_and_averages_head_scores(train):
    [alope] = train("alope", layer=[-1, -3], heads="multi").regressors
    examples = alope.tokenize(TEST[:4])
    states = alope.backbone([example.inputs[0] for example in examples]).pooled
    lower_scores, upper_scores = alope.head(states[:, 1])[:, 0], alope.head(states[:, 3])[:, 1]
    torch.testing.assert_close(alope(examples), (lower_scores + upper_scores) / 2)
    losses = alope.compute_losses(examples, torch.ones(4), [None] * 4)
    torch.testing.assert_close(losses, (lower_scores - 1) ** 2 + (upper_scores - 1) ** 2)


@pytest.mark.parametrize("highest_layer", [-1, -2])
def test_alope_rejects_layer_out_of_range(train, highest_layer):
    with pytest.raises(IndicQEError, match=r"layer=-4 is out of range: .* has 3 layers"):
        train("alope", layer=[highest_layer, -4])


def test_alope_with_load_in_4bit_quantises_pretrained_model_and_trains(train, tmp_path):
    bitsandbytes = pytest.importorskip("bitsandbytes")
    ensemble = train("alope", load_in_4bit=True, gradient_checkpointing=True, epochs=5, patience=5)
    modules = ensemble.regressors[0].modules()
    quantised_count = sum(isinstance(module, bitsandbytes.nn.Linear4bit) for module in modules)
    assert quantised_count == 3 * LINEAR_MODULES_PER_LAYER
    save_ensemble(ensemble, tmp_path / "model", {})
    assert np.corrcoef(load_ensemble(tmp_path / "model").predict(TEST), TEST["mqm"])[0, 1] > 0.8


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        (" 85\n", 85),
        ("72.5/100", 72.5),
        (" ८०", 80),
        (" 0", 0),
        (" 250", None),
        ("-5", None),
        ("Good", None),
    ],
)
def test_parse_score_returns_first_number_if_from_0_to_100(completion, expected):
    score = parse_score(completion)
    assert math.isnan(score) if expected is None else score == expected


def test_predict_rows_flags_non_numeric_completion_as_unparseable(
    tiny_model, tmp_path, monkeypatch
):
    save_ensemble(load_prompted_baseline(tiny_model("llama"), "roman"), tmp_path / "gemba", {})
    monkeypatch.setattr(Sift, "_generate_completions", lambda *_: ["100", "I cannot say", "55"])
    predictions = load_ensemble(tmp_path / "gemba").predict_rows(TEST[:3].assign(src="a", mt="क"))
    assert predictions["raw"].tolist() == [2, 0, -1]
    assert predictions["unparseable"].tolist() == [False, True, False]
