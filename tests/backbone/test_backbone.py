"""The backbone's layer split, activation cache, batching and attention."""

import shutil

import diskcache
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.batching import make_shuffled_batches, make_token_batches
from indicqe.backbone.device import choose_device_config
from indicqe.backbone.layers import attend_by_length, attend_padded
from indicqe.backbone.packing import PackedBatch
from indicqe.utils.errors import IndicQEError

TEXTS = ["the river", "नदी बहुत गहरी है।", "a", "the river"]


def load_backbone(model_directory, **options):
    return Backbone(model_directory, choose_device_config("fp32"), **options)


def count_frozen_layer_inputs(backbone, monkeypatch):
    counts = []
    run_frozen_layers = backbone._run_frozen_layers

    def count_and_run(inputs):
        counts.append(len(inputs))
        return run_frozen_layers(inputs)

    monkeypatch.setattr(backbone, "_run_frozen_layers", count_and_run)
    return counts


@pytest.mark.parametrize("uses_cache", [False, True])
@pytest.mark.parametrize(
    ("architecture", "trained_layers", "layer"),
    [
        ("xlm-roberta", 0, -1),
        ("xlm-roberta", 1, -1),
        ("xlm-roberta", "all", -1),
        ("bert", 2, -1),
        ("roberta", 1, -2),
        ("rembert", 1, -2),
        ("albert", 0, -1),
        ("albert", "all", -1),
        ("llama", 1, -2),
        ("qwen2", 1, -2),
    ],
)
def test_forward_equals_unsplit_network(
    tiny_model, tmp_path, architecture, trained_layers, layer, uses_cache
):
    model_directory = tiny_model(architecture)
    backbone = load_backbone(model_directory, trained_layers=trained_layers, layer=layer)
    inputs = backbone.tokenize(TEXTS, TEXTS[::-1])
    if uses_cache:
        backbone.cache = diskcache.Cache(tmp_path)
        backbone.fill_cache(inputs)
    states = backbone(inputs)

    network, tokenizer = (
        AutoModel.from_pretrained(model_directory),
        AutoTokenizer.from_pretrained(model_directory),
    )
    for row, pair in enumerate(zip(TEXTS, TEXTS[::-1], strict=True)):
        has_token_types = hasattr(network.config, "type_vocab_size")
        encoding = tokenizer(*pair, return_tensors="pt", return_token_type_ids=has_token_types)
        hidden = torch.cat(network(**encoding, output_hidden_states=True).hidden_states)
        tolerance = {"atol": 1e-4, "rtol": 1e-4}
        torch.testing.assert_close(
            states.tokens[row][states.mask[row]].cpu(), hidden[layer], **tolerance
        )
        means = hidden[: len(hidden) + 1 + layer].mean(dim=1)
        torch.testing.assert_close(states.pooled[row].cpu(), means, **tolerance)
    if trained_layers:
        first_token_states = backbone(inputs, first_token_only=True).pooled[:, -1]
        torch.testing.assert_close(first_token_states, states.tokens[:, 0], **tolerance)


@pytest.mark.parametrize("architecture", ["bert", "xlm-roberta"])
def test_tokenize_with_offsets_returns_offsets_of_requested_side(tiny_model, architecture):
    backbone = load_backbone(tiny_model(architecture))
    for side, ranges in enumerate([[[0, 1], [1, 2], [0, 0], [0, 0]], [[0, 0]] * 3 + [[0, 1]]]):
        [(_, offsets)] = backbone.tokenize_with_offsets(["ab"], ["c"], side=side)
        assert offsets.tolist() == [[0, 0], *ranges, [0, 0]]


def test_only_trainable_layers_require_gradients(tiny_model):
    backbone = load_backbone(tiny_model(), trained_layers=1)
    trainable_names = {name for name, weight in backbone.named_parameters() if weight.requires_grad}
    assert trainable_names == {
        name for name, _ in backbone.named_parameters() if ".layer.2." in name
    }


def test_cache_computes_distinct_input_once_across_backbones(tiny_model, tmp_path, monkeypatch):
    for expected in (3, 0):
        backbone = load_backbone(tiny_model(), trained_layers=1)
        backbone.cache = diskcache.Cache(tmp_path)
        counts = count_frozen_layer_inputs(backbone, monkeypatch)
        backbone.fill_cache(backbone.tokenize(TEXTS))
        backbone(backbone.tokenize(TEXTS))
        assert sum(counts) == expected


def test_cache_keys_differ_by_model_and_frozen_layer_count(tiny_model, tmp_path):
    for architecture, trained_layers in [("xlm-roberta", 1), ("bert", 1), ("bert", 2)]:
        backbone = load_backbone(tiny_model(architecture), trained_layers=trained_layers)
        inputs = backbone.tokenize(TEXTS)
        expected = backbone(inputs).pooled
        backbone.cache = diskcache.Cache(tmp_path)
        backbone.fill_cache(inputs)
        torch.testing.assert_close(backbone(inputs).pooled, expected, atol=1e-4, rtol=1e-4)


def test_forward_recomputes_truncated_cache_entry(tiny_model, tmp_path):
    backbone = load_backbone(tiny_model(), trained_layers=1)
    backbone.cache = diskcache.Cache(tmp_path)
    inputs = backbone.tokenize(TEXTS)
    expected = backbone(inputs).pooled
    for key in list(backbone.cache):
        backbone.cache[key] = backbone.cache[key][:-128]
    torch.testing.assert_close(backbone(inputs).pooled, expected)


@pytest.mark.parametrize(
    ("architecture", "options", "message"),
    [
        ("bert", {"trained_layers": 4}, "trained_layers=4 exceeds the 3 layers .* has 3 layers"),
        ("llama", {"layer": -7}, "layer=-7 is out of range: .* has 3 layers"),
        ("albert", {"trained_layers": 1}, "shares weights"),
    ],
)
def test_backbone_rejects_invalid_layer_split(tiny_model, architecture, options, message):
    with pytest.raises(IndicQEError, match=message):
        load_backbone(tiny_model(architecture), **options)


def test_backbone_error_names_directory_without_model(tmp_path):
    with pytest.raises(IndicQEError, match=f"cannot load the pretrained model '{tmp_path}'"):
        load_backbone(str(tmp_path))


def test_backbone_rejects_missing_weights(tiny_model, tmp_path):
    model_directory = shutil.copytree(tiny_model("bert"), tmp_path / "model")
    weights = load_file(model_directory / "model.safetensors")
    remaining_weights = {
        name: weight.clone() for name, weight in weights.items() if ".layer.1." not in name
    }
    save_file(remaining_weights, model_directory / "model.safetensors", {"format": "pt"})
    with pytest.raises(IndicQEError, match=r"lacks 16 of the weights, such as .*layer\.1\."):
        load_backbone(str(model_directory))


@given(st.lists(st.integers(1, 90)), st.integers(1, 200), st.booleans())
def test_make_token_batches_partitions_items_within_budget(lengths, budget, shuffled):
    batches = make_token_batches(lengths, budget, np.random.default_rng(0) if shuffled else None)
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(lengths[index] for index in batch) <= budget


@given(st.lists(st.tuples(st.integers(1, 90), st.integers(0, 5))), st.integers(1, 400))
def test_make_shuffled_batches_partitions_items_within_budget(items, budget):
    lengths, sources = [length for length, _ in items], [source for _, source in items]
    batches = make_shuffled_batches(lengths, sources, budget, np.random.default_rng(0))
    assert sorted(index for batch in batches for index in batch) == list(range(len(items)))
    assert all(
        len(batch) == 1 or sum(lengths[index] for index in batch) <= budget for batch in batches
    )


def test_make_shuffled_batches_groups_rows_by_source():
    sources = np.arange(400) % 50
    batches = make_shuffled_batches([10] * 400, sources, 160, np.random.default_rng(0))
    assert sum(len(set(sources[batch])) for batch in batches) <= 400 / 4


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6))
def test_attend_padded_equals_attend_by_length(lengths):
    batch = PackedBatch(
        [np.zeros((2, length), np.int32) for length in lengths], torch.device("cpu")
    )
    projections = torch.randn(3, sum(lengths), 2, 4, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(
        attend_padded(*projections, batch), attend_by_length(*projections, batch)
    )


@pytest.mark.parametrize("architecture", ["bert", "llama"])
def test_gradient_checkpointing_changes_no_gradient(tiny_model, architecture):
    gradients, calls = [], []
    for checkpointing in (False, True):
        backbone = load_backbone(
            tiny_model(architecture), trained_layers=2, gradient_checkpointing=checkpointing
        )
        linear = next(
            module
            for module in backbone.trainable_layers[0].modules()
            if isinstance(module, torch.nn.Linear)
        )
        linear.register_forward_hook(
            lambda *_, checkpointing=checkpointing: calls.append(checkpointing)
        )
        backbone(backbone.tokenize(TEXTS)).pooled.sin().sum().backward()
        gradients.append([weight.grad for weight in backbone.parameters() if weight.requires_grad])
    torch.testing.assert_close(*gradients)
    assert calls == [False, True, True]


def test_forward_uses_prefetched_activations(tiny_model):
    backbone = load_backbone(tiny_model(), trained_layers=1)
    backbone.cache = store = {}
    inputs = backbone.tokenize(TEXTS)
    expected = backbone(inputs).pooled
    backbone._activation_cache.prefetch(inputs)
    backbone._activation_cache._prefetch_futures[0].result()
    store.clear()
    torch.testing.assert_close(backbone(inputs).pooled, expected)
    assert not store
