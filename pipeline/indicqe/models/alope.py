"""ALOPE (Sindhujan et al. 2025): a LoRA decoder with linear heads on intermediate layers."""

from collections.abc import Sequence
from typing import override

import pandas as pd
import torch
from torch import Tensor, nn

from indicqe.config.architectures import AlopeSettings
from indicqe.models.prompted import RESPONSE_PREFIX, PromptedRegressor, make_prompts
from indicqe.models.regressor import Example
from indicqe.segments import Span
from indicqe.utils.errors import IndicQEError


class Alope(PromptedRegressor):
    """With several layers, `heads: dynamic` learns a layer mix and `multi` has a head per layer."""

    settings: AlopeSettings

    @override
    def build_modules(self) -> None:
        super().build_modules()
        layers = self.settings.layers
        self._layer_indices = [self.backbone.depth + layer - layers[-1] for layer in layers]
        if self._layer_indices[0] < 1:
            layer_count = self.backbone.depth - layers[-1] - 1
            raise IndicQEError(
                f"layer={layers[0]} is out of range: {self.settings.base} has {layer_count} "
                f"layers. Set layer to values from {-layer_count} to -1."
            )
        self._has_layer_mix = len(layers) > 1 and self.settings.heads == "dynamic"
        if self._has_layer_mix:
            self.layer_logits = nn.Parameter(torch.zeros(len(layers)))
        hidden_size = self.backbone.hidden_size
        head_count = 1 if self._has_layer_mix else len(layers)
        # A decoder's hidden states are not normalised, and grow by orders of magnitude with depth.
        norm = nn.RMSNorm(hidden_size, elementwise_affine=False)
        self.head = nn.Sequential(norm, nn.Linear(hidden_size, head_count))

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        prompts = [prompt + RESPONSE_PREFIX for prompt in make_prompts(rows)]
        return [Example((tokens,)) for tokens in self.backbone.tokenize(prompts)]

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        return self._compute_head_scores(examples).mean(dim=1)

    @override
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        return (self._compute_head_scores(examples) - targets[:, None]).square().sum(dim=1)

    def _compute_head_scores(self, examples: Sequence[Example]) -> Tensor:  # (batch, heads)
        last_token_states = self.backbone([example.inputs[0] for example in examples]).pooled
        # (batch, layers, heads)
        scores: Tensor = self.head(last_token_states[:, self._layer_indices])
        if self._has_layer_mix:
            # The head is linear, so mixing its outputs equals mixing the normalised states.
            return self.layer_logits.softmax(dim=0) @ scores
        return scores.diagonal(dim1=1, dim2=2)
