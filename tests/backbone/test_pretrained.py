"""Loading pretrained models from directories."""

from types import SimpleNamespace

import pytest
import transformers

from indicqe.backbone.pretrained import get_max_sequence_length


@pytest.mark.parametrize(
    ("model_type", "settings", "tokenizer_limit", "expected"),
    [
        ("xlm-roberta", {"max_position_embeddings": 514}, 10**30, 512),
        ("xlm-roberta", {"max_position_embeddings": 514}, 128, 128),
        ("gemma3", {"text_config": {"max_position_embeddings": 100}}, 10**30, 98),
        ("mpt", {"max_seq_len": 100}, 10**30, 98),
        ("bloom", {}, 10**30, 2046),
        ("xlnet", {}, 10**30, 2046),
    ],
)
def test_get_max_sequence_length_reads_text_config(model_type, settings, tokenizer_limit, expected):
    config = transformers.AutoConfig.for_model(model_type, **settings)
    assert (
        get_max_sequence_length(SimpleNamespace(model_max_length=tokenizer_limit), config)
        == expected
    )
