"""Selecting the device and the compute precision."""

from dataclasses import dataclass

import torch

from indicqe.backbone.batching import INFERENCE_BATCH_TOKENS
from indicqe.config.device import resolve_device_name
from indicqe.config.types import Precision
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class DeviceConfig:
    """A `device` and a compute `dtype`. The string form is part of activation cache keys."""

    device: torch.device
    dtype: torch.dtype

    def __str__(self) -> str:
        return f"{self.device.type} in {'fp32' if self.dtype == torch.float32 else 'bf16'}"

    @property
    def batch_tokens(self) -> int:
        """The token budget of an inference batch. On a CPU, a batch should fit in the caches."""
        if self.device.type == "cuda":
            return 8 * INFERENCE_BATCH_TOKENS
        return INFERENCE_BATCH_TOKENS * torch.bfloat16.itemsize // self.dtype.itemsize

    def autocast(self) -> torch.autocast:
        """Return the mixed-precision context, which is disabled in fp32."""
        uses_bf16 = self.dtype != torch.float32
        return torch.autocast(self.device.type, torch.bfloat16, enabled=uses_bf16)


def choose_device(device: str | None = None) -> torch.device:
    """Return the device named by `device`; for `auto` or None, CUDA, else MPS, else the CPU.

    Raises:
        IndicQEError: If this machine or this build of torch does not have that device.
    """
    name = resolve_device_name(device)
    if name == "cpu":
        return torch.device("cpu")
    gpu_count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    available_names = ["cuda"] * bool(gpu_count) + [f"cuda:{index}" for index in range(gpu_count)]
    available_names += ["mps"] * torch.backends.mps.is_available() + ["cpu"]
    if name not in ("auto", *available_names):
        raise IndicQEError(
            f"device is {name}, but torch {torch.__version__} finds only "
            + ", ".join(available_names)
        )
    return torch.device(available_names[0] if name == "auto" else name)


def choose_device_config(precision: Precision = "auto", device: str | None = None) -> DeviceConfig:
    """Return the config for `precision` on `device`; `auto` is bf16 only on bf16 hardware."""
    torch_device = choose_device(device)
    uses_bf16 = precision == "bf16" or (precision == "auto" and _has_native_bf16(torch_device))
    return DeviceConfig(torch_device, torch.bfloat16 if uses_bf16 else torch.float32)


def _has_native_bf16(device: torch.device) -> bool:
    if device.type == "cuda":
        with torch.cuda.device(device):
            return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
