"""Detect sentence overlap between tables by 64-bit hashes of `text.make_source_key`."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import pandas as pd

from indicqe.text import make_source_key

NO_WORDS = 0
"""The key of a text without letters or digits. Such texts never count as overlap."""


def hash_text(text: str) -> int:
    """Return a 64-bit hash of `text` that, unlike `hash`, is stable across runs and machines."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def compute_sentence_keys(texts: Iterable[str]) -> np.ndarray:
    """Return the hash of the source key of each of `texts`, or `NO_WORDS` if that key is empty."""
    # A source recurs in every language of a corpus, and with every system.
    indices, distinct_texts = pd.factorize(pd.Series(texts, dtype="str"))
    keys = map(make_source_key, distinct_texts.tolist())
    hashes = np.fromiter((hash_text(key) if key else NO_WORDS for key in keys), dtype=np.uint64)
    return np.asarray(hashes[indices])


def compute_row_keys(table: pd.DataFrame) -> pd.DataFrame:
    """Return the sentence keys of the `src`, `mt` and `ref` columns of `table`."""
    keys = {column: compute_sentence_keys(table[column]) for column in ("src", "mt", "ref")}
    return pd.DataFrame(keys, index=table.index)


class HeldOutSentences:
    """The sentences of test or dev rows, which other rows must not have in either direction.

    The source of a Nepali→English row is the translation of an English→Nepali one.
    """

    def __init__(self, use: str) -> None:
        self.use = use
        self._keys = {column: np.empty(0, dtype=np.uint64) for column in ("src", "mt", "ref")}

    def add(self, table: pd.DataFrame) -> None:
        """Record the sources, translations and references of `table` as held out."""
        for column, existing_keys in self._keys.items():
            keys = compute_sentence_keys(table[column])
            self._keys[column] = np.union1d(existing_keys, keys[keys != NO_WORDS])

    def find_rejection_reasons(self, keys: pd.DataFrame) -> dict[str, pd.Series]:
        """Return a mask of overlapping rows per reason. `keys` is from `compute_row_keys`."""
        src_overlaps, mt_overlaps, ref_overlaps = (
            keys[column].isin(self._keys["src"]) for column in ("src", "mt", "ref")
        )
        reverse_overlaps = mt_overlaps | ref_overlaps | keys["src"].isin(self._keys["ref"])
        return {f"source in {self.use}": src_overlaps, f"reversed in {self.use}": reverse_overlaps}

    def find_text_overlaps(self, keys: pd.DataFrame) -> dict[str, pd.Series]:
        """Return the mask of the monolingual rows in `keys` that equal any held-out sentence."""
        return {f"text in {self.use}": keys["ref"].isin(np.concatenate([*self._keys.values()]))}
