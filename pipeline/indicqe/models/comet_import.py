"""Converting an unbabel-comet checkpoint to settings and weights, without unbabel-comet."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from indicqe.backbone.comet_checkpoint import (
    CometCheckpoint,
    is_comet_checkpoint,
    read_comet_checkpoint,
)
from indicqe.backbone.comet_encoder import (
    ENCODER_PREFIX,
    get_used_weights,
    load_encoder_config,
    validate_weights,
)
from indicqe.backbone.comet_hparams import (
    CLASS_IDENTIFIERS,
    find_incompatibility,
    get_word_severities,
)
from indicqe.backbone.pretrained import CHECKPOINT_PREFIX
from indicqe.config.architectures import (
    KiwiSettings,
    LayerMixSettings,
    ModelSettings,
    parse_settings,
)
from indicqe.utils.errors import IndicQEError

LOGIT_PREFIX = "layerwise_attention.scalar_parameters."

_COMET_PREFIXES = {
    "head.": "estimator.ff.",
    "word_head.": "hidden2tag.",
    "gamma": "layerwise_attention.gamma",
}
_ARCHITECTURES_BY_IDENTIFIER = {
    identifier: architecture for architecture, identifier in CLASS_IDENTIFIERS.items()
}
# The number of embeddings that are concatenated into the input of the head.
_HEAD_INPUT_COUNTS = {"comet": 4, "cometref": 6, "kiwi": 1}


@dataclass(frozen=True)
class ImportedCheckpoint:
    architecture: str
    settings: ModelSettings
    head_weights: dict[str, Tensor]
    """Every parameter outside the backbone, by its name in the regressor."""


def import_comet_checkpoint(
    expected_architecture: str | None, settings: ModelSettings
) -> ImportedCheckpoint | None:
    """Import the checkpoint that `settings.base` names. Return None if it is not a checkpoint.

    Raises:
        IndicQEError: If the checkpoint is unsupported, or `expected_architecture` is not None and
            differs from the checkpoint's.
    """
    name = settings.base.removeprefix(CHECKPOINT_PREFIX)
    if name == settings.base and not is_comet_checkpoint(name):
        return None
    checkpoint = read_comet_checkpoint(name)
    encoder_config = load_encoder_config(checkpoint)
    if reason := find_incompatibility(checkpoint, encoder_config.num_hidden_layers):
        raise IndicQEError(f"the COMET checkpoint {name} is unsupported: {reason}")
    architecture = _ARCHITECTURES_BY_IDENTIFIER[checkpoint.hparams.class_identifier]
    if expected_architecture not in (None, architecture):
        raise IndicQEError(
            f"the COMET checkpoint {name} has the architecture {architecture}: "
            f"set it as the base of {architecture}, not {expected_architecture}"
        )
    overrides = _convert_hparams(checkpoint, encoder_config.num_hidden_layers)
    location = name if checkpoint.commit else str(Path(name).absolute())
    overrides["base"] = CHECKPOINT_PREFIX + location
    if architecture == "kiwi":
        overrides["word_severities"] = get_word_severities(checkpoint)
    settings = parse_settings(architecture, settings.model_dump() | overrides)
    assert isinstance(settings, LayerMixSettings)
    head_weights = _extract_head_weights(checkpoint, settings, encoder_config)
    return ImportedCheckpoint(architecture, settings, head_weights)


def get_comet_parameter_name(name: str) -> str:
    """Return COMET's name for the regressor's head parameter `name`."""
    prefix = next(prefix for prefix in _COMET_PREFIXES if name.startswith(prefix))
    return _COMET_PREFIXES[prefix] + name.removeprefix(prefix)


def _convert_hparams(checkpoint: CometCheckpoint, layer_count: int) -> dict[str, Any]:
    """Return the settings that the hyperparameters of `checkpoint` determine."""
    hparams = checkpoint.hparams
    values = {"head_sizes": hparams.hidden_sizes}
    if hparams.scored_layer != "mix":
        layer = hparams.scored_layer - layer_count - 1
        return values | {"layer": layer, "layer_mix": "none", "layer_norm": False}
    layer_mix = "sparsemax" if hparams.layer_transformation == "sparsemax" else "softmax"
    return values | {"layer": -1, "layer_mix": layer_mix, "layer_norm": hparams.layer_norm}


def _extract_head_weights(
    checkpoint: CometCheckpoint, settings: LayerMixSettings, encoder_config: Any
) -> dict[str, Tensor]:
    hidden_size = encoder_config.hidden_size
    sizes = [_HEAD_INPUT_COUNTS[settings.architecture] * hidden_size, *settings.head_sizes, 1]
    # Each linear layer is followed by an activation and dropout.
    linear_sizes = {f"head.{3 * index}": pair for index, pair in enumerate(pairwise(sizes))}
    if isinstance(settings, KiwiSettings) and settings.word_severities:
        linear_sizes["word_head"] = (hidden_size, 1 + len(settings.word_severities))
    shapes: dict[str, tuple[int, ...]] = {}
    for name, (input_size, output_size) in linear_sizes.items():
        shapes |= {f"{name}.weight": (output_size, input_size), f"{name}.bias": (output_size,)}
    logit_keys = []
    if settings.layer_mix != "none":
        shapes["gamma"] = (1,)
        layers = range(encoder_config.num_hidden_layers + 1)
        logit_keys = [f"{LOGIT_PREFIX}{layer}" for layer in layers]

    comet_weights = {
        key: weight
        for key, weight in get_used_weights(checkpoint).items()
        if not key.startswith(ENCODER_PREFIX)
    }
    expected_shapes = {get_comet_parameter_name(name): shape for name, shape in shapes.items()}
    validate_weights(checkpoint, comet_weights, expected_shapes | dict.fromkeys(logit_keys, (1,)))
    weights = {name: comet_weights[get_comet_parameter_name(name)] for name in shapes}
    if logit_keys:
        weights["layer_logits"] = torch.cat([comet_weights[key] for key in logit_keys])
    return {name: weight.to(torch.float32, copy=True) for name, weight in weights.items()}
