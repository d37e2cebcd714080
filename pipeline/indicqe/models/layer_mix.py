"""COMET's learned mix of layers."""

import torch
from entmax import sparsemax
from torch import Tensor, nn

from indicqe.config.architectures import LayerMixSettings
from indicqe.models.regressor import Regressor


class LayerMixRegressor(Regressor):
    """Mixing commutes with pooling, so the activation cache stores one vector per layer."""

    def add_layer_mix(self, settings: LayerMixSettings) -> None:
        """Create the mixing parameters, unless `settings.layer_mix` is `none`."""
        self._layer_mix = settings.layer_mix
        if settings.layer_mix != "none":
            self.layer_logits = nn.Parameter(torch.zeros(self.backbone.depth + 1))
            self.gamma = nn.Parameter(torch.ones(1))

    def mix_layers(self, pooled: Tensor) -> Tensor:
        """Reduce `pooled` from (batch, layers, hidden_size) to (batch, hidden_size)."""
        if self._layer_mix == "none":
            return pooled[:, -1]
        transform = sparsemax if self._layer_mix == "sparsemax" else torch.softmax
        mixed: Tensor = self.gamma * transform(self.layer_logits, dim=0) @ pooled
        return mixed
