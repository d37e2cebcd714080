"""Detection of translations that are unrelated to their source, by a frozen sentence encoder.

Its embedding table accepts most pairs at almost no cost. Only the rest run through its layers.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
import regex

from indicqe.backbone.sentence_encoder import SentenceEncoder, normalize_vectors
from indicqe.config.types import Precision
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.scoring.checks.words import extract_plain_words
from indicqe.serialization.config import resolve_bundled_model
from indicqe.utils.errors import IndicQEError

# Model directories store thresholds fitted on mean token states, and a standalone export has no
# pooling settings. So the encoder's configured pooling is not used here.
POOLING: Final = "mean"
# Titles and menu entries are translated too freely for this check.
MIN_SOURCE_WORDS = 4
_ALPHANUMERIC = regex.compile(r"[\p{L}\p{M}\p{N}]")
# One shared name or number must not outweigh a sentence of unmatched words.
_MAX_MATCH = 0.35
_CENTROID_SAMPLE_SIZE = 2000


class WordMatcher:
    """Compares texts by the embedding table of `encoder`, without running its layers."""

    def __init__(self, encoder: SentenceEncoder) -> None:
        self._backbone = encoder.backbone
        embedding_layer = self._backbone.network.get_input_embeddings()
        self._embeddings = embedding_layer.weight.detach().cpu().numpy()
        stride = max(1, len(self._embeddings) // _CENTROID_SAMPLE_SIZE)
        self._centroid = self._embeddings[::stride].mean(axis=0)
        self._special_ids = set(self._backbone.tokenizer.all_special_ids)
        self._count_letters_cached = lru_cache(maxsize=2**16)(self._count_letters)

    def compute_matches(self, english: Sequence[str], others: Sequence[str]) -> np.ndarray:
        """Return how well the words of each text in `english` match its pair in `others`."""
        texts = list(dict.fromkeys([*english, *others]))
        tokenized = dict(zip(texts, self._backbone.tokenize(texts), strict=True))

        @lru_cache(maxsize=256)
        def embed_tokens(text: str) -> tuple[np.ndarray, np.ndarray]:
            token_ids = [
                token_id
                for token_id in sorted(set(tokenized[text][0].tolist()))
                if self._count_letters_cached(token_id)
            ]
            # Short English tokens are function words and fragments, which match anything.
            weights = (np.array(list(map(self._count_letters_cached, token_ids))) - 3).clip(0.1, 4)
            return normalize_vectors(self._embeddings[token_ids] - self._centroid), weights

        matches = np.zeros(len(english))
        for row, (english_text, other_text) in enumerate(zip(english, others, strict=True)):
            english_vectors, weights = embed_tokens(english_text)
            other_vectors, _ = embed_tokens(other_text)
            if len(english_vectors) and len(other_vectors):
                # Not `@`: BLAS threads would contend with torch's.
                cosines = np.einsum("ih,jh->ij", english_vectors, other_vectors)
                best_cosines = (cosines.max(axis=1) - cosines.mean(axis=1)).clip(0, _MAX_MATCH)
                # The expected maximum of n normal variables grows as sqrt(2 log n).
                expected_maximum = math.sqrt(2 * math.log(len(other_vectors) + 2))
                matches[row] = best_cosines @ weights / weights.sum() / expected_maximum
        return matches

    def _count_letters(self, token_id: int) -> int:
        token_text = self._backbone.tokenizer.convert_ids_to_tokens(token_id) or ""
        return 0 if token_id in self._special_ids else len(_ALPHANUMERIC.findall(token_text))


class RelatednessFilter:
    """Applies the thresholds in `config`, which belongs to the model in `model_directory`."""

    def __init__(
        self,
        config: RelatednessConfig,
        model_directory: Path,
        precision: Precision,
        device: str | None = None,
    ) -> None:
        self.config, self._model_directory = config, model_directory
        self._precision, self._device = precision, device

    @cached_property
    def encoder(self) -> SentenceEncoder:
        """The sentence encoder, loaded on first use."""
        config = self.config
        name = resolve_bundled_model(config.encoder, self._model_directory)
        encoder = SentenceEncoder(
            name,
            self._precision,
            config.revision,
            self._device,
            pooling=POOLING,
            final_norm=config.final_norm,
            keep_marks=config.keep_marks,
        )
        if encoder.backbone.revision != config.revision:
            raise IndicQEError(
                f"{name} has changed since {self._model_directory} was fitted on it: "
                f"its revision is {encoder.backbone.revision}, not {config.revision}"
            )
        return encoder

    @cached_property
    def _matcher(self) -> WordMatcher:
        return WordMatcher(self.encoder)

    def embed(self, sentences: Sequence[str]) -> np.ndarray:
        """Return the unit vectors of `sentences`."""
        return normalize_vectors(self.encoder.embed(sentences))

    def __call__(self, rows: pd.DataFrame) -> np.ndarray:
        """Return a mask of the normalised `rows` whose translation is unrelated to its source."""
        is_unrelated = np.zeros(len(rows), dtype=bool)
        rows = rows.reset_index(drop=True)
        rows = rows.loc[
            [len(extract_plain_words(src)) >= MIN_SOURCE_WORDS for src in rows["src"].tolist()]
        ]
        for (src_lang, lang), pairs in rows.groupby(["src_lang", "lang"]):
            if thresholds := self.config.get_thresholds(src_lang, lang):
                sides = (
                    pairs[side].tolist() for side in ("src", "mt")[:: -1 if lang == "en" else 1]
                )
                weak_matches = pairs[self._matcher.compute_matches(*sides) < thresholds.word_match]
                similarities = self.encoder.compute_cosines(
                    weak_matches["src"].tolist(), weak_matches["mt"].tolist()
                )
                is_unrelated[weak_matches.index] = similarities < thresholds.similarity
        return is_unrelated
