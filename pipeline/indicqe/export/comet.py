"""Exporting a model directory as a checkpoint that unmodified unbabel-comet loads."""

import shutil
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from indicqe.backbone.comet_encoder import ENCODER_PREFIX
from indicqe.backbone.comet_hparams import CLASS_IDENTIFIERS
from indicqe.config.architectures import KiwiSettings, LayerMixSettings
from indicqe.corpora.credits import get_credits
from indicqe.export import relocate
from indicqe.export.destination import validate_destination
from indicqe.export.encoder import CometEncoder, convert_to_comet_encoder
from indicqe.export.sources import read_validated_config, validate_pretrained_source
from indicqe.export.tokenizer import save_tokenizer
from indicqe.models.comet_import import LOGIT_PREFIX, get_comet_parameter_name
from indicqe.models.ensemble_config import EnsembleConfig
from indicqe.models.regressor import Regressor
from indicqe.serialization.card import render_model_card
from indicqe.serialization.config import resolve_bundled_model
from indicqe.serialization.directory import load_ensemble
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically, write_text

# Lightning migrates a checkpoint from the version that it names. COMET's minimum is used.
_LIGHTNING_VERSION = "2.0.0"
_USAGE = """\
# COMET checkpoint

```sh
comet-score -s src.txt -t mt.txt{reference} --model FOLDER/checkpoints/model.ckpt
```

After moving or copying this folder, run `python FOLDER/relocate.py` once: COMET finds the
tokenizer by a path that is stored inside the checkpoint.

Scores are the network's own, as from `indicqe score --raw`: not calibrated to 0 to 1, and without
the rules for empty, copied or unrelated translations. COMET cuts a text at the encoder's window.
The checkpoint includes the pretrained encoder, whose licence applies too.

The card of the indicqe model that it was made from follows.

"""


def export_comet(model_directory: Path, destination: Path) -> None:
    """Write the model in `model_directory` to `destination` as a COMET checkpoint."""
    validate_destination(destination)
    config, destination = read_validated_config(model_directory), destination.resolve()
    if reason := _find_incompatibility(config):
        raise _make_export_error(model_directory, reason)
    [model_config] = config.networks
    settings = model_config.settings
    validate_pretrained_source(
        resolve_bundled_model(settings.base, model_directory), model_config.revision
    )
    ensemble = load_ensemble(model_directory)
    [regressor] = ensemble.regressors
    assert isinstance(settings, LayerMixSettings)
    try:
        encoder = convert_to_comet_encoder(
            regressor.backbone, is_cross_encoder=model_config.architecture == "kiwi"
        )
    except IndicQEError as error:
        raise _make_export_error(model_directory, str(error)) from error
    checkpoint = {
        "pytorch-lightning_version": _LIGHTNING_VERSION,
        "hyper_parameters": _make_hparams(settings, encoder),
        "state_dict": _convert_head_weights(regressor, settings)
        | {ENCODER_PREFIX + name: weight for name, weight in encoder.weights.items()},
    }
    usage = _USAGE.format(reference=" -r ref.txt" * regressor.needs_reference)
    with write_atomically(destination) as temporary_directory:
        (temporary_directory / "checkpoints").mkdir(parents=True)
        relocate.save_checkpoint(checkpoint, temporary_directory, str(destination))
        shutil.copyfile(relocate.__file__, temporary_directory / "relocate.py")
        encoder.config.save_pretrained(temporary_directory)
        save_tokenizer(regressor.backbone.tokenizer, temporary_directory)
        write_text(
            usage + render_model_card(ensemble, get_credits()), temporary_directory / "README.md"
        )


def _make_export_error(model_directory: Path, reason: str) -> IndicQEError:
    return IndicQEError(
        f"cannot export {model_directory} to COMET: {reason}. Use `--to standalone` instead"
    )


def _find_incompatibility(config: EnsembleConfig) -> str | None:
    model_config = config.networks[0]
    member_count = sum(len(model_config.members) for model_config in config.networks)
    if member_count > 1:
        return f"it combines {member_count} sets of weights, and a checkpoint holds one"
    if model_config.architecture not in CLASS_IDENTIFIERS:
        supported = ", ".join(CLASS_IDENTIFIERS)
        return f"it is a {model_config.architecture} model, and COMET supports only {supported}"
    if model_config.script != "native":
        return f"it reads the {model_config.script} script, and COMET does not transliterate"
    return None


def _make_hparams(settings: LayerMixSettings, encoder: CometEncoder) -> dict[str, Any]:
    top_layer = encoder.config.num_hidden_layers
    layer = "mix" if _uses_layer_mix(settings) else top_layer
    hparams = {
        "class_identifier": CLASS_IDENTIFIERS[settings.architecture],
        "encoder_model": encoder.encoder_model,
        "layer_transformation": "softmax" if settings.layer_mix == "softmax" else "sparsemax",
        "layer_norm": settings.layer_norm,
        "hidden_sizes": settings.head_sizes,
        "activations": "Tanh",
        "final_activation": None,
        "dropout": settings.dropout,
    }
    if not isinstance(settings, KiwiSettings):
        return hparams | {"layer": layer, "pool": "avg"}
    return hparams | {
        "sent_layer": layer,
        "input_segments": ["mt", "src"],
        "word_level_training": bool(settings.word_severities),
        "word_layer": top_layer,
        "error_labels": settings.word_severities,
    }


def _uses_layer_mix(settings: LayerMixSettings) -> bool:
    """COMET normalises layers only while mixing them, so one normalised layer is a mix of one."""
    return settings.layer_mix != "none" or settings.layer_norm


def _convert_head_weights(regressor: Regressor, settings: LayerMixSettings) -> dict[str, Tensor]:
    trained_weights = regressor.get_trained_weights().items()
    head_weights = {
        name: weight for name, weight in trained_weights if not name.startswith("backbone.")
    }
    mix_weights = {}
    if _uses_layer_mix(settings):
        head_weights.setdefault("gamma", torch.ones(1))
        logits = head_weights.pop("layer_logits", torch.eye(regressor.backbone.depth + 1)[-1])
        mix_weights = {
            f"{LOGIT_PREFIX}{layer}": logit for layer, logit in enumerate(logits.split(1))
        }
        if settings.dropout:  # buffers for training, which `strict=True` requires
            mix_weights["layerwise_attention.dropout_mask"] = torch.zeros_like(logits)
            mix_weights["layerwise_attention.dropout_fill"] = torch.full_like(logits, -1e20)
    return mix_weights | {
        get_comet_parameter_name(name): weight for name, weight in head_weights.items()
    }
