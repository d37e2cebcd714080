"""Scoring against any number of references: a row gets its best result."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from indicqe.scoring.scorer import Scorer


def make_reference_names(count: int) -> list[str]:
    """Return the names of `count` reference columns: `ref`, `ref_2` and so on."""
    return [f"ref_{number}" if number > 1 else "ref" for number in range(1, count + 1)]


def select_reference_columns(names: Iterable[str]) -> list[str]:
    """Return the `names` that `make_reference_names` gives."""
    return [name for name in names if name.partition("_")[0] == "ref"]


def count_references(rows: pd.DataFrame) -> int:
    """Return the largest number of non-blank references that one of `rows` has."""
    return int(_mask_references(rows).sum(axis=1).max(initial=0))


def _mask_references(rows: pd.DataFrame) -> np.ndarray:
    references = rows[select_reference_columns(rows.columns)].fillna("").astype("str")
    return np.array(references.apply(lambda texts: texts.str.strip() != ""), dtype=bool)


def score_rows(
    scorer: "Scorer", rows: pd.DataFrame, words: bool = False, raw: bool = False
) -> pd.DataFrame:
    """Return `scorer`'s result for each of `rows`, against the reference that scores highest.

    `words` is as in `Scorer.score`, and `raw` selects `Scorer.score_raw`. Ties go to the first.
    """
    score = scorer.score_raw if raw else scorer.score
    names = select_reference_columns(rows.columns)
    if len(names) < 2 or rows.empty or not scorer.ensemble.uses_reference:
        return score(rows, words)
    is_used = _mask_references(rows)
    is_used[:, 0] |= ~is_used.any(axis=1)
    row_indices, column_indices = is_used.nonzero()
    references = rows[names].fillna("").to_numpy()[row_indices, column_indices]
    pairs = rows.iloc[row_indices].reset_index(drop=True).assign(ref=references)
    results = score(pairs, words)
    best_indices = results["score"].fillna(-np.inf).groupby(row_indices).idxmax()
    return results.loc[best_indices].reset_index(drop=True)


def make_signature(scorer: "Scorer", reference_count: int, raw: bool = False) -> str:
    """Return `scorer.get_signature(raw)`, with `reference_count` if the model reads references."""
    return scorer.get_signature(raw) + f"|refs:{reference_count}" * scorer.ensemble.uses_reference
