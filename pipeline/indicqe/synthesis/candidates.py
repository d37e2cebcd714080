"""Cached word alignments and word substitutes for the model-based (`guided`) generator."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
from pydantic import TypeAdapter

from indicqe.backbone.device import choose_device_config
from indicqe.backbone.pretrained import get_revision, load_config
from indicqe.backbone.sentence_encoder import SentenceEncoder, normalize_vectors
from indicqe.config.params import SynthesisSettings
from indicqe.synthesis.edit_buffer import SentencePair, SubstitutionCandidates
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.networks import MaskedLanguageModel, align_words
from indicqe.synthesis.scripts import is_loanword
from indicqe.synthesis.words import get_suffix, has_same_stem
from indicqe.utils.cache import get_or_compute, make_cache_key

_CACHE_VERSION = "2"  # increment it when this module or networks.py gives different results
_CACHE_ADAPTER = TypeAdapter(list[SubstitutionCandidates])
_MAX_VOCABULARY_SIZE = 8_000
_MAX_SUBSTITUTES = 4

# Cosines of centred LaBSE word vectors, where unrelated words have 0.
_MIN_SYNONYM_COSINE = 0.78
_MIN_NEAR_SYNONYM_COSINE, _MAX_NEAR_SYNONYM_COSINE = 0.45, 0.72
_MAX_MLM_SUBSTITUTE_COSINE = 0.6
# Bounds on the decrease in cosine to the source word that a substitution causes.
_MAX_SYNONYM_LOSS, _MIN_ERROR_LOSS = 0.04, 0.1
# In nats, added to the logits: real mistranslations keep the topic and the inflection.
_TOPIC_BONUS, _SUFFIX_BONUS = 8.0, 2.0


class CandidateGenerator:
    """Runs the models named in `settings`, and loads them only on a cache miss."""

    def __init__(self, settings: SynthesisSettings) -> None:
        self._settings = settings
        self._device_config = choose_device_config()
        self._get_vocabulary = cache(lambda lexicon: _Vocabulary(lexicon, self))

    @cached_property
    def cache_key(self) -> str:
        model_names = self._settings.encoder, self._settings.masked_lm
        for name in model_names:
            load_config(name)  # an invalid name fails here, before any inference
        return make_cache_key(
            "synthesis", _CACHE_VERSION, str(self._device_config), *map(get_revision, model_names)
        )

    @cached_property
    def encoder(self) -> SentenceEncoder:
        # The cosine thresholds above were tuned on mean token states.
        return SentenceEncoder(self._settings.encoder, pooling="mean", use_cache=True)

    @cached_property
    def masked_lm(self) -> MaskedLanguageModel:
        return MaskedLanguageModel(self._settings.masked_lm, self._device_config)

    def get_candidates(self, pairs: list[SentencePair]) -> list[SubstitutionCandidates]:
        """Return the candidates for each of `pairs`, which have the same lexicon."""
        vocabulary = self._get_vocabulary(pairs[0].lexicon)
        key = make_cache_key(
            vocabulary.cache_key, *(text for pair in pairs for text in (pair.src, pair.ref))
        )

        def compute_entry() -> bytes:
            candidates = self._compute_candidates(pairs, vocabulary)
            return _CACHE_ADAPTER.dump_json(candidates, by_alias=True)

        return _CACHE_ADAPTER.validate_json(get_or_compute(key, compute_entry))

    def _compute_candidates(
        self, pairs: list[SentencePair], vocabulary: "_Vocabulary"
    ) -> list[SubstitutionCandidates]:
        results = [SubstitutionCandidates(links) for links in align_words(self.encoder, pairs)]
        word_indices = [_find_replaceable_indices(pair) for pair in pairs]
        positions = [
            (pair, result, index)
            for pair, result, indices in zip(pairs, results, word_indices, strict=True)
            for index in indices
        ]
        if not positions or len(vocabulary.words) < 2:
            return results
        words = [pair.words[index] for pair, _, index in positions]
        source_words = [
            pair.source_words[result.links[index]] if index in result.links else ""
            for pair, result, index in positions
        ]
        # An unaligned word is used in place of its source word.
        source_vectors = vocabulary.embed_words(
            [source_word or word for source_word, word in zip(source_words, words, strict=True)]
        )
        word_vectors = vocabulary.embed_words(words)
        original_cosines = (word_vectors * source_vectors).sum(1, keepdims=True)
        # These three have the shape (positions, vocabulary).
        cosines = word_vectors @ vocabulary.vectors.T
        losses = original_cosines - source_vectors @ vocabulary.vectors.T
        logits = self.masked_lm.compute_logits(pairs, word_indices, vocabulary.first_token_ids)
        for row, (_, result, index) in enumerate(positions):
            result.mlm_substitutes[index], result.near_synonyms[index], result.synonyms[index] = (
                vocabulary.select_substitutes(
                    words[row], source_words[row], cosines[row], losses[row], logits[row]
                )
            )
        return results


class _Vocabulary:
    """The most frequent content words of `lexicon`, so that every substitute is attested."""

    def __init__(self, lexicon: Lexicon, generator: CandidateGenerator) -> None:
        self._generator, self._lang = generator, lexicon.lang
        self.words = lexicon.content_words[:_MAX_VOCABULARY_SIZE]
        self._counts = np.array([lexicon.word_counts[word] for word in self.words])
        self._index_by_word = {word: index for index, word in enumerate(self.words)}
        self._suffixes = np.array([get_suffix(word) for word in self.words])
        self.cache_key = make_cache_key(
            generator.cache_key,
            lexicon.lang,
            " ".join(self.words),
            " ".join(lexicon.function_words),
            str(self._counts.tolist()),
        )

    @cached_property
    def _raw_vectors(self) -> np.ndarray:
        entry = get_or_compute(
            self.cache_key,
            lambda: self._generator.encoder.embed_words(self.words).astype(np.float16).tobytes(),
        )
        return np.frombuffer(entry, np.float16).reshape(len(self.words), -1).astype(np.float32)

    @cached_property
    def vectors(self) -> np.ndarray:
        return self._normalize_centred(self._raw_vectors)

    def embed_words(self, words: Sequence[str]) -> np.ndarray:
        """Return the unit vectors of `words`, which may be in either language."""
        oov_words = sorted(set(words) - self._index_by_word.keys())
        oov_vectors = self._normalize_centred(self._generator.encoder.embed_words(oov_words))
        vector_by_oov_word = dict(zip(oov_words, oov_vectors, strict=True))
        return np.stack(
            [
                vector_by_oov_word[word]
                if word in vector_by_oov_word
                else self.vectors[self._index_by_word[word]]
                for word in words
            ]
        )

    def _normalize_centred(self, vectors: np.ndarray) -> np.ndarray:
        return normalize_vectors(vectors - self._raw_vectors.mean(axis=0))

    @cached_property
    def first_token_ids(self) -> np.ndarray:
        return self._generator.masked_lm.encode_first_tokens(self.words)

    @cached_property
    def _log_probabilities_given_token(self) -> np.ndarray:
        """log P(word | first token) in the corpus, since the model predicts only that token."""
        totals = np.bincount(self.first_token_ids, self._counts)[self.first_token_ids]
        return np.asarray(np.log(self._counts / totals))

    def select_substitutes(
        self,
        word: str,
        source_word: str,
        cosines: np.ndarray,
        losses: np.ndarray,
        logits: np.ndarray,
    ) -> tuple[list[tuple[str, float]], ...]:
        """Return the MLM substitutes, near-synonyms and synonyms of `word`.

        The arrays have a value per vocabulary word: `cosines` to `word`, `losses` of cosine to
        `source_word`, and the masked language model's `logits`.
        """
        has_same_suffix = self._suffixes == get_suffix(word)
        scores = logits + self._log_probabilities_given_token + _TOPIC_BONUS * cosines
        scores += _SUFFIX_BONUS * has_same_suffix

        def select_top(mask: np.ndarray) -> list[tuple[str, float]]:
            indices = np.flatnonzero(mask)
            indices = indices[np.argsort(-scores[indices], kind="stable")[: 3 * _MAX_SUBSTITUTES]]
            return [
                (self.words[index], round(float(cosines[index]), 3))
                for index in indices
                if not has_same_stem(self.words[index], word)
            ][:_MAX_SUBSTITUTES]

        is_error = losses > _MIN_ERROR_LOSS
        is_near = (cosines > _MIN_NEAR_SYNONYM_COSINE) & (cosines < _MAX_NEAR_SYNONYM_COSINE)
        is_synonym = (cosines > _MIN_SYNONYM_COSINE) & (losses < _MAX_SYNONYM_LOSS)
        return (
            select_top(is_error & (cosines < _MAX_MLM_SUBSTITUTE_COSINE)),
            select_top(is_error & is_near),
            [
                (synonym, cosine)
                for synonym, cosine in select_top(is_synonym & has_same_suffix)
                if self._is_valid_synonym(synonym, word, source_word)
            ],
        )

    def _is_valid_synonym(self, synonym: str, word: str, source_word: str) -> bool:
        """Reject inflections of `word`, pronouns and loanwords, which raters annotate as errors."""
        return (
            len(source_word) > 3
            and synonym[0] != word[0]
            and not is_loanword(synonym, self._lang, source_word)
        )


def _find_replaceable_indices(pair: SentencePair) -> list[int]:
    """Return the indices of the non-Latin content words of `pair` with over two characters."""
    return [
        index
        for index, word in enumerate(pair.words)
        if pair.is_content[index] and len(word) > 2 and word[0].isalpha() and not word[0].isascii()
    ]
