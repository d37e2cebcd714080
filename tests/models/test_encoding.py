import pytest
from toy import TEST, make_toy_settings

from indicqe.backbone.device import choose_device_config
from indicqe.models.encoding import encode_rows
from indicqe.models.registry import build_regressor
from indicqe.utils.errors import IndicQEError


def test_encode_rows_rejects_max_sequence_length_below_one_character(tiny_model):
    settings = make_toy_settings(tiny_model())
    regressor = build_regressor("comet", settings, choose_device_config("fp32"))
    regressor.backbone.max_sequence_length = 2
    with pytest.raises(IndicQEError, match="max_sequence_length=2 of ") as error:
        encode_rows(regressor, TEST[:1])
    assert settings.base in str(error.value)
