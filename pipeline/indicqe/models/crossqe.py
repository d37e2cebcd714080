"""A cross-encoder with LoRA that is told the language, and reads a reference if there is one.

One forward pass gives the score, the type and severity of each token's error, and the detector.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import override

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn
from torch.nn.functional import huber_loss

from indicqe.backbone.adapters import add_adapters
from indicqe.backbone.token_types import uses_token_types
from indicqe.config.architectures import CrossQESettings
from indicqe.languages import LANGUAGES
from indicqe.models.error_heads import Detector, TypeHead
from indicqe.models.regressor import (
    BackboneOptions,
    Example,
    Prediction,
    Regressor,
    make_feed_forward,
    make_predictions,
)
from indicqe.models.token_labels import find_side_tokens
from indicqe.models.word_head import WordHead
from indicqe.segments import LABELS, Span
from indicqe.utils.errors import IndicQEError

_TYPE_LOSS_WEIGHT = 0.2


@dataclass(frozen=True)
class _Example(Example):
    """`features` is the row's label kind, one-hot and centred over the kinds in training."""

    is_detectable: bool = False
    """Whether the row's spans are errors that the detector learns."""
    is_replay: bool = False
    """Whether the row trains only the detector."""


class _LabelOffsets(nn.Linear):
    """The difference of each label kind's output from the score, which is their mean."""

    @override
    def reset_parameters(self) -> None:
        nn.init.zeros_(self.weight)


class CrossQE(Regressor):
    """The input is `<s> language </s> translation </s> source </s> [reference </s>]`."""

    settings: CrossQESettings
    predicts_error_spans = True
    has_detector = True

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return {"adapters": True, "pooling": "first"}

    @override
    def build_modules(self) -> None:
        settings, tokenizer = self.settings, self.backbone.tokenizer
        if not tokenizer.is_fast or None in (tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise IndicQEError(
                f"crossqe needs an encoder whose tokenizer has character offsets, a cls_token and "
                f"a sep_token, such as XLM-R; base is {settings.base}"
            )
        self.accepts_reference = settings.use_reference
        for layer in self.backbone.trainable_layers:
            add_adapters(layer, settings.lora_rank, settings.lora_alpha)
        hidden_size = self.backbone.hidden_size
        sizes = [3 * hidden_size, *settings.head_sizes]
        self.head = make_feed_forward(*sizes, dropout=settings.dropout)
        self.label_offsets = _LabelOffsets(sizes[-1], len(LABELS), bias=False)
        self.word_head = WordHead(hidden_size, settings.word_severities)
        self.type_head = TypeHead(hidden_size)
        self.detector = Detector(hidden_size)

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        # Stored models were trained on these names: changing one needs a new format_version.
        names = [LANGUAGES[lang].name for lang in rows["lang"]]
        references = rows["ref"] if self.accepts_reference else [""] * len(rows)
        columns = [
            self.backbone.tokenize_with_offsets(texts, add_special_tokens=False)
            for texts in (names, rows["mt"], rows["src"], references)
        ]
        tokenizer = self.backbone.tokenizer
        first_id, separator_id = tokenizer.cls_token_id, tokenizer.sep_token_id
        source_type = int(uses_token_types(tokenizer))
        training_columns = (
            rows[name].tolist() if name in rows else [default] * len(rows)
            for name, default in (
                ("label_kind", ()),
                ("is_detectable", False),
                ("is_replay", False),
            )
        )
        examples: list[Example] = []
        for name, mt, src, ref, *fields in zip(*columns, *training_columns, strict=True):
            parts = [tokens[0] for tokens, _ in (name, mt, src, ref)]
            parts = parts if len(parts[-1]) else parts[:-1]
            starts = np.cumsum([1, *(len(ids) + 1 for ids in parts)])
            tokens = np.zeros((2, starts[-1]), np.int32)
            tokens[0], tokens[0, 0], tokens[1, starts[2] :] = separator_id, first_id, source_type
            for start, ids in zip(starts, parts, strict=False):
                tokens[0, start : start + len(ids)] = ids
            offsets = np.zeros((2, starts[-1], 2), np.int32)
            for side_offsets, start, (_, text_offsets) in zip(
                offsets, starts[1:], (mt, src), strict=False
            ):
                side_offsets[start : start + len(text_offsets)] = text_offsets
            label_kind, is_detectable, is_replay = fields
            examples.append(
                _Example((tokens,), offsets[0], label_kind, offsets[1], is_detectable, is_replay)
            )
        return examples

    def _compute_states(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Return the input of the head's output layer, and the padded token states."""
        states = self.backbone([example.inputs[0] for example in examples]).tokens
        pooling = np.zeros((len(examples), 3, states.shape[1]), np.float32)
        pooling[:, 0, 0] = 1
        for weights, example in zip(pooling, examples, strict=True):
            for index, side in ((1, "mt"), (2, "src")):
                indices = find_side_tokens(example, side)  # type: ignore[arg-type]
                weights[index, indices] = 1 / max(len(indices), 1)
        return self.head[:-1]((self.to_tensor(pooling) @ states).flatten(1)), states

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        scores: Tensor = self.head[-1](self._compute_states(examples)[0]).squeeze(1)
        return scores

    @override
    def predict_batch(
        self, examples: Sequence[Example], with_token_values: bool
    ) -> list[Prediction]:
        features, states = self._compute_states(examples)
        token_values = None
        if with_token_values:
            columns = [
                self.word_head.compute_values(states),
                self.type_head(states).softmax(dim=2),
                self.detector(states).softmax(dim=2)[..., 1:],
            ]
            token_values = torch.cat(columns, dim=2)
        return make_predictions(examples, self.head[-1](features).squeeze(1), token_values)

    @override
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        features, states = self._compute_states(examples)
        no_kind = (0.0,) * len(LABELS)
        kinds = np.array([example.features or no_kind for example in examples], np.float32)
        offsets = (self.label_offsets(features) * self.to_tensor(kinds)).sum(dim=1)
        scores = self.head[-1](features).squeeze(1) + offsets
        is_rated = np.array([not _as_example(example).is_replay for example in examples])
        score_losses = 2 * huber_loss(scores, targets, reduction="none") * self.to_tensor(is_rated)
        return score_losses + self._compute_token_losses(states, examples, spans)

    @override
    def compute_scores_and_token_losses(
        self, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> tuple[Tensor, Tensor]:
        features, states = self._compute_states(examples)
        scores = self.head[-1](features).squeeze(1)
        return scores, self._compute_token_losses(states, examples, spans)

    def _compute_token_losses(
        self, states: Tensor, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> Tensor:
        own_examples = [_as_example(example) for example in examples]
        word_spans = [
            None if example.is_replay else row_spans
            for example, row_spans in zip(own_examples, spans, strict=True)
        ]
        word_losses = self.word_head.compute_losses(states, examples, word_spans)
        type_losses = self.type_head.compute_losses(states, examples, word_spans)
        are_detectable = [example.is_detectable for example in own_examples]
        detector_losses = self.detector.compute_losses(states, examples, spans, are_detectable)
        return (
            self.settings.word_weight * (word_losses + _TYPE_LOSS_WEIGHT * type_losses)
            + self.settings.detector_weight * detector_losses
        )


def _as_example(example: Example) -> _Example:
    assert isinstance(example, _Example)
    return example
