"""CometKiwi (Rei et al. 2022): one encoder, a sentence head and a word head, trained jointly."""

from collections.abc import Sequence
from typing import override

from torch import Tensor

from indicqe.backbone.backbone import HiddenStates
from indicqe.config.architectures import KiwiSettings
from indicqe.models.cross_encoder import CrossEncoder
from indicqe.models.layer_mix import LayerMixRegressor
from indicqe.models.regressor import BackboneOptions, Example, make_feed_forward
from indicqe.models.word_head import WordLevelRegressor


class Kiwi(CrossEncoder, LayerMixRegressor, WordLevelRegressor):
    """The same network as unbabel-comet's `UnifiedMetric` on translation and source.

    If `word_severities` is empty, it has no word head.
    """

    settings: KiwiSettings
    columns = ("mt", "src")

    @override
    def get_backbone_options(self) -> BackboneOptions:
        options: BackboneOptions = {"pooling": "first", "standardise": self.settings.layer_norm}
        return super().get_backbone_options() | options

    @override
    def build_modules(self) -> None:
        hidden_size = self.backbone.hidden_size
        self.add_layer_mix(self.settings)
        self.head = make_feed_forward(
            hidden_size, *self.settings.head_sizes, dropout=self.settings.dropout
        )
        self.add_word_head(hidden_size, self.settings)

    @override
    def compute_scores(self, states: HiddenStates) -> Tensor:
        scores: Tensor = self.head(self.mix_layers(states.pooled)).squeeze(1)
        return scores

    @override
    def compute_token_values(self, states: HiddenStates) -> Tensor | None:
        if not self.predicts_error_spans:
            return super().compute_token_values(states)
        return self.word_head.compute_values(states.tokens)

    @override
    def compute_token_states(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        states = self.compute_states(examples)
        return self.compute_scores(states), states.tokens
