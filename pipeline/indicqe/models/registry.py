"""The regressor class of each architecture."""

from pkgutil import resolve_name

from indicqe.backbone.device import DeviceConfig
from indicqe.config.architectures import ModelSettings
from indicqe.models.regressor import Regressor

# Imported on use, since peft is slow to load and only the decoders need it.
REGRESSOR_CLASSES: dict[str, str] = {
    "monotq": "indicqe.models.monotq:MonoTransQuest",
    "comet": "indicqe.models.comet:Comet",
    "cometref": "indicqe.models.comet:CometWithReference",
    "kiwi": "indicqe.models.kiwi:Kiwi",
    "crossqe": "indicqe.models.crossqe:CrossQE",
    "alope": "indicqe.models.alope:Alope",
    "sift": "indicqe.models.sift:Sift",
    "align": "indicqe.models.tokenwise:Align",
    "alignref": "indicqe.models.tokenwise:AlignWithReference",
    "fluency": "indicqe.models.tokenwise:Fluency",
}


def build_regressor(
    architecture: str,
    settings: ModelSettings,
    device_config: DeviceConfig,
    revision: str | None = None,
    *,
    final_norm: bool = True,
    keep_marks: bool = True,
) -> Regressor:
    """Build the regressor of `architecture` from `settings`, on the device of `device_config`.

    `revision` pins the pretrained model. `final_norm` and `keep_marks` are as in `Backbone`.
    """
    regressor: Regressor = resolve_name(REGRESSOR_CLASSES[architecture])(
        settings, device_config, revision, final_norm=final_norm, keep_marks=keep_marks
    )
    return regressor
