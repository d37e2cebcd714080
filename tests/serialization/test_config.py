import json
import re
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from indicqe.models.ensemble_config import EnsembleMember
from indicqe.serialization.config import read_config, resolve_bundled_model, write_config
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError

FORMAT_2 = Path(__file__).parent / "data" / "format-2"


@pytest.fixture(params=[2, 3], ids="format-{}".format)
def contents(request, tmp_path):
    if request.param == 2:
        return json.loads((FORMAT_2 / "indicqe.json").read_bytes())
    write_config(read_config(FORMAT_2), tmp_path)
    return json.loads((tmp_path / "indicqe.json").read_bytes())


def assert_rejected(contents, directory, message):
    (directory / "indicqe.json").write_text(json.dumps(contents))
    with pytest.raises(IndicQEError, match=re.escape(message)) as error:
        read_config(directory)
    assert str(directory) in str(error.value)


def test_write_config_round_trips(tmp_path):
    write_config(config := read_config(FORMAT_2), tmp_path)
    assert read_config(tmp_path) == config


@pytest.mark.parametrize(
    ("parent_path", "expected_keys"),
    [
        (
            (),
            "format_version networks calibration word_threshold detection_threshold guard history",
        ),
        (("networks", 0), "family settings revision script members final_norm keep_marks"),
        (("networks", 0, "members", 0), "name share share_by_language"),
        (("calibration",), "slope offset"),
        (("guard",), "encoder revision languages final_norm keep_marks"),
        (("guard", "languages", "hi"), "word_match similarity"),
        (("history",), "regime seed data_digest corpora checks dev_by_language dev_with_reference"),
        (("history", "corpora", 0), "corpus kind languages rows"),
        (("history", "checks", 0), "member phase epoch loss dev_kendall"),
    ],
)
def test_write_config_writes_exactly_format_4_keys(parent_path, expected_keys, tmp_path):
    write_config(read_config(FORMAT_2), tmp_path)
    contents = json.loads((tmp_path / "indicqe.json").read_bytes())
    assert reduce(getitem, parent_path, contents).keys() == set(expected_keys.split())


def test_format_3_config_is_read_unchanged(tmp_path):
    write_config(expected := read_config(FORMAT_2), tmp_path)
    contents = json.loads((tmp_path / "indicqe.json").read_bytes())
    del contents["detection_threshold"], contents["history"]["dev_with_reference"]
    (tmp_path / "indicqe.json").write_text(json.dumps(contents | {"format_version": 3}))
    assert read_config(tmp_path) == expected


def test_member_json_is_unchanged_since_signature_hashes_it():
    member = EnsembleMember(name="hi", weight=0.5, weight_by_language={"hi": 1.0})
    assert member.model_dump_json() == '{"name":"hi","share":0.5,"share_by_language":{"hi":1.0}}'


def test_signature_and_relatedness_config_survive_round_trip(tmp_path):
    original = load_ensemble(FORMAT_2)
    save_ensemble(original, directory := tmp_path / "model", {})
    for bundled_model in FORMAT_2.glob("pretrained-*"):
        shutil.copytree(bundled_model, directory / bundled_model.name)
    loaded = load_ensemble(directory)
    assert "@319bf570|" in loaded.signature
    assert loaded.signature == original.signature
    stored_relatedness = json.loads((FORMAT_2 / "indicqe.json").read_bytes())["guard"]
    relatedness = loaded.config.relatedness.model_dump(exclude={"final_norm", "keep_marks"})
    assert relatedness == stored_relatedness


def test_save_ensemble_stores_format_4_with_only_architecture_settings(train, tmp_path):
    save_ensemble(train("monotq"), tmp_path / "model", {})
    contents = json.loads((tmp_path / "model" / "indicqe.json").read_bytes())
    [network] = contents["networks"]
    assert contents["format_version"] == 4
    assert (network["final_norm"], network["keep_marks"]) == (True, True)
    # A default is stored too, so that changing it later does not change this model.
    assert network["settings"]["dropout"] == 0.1
    assert not {"head_sizes", "lora_rank", "word_weight"} & network["settings"].keys()


@pytest.mark.parametrize(
    ("parent_path", "key"),
    [
        ((), "guard"),
        (("guard",), "languages"),
        (("guard", "languages", "hi"), "similarity"),
        (("calibration",), "offset"),
        (("history",), "regime"),
        (("history", "checks", 0), "loss"),
        (("history", "corpora", 0), "rows"),
        (("networks", 0), "members"),
        (("networks", 0, "members", 0), "share"),
        (("networks", 0, "settings"), "layer"),
    ],
)
def test_read_config_rejects_renamed_key(contents, parent_path, key, tmp_path):
    parent = reduce(getitem, parent_path, contents)
    parent["renamed_key"] = parent.pop(key)
    assert_rejected(contents, tmp_path, "renamed_key")


def test_read_config_rejects_unknown_architecture(contents, tmp_path):
    contents["networks"][0]["family"] = "bleurt"
    assert_rejected(contents, tmp_path, "networks.0.family is 'bleurt': unknown architecture")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ({"format_version": 1}, "has format_version 1, and indicqe reads 2 to 4"),
        ({"format_version": 5}, "newer indicqe (format_version 5"),
        ({"format_version": "3"}, "not a whole indicqe model directory"),
        ({"format_version": 2, "networks": [3]}, "not a whole indicqe model directory"),
        ({}, "format_version"),
        ([1], "not a whole indicqe model directory"),
    ],
)
def test_read_config_rejects_unsupported_contents(contents, message, tmp_path):
    assert_rejected(contents, tmp_path, message)


@pytest.mark.parametrize("name", ["./../other", "./link"])
def test_resolve_bundled_model_rejects_path_outside_model_directory(name, tmp_path):
    for directory in ("model/inner", "other"):
        (tmp_path / directory).mkdir(parents=True)
    model_directory = tmp_path / "model"
    (model_directory / "link").symlink_to(tmp_path / "other")
    assert resolve_bundled_model("./inner", model_directory) == str(model_directory / "inner")
    with pytest.raises(IndicQEError, match="outside"):
        resolve_bundled_model(name, model_directory)
