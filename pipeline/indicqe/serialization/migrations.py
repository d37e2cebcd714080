"""Converting the contents of an older `indicqe.json` to the current format.

A migration lists the keys of its own format, so that it does not change with the settings classes.
"""

from collections.abc import Callable
from typing import Any

FORMAT_VERSION = 4

# Format 2 stores all of these for every architecture. Format 3 stores each for those that read it.
_TOKENWISE = ("align", "alignref", "fluency")
_LAYER_MIX = ("comet", "cometref", "kiwi")
_ENCODERS = ("monotq", *_LAYER_MIX, *_TOKENWISE)
FORMAT_2_ARCHITECTURES = (*_ENCODERS, "alope", "sift")
_FORMAT_3_ARCHITECTURES_BY_KEY = {
    "layer": (*_ENCODERS, "alope"),
    "head_learning_rate": (*_ENCODERS, "alope"),
    "dropout": _ENCODERS,
    "head_sizes": (*_LAYER_MIX, *_TOKENWISE),
    "token_sizes": _TOKENWISE,
    "layer_mix": _LAYER_MIX,
    "layer_norm": _LAYER_MIX,
    "word_severities": ("kiwi", *_TOKENWISE),
    "word_weight": ("kiwi", *_TOKENWISE),
    "heads": ("alope",),
    "lora_rank": ("alope", "sift"),
    "lora_alpha": ("alope", "sift"),
    "load_in_4bit": ("alope", "sift"),
}


def drop_unused_settings(architecture: str, settings: dict[str, Any]) -> dict[str, Any]:
    """Return the format 2 `settings` without the keys that `architecture` ignores.

    A key that format 2 does not define is kept, so that validation rejects it.
    """
    used_settings = {
        key: value
        for key, value in settings.items()
        if architecture in _FORMAT_3_ARCHITECTURES_BY_KEY.get(key, (architecture,))
    }
    # Format 2 allows a list for any architecture, and an encoder reads the highest layer in it.
    if architecture in _ENCODERS and isinstance(used_settings.get("layer"), list):
        used_settings["layer"] = max(used_settings["layer"])
    return used_settings


def _migrate_format_2(config: dict[str, Any]) -> dict[str, Any]:
    """Format 2 weights were trained with no final norm, and with the tokenizer as published."""
    backbone_options = {"final_norm": False, "keep_marks": False}
    networks = []
    for network in config["networks"]:
        settings = drop_unused_settings(network["family"], dict(network["settings"]))
        networks.append(network | backbone_options | {"settings": settings})
    relatedness = config.get("guard")
    return config | {"networks": networks, "guard": relatedness and relatedness | backbone_options}


def _migrate_format_3(config: dict[str, Any]) -> dict[str, Any]:
    """No architecture of format 3 has a detector, so the threshold has no effect."""
    return config | {"detection_threshold": 0.5}


MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {
    2: _migrate_format_2,
    3: _migrate_format_3,
}
"""By the format version that a migration reads. It returns the next version."""


def migrate_config(config: dict[str, Any], format_version: int) -> dict[str, Any]:
    """Convert `config`, stored in `format_version`, to `FORMAT_VERSION`."""
    for version in range(format_version, FORMAT_VERSION):
        config = MIGRATIONS[version](config)
    return config
