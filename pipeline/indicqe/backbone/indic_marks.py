"""Tokenizers that strip accents also strip Indic vowel signs and viramas, which changes words."""

import json
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from tokenizers import Tokenizer, models

from indicqe.utils.errors import IndicQEError

# The Unicode blocks from Devanagari to Malayalam share one layout.
_BLOCK_STARTS = range(0x900, 0xD80, 0x80)
_CONSONANT_OFFSETS = range(0x15, 0x3A)
_MARK_OFFSETS = (0x02, 0x3E, 0x3F, 0x40, 0x41, 0x42, 0x47, 0x48, 0x4B, 0x4D)


def find_lost_marks(tokenizer: Any) -> list[str]:
    """Return the consonant + mark pairs that `tokenizer` encodes as the consonant alone.

    A script that the vocabulary lacks is not tested: it becomes unknown tokens, not other words.
    """
    lost_pairs = []
    for block_start in _BLOCK_STARTS:
        letters = _select_characters(block_start, _CONSONANT_OFFSETS, "L")
        consonant = next((letter for letter in letters if _is_encoded(tokenizer, letter)), None)
        if consonant is not None:
            consonant_ids = _encode_text(tokenizer, consonant)
            pairs = [
                consonant + mark for mark in _select_characters(block_start, _MARK_OFFSETS, "M")
            ]
            lost_pairs += [pair for pair in pairs if _encode_text(tokenizer, pair) == consonant_ids]
    return lost_pairs


def preserve_marks(tokenizer: Any, name: str) -> None:
    """Turn accent stripping off in `tokenizer`, of the model `name`, if it loses Indic marks.

    Raises:
        IndicQEError: If it still loses marks, or its vocabulary has none of them.
    """
    if not (lost_pairs := find_lost_marks(tokenizer)):
        return
    if tokenizer.is_fast and tokenizer.backend_tokenizer.normalizer is not None:
        # The JSON form of an empty tokenizer is the public way to serialize a normalizer.
        empty_tokenizer = Tokenizer(models.BPE())
        empty_tokenizer.normalizer = tokenizer.backend_tokenizer.normalizer
        state = json.loads(empty_tokenizer.to_str())
        state["normalizer"] = _remove_accent_stripping(state["normalizer"])
        tokenizer.backend_tokenizer.normalizer = Tokenizer.from_str(json.dumps(state)).normalizer
    if remaining_pairs := find_lost_marks(tokenizer):
        raise IndicQEError(f"{describe_loss(name, remaining_pairs)}. Use another model")
    if not any(_is_encoded(tokenizer, pair) for pair in lost_pairs):
        raise IndicQEError(
            f"{describe_loss(name, lost_pairs)}, and its vocabulary has no tokens for them. "
            "Use another model, such as a cased one"
        )


def describe_loss(name: str, lost_pairs: list[str]) -> str:
    """Return the start of an error message on the `lost_pairs` of the model `name`."""
    pair = lost_pairs[0]
    return f"the tokenizer of {name} drops Indic marks (it reads {pair} as {pair[0]})"


def _remove_accent_stripping(normalizer: dict[str, Any]) -> dict[str, Any]:
    if normalizer["type"] == "BertNormalizer":
        return normalizer | {"strip_accents": False}
    if normalizer["type"] == "StripAccents":
        return {"type": "Sequence", "normalizers": []}
    if normalizer["type"] != "Sequence":
        return normalizer
    # A decomposition that only precedes the stripping is removed too, as with `keep_accents=True`.
    steps = [
        _remove_accent_stripping(step)
        for step, next_step in pairwise([*normalizer["normalizers"], {"type": None}])
        if not (step["type"] in ("NFD", "NFKD") and next_step["type"] == "StripAccents")
    ]
    return normalizer | {"normalizers": steps}


def _select_characters(block_start: int, offsets: Iterable[int], category: str) -> list[str]:
    characters = (chr(block_start + offset) for offset in offsets)
    return [
        character
        for character in characters
        if unicodedata.category(character).startswith(category)
    ]


def _encode_text(tokenizer: Any, text: str) -> list[int]:
    return list(tokenizer.encode(text, add_special_tokens=False))


def _is_encoded(tokenizer: Any, text: str) -> bool:
    """A tokenizer without an unknown token drops what its vocabulary lacks."""
    token_ids = _encode_text(tokenizer, text)
    return tokenizer.unk_token_id not in token_ids and token_ids != _encode_text(
        tokenizer, text * 2
    )
