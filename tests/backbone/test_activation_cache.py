"""Activations round-trip through the disk cache bit for bit, and corrupt ones are misses."""

import diskcache
import numpy as np
import pytest
import torch

from indicqe.backbone.activation_cache import ActivationCache


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_get_returns_none_for_entry_corrupted_without_size_change(tmp_path, dtype):
    cache = ActivationCache(diskcache.Cache(tmp_path), "model", 2, 768, dtype)
    tokens = np.zeros((2, 30), np.int32)
    activations = torch.randn(2 + 30, 768).to(dtype)
    assert cache.get(tokens) is None
    cache.put(tokens, activations)
    assert torch.equal(cache.get(tokens), activations)

    [path] = tmp_path.rglob("*.val")
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    assert cache.get(tokens) is None
