"""Selecting the sentences for masked-LM adaptation."""

from collections.abc import Collection

import pandas as pd

from indicqe.segments import concat_tables


def select_text_rows(
    parallel_corpus: pd.DataFrame, text: pd.DataFrame, languages: Collection[str], row_count: int
) -> pd.DataFrame:
    """Return up to `row_count` sentences of `languages` as `mt`, as evenly as their text allows.

    A sentence of `parallel_corpus` keeps its source, and precedes those of the monolingual `text`.
    """
    rows = concat_tables(
        table[table["lang"].isin(languages)].sample(frac=1, random_state=0)
        for table in (parallel_corpus, text)
    )
    order = rows.groupby("lang").cumcount().sort_values(kind="stable").index[:row_count]
    return rows.loc[order].assign(mt=rows["ref"], ref="").reset_index(drop=True)
