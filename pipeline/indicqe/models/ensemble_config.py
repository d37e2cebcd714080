"""The schema of `indicqe.json`: the configuration and training history of an ensemble."""

from typing import Annotated, Any

import numpy as np
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    SerializeAsAny,
    ValidationInfo,
    field_validator,
)

from indicqe.config.architectures import SETTINGS_CLASSES, Architecture, ModelSettings
from indicqe.config.types import Name, Script
from indicqe.models.relatedness_config import RelatednessConfig

SHARED_MEMBER = "all"
"""The name of the only member of a network that uses the same weights for all languages."""


# By field name, the keys in indicqe.json that differ from it. A member's keys are also hashed into
# the signature.
_STORED_KEYS = {
    "architecture": "family",
    "relatedness": "guard",
    "validations": "checks",
    "weight": "share",
    "weight_by_language": "share_by_language",
}


class _StoredModel(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        alias_generator=lambda name: _STORED_KEYS.get(name, name),
        validate_by_name=True,
        serialize_by_alias=True,
    )


class EnsembleMember(_StoredModel):
    """One set of trained weights, in `NAME.safetensors`, and its weight in the ensemble's mean."""

    name: Name
    weight: float = 1.0
    weight_by_language: dict[str, float] = {}

    def get_weight(self, lang: str) -> float:
        """Return the member's weight for rows in `lang`."""
        return self.weight_by_language.get(lang, self.weight)

    def scale_weights(self, factor: float, name: str) -> "EnsembleMember":
        """Return a copy named `name`, with its ensemble weights multiplied by `factor`."""
        weights = {lang: factor * weight for lang, weight in self.weight_by_language.items()}
        return EnsembleMember(name=name, weight=factor * self.weight, weight_by_language=weights)


class ModelConfig(_StoredModel):
    """An architecture on a pretrained model. Its members share the frozen layers."""

    architecture: Architecture
    settings: SerializeAsAny[ModelSettings]
    revision: str
    script: Script
    members: Annotated[list[EnsembleMember], Field(min_length=1)] = [
        EnsembleMember(name=SHARED_MEMBER)
    ]
    final_norm: bool = True
    """Whether the weights were trained on the output of the pretrained network's final norm."""
    keep_marks: bool = True
    """Whether the weights were trained with the tokenizer corrected to keep Indic marks."""

    @field_validator("settings", mode="before")
    @classmethod
    def _parse_settings(cls, settings: Any, info: ValidationInfo) -> ModelSettings:
        if "architecture" not in info.data:
            raise ValueError("the settings cannot be validated without a valid architecture")
        return SETTINGS_CLASSES[info.data["architecture"]].model_validate(settings)


class Calibration(_StoredModel):
    """A logistic curve from the raw score to the expected human score, from 0 to 1."""

    slope: PositiveFloat
    offset: float

    def __call__(self, raw: np.ndarray) -> np.ndarray:
        return np.asarray(0.5 + 0.5 * np.tanh((self.slope * raw + self.offset) / 2))


class ValidationResult(_StoredModel):
    """The training loss and dev correlation at one validation."""

    member: str
    phase: str
    epoch: float
    loss: float
    dev_kendall: float | None
    """None if the model gave every dev row the same score."""


class CorpusUsage(_StoredModel):
    """The rows of one corpus used for training, or for validation if `kind` is `dev`."""

    corpus: str
    kind: str
    languages: list[str]
    rows: int


class TrainingHistory(_StoredModel):
    regime: str | None = None
    seed: int | None = None
    data_digest: str | None = None
    corpora: list[CorpusUsage] = []
    validations: list[ValidationResult] = []
    dev_by_language: dict[str, float] = {}
    """Kendall τ of the final ensemble."""
    dev_with_reference: dict[str, float] = {}
    """The same on the dev sets that have references, if the ensemble reads optional ones."""

    @property
    def dev_kendall(self) -> float | None:
        values = list(self.dev_by_language.values())
        return float(np.mean(values)) if values else None

    @property
    def rated_languages(self) -> list[str]:
        return self._get_languages("human", "few-shot")

    @property
    def synthetic_languages(self) -> list[str]:
        return self._get_languages("synthetic")

    def _get_languages(self, *kinds: str) -> list[str]:
        usages = (usage for usage in self.corpora if usage.kind in kinds)
        return sorted({code for usage in usages for code in usage.languages})


class EnsembleConfig(_StoredModel):
    networks: Annotated[list[ModelConfig], Field(min_length=1)]
    calibration: Calibration | None = None
    """None for a third-party model, whose raw score is used unchanged."""
    word_threshold: float = 0.5
    """A word is in an error span if its error probability exceeds this."""
    detection_threshold: Annotated[float, Field(gt=0, lt=1)] = 0.5
    """A word is a detected error if the detector's probability exceeds this."""
    relatedness: RelatednessConfig | None = None
    history: TrainingHistory = TrainingHistory()


def make_per_language_members(languages_by_member: dict[str, list[str]]) -> list[EnsembleMember]:
    """Return members that each score their languages in `languages_by_member` exclusively.

    Any other language gets the mean over all members.
    """
    assigned_codes = {code for codes in languages_by_member.values() for code in codes}
    return [
        EnsembleMember(
            name=name,
            weight=1 / len(languages_by_member),
            weight_by_language={code: float(code in codes) for code in sorted(assigned_codes)},
        )
        for name, codes in languages_by_member.items()
    ]
