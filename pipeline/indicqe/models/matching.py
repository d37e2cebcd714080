"""Soft-alignment features between the tokens of two texts, from the cosines of their states.

The features are language-independent, so what is learned from them transfers to unseen languages.
"""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor
from torch.nn.functional import normalize

MATCH_FEATURE_COUNT = 7
# The alignment is soft: with an argmax, rounding could flip a near tie and change the score.
_INVERSE_TEMPERATURE = 20
# These standardise a typical token's maximum cosine.
_COSINE_MEAN, _COSINE_STANDARD_DEVIATION = 0.6, 0.2
_MASKED_COSINE = -2.0  # less than any cosine


@dataclass(frozen=True)
class EncodedText:
    states: Tensor  # (batch, length, hidden_size)
    token_ids: Tensor  # (batch, length), negative on padding

    @cached_property
    def mask(self) -> Tensor:
        return self.token_ids >= 0

    @cached_property
    def lengths(self) -> Tensor:
        return self.mask.sum(dim=1)

    @cached_property
    def relative_positions(self) -> Tensor:
        """Each token's position as a fraction of the text's length."""
        return (self.mask.cumsum(dim=1) - 0.5) / self.lengths[:, None]

    @cached_property
    def unit_vectors(self) -> Tensor:
        """`states` minus half their mean, which mostly encodes the language, L2-normalised."""
        mean = (self.mask / self.lengths[:, None])[:, None] @ self.states
        return normalize(self.states - mean / 2, dim=2)


def compute_match_features(first: EncodedText, second: EncodedText) -> tuple[Tensor, Tensor]:
    """Return the features of the tokens of `first`, and those of the tokens of `second`.

    Each has the shape (batch, length, MATCH_FEATURE_COUNT). Values on padding are unspecified.
    """
    pair_mask = first.mask[:, :, None] & second.mask[:, None]
    cosines = (first.unit_vectors @ second.unit_vectors.mT).masked_fill(~pair_mask, _MASKED_COSINE)
    is_same_token = (first.token_ids[:, :, None] == second.token_ids[:, None]) & pair_mask
    distances = (first.relative_positions[:, :, None] - second.relative_positions[:, None]).abs()
    return (
        _compute_query_features(cosines, is_same_token, distances, second.mask),
        _compute_query_features(cosines.mT, is_same_token.mT, distances.mT, first.mask),
    )


def _compute_query_features(
    cosines: Tensor, is_same_token: Tensor, distances: Tensor, key_mask: Tensor
) -> Tensor:
    """`key_mask` is (batch, key length). The others are (batch, query length, key length)."""
    alignment = (_INVERSE_TEMPERATURE * cosines).softmax(dim=2)
    reverse_alignment = (_INVERSE_TEMPERATURE * cosines).softmax(dim=1) * key_mask[:, None]
    query_maxima, key_maxima = cosines.amax(dim=2), cosines.amax(dim=1, keepdim=True)
    # Negative if another query token is closer to the aligned key.
    margins = query_maxima - (alignment * key_maxima).sum(dim=2)
    features = [
        (query_maxima - _COSINE_MEAN) / _COSINE_STANDARD_DEVIATION,
        margins / _COSINE_STANDARD_DEVIATION,
        alignment.square().sum(dim=2),  # concentration on one key
        (alignment * reverse_alignment).sum(dim=2),  # agreement of the two directions
        reverse_alignment.sum(dim=2).log1p(),  # fertility: the number of keys aligned to it
        3 * (alignment * distances).sum(dim=2),  # distortion
        is_same_token.any(dim=2),
    ]
    return torch.stack(features, dim=2)
