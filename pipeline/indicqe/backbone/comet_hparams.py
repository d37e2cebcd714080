"""unbabel-comet's hyperparameters, and which of their values indicqe supports."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, Protocol

from pydantic import BaseModel, ValidationError

from indicqe.mqm import SEVERITIES

CLASS_IDENTIFIERS: dict[str, str] = {
    "comet": "referenceless_regression_metric",
    "cometref": "regression_metric",
    "kiwi": "unified_metric",
}
_SEVERITY_BY_LABEL = {"minor": "low", "major": "high", "critical": "very_high"}
# The head's input size, as a multiple of the encoder's hidden size.
_CLASS_BY_FEATURE_COUNT = {
    1: CLASS_IDENTIFIERS["kiwi"],
    4: CLASS_IDENTIFIERS["comet"],
    6: CLASS_IDENTIFIERS["cometref"],
}


class EncoderSpec(NamedTuple):
    """One of COMET's encoder classes, and how it joins translation and source."""

    model_class_name: str
    separator_count: int
    second_token_type: int


ENCODERS = {
    "XLM-RoBERTa": EncoderSpec("XLMRobertaModel", separator_count=2, second_token_type=0),
    "BERT": EncoderSpec("BertModel", separator_count=1, second_token_type=1),
    "MiniLM": EncoderSpec("BertModel", separator_count=2, second_token_type=0),
    "RemBERT": EncoderSpec("RemBertModel", separator_count=1, second_token_type=0),
}


class Hparams(BaseModel):
    """The architecture's hyperparameters. Defaults are those of 1.x, which stored fewer."""

    class_identifier: str
    encoder_model: str = "XLM-RoBERTa"
    pretrained_model: str
    pool: str = "avg"
    layer: int | Literal["mix"] = "mix"
    layer_transformation: str = "softmax"
    layer_norm: bool = True
    hidden_sizes: list[int]
    activations: str = "Tanh"
    final_activation: str | None = None
    # The remaining fields apply to the unified model only.
    sent_layer: int | Literal["mix"] = "mix"
    input_segments: list[str] = ["mt", "src", "ref"]
    word_level_training: bool = False
    word_layer: int = 24
    error_labels: list[str] = ["minor", "major"]

    @property
    def is_unified(self) -> bool:
        return self.class_identifier == "unified_metric"

    @property
    def scored_layer(self) -> int | Literal["mix"]:
        return self.sent_layer if self.is_unified else self.layer


class HasHparams(Protocol):
    """A checkpoint, typed structurally because its module imports this one."""

    @property
    def hparams(self) -> Hparams: ...


def complete_hparams(
    stored: dict[str, Any], yaml_settings: dict[str, Any], weights: Mapping[str, Any]
) -> dict[str, Any]:
    """Return a checkpoint's `stored` hyperparameters, completed by `yaml_settings` and `weights`.

    COMET takes only the class and the `sparsemax_patch` flag from hparams.yaml. Without that file,
    both are inferred.
    """
    settings = yaml_settings | stored
    class_identifier = stored.get("class_identifier") or yaml_settings.get("class_identifier")
    if class_identifier := class_identifier or _infer_class(weights):
        settings["class_identifier"] = class_identifier
    if yaml_settings:
        uses_softmax = yaml_settings.get("layer_transformation") == "sparsemax_patch"
    else:
        # Before it had `local_files_only`, COMET's unified class stored `layer_transformation` but
        # always used softmax. That covers CometKiwi. indicqe's exports store no `optimizer`.
        is_legacy = "optimizer" in stored and "local_files_only" not in stored
        uses_softmax = is_legacy and class_identifier == CLASS_IDENTIFIERS["kiwi"]
    return settings | {"layer_transformation": "softmax"} if uses_softmax else settings


def _infer_class(weights: Mapping[str, Any]) -> str | None:
    head_weight = weights.get("estimator.ff.0.weight")
    norm_weight = weights.get("encoder.model.encoder.layer.0.output.LayerNorm.weight")
    if head_weight is None or norm_weight is None:
        return None
    return _CLASS_BY_FEATURE_COUNT.get(head_weight.shape[-1] // norm_weight.numel())


def find_incompatibility(checkpoint: HasHparams, layer_count: int) -> str | None:
    """Return why `checkpoint`, whose encoder has `layer_count` layers, is unsupported, or None."""
    return _find_incompatibility(checkpoint.hparams, layer_count)


def find_declared_incompatibility(settings: dict[str, Any], layer_count: int | None) -> str | None:
    """Return why the `settings` of an hparams.yaml are unsupported, or None.

    A key that `settings` lacks may be in the checkpoint, so it counts as supported. So does any
    layer, while the encoder's `layer_count` is None.
    """
    defaults = {"pretrained_model": "", "hidden_sizes": [], "input_segments": ["mt", "src"]}
    try:
        hparams = Hparams.model_validate(defaults | settings)
    except ValidationError:
        return None
    if not {"sent_layer", "word_layer"} <= settings.keys():
        layer_count = None if hparams.is_unified else layer_count
    return _find_incompatibility(hparams, layer_count)


def _find_incompatibility(hparams: Hparams, layer_count: int | None) -> str | None:
    if hparams.class_identifier not in CLASS_IDENTIFIERS.values():
        expected = ", ".join(CLASS_IDENTIFIERS.values())
        return f"it is a {hparams.class_identifier}, not one of {expected}"
    if hparams.encoder_model not in ENCODERS:
        return f"it has a {hparams.encoder_model} encoder, not one of {', '.join(ENCODERS)}"
    if hparams.activations.title() != "Tanh":
        return f"its head uses {hparams.activations}; expected activations=Tanh"
    if hparams.final_activation:
        return f"its head ends in {hparams.final_activation}; expected no final_activation"
    if not hparams.is_unified and hparams.pool != "avg":
        return f"it pools by {hparams.pool}; expected pool=avg"
    if hparams.is_unified and sorted(hparams.input_segments) != ["mt", "src"]:
        segments = ", ".join(hparams.input_segments)
        return f"it reads {segments} together; expected input_segments=[mt, src]"
    if layer_count is not None:
        top_layer = layer_count if hparams.scored_layer == "mix" else hparams.scored_layer
        if not 1 <= top_layer <= layer_count:
            return f"it reads layer {top_layer}; expected a layer from 1 to {layer_count}"
        if hparams.word_level_training and hparams.word_layer != top_layer:
            return (
                f"its word head reads layer {hparams.word_layer}; expected word_layer={top_layer}"
            )
    if unknown_labels := set(_map_word_labels(hparams)) - set(SEVERITIES):
        return f"its word labels {', '.join(sorted(unknown_labels))} are not severities"
    return None


def get_word_severities(checkpoint: HasHparams) -> list[str]:
    """Return indicqe's severity for each word label of `checkpoint`."""
    return _map_word_labels(checkpoint.hparams)


def _map_word_labels(hparams: Hparams) -> list[str]:
    labels = hparams.error_labels if hparams.word_level_training else []
    return [_SEVERITY_BY_LABEL.get(label, label) for label in labels]
