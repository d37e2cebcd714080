"""Choosing how to run a network's layers, verified against the network's own forward pass."""

from collections.abc import Sequence
from typing import Any, override

import torch
from torch import Tensor, nn

from indicqe.backbone.layers import BertLayers, HookedLayers, Layers, is_encoder_decoder
from indicqe.backbone.packing import PackedBatch, TokenizedInput

PROBE_TEXTS = ("The river is deep.", "Yes")
"""Of different lengths, so that a batch of them has padding."""

_BERT_MODEL_TYPES = ("bert", "roberta", "xlm-roberta")
# Maximum relative error of a token's state. 4-bit layers may compute in bf16.
_TOLERANCE, _QUANTIZED_TOLERANCE = 1e-3, 2e-2


class UnsupportedArchitectureError(Exception):
    """The message is the reason why a network's hidden states cannot be computed correctly."""


def get_layer_count(network: Any) -> int:
    """Return the number of layers of the part of `network` that reads text."""
    config = network.config if is_encoder_decoder(network) else network.config.get_text_config()
    if not hasattr(config, "num_hidden_layers"):
        raise UnsupportedArchitectureError("its config has no num_hidden_layers")
    return int(config.num_hidden_layers)


def is_causal_bert(config: Any) -> bool:
    """Return whether `config` is of a BERT with a causal mask, which `BertLayers` lacks."""
    return config.model_type in _BERT_MODEL_TYPES and config.is_decoder


def find_layer_modules(network: Any) -> nn.ModuleList | None:
    """Return the text layers of `network`, or None if they share weights, as in ALBERT."""
    text_model = network
    if is_encoder_decoder(network):
        text_model = network.get_encoder()
    elif network.config.get_text_config() is not network.config:
        text_model = network.get_decoder()  # a vision tower may have as many layers
    layer_count = get_layer_count(network)
    module_lists = (module for module in text_model.modules() if isinstance(module, nn.ModuleList))
    return next((modules for modules in module_lists if len(modules) == layer_count), None)


def choose_layers(
    network: Any,
    modules: nn.ModuleList | None,
    probe_inputs: Sequence[TokenizedInput],
    *,
    depth: int,
    split_index: int,
    final_norm: bool,
) -> Layers:
    """Return the fastest `Layers` that equals the forward pass of `network` on `probe_inputs`.

    Args:
        network: A transformers base model.
        modules: Its layers. Those above `depth` are deleted if the result does not run them.
        probe_inputs: `PROBE_TEXTS`, tokenized.
        depth: The index in `hidden_states` of the highest state that is read.
        split_index: The number of layers whose output is cached.
        final_norm: Whether the state at `depth` passes through the network's final norm.

    Raises:
        UnsupportedArchitectureError: If no `Layers` does.
    """
    config = network.config
    position_type = getattr(config, "position_embedding_type", None)
    if position_type in ("relative_key", "relative_key_query"):
        raise UnsupportedArchitectureError(
            f"transformers ignores its position_embedding_type={position_type!r}"
        )
    is_bert = config.model_type in _BERT_MODEL_TYPES and not is_causal_bert(config)
    if is_bert and modules is not None:
        del modules[depth:]
        return BertLayers(network, depth, final_norm=False)

    unsplit_layers = Layers(network, depth, final_norm)
    probe = _Probe(network, unsplit_layers, probe_inputs)
    if modules is not None:
        unused_modules = list(modules[depth:])
        del modules[depth:]
        hooked_layers = HookedLayers(network, depth, final_norm, modules)
        if probe.find_error(hooked_layers, split_index) is None:
            return hooked_layers
        # Some layers depend on more than the previous output: Gemma 4's share keys and values.
        modules.extend(unused_modules)
    if error := probe.find_error(unsplit_layers, 0):
        raise UnsupportedArchitectureError(error)
    return unsplit_layers


class _PaddingVariant(PackedBatch):
    """The same batch with other token ids in its padding, which no state may depend on."""

    @override
    def pad(self, states: Tensor) -> Tensor:
        return super().pad(states).where(self.mask, states[1])


class _Probe:
    """The hidden states of `network` on `inputs`, as `reference_layers` computes them."""

    @torch.no_grad()
    def __init__(
        self, network: Any, reference_layers: Layers, inputs: Sequence[TokenizedInput]
    ) -> None:
        self._batch = PackedBatch(inputs, network.device)
        self._tolerance = _TOLERANCE
        if getattr(network.config, "quantization_config", None):
            self._tolerance = _QUANTIZED_TOLERANCE
        try:
            self._expected = reference_layers.run(
                _PaddingVariant(inputs, network.device), slice(None)
            )
            shapes = [tuple(states.shape[1:]) for states in self._expected]
            hidden_size = network.config.get_text_config().hidden_size
        except torch.OutOfMemoryError:
            raise
        except Exception as error:  # an arbitrary architecture can raise anything
            raise UnsupportedArchitectureError(
                f"its forward pass on token ids raises {type(error).__name__}: {error}"
            ) from error
        if shapes != [(hidden_size,)] * (reference_layers.depth + 1):
            raise UnsupportedArchitectureError(
                f"its hidden_states are not one vector of hidden_size={hidden_size} per token "
                "and layer"
            )

    @torch.no_grad()
    def find_error(self, layers: Layers, split_index: int) -> str | None:
        """Return how `layers`, split at `split_index`, differs from the reference, or None."""
        try:
            hidden = layers.run(self._batch, slice(split_index or None))
            if 0 < split_index < layers.depth:
                hidden += layers.run(self._batch, slice(split_index, None), hidden[-1])[1:]
            differences = (torch.stack(hidden) - torch.stack(self._expected)).float().norm(dim=-1)
        except torch.OutOfMemoryError:
            raise
        except Exception as error:
            return f"its layers raise {type(error).__name__}: {error}"
        max_differences = self._tolerance * torch.stack(self._expected).float().norm(dim=-1)
        matches = (differences <= max_differences).all(dim=1).tolist()
        if all(matches):
            return None
        return f"its hidden_states[{matches.index(False)}] is not reproducible in a padded batch"
