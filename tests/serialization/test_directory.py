import json

import pytest
from safetensors import safe_open

from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError


def test_load_ensemble_rejects_invalid_or_newer_directory(train, tmp_path):
    save_ensemble(train(), directory := tmp_path / "model", {})
    config_path, weights_path = directory / "indicqe.json", directory / "all.safetensors"
    config = json.loads(config_path.read_text())
    [network] = config["networks"]
    mismatched_settings = network["settings"] | {"trained_layers": 2}
    for overrides, message in [
        ({"format_version": 5}, "newer indicqe"),
        ({"networks": []}, "not a whole indicqe model directory"),
        ({"networks": [network | {"revision": "0"}]}, "has changed since"),
        ({"networks": [network | {"settings": mismatched_settings}]}, "do not match its settings"),
    ]:
        config_path.write_text(json.dumps(config | overrides))
        with pytest.raises(IndicQEError, match=message):
            load_ensemble(directory)
    config_path.write_text(json.dumps(config))
    weights_path.write_bytes(weights_path.read_bytes()[:-8])
    with pytest.raises(IndicQEError, match="not a whole indicqe model directory"):
        load_ensemble(directory)


def test_save_ensemble_stores_token_encoders_under_format_prefix(train, tmp_path):
    save_ensemble(ensemble := train("align", trained_layers=0), tmp_path / "model", {})
    [regressor] = ensemble.regressors
    with safe_open(tmp_path / "model" / "all.safetensors", "pt") as file:
        names = set(file.keys())
    assert {name.split(".")[0] for name in names} == {"head", "judges", "projection", "word_head"}
    assert {f"judges.{name}" for name in regressor.token_encoders.state_dict()} < names
