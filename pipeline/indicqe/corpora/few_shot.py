"""Few-shot rows: ratings in the unseen languages, split from the test sets by source."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from indicqe.corpora.decontamination import compute_sentence_keys
from indicqe.segments import LABELS
from indicqe.utils.errors import IndicQEError

MIN_POOL_SIZE = 200
"""Rows per language removed from the test sets, so every `few_shot` up to it has one test set."""


def get_few_shot_name(testset: str) -> str:
    """Return the name of `testset` after its few-shot pool is removed."""
    return testset.removesuffix("-zero-shot") + "-few-shot"


def split_few_shot(
    test: pd.DataFrame, unseen_languages: Collection[str], row_count: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split `test` into few-shot rows and the test rows of the remaining sources.

    Each of `unseen_languages` gives `row_count` rated rows. A test set that has an unseen language
    is renamed, since it is no longer zero-shot.

    Raises:
        IndicQEError: If there is no such rated row, or a language would have no test row left.
    """
    source_keys = pd.Series(compute_sentence_keys(test["src"]), index=test.index)
    is_rated = test[list(LABELS)].notna().any(axis="columns")
    is_candidate = test["lang"].isin(unseen_languages) & is_rated
    if not is_candidate.any():
        raise IndicQEError(
            f"few_shot={row_count} needs a test set with ratings in a language of "
            f"data.unseen={list(unseen_languages)}"
        )
    pool_size = max(row_count, MIN_POOL_SIZE)
    sorted_keys = source_keys[is_candidate].sort_values(kind="stable")
    ranks = sorted_keys.groupby(test["lang"]).cumcount()
    # A pooled source is removed from every language and test set.
    remaining = test[~source_keys.isin(sorted_keys[ranks < pool_size])]
    for lang, candidate_count in test["lang"][is_candidate].value_counts().items():
        if not (is_candidate[remaining.index] & (remaining["lang"] == lang)).any():
            raise IndicQEError(
                f"few_shot={row_count} reserves the sources of {pool_size} rows in each unseen "
                f"language, which leaves none of the {candidate_count} in {lang} to test on"
            )
    few_shot_names = remaining["origin"].map(get_few_shot_name)
    origins = np.where(
        remaining["origin"].isin(test["origin"][is_candidate]), few_shot_names, remaining["origin"]
    )
    return test.loc[ranks.index[ranks < row_count].sort_values()], remaining.assign(origin=origins)
