"""LoRA adapters (Hu et al. 2022) for the linear layers of an encoder.

The decoders use peft, for its 4-bit layers. It takes seconds to import, which scoring with an
encoder should not pay.
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn


def add_adapters(layer: nn.Module, rank: int, alpha: float) -> None:
    """Add a trainable update of `rank`, scaled by `alpha / rank`, to each Linear in `layer`."""
    for linear in [module for module in layer.modules() if isinstance(module, nn.Linear)]:
        linear.add_module("lora_A", nn.Linear(linear.in_features, rank, bias=False))
        linear.add_module("lora_B", up_projection := nn.Linear(rank, linear.out_features, False))
        nn.init.zeros_(up_projection.weight)
        linear.register_forward_hook(partial(_add_update, scale=alpha / rank))


def _add_update(linear: Any, inputs: tuple[Tensor], output: Tensor, scale: float) -> Tensor:
    projected = nn.functional.linear(inputs[0].flatten(0, -2), linear.lora_A.weight)
    updated = torch.addmm(output.flatten(0, -2), projected, linear.lora_B.weight.T, alpha=scale)
    return updated.view_as(output)
