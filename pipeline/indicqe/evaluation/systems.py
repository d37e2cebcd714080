"""The systems of a run. A model that takes an optional reference is two: `NAME` and `NAME+ref`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from indicqe.scoring.predictions import Predictions, read_predictions

REFERENCE_SUFFIX = "+ref"


def get_model_name(system: str) -> str:
    """Return the name of the model of `system`, which is also that of its reference-free system."""
    return system.removesuffix(REFERENCE_SUFFIX)


def read_system_predictions(model_names: Iterable[str], directory: Path) -> dict[str, Predictions]:
    """Read the predictions of each system of the models `model_names` from `directory`.

    The directory is not listed, because DVC does not delete a removed model's predictions.
    """
    predictions_by_system = {}
    for name in model_names:
        predictions = read_predictions(name, directory)
        for with_reference, rows in predictions.rows.groupby("with_reference"):
            system = name + REFERENCE_SUFFIX * bool(with_reference)
            metadata = get_system_metadata(system, predictions.metadata)
            predictions_by_system[system] = Predictions(rows.reset_index(drop=True), metadata)
    return predictions_by_system


def get_system_metadata(system: str, model_metadata: dict[str, Any]) -> dict[str, Any]:
    """Return the metadata of `system`, from that of its model."""
    if not system.endswith(REFERENCE_SUFFIX):
        return model_metadata
    dev_kendalls = model_metadata["dev_with_reference"]
    return model_metadata | {"needs_reference": True, "dev_by_language": dev_kendalls, "checks": []}
