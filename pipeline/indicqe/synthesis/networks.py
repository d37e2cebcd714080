"""The model-based generator's inference: word alignment and masked language modelling."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from transformers import AutoModelForMaskedLM

from indicqe.backbone.batching import make_token_batches
from indicqe.backbone.device import DeviceConfig
from indicqe.backbone.pretrained import get_max_sequence_length, load_network, load_tokenizer
from indicqe.backbone.sentence_encoder import SentenceEncoder, normalize_vectors
from indicqe.synthesis.edit_buffer import SentencePair
from indicqe.utils.errors import IndicQEError

_MIN_LINK_COSINE = 0.25
# Each copy of a sentence masks every third content word, so three copies cover them all.
_MASKED_COPY_COUNT = 3


def align_words(encoder: SentenceEncoder, pairs: Sequence[SentencePair]) -> list[dict[int, int]]:
    """Map target word indices to source word indices, for each of `pairs`.

    Linked words are mutual nearest neighbours under `encoder` (Jalili Sabet et al. 2020).
    """
    sources = _embed_in_context(encoder, [(pair.src, pair.source_bounds) for pair in pairs])
    targets = _embed_in_context(encoder, [(pair.ref, pair.bounds) for pair in pairs])
    return [
        _find_mutual_argmax(target @ source.T)
        for target, source in zip(targets, sources, strict=True)
    ]


def _embed_in_context(
    encoder: SentenceEncoder, texts: list[tuple[str, list[tuple[int, int]]]]
) -> list[np.ndarray]:
    """Return a unit vector per word of each text; zeros past the maximum sequence length."""
    token_states = encoder.compute_token_states([text for text, _ in texts])
    word_vectors = []
    for (_, bounds), (states, offsets) in zip(texts, token_states, strict=True):
        starts, ends = offsets.T
        word_bounds = np.array(bounds).reshape(-1, 2)
        overlaps = (starts < word_bounds[:, 1:]) & (ends > word_bounds[:, :1])  # (words, tokens)
        # The mean state is common to all of a sentence's tokens, so it identifies no word.
        word_vectors.append(normalize_vectors(overlaps @ (states - states.mean(axis=0))))
    return word_vectors


def _find_mutual_argmax(cosines: np.ndarray) -> dict[int, int]:
    if not cosines.size:
        return {}
    best_rows = cosines.argmax(axis=0)
    return {
        row: column
        for row, column in enumerate(cosines.argmax(axis=1).tolist())
        if best_rows[column] == row and cosines[row, column] > _MIN_LINK_COSINE
    }


class TokenizedText(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]
    """The start and end of each token in the text."""


class MaskedLanguageModel:
    """The pretrained masked language model `name`, on the device of `device_config`."""

    def __init__(self, name: str, device_config: DeviceConfig) -> None:
        self._device = device_config.device
        self._tokenizer = load_tokenizer(name)
        self._network = load_network(AutoModelForMaskedLM, name, None, device_config.dtype)
        if self._tokenizer.mask_token is None:
            raise IndicQEError(f"masked_lm={name} has no mask token")
        self.unknown_token_id: int = self._tokenizer.unk_token_id
        self._network.to(self._device)
        self._max_sequence_length = get_max_sequence_length(self._tokenizer, self._network.config)
        # The output layer dominates the cost, so it is detached and only the needed rows are used.
        self._output_layer = self._network.get_output_embeddings()
        module_path = next(
            path for path, module in self._network.named_modules() if module is self._output_layer
        )
        self._network.set_submodule(module_path, nn.Identity())

    def encode_first_tokens(self, words: Sequence[str]) -> np.ndarray:
        """Return the ID of the first subword token of each of `words`."""
        token_ids = self._tokenizer(list(words), add_special_tokens=False)["input_ids"]
        return np.array([ids[0] if ids else self._tokenizer.unk_token_id for ids in token_ids])

    def compute_logits(
        self,
        pairs: Sequence[SentencePair],
        word_indices: Sequence[list[int]],
        token_ids: np.ndarray,
    ) -> np.ndarray:
        """Return the logits of `token_ids` at the masked `word_indices` of each of `pairs`.

        The shape is (total number of word indices, number of token IDs).
        """
        texts, rows_by_text, row_count = [], [], 0
        for pair, indices in zip(pairs, word_indices, strict=True):
            for copy_index in range(min(_MASKED_COPY_COUNT, len(indices))):
                texts.append(self._mask_words(pair, indices[copy_index::_MASKED_COPY_COUNT]))
                rows_by_text.append(
                    range(row_count + copy_index, row_count + len(indices), _MASKED_COPY_COUNT)
                )
            row_count += len(indices)
        input_ids = [tokens.ids for tokens in self.tokenize(texts)]
        mask_id = self._tokenizer.mask_token_id
        positions = [
            [position for position, token_id in enumerate(ids) if token_id == mask_id][: len(rows)]
            for ids, rows in zip(input_ids, rows_by_text, strict=True)
        ]
        # A mask that is lost to truncation keeps logits of 0.
        logits = np.zeros((row_count, len(token_ids)), np.float32)
        masked_rows = [
            row
            for rows, masks in zip(rows_by_text, positions, strict=True)
            for row in rows[: len(masks)]
        ]
        logits[masked_rows] = self.compute_token_logits(input_ids, positions, token_ids)
        return logits

    def tokenize(self, texts: list[str]) -> list[TokenizedText]:
        """Return the tokens of each of `texts`, truncated to the maximum sequence length."""
        encoding = self._tokenizer(
            texts,
            truncation=True,
            max_length=self._max_sequence_length,
            return_offsets_mapping=True,
        )
        return list(map(TokenizedText, encoding["input_ids"], encoding["offset_mapping"]))

    @torch.no_grad()
    def compute_token_logits(
        self, input_ids: Sequence[list[int]], positions: Sequence[list[int]], token_ids: np.ndarray
    ) -> np.ndarray:
        """Mask the `positions` of each of `input_ids`, and return the logits of `token_ids` there.

        The shape is (total number of positions, number of token IDs).
        """
        weights = self._output_layer.weight[token_ids].float()
        states: dict[int, torch.Tensor] = {}
        for batch in make_token_batches([len(ids) for ids in input_ids]):
            inputs = self._tokenizer.pad(
                {"input_ids": [input_ids[index] for index in batch]},
                padding_side="right",
                return_tensors="pt",
            )
            for row, index in enumerate(batch):
                inputs["input_ids"][row, positions[index]] = self._tokenizer.mask_token_id
            hidden_states = self._network(**inputs.to(self._device)).logits
            for row, index in enumerate(batch):
                states[index] = hidden_states[row, positions[index]].float()
        mask_states = torch.cat([states[index] for index in range(len(input_ids))])
        bias = self._output_layer.bias[token_ids].float()
        return np.asarray((mask_states @ weights.T + bias).cpu())

    def _mask_words(self, pair: SentencePair, indices: list[int]) -> str:
        text = pair.ref
        for start, end in (pair.bounds[index] for index in reversed(indices)):
            text = text[:start] + self._tokenizer.mask_token + text[end:]
        return text
