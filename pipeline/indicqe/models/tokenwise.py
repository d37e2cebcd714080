"""Architectures that compute a state per token and sum the states, as MQM sums error penalties."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, cast, override

import numpy as np
import pandas as pd
import torch
from sacrebleu import CHRF
from torch import Tensor, nn

from indicqe.config.architectures import TokenwiseSettings
from indicqe.models.matching import MATCH_FEATURE_COUNT, EncodedText, compute_match_features
from indicqe.models.regressor import (
    BackboneOptions,
    Example,
    Prediction,
    make_feed_forward,
    make_predictions,
)
from indicqe.models.word_head import WordLevelRegressor

_TYPICAL_TOKEN_COUNT = 32
_CHRF_MEAN, _CHRF_STANDARD_DEVIATION = 50, 15
# The prefix of the token encoders' tensors in weights files. Checksums and signatures hash the
# tensors in name order, so it is part of the model directory format.
_TOKEN_ENCODERS_KEY = "judges"


class Tokenwise(WordLevelRegressor):
    settings: TokenwiseSettings
    columns: ClassVar[tuple[str, ...]]
    """`mt`, followed by the anchors: the texts that its tokens are aligned with."""
    row_feature_count: ClassVar[int] = 0
    reuses_states = True

    @property
    def token_encoders(self) -> nn.ModuleList:
        """One MLP per alignment direction: `mt` to an anchor and back, for each anchor."""
        return cast(nn.ModuleList, self.get_submodule(_TOKEN_ENCODERS_KEY))

    @override
    def get_backbone_options(self) -> BackboneOptions:
        return {}

    @override
    def build_modules(self) -> None:
        anchor_count = len(self.columns) - 1
        direction_count = max(1, 2 * anchor_count)
        projection_size, state_size = self.settings.token_sizes
        input_size = projection_size + MATCH_FEATURE_COUNT * bool(anchor_count)
        self.projection = nn.Sequential(
            nn.Linear(self.backbone.hidden_size, projection_size), nn.Dropout(self.settings.dropout)
        )
        token_encoders = nn.ModuleList(
            nn.Sequential(
                nn.Linear(input_size, state_size),
                nn.GELU(),
                nn.Linear(state_size, state_size),
                nn.GELU(),
            )
            for _ in range(direction_count)
        )
        self.add_module(_TOKEN_ENCODERS_KEY, token_encoders)
        head_input_size = direction_count * (2 * state_size + 1) + self.row_feature_count
        self.head = make_feed_forward(
            head_input_size, *self.settings.head_sizes, dropout=self.settings.dropout
        )
        self.add_word_head(state_size * max(1, anchor_count), self.settings)

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        translations = self.backbone.tokenize_with_offsets(rows["mt"])
        anchor_columns = (self.backbone.tokenize(rows[column]) for column in self.columns[1:])
        return [
            Example((mt, *anchors), offsets)
            for (mt, offsets), *anchors in zip(translations, *anchor_columns, strict=True)
        ]

    @override
    def forward(self, examples: Sequence[Example]) -> Tensor:
        return self.compute_token_states(examples)[0]

    @override
    def predict_batch(
        self, examples: Sequence[Example], with_token_values: bool
    ) -> list[Prediction]:
        scores, token_states = self.compute_token_states(examples)
        token_values = None
        if with_token_values and self.predicts_error_spans:
            token_values = self.word_head.compute_values(token_states)
        return make_predictions(examples, scores, token_values)

    @override
    def compute_token_states(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        mt, *anchors = texts = self._encode_texts(examples)
        mt_projection, *anchor_projections = (self.projection(text.states) for text in texts)
        alignment_directions = [] if anchors else [(mt, mt_projection)]
        for anchor, anchor_projection in zip(anchors, anchor_projections, strict=True):
            mt_features, anchor_features = compute_match_features(mt, anchor)
            alignment_directions += [
                (mt, torch.cat([mt_projection, mt_features], dim=2)),
                (anchor, torch.cat([anchor_projection, anchor_features], dim=2)),
            ]
        token_states = []
        head_inputs = [mt_projection.new_tensor([example.features for example in examples])]
        for encoder, (text, inputs) in zip(self.token_encoders, alignment_directions, strict=True):
            token_states.append(encoder(inputs))
            sums = (token_states[-1] * text.mask[..., None]).sum(dim=1)
            lengths = text.lengths[:, None]
            # MQM depends on the error count, and DA more on the error rate.
            head_inputs += [
                sums / _TYPICAL_TOKEN_COUNT,
                sums / lengths,
                (lengths / _TYPICAL_TOKEN_COUNT).log(),
            ]
        scores = self.head(torch.cat(head_inputs, dim=1)).squeeze(1)
        return scores, torch.cat(token_states[::2], dim=2)  # the even directions are `mt`'s

    def _encode_texts(self, examples: Sequence[Example]) -> list[EncodedText]:
        """Run the backbone on each of `self.columns`."""
        texts = []
        for inputs in zip(*(example.inputs for example in examples), strict=True):
            states = self.backbone(inputs)
            padded_ids = np.full(states.mask.shape, -1)
            for row_ids, tokens in zip(padded_ids, inputs, strict=True):
                row_ids[: tokens.shape[1]] = tokens[0]
            token_ids = torch.from_numpy(padded_ids).to(states.mask.device)
            texts.append(EncodedText(states.tokens, token_ids))
        return texts


class Fluency(Tokenwise):
    """Encodes the translation only, so it belongs in an ensemble with an adequacy model."""

    columns = ("mt",)


class Align(Tokenwise):
    columns = ("mt", "src")
    has_source_input = True


class AlignWithReference(Tokenwise):
    columns = ("mt", "ref", "src")
    has_source_input = True
    needs_reference = True
    row_feature_count = 1

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        """Add chrF as a feature: it is more sensitive to suffixes and spelling than the states."""
        chrf = CHRF()
        scores = (chrf.sentence_score(row.mt, [row.ref]).score for row in rows.itertuples())
        return [
            replace(example, features=((score - _CHRF_MEAN) / _CHRF_STANDARD_DEVIATION,))
            for example, score in zip(super().tokenize(rows), scores, strict=True)
        ]
