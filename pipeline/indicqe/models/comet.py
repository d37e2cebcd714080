"""COMET's estimators (Rei et al. 2020): each text is encoded separately, then compared."""

from collections.abc import Sequence
from typing import ClassVar, override

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from indicqe.backbone.packing import TokenizedInput
from indicqe.config.architectures import LayerMixSettings
from indicqe.models.layer_mix import LayerMixRegressor
from indicqe.models.regressor import BackboneOptions, Example, Prediction, make_feed_forward

_HEAD_BATCH_SIZE = 1024


class Comet(LayerMixRegressor):
    """The same network as unbabel-comet's `ReferencelessRegression`."""

    settings: LayerMixSettings
    columns: ClassVar[tuple[str, ...]] = ("mt", "src")
    has_source_input = True

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return {"standardise": self.settings.layer_norm}

    @override
    def build_modules(self) -> None:
        self.add_layer_mix(self.settings)
        input_size = 2 * len(self.columns) * self.backbone.hidden_size
        self.head = make_feed_forward(
            input_size, *self.settings.head_sizes, dropout=self.settings.dropout
        )

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        tokenized_columns = (self.backbone.tokenize(rows[column]) for column in self.columns)
        return [Example(inputs) for inputs in zip(*tokenized_columns, strict=True)]

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        inputs = [tokens for example in examples for tokens in example.inputs]
        return self._compute_scores(self._embed_inputs(inputs).unflatten(0, (len(examples), -1)))

    @override
    def predict_examples(
        self, examples: Sequence[Example], description: str, with_token_values: bool
    ) -> list[Prediction]:
        """Embed each distinct input once, however many of `examples` contain it."""
        if not examples:
            return []
        inputs_by_key = {
            tokens.tobytes(): tokens for example in examples for tokens in example.inputs
        }
        unique_inputs = list(inputs_by_key.values())
        arrays = self.map_batches(
            lambda batch: self._embed_inputs(batch).cpu().numpy(),
            unique_inputs,
            [tokens.shape[1] for tokens in unique_inputs],
            description,
        )
        embeddings = torch.from_numpy(np.stack(arrays)).to(self.backbone.device_config.device)
        index_by_key = {key: index for index, key in enumerate(inputs_by_key)}
        indices = torch.tensor(
            [[index_by_key[tokens.tobytes()] for tokens in example.inputs] for example in examples]
        )
        scores = torch.cat(
            [self._compute_scores(embeddings[batch]) for batch in indices.split(_HEAD_BATCH_SIZE)]
        )
        return [Prediction(score) for score in scores.tolist()]

    def _embed_inputs(self, inputs: Sequence[TokenizedInput]) -> Tensor:
        return self.mix_layers(self.backbone(inputs).pooled)

    def _compute_scores(self, embeddings: Tensor) -> Tensor:
        """Apply the head to `embeddings`, of shape (batch, columns, hidden_size)."""
        mt, *anchors = embeddings.unbind(1)
        features = [mt, anchors[0]]
        for anchor in anchors:
            features += [mt * anchor, (mt - anchor).abs()]
        scores: Tensor = self.head(torch.cat(features, dim=1)).squeeze(1)
        return scores


class CometWithReference(Comet):
    """The same network as unbabel-comet's `RegressionMetric`."""

    needs_reference = True
    columns = ("mt", "ref", "src")
