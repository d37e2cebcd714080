"""Device selection, with torch's hardware queries mocked."""

import pytest
import torch

from indicqe.backbone.device import choose_device, choose_device_config
from indicqe.utils.errors import IndicQEError


@pytest.fixture
def set_hardware(monkeypatch):
    monkeypatch.delenv("INDICQE_DEVICE")

    def set_hardware(gpu_count=0, has_mps=False):
        monkeypatch.setattr(torch.cuda, "is_available", lambda: gpu_count > 0)
        monkeypatch.setattr(torch.cuda, "device_count", lambda: gpu_count)
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: has_mps)

    return set_hardware


@pytest.mark.parametrize(
    ("gpu_count", "has_mps", "name", "expected"),
    [
        (2, True, "auto", "cuda"),
        (0, True, None, "mps"),
        (0, False, "auto", "cpu"),
        (2, False, "cpu", "cpu"),
        (2, False, "CUDA:1", "cuda:1"),
    ],
)
def test_choose_device_returns_named_or_fastest(set_hardware, gpu_count, has_mps, name, expected):
    set_hardware(gpu_count, has_mps)
    assert choose_device(name) == torch.device(expected)


def test_environment_variable_replaces_auto_only(set_hardware, monkeypatch):
    set_hardware(gpu_count=2)
    monkeypatch.setenv("INDICQE_DEVICE", "cpu")
    assert choose_device("auto") == torch.device("cpu")
    assert choose_device("cuda:1") == torch.device("cuda:1")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("cuda:1", "device is cuda:1, but torch .* finds only cuda, cuda:0, cpu"),
        ("mps", "device is mps, but"),
        ("gpu", "device is 'gpu'; expected auto, cpu, mps, cuda or cuda:N"),
    ],
)
def test_choose_device_rejects_absent_or_unknown_device(set_hardware, name, message):
    set_hardware(gpu_count=1)
    with pytest.raises(IndicQEError, match=message):
        choose_device(name)


def test_choose_device_error_names_invalid_environment_variable(monkeypatch):
    monkeypatch.setenv("INDICQE_DEVICE", "0")
    with pytest.raises(IndicQEError, match="INDICQE_DEVICE is '0'"):
        choose_device()


def test_auto_precision_is_fp32_on_mps(set_hardware):
    set_hardware(has_mps=True)
    assert choose_device_config("auto").dtype == torch.float32
