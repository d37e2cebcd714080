"""Third-party models as uncalibrated ensembles, for comparison with the trained ones."""

from torch import Tensor

from indicqe.backbone.device import choose_device_config
from indicqe.backbone.pretrained import CHECKPOINT_PREFIX, resolve_model_name
from indicqe.config.architectures import ModelSettings, parse_settings
from indicqe.config.types import Script
from indicqe.models.comet_import import import_comet_checkpoint
from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import SHARED_MEMBER, EnsembleConfig, ModelConfig
from indicqe.models.registry import build_regressor


def load_checkpoint_baseline(name: str) -> Ensemble:
    """Load the COMET checkpoint `name`: a hub name, a directory or a .ckpt file."""
    imported = import_comet_checkpoint(
        None, ModelSettings(base=CHECKPOINT_PREFIX + name, trained_layers=0)
    )
    assert imported is not None
    return _build_baseline(
        imported.architecture, imported.settings, "native", imported.head_weights
    )


def load_prompted_baseline(pretrained_model: str, script: Script) -> Ensemble:
    """Load `pretrained_model` as a zero-shot scorer (GEMBA), prompted with text in `script`."""
    values = {"base": resolve_model_name(pretrained_model), "trained_layers": 0}
    return _build_baseline("sift", parse_settings("sift", values), script, {})


def _build_baseline(
    architecture: str, settings: ModelSettings, script: Script, weights: dict[str, Tensor]
) -> Ensemble:
    regressor = build_regressor(architecture, settings, choose_device_config("fp32"))
    regressor.set_trained_weights(weights)
    model_config = ModelConfig(
        architecture=architecture,
        settings=settings,
        revision=regressor.backbone.revision,
        script=script,
    )
    return Ensemble(EnsembleConfig(networks=[model_config]), [regressor], {SHARED_MEMBER: weights})
