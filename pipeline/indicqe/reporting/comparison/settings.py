"""The settings that were in effect in a run, and how runs differ in them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from indicqe.config.params import Params

EffectiveSettings = dict[tuple[str, ...], Any]
"""Values by key. The chosen preset's keys start with `presets`, without the preset's name."""

# Each changes which systems a run has, and does not affect the other systems.
SYSTEM_LIST_KEYS = ("models", "regimes", "ensembles", "students", "baselines")
_UNFLATTENED_KEYS = ("relatives", "corpora", "ensembles", "students", "baselines")
_SYNTHESIS_KEYS = ("seed_filter", "synth_unit", "synthesis")


def get_effective_settings(run_params: Sequence[Mapping[str, Any]]) -> list[EffectiveSettings]:
    """Return the settings in effect for each of `run_params`, the contents of a params.yaml."""
    # Validation fills in defaults, and makes `4x` and `4` one value. If a run is of another
    # version, with other keys, the files are compared as written.
    with suppress(ValidationError):
        run_params = [
            Params.model_validate(params).model_dump(mode="json") for params in run_params
        ]
    return [dict(_flatten_settings(_drop_unused_keys(params), ())) for params in run_params]


def find_differing_keys(run_settings: Sequence[EffectiveSettings]) -> list[tuple[str, ...]]:
    """Return the keys that have several values among those of `run_settings` that use them."""
    keys = dict.fromkeys(key for settings in run_settings for key in settings)
    return [
        key
        for key in keys
        if len({json.dumps(settings[key]) for settings in run_settings if key in settings}) > 1
    ]


def format_key(key: tuple[str, ...], run_settings: Sequence[EffectiveSettings]) -> str:
    """Return `key` in the syntax of `-S`, with preset `*` if `run_settings` have several."""
    presets = {settings["preset",] for settings in run_settings}
    preset = presets.pop() if len(presets) == 1 else "*"
    return ".".join(("presets", preset, *key[1:]) if key[0] == "presets" else key)


def format_value(key: tuple[str, ...], settings: EffectiveSettings) -> str:
    """Return the value of `key` in `settings`, as the text of a table cell."""
    if key not in settings:
        return "not used"
    value = settings[key]
    if key == ("synth_scale",) and isinstance(value, int | float):
        return f"{value:g}x"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _drop_unused_keys(params: Mapping[str, Any]) -> dict[str, Any]:
    settings, preset = dict(params), dict(params["presets"][params["preset"]])
    models, script_overrides = params["models"], preset["script_for"]
    preset["models"] = {name: preset["models"][name] for name in models}
    preset["script_for"] = {name: script_overrides.get(name, "as `script`") for name in models}
    if all(name in script_overrides for name in models):
        del settings["script"]
    if params["regimes"] == ["human_only"]:
        del settings["synth_scale"]
    if not settings.get("synth_scale"):
        settings.pop("relatives", None)
        preset = {key: value for key, value in preset.items() if key not in _SYNTHESIS_KEYS}
    if not params.get("students"):
        preset.pop("student", None)
    return settings | {"presets": preset}


def _flatten_settings(value: Any, key: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(value, dict) and not (key and key[0] in _UNFLATTENED_KEYS):
        for name, nested_value in value.items():
            yield from _flatten_settings(nested_value, (*key, name))
    else:
        yield key, dict(sorted(value.items())) if isinstance(value, dict) else value
