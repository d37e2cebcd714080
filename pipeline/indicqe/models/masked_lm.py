"""Masked-language-model adaptation of a cross-encoder's trainable layers to new languages."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import override

import numpy as np
import pandas as pd
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from indicqe.models.regressor import BackboneModel, Example, Regressor
from indicqe.models.token_labels import find_side_tokens
from indicqe.segments import Span
from indicqe.utils.errors import IndicQEError

_MASKED_FRACTION = 0.2


class MaskedLanguageModel(BackboneModel):
    """Predicts masked tokens of `mt` with the backbone of `regressor`, which it trains in place.

    The pretrained head fits only the last layer, so a new one maps the regressor's layer to the
    embeddings of the tokens that occur in `texts`. It is discarded after training.
    """

    def __init__(self, regressor: Regressor, texts: Sequence[str]) -> None:
        super().__init__()
        self.settings, self.backbone = regressor.settings, regressor.backbone
        self._tokenize_rows = regressor.tokenize
        self._mask_id = self.backbone.tokenizer.mask_token_id
        if self._mask_id is None:
            raise IndicQEError(f"{self.settings.base} has no mask token: set masked_lm_rows to 0")
        inputs = self.backbone.tokenize(texts, add_special_tokens=False)
        self._vocabulary = np.unique(np.concatenate([tokens[0] for tokens in inputs]))
        embedding_table = self.backbone.network.get_input_embeddings().weight
        embeddings = embedding_table[self.to_tensor(self._vocabulary).long()].float()
        self._embeddings = embeddings - embeddings.mean(dim=0)
        # Zero, so that the first gradients of an untrained head do not disturb the encoder.
        self.head = nn.Linear(
            self.backbone.hidden_size, embeddings.shape[1], device=embeddings.device
        )
        for parameter in self.head.parameters():
            nn.init.zeros_(parameter)

    @override
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        """The `features` of each example are its masked positions, then their token ids."""
        examples = []
        for example in self._tokenize_rows(rows):
            tokens = example.inputs[0].copy()
            positions = find_side_tokens(example, "mt")
            positions = positions[np.isin(tokens[0, positions], self._vocabulary)]
            rng = np.random.default_rng(zlib.crc32(tokens.tobytes()))
            positions = rng.permutation(positions)[
                : int(np.ceil(_MASKED_FRACTION * len(positions)))
            ]
            features = (*positions.tolist(), *tokens[0, positions].tolist())
            tokens[0, positions] = self._mask_id
            examples.append(replace(example, inputs=(tokens,), features=features))
        return examples

    @override
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        states = self.backbone([example.inputs[0] for example in examples]).tokens
        masked = [np.array(example.features, np.int64).reshape(2, -1) for example in examples]
        counts = np.array([array.shape[1] for array in masked])
        positions, token_ids = np.concatenate(masked, axis=1)
        rows = np.arange(len(examples)).repeat(counts)
        masked_states = states.flatten(0, 1).index_select(
            0, self.to_tensor(rows * states.shape[1] + positions)
        )
        with self.backbone.device_config.autocast():
            logits = self.head(masked_states) @ self._embeddings.T
        labels = self.to_tensor(np.searchsorted(self._vocabulary, token_ids))
        losses = cross_entropy(logits.float(), labels, reduction="none")
        sums = losses.new_zeros(len(examples)).index_add(0, self.to_tensor(rows), losses)
        return sums / self.to_tensor(counts.clip(min=1))
