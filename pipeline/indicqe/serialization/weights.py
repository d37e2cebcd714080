"""A member's trained weights as a safetensors file, with a checksum to detect corruption."""

from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor

from indicqe.models.checksum import compute_checksum
from indicqe.utils.errors import IndicQEError


def write_weights(weights: dict[str, Tensor], path: Path) -> None:
    """Write `weights` to `path`, with their checksum in the metadata."""
    path.write_bytes(save(weights, {"sha256": compute_checksum(weights)} if weights else None))


def read_weights(path: Path) -> dict[str, Tensor]:
    """Read the weights at `path`, and verify their checksum if the file has one."""
    weights = load_file(path)
    with safe_open(path, "pt") as file:
        expected_checksum = (file.metadata() or {}).get("sha256")
    if expected_checksum and expected_checksum != compute_checksum(weights):
        raise IndicQEError(f"{path} is damaged: its weights do not match the stored SHA-256")
    return weights
