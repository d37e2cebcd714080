"""A settings class for each architecture, with only the keys that the architecture reads.

The defaults of the training keys are the values of the `cpu` preset.
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from indicqe.config.types import Distinct, Layer, Settings, Severity

TrainedLayers = NonNegativeInt | Literal["all"]

SETTINGS_CLASSES: dict[str, type["ModelSettings"]] = {}
"""By architecture name. A class that sets `architecture` is added when it is defined."""


class ModelSettings(Settings):
    """The keys that every architecture reads."""

    architecture: ClassVar[str]

    base: str
    trained_layers: TrainedLayers = 1
    gradient_checkpointing: bool = False
    learning_rate: PositiveFloat = 5e-5
    batch_tokens: PositiveInt = 2048
    epochs: PositiveInt = 2
    synthetic_epochs: PositiveInt = 1
    few_shot_epochs: PositiveInt = 3
    checks_per_epoch: PositiveInt = 1
    patience: PositiveInt = 2
    data_share: Annotated[float, Field(gt=0, le=1)] = 1.0
    corpus_weights: dict[str, NonNegativeFloat] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "architecture" in vars(cls):
            SETTINGS_CLASSES[cls.architecture] = cls

    @property
    def layers(self) -> list[int]:
        """The indices of the layers whose states the heads use, in ascending order."""
        return [-1]


class HeadSettings(ModelSettings):
    """For architectures that train a regression head above the pretrained network."""

    head_learning_rate: PositiveFloat = 3e-4


class EncoderSettings(HeadSettings):
    """For architectures whose head reads an encoder up to one `layer`."""

    layer: Layer = -1
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1

    @property
    def layers(self) -> list[int]:
        return [self.layer]


class FeedForwardSettings(EncoderSettings):
    head_sizes: list[PositiveInt] = [2048, 1024]


class LayerMixSettings(FeedForwardSettings):
    layer_mix: Literal["sparsemax", "softmax", "none"] = "sparsemax"
    layer_norm: bool = False


class WordHeadSettings(FeedForwardSettings):
    word_severities: list[Severity] = list(get_args(Severity))
    word_weight: NonNegativeFloat = 1.0


class TokenwiseSettings(WordHeadSettings):
    token_sizes: tuple[PositiveInt, PositiveInt] = (16, 32)
    trained_layers: TrainedLayers = 0
    head_learning_rate: PositiveFloat = 3e-3
    epochs: PositiveInt = 6


class LoraSettings(ModelSettings):
    lora_rank: PositiveInt = 32
    lora_alpha: PositiveInt = 16
    load_in_4bit: bool = False


class MonoTransQuestSettings(EncoderSettings):
    architecture = "monotq"

    trained_layers: TrainedLayers = 2
    learning_rate: PositiveFloat = 1e-4
    epochs: PositiveInt = 1


class CometSettings(LayerMixSettings):
    architecture = "comet"


class CometWithReferenceSettings(LayerMixSettings):
    architecture = "cometref"


class KiwiSettings(LayerMixSettings, WordHeadSettings):
    architecture = "kiwi"

    trained_layers: TrainedLayers = 2
    learning_rate: PositiveFloat = 1e-4


class CrossQESettings(WordHeadSettings):
    architecture = "crossqe"
    trained_layers: TrainedLayers = 6
    lora_rank: PositiveInt = 16
    lora_alpha: PositiveInt = 32
    head_sizes: list[PositiveInt] = [512]
    word_severities: Annotated[list[Severity], Field(min_length=1)] = list(get_args(Severity))
    learning_rate: PositiveFloat = 3e-4
    head_learning_rate: PositiveFloat = 2e-4
    batch_tokens: PositiveInt = 4096
    use_reference: bool = True
    detector_weight: NonNegativeFloat = 0.5
    replay_fraction: NonNegativeFloat = 0.15


class AlopeSettings(LoraSettings, HeadSettings):
    architecture = "alope"

    layer: Layer | Annotated[list[Layer], Distinct, Field(min_length=1)] = -1
    heads: Literal["dynamic", "multi"] = "dynamic"
    learning_rate: PositiveFloat = 1e-3
    head_learning_rate: PositiveFloat = 1e-3
    epochs: PositiveInt = 1

    @property
    def layers(self) -> list[int]:
        return sorted(self.layer) if isinstance(self.layer, list) else [self.layer]


class SiftSettings(LoraSettings):
    architecture = "sift"

    trained_layers: TrainedLayers = 2
    learning_rate: PositiveFloat = 1e-3
    epochs: PositiveInt = 1

    @model_validator(mode="before")
    @classmethod
    def _drop_redundant_head_learning_rate(cls, values: Any) -> Any:
        """Accept the params.yaml of stored experiments, where it repeats `learning_rate`."""
        if isinstance(values, dict) and (
            values.get("head_learning_rate") == values.get("learning_rate")
        ):
            return {key: value for key, value in values.items() if key != "head_learning_rate"}
        return values


class AlignSettings(TokenwiseSettings):
    architecture = "align"


class AlignWithReferenceSettings(TokenwiseSettings):
    architecture = "alignref"

    batch_tokens: PositiveInt = 3072


class FluencySettings(TokenwiseSettings):
    architecture = "fluency"

    head_learning_rate: PositiveFloat = 1e-3
    batch_tokens: PositiveInt = 1024
    epochs: PositiveInt = 3


class CometStudentSettings(CometSettings):
    family: Literal["comet"] = "comet"
    epochs: PositiveInt = 3


class AlignStudentSettings(AlignSettings):
    family: Literal["align"] = "align"
    epochs: PositiveInt = 3


StudentSettings = CometStudentSettings | AlignStudentSettings


def _validate_architecture(name: str) -> str:
    if name not in SETTINGS_CLASSES:
        raise ValueError(
            f"unknown architecture {name!r}; the architectures are {', '.join(SETTINGS_CLASSES)}"
        )
    return name


Architecture = Annotated[str, AfterValidator(_validate_architecture)]


def parse_settings(architecture: str, values: Mapping[str, Any]) -> ModelSettings:
    """Validate `values` as the settings of `architecture`, and fill in its defaults.

    Raises:
        ValueError: If `architecture` is unknown, or `values` has an invalid key or value.
    """
    return SETTINGS_CLASSES[_validate_architecture(architecture)].model_validate(dict(values))


def parse_student_settings(values: Mapping[str, Any]) -> StudentSettings:
    """Validate `values`, a preset's `student` block, against the class that its `family` names."""
    match values.get("family", "comet"):
        case "comet":
            return CometStudentSettings.model_validate(dict(values))
        case "align":
            return AlignStudentSettings.model_validate(dict(values))
        case architecture:
            raise ValueError(f"family is {architecture!r}; expected comet or align")
