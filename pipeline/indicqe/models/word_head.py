"""A head that classifies each token of the translation as OK, or as an error of some severity."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import override

import numpy as np
import torch
from torch import Tensor, nn

from indicqe.config.architectures import WordHeadSettings
from indicqe.models.regressor import Example, Regressor
from indicqe.models.token_labels import (
    find_side_tokens,
    find_span_tokens,
    get_annotated_sides,
    is_counterpart,
)
from indicqe.mqm import SEVERITIES
from indicqe.segments import Span


class WordHead(nn.Linear):
    """Classifies states of shape (batch, length, `input_size`) into OK, then `severities`."""

    def __init__(self, input_size: int, severities: Sequence[str]) -> None:
        super().__init__(input_size, 1 + len(severities))
        self._severities = list(severities)

    def compute_values(self, states: Tensor) -> Tensor:
        """Return the probabilities for `states`, in the layout of `Prediction.token_values`."""
        probabilities = self(states).softmax(dim=2)
        values: Tensor = probabilities.new_zeros(*probabilities.shape[:2], 1 + len(SEVERITIES))
        values[..., 0] = 1 - probabilities[..., 0]
        severity_indices = [1 + SEVERITIES.index(name) for name in self._severities]
        values[..., severity_indices] = probabilities[..., 1:]
        return values

    def compute_losses(
        self, states: Tensor, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> Tensor:
        """Return the loss of `states` for each of `examples`, averaged over its labelled tokens.

        An example whose entry in `spans` is None has no labelled token.
        """
        log_probabilities = self(states).log_softmax(dim=2)
        mask = self._make_excluded_class_mask(examples, spans, log_probabilities.shape)
        is_excluded = torch.from_numpy(mask).to(log_probabilities.device)
        # An unlabelled token has no excluded class, so its loss is 0.
        losses: Tensor = -log_probabilities.masked_fill(is_excluded, -torch.inf).logsumexp(dim=2)
        return losses.sum(dim=1) / is_excluded.any(dim=2).sum(dim=1).clamp(min=1)

    def _make_excluded_class_mask(
        self, examples: Sequence[Example], spans: Sequence[list[Span] | None], shape: torch.Size
    ) -> np.ndarray:
        """`shape` is (batch, length, classes). An error of unknown severity excludes only OK."""
        mask = np.zeros(shape, dtype=bool)
        for example_mask, example, error_spans in zip(mask, examples, spans, strict=True):
            if error_spans is None or example.offsets is None:
                continue
            for side in get_annotated_sides(error_spans):
                example_mask[find_side_tokens(example, side), 1:] = True
            for span in error_spans:
                if span["type"] != "source_error" and not is_counterpart(span):
                    has_severity = span["severity"] in self._severities
                    severity_mask = [
                        has_severity and name != span["severity"] for name in self._severities
                    ]
                    example_mask[find_span_tokens(example, span)] = [True, *severity_mask]
        return mask


class WordLevelRegressor(Regressor):
    """Trains a word head jointly with the score, unless `word_severities` is empty."""

    def add_word_head(self, input_size: int, settings: WordHeadSettings) -> None:
        """Create the word head that `settings` describes, for token states of `input_size`."""
        self._word_weight = settings.word_weight
        self.predicts_error_spans = bool(settings.word_severities)
        if self.predicts_error_spans:
            self.word_head = WordHead(input_size, settings.word_severities)

    @abstractmethod
    def compute_token_states(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Return the scores of `examples`, and the token states that the word head classifies."""

    @override
    def compute_scores_and_token_losses(
        self, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> tuple[Tensor, Tensor]:
        scores, states = self.compute_token_states(examples)
        if not self.predicts_error_spans:
            return scores, torch.zeros_like(scores)
        return scores, self._word_weight * self.word_head.compute_losses(states, examples, spans)
