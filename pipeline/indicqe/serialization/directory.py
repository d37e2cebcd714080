"""Saving an ensemble to a model directory, and loading it."""

from collections.abc import Mapping
from pathlib import Path

from indicqe.backbone.device import choose_device_config
from indicqe.config.types import Precision
from indicqe.models.ensemble import Ensemble
from indicqe.models.registry import build_regressor
from indicqe.serialization.card import render_model_card
from indicqe.serialization.config import (
    read_config,
    resolve_bundled_model,
    translate_read_errors,
    write_config,
)
from indicqe.serialization.credits import Credit
from indicqe.serialization.weights import read_weights, write_weights
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically, write_text


def save_ensemble(ensemble: Ensemble, directory: Path, credits: Mapping[str, Credit]) -> None:
    """Write `ensemble` to `directory` atomically, with a model card that cites `credits`."""
    with write_atomically(directory) as temporary_path:
        write_config(ensemble.config, temporary_path)
        write_text(render_model_card(ensemble, credits), temporary_path / "README.md")
        for name, weights in ensemble.weights.items():
            write_weights(weights, temporary_path / f"{name}.safetensors")


def load_ensemble(
    directory: Path | str, precision: Precision = "fp32", device: str | None = None
) -> Ensemble:
    """Load the ensemble in `directory` onto `device`.

    With `precision="fp32"`, a row's score does not depend on the other rows of its batch.

    Raises:
        IndicQEError: If `directory` is invalid, or a pretrained model's revision has changed.
    """
    directory = Path(directory)
    config = read_config(directory)
    with translate_read_errors(directory):
        names = [member.name for network in config.networks for member in network.members]
        weights = {name: read_weights(directory / f"{name}.safetensors") for name in names}
    device_config = choose_device_config(precision, device)
    regressors = []
    for network in config.networks:
        pretrained_model = resolve_bundled_model(network.settings.base, directory)
        regressor = build_regressor(
            network.architecture,
            network.settings.model_copy(update={"base": pretrained_model}),
            device_config,
            network.revision,
            final_norm=network.final_norm,
            keep_marks=network.keep_marks,
        )
        if regressor.backbone.revision != network.revision:
            raise IndicQEError(
                f"{pretrained_model} is damaged, or has changed since {directory} was saved: "
                f"its revision is {regressor.backbone.revision}, expected {network.revision}"
            )
        try:
            for member in network.members:
                regressor.set_trained_weights(weights[member.name])
        except RuntimeError as error:
            raise IndicQEError(
                f"the weights in {directory} do not match its settings: {error}"
            ) from error
        regressors.append(regressor)
    return Ensemble(config, regressors, weights)
