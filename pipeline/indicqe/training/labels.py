"""Standardisation of labels on different scales into one training target."""

from collections.abc import Sequence

import pandas as pd

# Fewer ratings give an unreliable estimate of a language's mean and variance.
_MIN_ROWS_PER_LANGUAGE = 30


def compute_targets(rated: pd.DataFrame, labels: Sequence[str], by: str = "corpus") -> pd.Series:
    """Return the mean z-score of the `labels` columns per row of `rated`; NaN if it has no label.

    MQM, raw DA and z-scores thus have equal weight in any unit. `by` sets the groups that are
    standardised: `corpus`; `language`, for each language pair of a corpus, which removes rater bias
    between languages; or `all`, for corpora that are on one scale.
    """
    values = rated[list(labels)]
    corpora = pd.Series("", rated.index) if by == "all" else rated["origin"]
    targets = _standardise_groups(values, [corpora])
    if by == "language":
        pair_keys = [rated[name] for name in ("origin", "src_lang", "lang")]
        has_enough_rows = values.groupby(pair_keys).transform("count") >= _MIN_ROWS_PER_LANGUAGE
        targets = _standardise_groups(values, pair_keys).where(has_enough_rows).fillna(targets)
    return targets.mean(axis=1)


def _standardise_groups(values: pd.DataFrame, keys: list[pd.Series]) -> pd.DataFrame:
    groups = values.groupby(keys)
    standard_deviation = groups.transform("std")
    # A constant label carries no ranking information, so it becomes NaN.
    return (values - groups.transform("mean")) / standard_deviation.where(
        standard_deviation > 1e-12
    )


def compute_mqm_scale(rated: pd.DataFrame, synthetic: pd.DataFrame) -> tuple[float, float]:
    """Return the MQM mean and standard deviation that standardise the synthetic scores.

    They come from `rated`, or from `synthetic` if the scores of `rated` do not vary.
    """
    for scores in (rated["mqm"], synthetic["mqm"]):
        if scores.nunique() > 1:
            return float(scores.mean()), float(scores.std())
    return 0.5, 0.2  # Without MQM scores, [0, 1] maps to ±2.5 standard deviations.
