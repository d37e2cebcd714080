"""The phases that precede the rated rows and can be shared by many runs, and their result."""

__lazy_modules__ = ["indicqe.serialization.weights"]  # it imports torch

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter

from indicqe.config.architectures import ModelSettings
from indicqe.config.params import TrainingSettings
from indicqe.config.types import Regime
from indicqe.models.ensemble_config import ValidationResult
from indicqe.serialization.weights import read_weights, write_weights
from indicqe.training.regimes import SYNTHETIC, TEXT
from indicqe.utils.files import write_atomically, write_text

_CROSS_ENCODERS = ("monotq", "kiwi", "crossqe")
_VALIDATIONS_FILE = "validations.json"
_VALIDATIONS_ADAPTER = TypeAdapter(dict[str, list[ValidationResult]])


def ranks_pairs(settings: ModelSettings, training: TrainingSettings) -> bool:
    """Return whether synthetic rows are ranked. A model that writes its score cannot rank."""
    return training.synthetic_loss == "ranking" and settings.architecture != "sift"


def supports_masked_lm(architecture: str) -> bool:
    """Return whether `architecture` reads a translation and its source as one input."""
    return architecture in _CROSS_ENCODERS


def get_pretraining_kinds(
    regime: Regime, settings: ModelSettings, training: TrainingSettings
) -> list[str]:
    """Return the kind of row of each pretraining phase. None of them depends on the ratings."""
    adapts = supports_masked_lm(settings.architecture) and bool(settings.trained_layers)
    ranks_first = regime == "two_stage" and ranks_pairs(settings, training)
    return [TEXT] * (adapts and training.masked_lm_rows > 0) + [SYNTHETIC] * ranks_first


@dataclass(frozen=True)
class Pretrained:
    """The result of pretraining, by `SEED-MEMBER`. It is empty if there was no such phase."""

    weights: dict[str, dict[str, Any]] = field(default_factory=dict)
    validations: dict[str, list[ValidationResult]] = field(default_factory=dict)

    def save(self, directory: Path) -> None:
        """Write the weights and validations to `directory` atomically."""
        with write_atomically(directory) as temporary_path:
            contents = _VALIDATIONS_ADAPTER.dump_json(self.validations).decode()
            write_text(contents, temporary_path / _VALIDATIONS_FILE)
            for key, weights in self.weights.items():
                write_weights(weights, temporary_path / f"{key}.safetensors")

    @classmethod
    def load(cls, directory: Path) -> Self:
        """Read what `save` wrote to `directory`."""
        validations = _VALIDATIONS_ADAPTER.validate_json(
            (directory / _VALIDATIONS_FILE).read_bytes()
        )
        weights = {key: read_weights(directory / f"{key}.safetensors") for key in validations}
        return cls(weights, validations)
