"""Token heads that give an error its MQM type, and detect wrong facts and the wrong language."""

from collections.abc import Sequence
from typing import override

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from indicqe.models.regressor import Example
from indicqe.models.token_labels import find_side_tokens, find_span_tokens, is_counterpart
from indicqe.models.token_values import DETECTED_TYPES, PREDICTED_TYPES
from indicqe.segments import Side, Span

_UNLABELLED = -100
_DETECTOR_HIDDEN_SIZE = 256
# A row's error-free tokens weigh as much as its error, if it has this many of them.
_NEGATIVE_TOKEN_COUNT = 4
_INITIAL_ERROR_LOGIT = -6.0
_SIDES: tuple[Side, ...] = ("mt", "src")


def _compute_token_losses(logits: Tensor, labels: np.ndarray) -> tuple[Tensor, Tensor]:
    """Return the loss of each token, 0 where it is unlabelled, and `labels` as a tensor."""
    targets = torch.from_numpy(labels).to(logits.device, non_blocking=logits.is_cuda)
    losses = cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="none")
    return losses.view_as(targets), targets


class TypeHead(nn.Linear):
    """Classifies the tokens of an error into `PREDICTED_TYPES`."""

    def __init__(self, input_size: int) -> None:
        super().__init__(input_size, len(PREDICTED_TYPES))

    def compute_losses(
        self, states: Tensor, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> Tensor:
        """Return the mean loss over the tokens of each example's typed `spans`."""
        labels = np.full(states.shape[:2], _UNLABELLED)
        for token_labels, example, row_spans in zip(labels, examples, spans, strict=True):
            for span in row_spans or ():
                if span["side"] == "mt" and span["type"] in PREDICTED_TYPES:
                    label = PREDICTED_TYPES.index(span["type"])
                    token_labels[find_span_tokens(example, span)] = label
        losses, targets = _compute_token_losses(self(states), labels)
        return losses.sum(dim=1) / (targets >= 0).sum(dim=1).clamp(min=1)


class _DetectorOutput(nn.Linear):
    @override
    def reset_parameters(self) -> None:
        """A detector that is never shown an error then detects none."""
        super().reset_parameters()
        nn.init.constant_(self.bias, _INITIAL_ERROR_LOGIT)
        nn.init.zeros_(self.bias[:1])


class Detector(nn.Sequential):
    """Classifies the tokens of both texts into error-free, then `DETECTED_TYPES`."""

    def __init__(self, input_size: int) -> None:
        super().__init__(
            nn.Linear(input_size, _DETECTOR_HIDDEN_SIZE),
            nn.GELU(),
            _DetectorOutput(_DETECTOR_HIDDEN_SIZE, 1 + len(DETECTED_TYPES)),
        )

    def compute_losses(
        self,
        states: Tensor,
        examples: Sequence[Example],
        spans: Sequence[list[Span] | None],
        are_detectable: Sequence[bool],
    ) -> Tensor:
        """Return the loss of each of `examples`.

        The `spans` of a row that is not marked in `are_detectable` may or may not be wrong facts,
        so their tokens have no label.
        """
        labels = np.full(states.shape[:2], _UNLABELLED)
        for token_labels, example, row_spans, is_detectable in zip(
            labels, examples, spans, are_detectable, strict=True
        ):
            if row_spans is None:
                continue
            # An error that is located on one side only may be visible on the other as well.
            for side in {span["side"] for span in row_spans} or _SIDES:
                token_labels[find_side_tokens(example, side)] = 0
            for span in row_spans:
                token_labels[find_span_tokens(example, span)] = (
                    _get_detector_label(span) if is_detectable else _UNLABELLED
                )
        losses, targets = _compute_token_losses(self(states), labels)
        is_error = targets > 0
        error_losses = (losses * is_error).sum(dim=1) / is_error.sum(dim=1).clamp(min=1)
        return error_losses + (losses * ~is_error).sum(dim=1) / _NEGATIVE_TOKEN_COUNT


def _get_detector_label(span: Span) -> int:
    error_type = "mistranslation" if is_counterpart(span) else span["type"]
    return 1 + DETECTED_TYPES.index(error_type) if error_type in DETECTED_TYPES else _UNLABELLED
