"""The base of `monotq` and `kiwi`: both texts form one input, whose first token is scored."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, override

import pandas as pd
import torch
from torch import Tensor

from indicqe.backbone.backbone import HiddenStates
from indicqe.models.regressor import (
    BackboneOptions,
    Example,
    Prediction,
    Regressor,
    make_predictions,
)


class CrossEncoder(Regressor):
    columns: ClassVar[tuple[str, str]]
    first_token_only: ClassVar[bool] = False
    """Whether the last layer computes the state of the first token only."""

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return {"uncached_layer_count": 1}

    @abstractmethod
    def compute_scores(self, states: HiddenStates) -> Tensor:
        """Return one score for each input of `states`."""

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        first_texts, second_texts = (rows[column] for column in self.columns)
        tokenized = self.backbone.tokenize_with_offsets(
            first_texts, second_texts, side=self.columns.index("mt")
        )
        return [Example((tokens,), offsets) for tokens, offsets in tokenized]

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        return self.compute_scores(self.compute_states(examples))

    def compute_states(self, examples: Sequence[Example]) -> HiddenStates:
        """Run the backbone on `examples`."""
        states: HiddenStates = self.backbone(
            [example.inputs[0] for example in examples], self.first_token_only
        )
        return states

    @override
    def predict_batch(
        self, examples: Sequence[Example], with_token_values: bool
    ) -> list[Prediction]:
        states, token_values = self.compute_states(examples), None
        if with_token_values and examples[0].offsets is not None:
            token_values = self.compute_token_values(states)
        return make_predictions(examples, self.compute_scores(states), token_values)

    def compute_token_values(self, states: HiddenStates) -> Tensor | None:
        """Return token importance in `states`: attention × value norm (Rei et al. 2022).

        The attention is the first token's, summed over the last layer's heads. The result is None
        if the attention module lacks BERT's `query`, `key` and `value` projections.
        """
        attention_modules: list[Any] = [
            module
            for module in self.backbone.network.modules()
            if all(hasattr(module, name) for name in ("query", "key", "value"))
        ]
        if not attention_modules:
            return None
        attention, layer_input = attention_modules[-1], states.last_layer_input
        with self.backbone.device_config.autocast():
            projections = (
                attention.query(layer_input[:, :1]),
                attention.key(layer_input),
                attention.value(layer_input),
            )
        # (batch, length, heads, head_size)
        query, key, value = (
            projection.float().unflatten(2, (attention.num_attention_heads, -1))
            for projection in projections
        )
        logits = (query * key).sum(dim=3) / key.shape[3] ** 0.5
        weights = logits.masked_fill(~states.mask[..., None], -torch.inf).softmax(dim=1)
        importance: Tensor = (weights * value.norm(dim=3)).sum(dim=2, keepdim=True)
        return importance / importance.sum(dim=1, keepdim=True)
