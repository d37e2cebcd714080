"""A digest of trained weights, for signatures and for detecting corrupt files."""

import hashlib

import torch
from torch import Tensor


def compute_checksum(weights: dict[str, Tensor]) -> str:
    """Return the SHA-256 of the tensors of `weights` in name order. Names are not hashed."""
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].flatten().view(torch.uint8).numpy().data)
    return digest.hexdigest()
