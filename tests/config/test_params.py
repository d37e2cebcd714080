import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from indicqe.config.params import load_params
from indicqe.utils.errors import IndicQEError

PARAMS_PATH = Path(__file__).parents[2] / "params.yaml"


@pytest.fixture
def load_modified(tmp_path):
    def load_with_overrides(**overrides):
        YAML().dump(
            YAML().load(PARAMS_PATH) | {"preset": "cpu"} | overrides, tmp_path / "params.yaml"
        )
        return load_params(tmp_path / "params.yaml")

    return load_with_overrides


@pytest.mark.parametrize(
    ("scale", "expected_count"),
    [("0x", 0), ("0.5x", 2500), ("4x", 20000), (4, 20000), ("2X", 10000)],
)
def test_synthetic_row_count_is_scale_times_unit(load_modified, scale, expected_count):
    assert load_modified(synth_scale=scale).synthetic_row_count == expected_count


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"synth_scal": "4x"}, "unknown key 'synth_scal'; the keys are preset, synth_scale, "),
        ({"synth_scale": "-1x"}, "synth_scale is '-1x': expected a multiple"),
        ({"synth_scale": "99999x"}, "the limit is 10,000,000"),
        (
            {"script": "latin"},
            "script is 'latin': Input should be 'native', 'devanagari' or 'roman'",
        ),
        ({"preset": "laptop"}, "the presets are sample, cpu, best, study, gpu"),
        (
            {"models": ["comet", "bleurt"]},
            "models.1 is 'bleurt': unknown architecture 'bleurt'; the ",
        ),
        ({"regimes": ["joint", "joint"]}, "'joint' is repeated"),
        ({"relatives": {"mai": {"Hindee": 1}}}, "unknown language 'Hindee'"),
        ({"corpora": {"x": {"use": "seed", "file": "a"}}}, "corpora.x: unknown key 'file'"),
        ({"baselines": {"kiwi22": {}}}, "baselines.kiwi22: set exactly one of"),
        (
            {"baselines": {"kiwi22": {"checkpoint": "model", "script": "roman"}}},
            "script is 'roman'; a COMET checkpoint requires 'native'",
        ),
        ({"distributed": {"nodes": 2}}, "nodes is 2; set `rendezvous`"),
        (
            {"ensembles": {"both": ["comet-joint", "kiwi-joint"]}},
            "ensembles.both names kiwi-joint; the choices are monotq-human_only, ",
        ),
        ({"students": {"small": "small"}}, "students.small names small; the choices are "),
    ],
)
def test_load_params_names_invalid_value_and_valid_choices(load_modified, overrides, message):
    with pytest.raises(IndicQEError, match=re.escape(message)):
        load_modified(**overrides)


def test_targets_include_language_of_user_parallel_corpus(load_modified):
    params = load_modified(
        corpora={"my-odia": {"use": "seed", "lang": "ory_Orya", "path": "odia.tsv"}}
    )
    assert params.targets == ["as", "kn", "mai", "pa", "or"]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (
            {"models": {"monotq": {"base": "model", "head_sizes": [8]}}},
            "presets.cpu.models.monotq: unknown key 'head_sizes'; the keys are base, ",
        ),
        (
            {"models": {"comet": {"base": "model", "epochs": 0}}},
            "presets.cpu.models.comet.epochs is 0: ",
        ),
        ({"models": {"bleurt": {"base": "model"}}}, "unknown architecture 'bleurt'"),
        ({"models": {"comet": None}}, "presets.cpu.models.comet is None: "),
        ({"models": ["comet"]}, "presets.cpu.models is ['comet']: "),
        (
            {"models": {"sift": {"base": "model", "trained_layers": 0}}},
            "trained_layers must not be 0",
        ),
        (
            {"student": {"base": "model", "lora_rank": 4}},
            "presets.cpu.student: unknown key 'lora_rank'",
        ),
    ],
)
def test_load_params_names_invalid_model_block(load_modified, overrides, message):
    preset = YAML(typ="safe").load(PARAMS_PATH)["presets"]["cpu"]
    with pytest.raises(IndicQEError, match=re.escape(message)):
        load_modified(presets={"cpu": preset | overrides})


def test_dumped_params_include_architecture_keys(load_modified):
    preset = load_modified().model_dump(mode="json")["presets"]["cpu"]
    assert preset["models"]["alope"]["lora_alpha"] == 16
    assert preset["student"]["token_sizes"] == [16, 32]


@pytest.mark.parametrize("device", ["auto", "cpu", "mps", "cuda", "cuda:0", "cuda:12"])
def test_load_params_accepts_device(load_modified, device):
    assert load_modified(device=device).device == device


@pytest.mark.parametrize("device", ["gpu", "cuda:", "cuda:-1", "cpu:0"])
def test_load_params_rejects_invalid_device(load_modified, device):
    with pytest.raises(IndicQEError, match=f"device is '{device}': "):
        load_modified(device=device)
