"""A frozen pretrained model that gives one vector per text."""

import textwrap
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
import torch

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.device import choose_device_config
from indicqe.backbone.packing import TokenizedInput
from indicqe.backbone.sentence_pooling import SentencePooling, load_sentence_pooling
from indicqe.config.types import Precision
from indicqe.utils.cache import open_cache
from indicqe.utils.errors import IndicQEError

# A byte-level tokenizer emits up to three tokens per Indic character.
_MAX_TOKENS_PER_CHARACTER = 3


class SentenceEncoder:
    """The model `name` at `revision`, run in `precision` on `device`.

    Args:
        pooling: `model` gives the sentence vector that the model's sentence-transformers settings
            define, or the mean token state if it has none. `mean` ignores those settings.
        use_cache: Whether the states of sentences are written to the disk cache.
        final_norm: Passed to `Backbone`.
        keep_marks: Passed to `Backbone`.
    """

    def __init__(
        self,
        name: str,
        precision: Precision = "auto",
        revision: str | None = None,
        device: str | None = None,
        *,
        pooling: Literal["model", "mean"],
        use_cache: bool = False,
        final_norm: bool = True,
        keep_marks: bool = True,
    ) -> None:
        self.name = name
        self.pooling = (
            load_sentence_pooling(name, revision) if pooling == "model" else SentencePooling()
        )
        self.backbone = Backbone(
            name,
            choose_device_config(precision, device),
            revision=revision,
            pooling=self.pooling.mode,
            final_norm=final_norm,
            keep_marks=keep_marks,
        )
        if use_cache:
            self.backbone.cache = open_cache()

    def embed(self, texts: Sequence[str], split_long: bool = True) -> np.ndarray:
        """Return the vectors of `texts`, with shape (texts, dimensions).

        A text over the maximum sequence length gets the mean vector of its chunks if `split_long`
        is true, and NaN otherwise.
        """
        backbone = self.backbone
        inputs: list[TokenizedInput] = []
        row_indices: list[int] = []
        for row, (text, tokens) in enumerate(zip(texts, backbone.tokenize(texts), strict=True)):
            if tokens.shape[1] <= backbone.max_sequence_length:
                chunks = [tokens]
            elif split_long:
                max_characters = backbone.max_sequence_length // _MAX_TOKENS_PER_CHARACTER
                chunks = backbone.tokenize(textwrap.wrap(text, max_characters) or [""])
            else:
                continue
            inputs += chunks
            row_indices += [row] * len(chunks)
        vectors = self._embed_inputs(inputs)
        sums = np.zeros((len(texts), vectors.shape[1]))
        np.add.at(sums, row_indices, vectors)
        chunk_counts = np.bincount(row_indices, minlength=len(texts))[:, None]
        return np.asarray(sums / np.where(chunk_counts, chunk_counts, np.nan))

    def embed_words(self, words: Sequence[str]) -> np.ndarray:
        """Return the vector of each of `words` out of context, with shape (words, dimensions)."""
        # One cache entry per word would evict the sentences.
        cache, self.backbone.cache = self.backbone.cache, None
        try:
            return self._embed_inputs(self.backbone.tokenize(words))
        finally:
            self.backbone.cache = cache

    def compute_cosines(self, sources: Sequence[str], targets: Sequence[str]) -> np.ndarray:
        """Return the cosine of each of `sources` with the text at its index in `targets`."""
        indices, texts = pd.factorize(np.array([*sources, *targets], dtype=object))
        source_vectors, target_vectors = np.split(
            normalize_vectors(self.embed(texts.tolist()))[indices], 2
        )
        return np.asarray((source_vectors * target_vectors).sum(axis=1))

    @torch.no_grad()
    def compute_token_states(self, texts: Sequence[str]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Return the states (tokens, hidden) and character offsets (tokens, 2) of each of `texts`.

        Tokens past the maximum sequence length are dropped.
        """
        backbone = self.backbone
        tokenized = backbone.tokenize_with_offsets(texts)
        inputs = [tokens[:, : backbone.max_sequence_length] for tokens, _ in tokenized]
        backbone.fill_cache(inputs)
        results = []
        for tokens, (_, offsets) in zip(inputs, tokenized, strict=True):
            if offsets is None:
                raise IndicQEError(f"{self.name} has no fast tokenizer, so it gives no offsets")
            states = backbone([tokens]).tokens[0].cpu().numpy()
            results.append((states, offsets[: backbone.max_sequence_length]))
        return results

    def _embed_inputs(self, inputs: Sequence[TokenizedInput]) -> np.ndarray:
        backbone = self.backbone
        pooled = backbone.embed([tokens[:, : backbone.max_sequence_length] for tokens in inputs])
        return np.asarray(self.pooling.projection(torch.from_numpy(pooled)))


def normalize_vectors(vectors: np.ndarray) -> np.ndarray:
    """Return `vectors` scaled to unit length along the last axis. A zero vector stays zero."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9))
