"""Cached alternatives to the subwords of a sentence, from one pass of a masked language model."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import NamedTuple
from unicodedata import category

import numpy as np
import regex
from pydantic import TypeAdapter

from indicqe.backbone.device import choose_device_config
from indicqe.backbone.pretrained import get_revision, load_config
from indicqe.languages import get_scripts
from indicqe.synthesis.kinds.substitution import make_spelling_key
from indicqe.synthesis.networks import MaskedLanguageModel, TokenizedText
from indicqe.synthesis.words import find_word_bounds, has_trailing_mark
from indicqe.utils.cache import get_or_compute, make_cache_key

type WordAlternatives = tuple[int, int, list[str]]
"""The start and end offsets of a word, and the words that differ from it in one subword."""

_CACHE_VERSION = "1"  # increment it when this module or networks.py gives different results
_CACHE_ADAPTER = TypeAdapter(list[list[WordAlternatives]])
_MAX_VOCABULARY_SENTENCES = 10_000
_MAX_UNKNOWN_TOKEN_RATE = 0.05
_MASKING_RATE, _MAX_MASKS = 0.2, 8
_TOP_K = 10


class _Subword(NamedTuple):
    position: int
    token_id: int
    start: int
    end: int
    word_bounds: tuple[int, int]
    category: int
    """0 at the start of a word, 1 if it starts with a combining mark, and otherwise 2."""


class SubwordResampler:
    """Proposes tokens that occur in `sentences` of `lang`, by the masked LM `model_name`.

    `get_masked_lm` returns that model, and is called only on a cache miss.
    """

    def __init__(
        self,
        lang: str,
        sentences: list[str],
        model_name: str,
        get_masked_lm: Callable[[], MaskedLanguageModel],
    ) -> None:
        self._sentences, self._get_masked_lm = sentences[:_MAX_VOCABULARY_SENTENCES], get_masked_lm
        letters = "".join(rf"\p{{Script={script}}}" for script in get_scripts(lang))
        self._word_pattern = regex.compile(rf"(?!.*\d)[{letters}\u200c\u200d'’-]+")
        load_config(model_name)  # an invalid name fails here, before any inference
        model_key = str(choose_device_config()), get_revision(model_name)
        self._cache_key = make_cache_key(
            "replaced", _CACHE_VERSION, *model_key, lang, *self._sentences
        )

    def get_alternatives(self, sentences: list[str]) -> list[list[WordAlternatives]]:
        """Return alternatives for some of the words of each of `sentences`."""
        entry = get_or_compute(
            make_cache_key(self._cache_key, *sentences),
            lambda: _CACHE_ADAPTER.dump_json(self._compute_alternatives(sentences)),
        )
        return _CACHE_ADAPTER.validate_json(entry)

    @cached_property
    def _vocabulary(self) -> dict[int, tuple[str, int]]:
        """The usual text and category of each token ID. Empty if the script is not supported."""
        masked_lm = self._get_masked_lm()
        counts: Counter[tuple[int, str, int]] = Counter()
        token_count = unknown_count = 0
        for text, tokens in zip(self._sentences, masked_lm.tokenize(self._sentences), strict=True):
            token_count += len(tokens.ids)
            unknown_count += tokens.ids.count(masked_lm.unknown_token_id)
            counts.update(
                (subword.token_id, text[subword.start : subword.end], subword.category)
                for subword in self._find_subwords(text, tokens)
            )
        if unknown_count > _MAX_UNKNOWN_TOKEN_RATE * token_count:
            return {}
        return {entry[0]: entry[1:] for entry, _ in reversed(counts.most_common())}

    def _find_subwords(self, text: str, tokens: TokenizedText) -> Iterator[_Subword]:
        """Yield the `tokens` that are whole characters of a word in the language's script."""
        bounds_by_offset = {
            offset: (start, end)
            for start, end in find_word_bounds(text)
            if self._word_pattern.fullmatch(text, start, end)
            for offset in range(start, end)
        }
        unknown_token_id, offsets = self._get_masked_lm().unknown_token_id, tokens.offsets
        for position in range(1, len(offsets) - 1):  # the first and last are special tokens
            start, end = offsets[position]
            next_start, next_end = offsets[position + 1]
            # Byte tokens, and a lone word-boundary token, share a character with a neighbour.
            if offsets[position - 1][1] > start or next_start < min(end, next_end):
                continue
            start += text.startswith(" ", start)
            bounds, token_id = bounds_by_offset.get(start), tokens.ids[position]
            if bounds and start < end <= bounds[1] and token_id != unknown_token_id:
                kind = 0 if start == bounds[0] else 1 if category(text[start])[0] == "M" else 2
                yield _Subword(position, token_id, start, end, bounds, kind)

    def _compute_alternatives(self, sentences: list[str]) -> list[list[WordAlternatives]]:
        if not self._vocabulary:
            return [[] for _ in sentences]
        masked_lm = self._get_masked_lm()
        encodings = masked_lm.tokenize(sentences)
        masks = [
            _choose_masks(list(self._find_subwords(text, tokens)), Random(text))
            for text, tokens in zip(sentences, encodings, strict=True)
        ]
        logits = masked_lm.compute_token_logits(
            [tokens.ids for tokens in encodings],
            [[subword.position for subword in subwords] for subwords in masks],
            np.array(list(self._vocabulary)),
        )
        texts, categories = map(np.array, zip(*self._vocabulary.values(), strict=True))
        rows = iter(logits)

        def find_alternatives(text: str, subword: _Subword) -> WordAlternatives:
            indices = np.flatnonzero(categories == subword.category)
            top_indices = indices[np.argsort(-next(rows)[indices], kind="stable")[:_TOP_K]]
            return *subword.word_bounds, _make_words(text, subword, texts[top_indices].tolist())

        return [
            [entry for subword in subwords if (entry := find_alternatives(text, subword))[2]]
            for text, subwords in zip(sentences, masks, strict=True)
        ]


def _choose_masks(subwords: list[_Subword], rng: Random) -> list[_Subword]:
    """Return a sample of `subwords`, no two of which are adjacent or in one word."""
    mask_count = min(_MAX_MASKS, max(1, round(_MASKING_RATE * len(subwords))))
    masks: list[_Subword] = []
    for subword in rng.sample(subwords, len(subwords)):
        if len(masks) < mask_count and all(
            abs(mask.position - subword.position) > 1 and mask.word_bounds != subword.word_bounds
            for mask in masks
        ):
            masks.append(subword)
    return masks


def _make_words(text: str, subword: _Subword, replacements: list[str]) -> list[str]:
    """Return the word of `subword` with each of `replacements`, if well-formed and different."""
    start, end = subword.word_bounds
    prefix, suffix = text[start : subword.start], text[subword.end : end]
    word_key = make_spelling_key(text[start:end])
    has_mark = has_trailing_mark(text[subword.start : subword.end])
    return [
        word
        for replacement in replacements
        if make_spelling_key(word := prefix + replacement + suffix) != word_key
        and find_word_bounds(word) == [(0, len(word))]
        # A vowel sign that follows the subword must not come to follow another one.
        and not (has_trailing_mark(suffix[:1]) and has_trailing_mark(replacement) > has_mark)
    ]
