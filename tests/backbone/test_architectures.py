"""Every architecture either equals transformers' own forward pass or is rejected by name."""

import functools

import pytest
import torch
import transformers

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.device import choose_device_config
from indicqe.utils.errors import IndicQEError

TEXTS = ["the river is deep", "नदी गहरी है।", "a", "the river is deep"]
TOLERANCE = {"atol": 2e-4, "rtol": 2e-4}
SHAPE = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 3,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "pad_token_id": 1,
    "initializer_range": 0.1,
}
# The window is shorter than TEXTS, so a layer that gets another layer's mask has other outputs.
SLIDING = {
    "head_dim": 16,
    "sliding_window": 4,
    "layer_types": ["sliding_attention", "full_attention", "full_attention"],
}
GEMMA4 = SLIDING | {"global_head_dim": 16, "hidden_size_per_layer_input": 8}
VISION = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
MOE = {"moe_intermediate_size": 16, "num_experts_per_tok": 2}
SEQ2SEQ = {"decoder_layers": 3, "decoder_attention_heads": 2, "encoder_ffn_dim": 48}

# A name is a model type, with an optional "/variant". The values override SHAPE.
SPLITTABLE = {
    **{
        model_type: {}
        for model_type in (
            *("bert", "roberta", "xlm-roberta", "xlm-roberta-xl", "camembert", "electra"),
            *("distilbert", "mpnet", "deberta", "megatron-bert", "llama", "mistral", "phi3"),
            *("gpt2", "gpt_neox", "bloom", "falcon", "cohere", "olmo2", "xglm"),
        )
    },
    "bert/decoder": {"is_decoder": True},
    "rembert": {"input_embedding_size": 16},
    "deberta-v2": {"relative_attention": True, "pos_att_type": ["p2c", "c2p"]},
    "modernbert": {"local_attention": 4, "global_attn_every_n_layers": 2},
    "opt": {"word_embed_proj_dim": 32, "ffn_dim": 48},
    "qwen2": SLIDING | {"use_sliding_window": True},
    "qwen3": {"head_dim": 16},
    "qwen3_moe": MOE | {"num_experts": 4},
    "gemma2": SLIDING,
    "gemma3_text": SLIDING,
    "gemma3": SLIDING,
    "gemma4_text": GEMMA4,
    "mbart": SEQ2SEQ,
}
UNSPLITTABLE = {
    "deberta-v2/convolution": {"conv_kernel_size": 3},
    "gemma4_text/shared-kv": GEMMA4 | {"num_kv_shared_layers": 1},
    "mt5": {"d_kv": 16, "d_ff": 48},
}
REJECTED = {
    "fnet": ({}, r"hidden_states\[1\] is not reproducible in a padded batch"),
    "opt/projection": ({"word_embed_proj_dim": 16}, "not one vector of hidden_size=32"),
    "bert/relative": ({"position_embedding_type": "relative_key"}, "position_embedding_type"),
    "vit": ({}, "forward pass on token ids raises"),
}
OPTIONS = SPLITTABLE | UNSPLITTABLE | {name: options for name, (options, _) in REJECTED.items()}
OPTIONS["albert"] = {"embedding_size": 16}


@pytest.fixture(scope="module")
def make_model(tmp_path_factory, tiny_tokenizer):
    """Return a function that saves a tiny random model with non-trivial norm weights."""

    @functools.cache
    def save_model(name):
        model_type = name.partition("/")[0]
        options = SHAPE | {"vocab_size": len(tiny_tokenizer)} | OPTIONS[name]
        if model_type == "gemma4_text":
            options["vocab_size_per_layer_input"] = options["vocab_size"]
        if model_type == "gemma3":
            vision_options = VISION | {"num_hidden_layers": 3, "image_size": 32}
            options = {"text_config": options, "vision_config": vision_options}
            options["mm_tokens_per_image"] = 4
        torch.manual_seed(0)
        network = transformers.AutoModel.from_config(
            transformers.AutoConfig.for_model(model_type, **options)
        )
        for weight in network.parameters():
            if weight.ndim == 1:
                weight.data += 0.3 * torch.randn_like(weight)
        model_directory = tmp_path_factory.mktemp(model_type)
        network.save_pretrained(model_directory)
        tiny_tokenizer.save_pretrained(model_directory)
        return str(model_directory)

    return save_model


def load_backbone(model_directory, **options):
    return Backbone(model_directory, choose_device_config("fp32", "cpu"), **options)


@torch.no_grad()
def compute_hidden_states(network, inputs):
    """Return a (layers + 1, length, hidden) tensor for each of `inputs`, run without padding."""
    if network.config.is_encoder_decoder:
        network = network.get_encoder()
    hidden_states = []
    for tokens in inputs:
        token_ids, token_types = torch.from_numpy(tokens).long()[:, None]
        has_types = getattr(network.config, "type_vocab_size", 0) > 1
        options = {"token_type_ids": token_types} if has_types else {}
        output = network(input_ids=token_ids, output_hidden_states=True, **options)
        hidden_states.append(torch.cat(output.hidden_states))
    return hidden_states


def assert_states_equal(backbone, inputs, expected):
    """Compare `backbone` with `expected` without a cache, with an empty one and with a full one."""
    cache = {}
    for backbone.cache in (None, cache, cache):
        states = backbone(inputs)
        for row, hidden in enumerate(expected):
            hidden = hidden[: backbone.depth + 1]
            tokens = states.tokens[row][states.mask[row]]
            torch.testing.assert_close(tokens, hidden[-1], **TOLERANCE)
            torch.testing.assert_close(states.pooled[row], hidden.mean(dim=1), **TOLERANCE)
    assert bool(cache) == bool(backbone.frozen_layer_count)
    if backbone.frozen_layer_count < backbone.depth:
        first_tokens = backbone(inputs, first_token_only=True).pooled[:, -1]
        torch.testing.assert_close(first_tokens, states.tokens[:, 0], **TOLERANCE)


@pytest.mark.parametrize("name", [*SPLITTABLE, *UNSPLITTABLE, "albert"])
def test_states_equal_transformers_hidden_states_for_every_split(make_model, name):
    model_directory = make_model(name)
    splits = [(-1, 0), (-1, "all")]
    if name != "albert":
        splits += [(-1, 1), (-1, 2), (-2, 0), (-2, 1)]
    expected = None
    for layer, trained_layers in splits:
        backbone = load_backbone(model_directory, layer=layer, trained_layers=trained_layers)
        inputs = backbone.tokenize(TEXTS, TEXTS[::-1])
        if expected is None:
            network = transformers.AutoModel.from_pretrained(model_directory)
            expected = compute_hidden_states(network, inputs)
        assert_states_equal(backbone, inputs, expected)
        if name in SPLITTABLE:
            assert backbone.frozen_layer_count == backbone.depth - len(backbone.trainable_layers)


@pytest.mark.parametrize("name", REJECTED)
def test_unsupported_architecture_is_rejected_by_name(make_model, name):
    model_type, (_, reason) = name.partition("/")[0], REJECTED[name]
    with pytest.raises(IndicQEError, match=f"unsupported architecture '{model_type}': .*{reason}"):
        load_backbone(make_model(name), trained_layers=1)


@pytest.mark.parametrize("trained_layers", [0, 1])
@pytest.mark.parametrize(
    ("name", "norm_path"),
    [("llama", "norm"), ("modernbert", "final_norm"), ("xlm-roberta-xl", "encoder.LayerNorm")],
)
def test_final_norm_false_omits_the_norm(make_model, name, norm_path, trained_layers):
    backbone = load_backbone(make_model(name), trained_layers=trained_layers, final_norm=False)
    network = transformers.AutoModel.from_pretrained(make_model(name))
    network.set_submodule(norm_path, torch.nn.Identity())
    inputs = backbone.tokenize(TEXTS)
    assert_states_equal(backbone, inputs, compute_hidden_states(network, inputs))


def test_format_2_runs_causal_bert_without_its_mask(make_model):
    backbone = load_backbone(make_model("bert/decoder"), trained_layers=1, final_norm=False)
    network = transformers.AutoModel.from_pretrained(make_model("bert/decoder"), is_decoder=False)
    inputs = backbone.tokenize(TEXTS)
    assert_states_equal(backbone, inputs, compute_hidden_states(network, inputs))


def test_format_2_repeats_the_convolution_after_the_first_trained_layer(make_model):
    directory = make_model("deberta-v2/convolution")
    backbone = load_backbone(directory, trained_layers=2, final_norm=False)
    network = transformers.AutoModel.from_pretrained(directory)
    first_layer, second_layer, third_layer = network.encoder.layer
    [tokens] = backbone.tokenize(TEXTS[:1])
    token_ids = torch.from_numpy(tokens[:1]).long()
    mask = torch.ones_like(token_ids)
    attention_mask = network.encoder.get_attention_mask(mask)
    with torch.no_grad():
        embeddings = network.embeddings(token_ids)
        states = second_layer(first_layer(embeddings, attention_mask)[0], attention_mask)[0]
        expected = third_layer(network.encoder.conv(embeddings, states, mask), attention_mask)[0]
        torch.testing.assert_close(backbone([tokens]).tokens, expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("layer", [-1, -2])
@pytest.mark.parametrize("final_norm", [False, True])
def test_generative_model_states_give_its_logits(tiny_model, final_norm, layer):
    backbone = load_backbone(
        tiny_model("llama"), generates=True, trained_layers=1, layer=layer, final_norm=final_norm
    )
    [tokens] = backbone.tokenize(TEXTS[:1])
    expected = backbone.language_model(torch.from_numpy(tokens[:1]).long()).logits
    logits = backbone.language_model.get_output_embeddings()(backbone([tokens]).tokens)
    torch.testing.assert_close(logits, expected, **TOLERANCE)


@pytest.mark.parametrize(
    ("name", "trained_layers", "expected_entry_count"),
    [("llama", 0, 2), ("llama", 1, 1), ("xlm-roberta", 0, 1)],
)
def test_cache_keys_differ_only_where_final_norm_changes_cached_states(
    make_model, name, trained_layers, expected_entry_count
):
    cache = {}
    for final_norm in (False, True):
        backbone = load_backbone(
            make_model(name), trained_layers=trained_layers, final_norm=final_norm
        )
        backbone.cache = cache
        backbone.fill_cache(backbone.tokenize(["a"]))
    assert len(cache) == expected_entry_count


@pytest.mark.parametrize("gradient_checkpointing", [False, True])
@pytest.mark.parametrize(
    ("name", "trained_layers", "prefixes"),
    [
        ("llama", 1, "layers.2."),
        ("bloom", 1, "h.2."),
        ("gemma3", 1, "language_model.layers.2."),
        ("gemma4_text/shared-kv", 2, ("layers.1.", "layers.2.")),
        ("albert", "all", "encoder."),
    ],
)
def test_only_trainable_layers_get_gradients_and_they_equal_transformers(
    make_model, name, trained_layers, prefixes, gradient_checkpointing
):
    backbone = load_backbone(
        make_model(name),
        trained_layers=trained_layers,
        gradient_checkpointing=gradient_checkpointing,
    )
    [tokens] = backbone.tokenize(TEXTS[:1])
    backbone([tokens]).tokens.sin().mean().backward()
    network = transformers.AutoModel.from_pretrained(make_model(name))
    network(torch.from_numpy(tokens[:1]).long()).last_hidden_state.sin().mean().backward()

    expected = {
        key: weight.grad for key, weight in network.named_parameters() if key.startswith(prefixes)
    }
    gradients = {
        key: weight.grad
        for key, weight in backbone.network.named_parameters()
        if weight.requires_grad
    }
    torch.testing.assert_close(gradients, expected, atol=1e-5, rtol=1e-4)
