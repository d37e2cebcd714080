"""Sequence packing: inputs are concatenated, so that no padding token is computed."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal

import numpy as np
import torch
from torch import Tensor

TokenizedInput = np.ndarray
"""One input: int32 of shape (2, length), holding token ids and token types."""
Pooling = Literal["mean", "first", "last"]


class PackedBatch:
    """The layout of the concatenated `inputs` on `device`. Packed states are (tokens, hidden)."""

    def __init__(self, inputs: Sequence[TokenizedInput], device: torch.device) -> None:
        self.inputs, self.device = inputs, device
        self.lengths = np.array([tokens.shape[1] for tokens in inputs])
        self.starts = self.lengths.cumsum() - self.lengths
        self.max_length = int(self.lengths.max(initial=0))

    def to_tensor(self, values: np.ndarray) -> Tensor:
        """Return `values` as a tensor on the batch's device."""
        return torch.from_numpy(values).to(self.device, non_blocking=self.device.type == "cuda")

    @cached_property
    def ids_and_types(self) -> Tensor:  # (2, tokens)
        return self.to_tensor(np.concatenate(self.inputs, axis=1, dtype=np.int64))

    @cached_property
    def positions(self) -> Tensor:  # (tokens,): each token's position in its input
        return self.to_tensor(np.arange(self.lengths.sum()) - self.starts.repeat(self.lengths))

    @cached_property
    def boundaries(self) -> Tensor:  # (batch + 1,), int32: each input's start, then the token count
        return self.to_tensor(np.append(self.starts, self.lengths.sum()).astype(np.int32))

    @cached_property
    def mask(self) -> Tensor:  # (batch, length), true on real tokens; padding is on the right
        return self.to_tensor(np.arange(self.max_length) < self.lengths[:, None])

    @cached_property
    def length_runs(self) -> list[tuple[int, int]]:
        """(count, length) of each run of consecutive inputs of equal length."""
        return [(len(list(run)), length) for length, run in groupby(self.lengths.tolist())]

    def pad(self, states: Tensor) -> Tensor:
        """Return packed `states` as (batch, length, …). Padding repeats an input's last token."""
        return states.index_select(0, self._padded_indices).view(
            *self.mask.shape, *states.shape[1:]
        )

    def unpad(self, states: Tensor) -> Tensor:
        """Return padded `states`, of shape (batch, length, …), as (tokens, …)."""
        return states.flatten(0, 1).index_select(
            0, self._input_indices * states.shape[1] + self.positions
        )

    def pool(self, states: Tensor, pooling: Pooling, standardise: bool) -> Tensor:
        """Reduce packed `states` to one vector per input, by `pooling`.

        `standardise` applies COMET's layer norm, whose statistics span all tokens of an input.
        """
        states = states.float()
        if pooling == "mean":
            pooled = self._average_by_input(states)
        else:
            indices = self.starts if pooling == "first" else self.starts + self.lengths - 1
            pooled = states.index_select(0, self.to_tensor(indices))
        if not standardise:
            return pooled
        mean = self._average_by_input(states.mean(dim=1, keepdim=True))
        deviations = states - mean.index_select(0, self._input_indices)
        variance = self._average_by_input(deviations.square().mean(dim=1, keepdim=True))
        return (pooled - mean) / (variance + 1e-12).sqrt()

    def _average_by_input(self, states: Tensor) -> Tensor:
        sums = states.new_zeros(len(self.inputs), states.shape[1])
        return (
            sums.index_add(0, self._input_indices, states) / self.to_tensor(self.lengths)[:, None]
        )

    @cached_property
    def _input_indices(self) -> Tensor:  # (tokens,): the input that each token belongs to
        return self.to_tensor(np.arange(len(self.inputs)).repeat(self.lengths))

    @cached_property
    def _padded_indices(self) -> Tensor:
        clipped_positions = np.minimum(np.arange(self.max_length), self.lengths[:, None] - 1)
        return self.to_tensor((self.starts[:, None] + clipped_positions).ravel())
