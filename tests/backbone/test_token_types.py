"""The second text of a pair gets the token type that the model was pretrained with."""

import json
import shutil

import pytest
import transformers

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.device import choose_device_config
from indicqe.backbone.token_types import uses_token_types


@pytest.mark.parametrize(
    ("model_input_names", "expected"),
    [
        (None, [0, 0, 0, 1, 1]),
        (["input_ids", "token_type_ids", "attention_mask"], [0, 0, 0, 1, 1]),
        (["input_ids", "attention_mask"], [0, 0, 0, 0, 0]),
    ],
)
def test_generic_tokenizer_returns_types_unless_its_config_excludes_them(
    tiny_model, tmp_path, model_input_names, expected
):
    model_directory = shutil.copytree(tiny_model("bert"), tmp_path / "model")
    config_path = model_directory / "tokenizer_config.json"
    config = json.loads(config_path.read_text())
    del config["model_input_names"]
    if model_input_names:
        config["model_input_names"] = model_input_names
    config_path.write_text(json.dumps(config))

    backbone = Backbone(str(model_directory), choose_device_config("fp32", "cpu"))
    [(_, token_types)] = backbone.tokenize(["a"], ["b"])
    assert token_types.tolist() == expected


@pytest.mark.parametrize(
    ("class_name", "expected"),
    [
        ("AlbertTokenizer", True),
        ("RemBertTokenizer", True),
        ("BertTokenizer", True),
        ("DistilBertTokenizer", False),
        ("XLMRobertaTokenizer", False),
        ("GPT2Tokenizer", False),
    ],
)
def test_tokenizer_class_uses_types_if_its_model_was_pretrained_with_them(class_name, expected):
    assert uses_token_types(getattr(transformers, class_name)()) is expected
