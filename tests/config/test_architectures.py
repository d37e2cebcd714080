import re
from pkgutil import resolve_name

import pytest

from indicqe.config.architectures import SETTINGS_CLASSES, parse_settings, parse_student_settings
from indicqe.models.registry import REGRESSOR_CLASSES
from indicqe.models.regressor import Regressor


@pytest.mark.parametrize(
    ("architecture", "key", "value"),
    [
        ("monotq", "head_sizes", [8]),
        ("comet", "word_weight", 2),
        ("cometref", "lora_rank", 4),
        ("kiwi", "token_sizes", [4, 8]),
        ("alope", "dropout", 0.2),
        ("sift", "layer", -2),
        ("sift", "head_learning_rate", 0.5),
        ("align", "layer_mix", "none"),
        ("alignref", "load_in_4bit", True),
        ("fluency", "heads", "multi"),
    ],
)
def test_parse_settings_rejects_ignored_key(architecture, key, value):
    valid_keys = ", ".join(SETTINGS_CLASSES[architecture].model_fields)
    with pytest.raises(ValueError, match=f"unknown key '{key}'; the keys are {valid_keys}"):
        parse_settings(architecture, {"base": "model", key: value})


def test_sift_accepts_head_learning_rate_that_repeats_learning_rate():
    values = {"base": "model", "learning_rate": 0.5}
    settings = parse_settings("sift", values | {"head_learning_rate": 0.5})
    assert settings == parse_settings("sift", values)


def test_only_alope_accepts_layer_list():
    values = {"base": "model", "layer": [-1, -3]}
    assert parse_settings("alope", values).layers == [-3, -1]
    with pytest.raises(ValueError, match="valid integer"):
        parse_settings("comet", values)


def test_parse_settings_rejects_unknown_architecture():
    with pytest.raises(
        ValueError, match=re.escape("'bleurt'; the architectures are monotq, comet")
    ):
        parse_settings("bleurt", {"base": "model"})


def test_parse_student_settings_accepts_only_keys_of_its_architecture():
    values = {"base": "model", "token_sizes": [4, 8]}
    assert parse_student_settings(values | {"family": "align"}).token_sizes == (4, 8)
    with pytest.raises(ValueError, match="unknown key 'token_sizes'"):
        parse_student_settings(values)
    with pytest.raises(ValueError, match="family is 'kiwi'"):
        parse_student_settings(values | {"family": "kiwi"})


def test_every_settings_class_has_regressor_class():
    assert REGRESSOR_CLASSES.keys() == SETTINGS_CLASSES.keys()
    assert all(issubclass(resolve_name(name), Regressor) for name in REGRESSOR_CLASSES.values())
