"""The name of the device that networks run on. Importing this module does not load torch."""

import os
import re

from indicqe.utils.errors import IndicQEError

DEVICE_VARIABLE = "INDICQE_DEVICE"
DEVICE_PATTERN = r"auto|cpu|mps|cuda(:(0|[1-9][0-9]*))?"


def resolve_device_name(device: str | None = None) -> str:
    """Return `device` validated. For None or `auto`, return $INDICQE_DEVICE, or else `auto`."""
    setting_name = "device"
    if device in (None, "auto"):
        setting_name, device = DEVICE_VARIABLE, os.environ.get(DEVICE_VARIABLE) or "auto"
    name = str(device).strip().lower()
    if not re.fullmatch(DEVICE_PATTERN, name):
        raise IndicQEError(f"{setting_name} is {device!r}; expected auto, cpu, mps, cuda or cuda:N")
    return name


def set_default_device(device: str | None) -> None:
    """Make `device` the default of this process and its children. For commands and stages only."""
    os.environ[DEVICE_VARIABLE] = resolve_device_name(device)
