"""Correlation within slices of a test set: by quality tercile, and by error type."""

from collections.abc import Iterator, Mapping

import pandas as pd

from indicqe.evaluation.results import COLUMNS, make_result_rows
from indicqe.mqm import ERROR_TYPES
from indicqe.reporting.names import (
    EvaluationTarget,
    format_list,
    get_language_name,
    replace_underscores,
)
from indicqe.reporting.report.leaderboard import make_grid
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.stats.estimates import MEAN, estimate_by_language, get_language_pairs, make_resampler
from indicqe.utils.tables import Table

TERCILE_NAMES = ("worst third", "middle third", "best third")
_MAX_ERROR_TYPES = 6


def compute_percentiles(values: pd.Series, rows: pd.DataFrame) -> pd.Series:
    """Return the percentile rank of `values`, from 0 to 1, within each language of `rows`.

    Languages are ranked separately because human and model scores both shift between them.
    """
    groups = values.groupby(get_language_pairs(rows))
    return (groups.rank() - 0.5) / groups.transform("count")


def slice_by_quality(outputs: RunOutputs) -> pd.DataFrame:
    """Return mean τ in each tercile of human scores, on the headline test set of `outputs`."""
    target = outputs.headline_target
    rows = outputs.get_test_rows(target)
    terciles = compute_percentiles(rows[target.label], rows) * len(TERCILE_NAMES) // 1
    return _correlate_slices(
        outputs, target, {name: terciles == index for index, name in enumerate(TERCILE_NAMES)}
    )


def slice_by_error_type(outputs: RunOutputs) -> pd.DataFrame:
    """Return mean τ by frequent error type, on the first test set of `outputs` that has enough."""
    for target in outputs.evaluation_targets:
        spans = outputs.get_test_rows(target)["spans"]
        types = spans.map(lambda errors: {span["type"] for span in errors or ()})
        slices = {
            replace_underscores(name): types.map({name}.issubset)
            for name in ERROR_TYPES
            if name != "other"
        }
        frequent_types = sorted(slices, key=lambda name: -slices[name].sum())[:_MAX_ERROR_TYPES]
        results = _correlate_slices(
            outputs, target, {name: slices[name] for name in frequent_types}
        )
        if len(results):
            break
    return results


def make_slice_tables(results: pd.DataFrame, dimension: str) -> Iterator[Table]:
    """Yield a table of `results`, which are sliced by `dimension`, unless they are empty."""
    if len(results):
        target = EvaluationTarget(*results.iloc[0][["testset", "label"]])
        rows = results.assign(
            column=[f"{row.slice} ({row.n:,}\xa0rows)" for row in results.itertuples()]
        )
        exclusions = dict.fromkeys(
            f"{row.excluded} in “{row.slice}”" for row in results.itertuples() if row.excluded
        )
        note = "Means over languages."
        if exclusions:
            note += f" Left out, with too few rows or one human score: {'; '.join(exclusions)}."
        yield make_grid(
            f"Kendall τ {target}, by {dimension}", rows, list(results["system"].unique()), note
        )


def _correlate_slices(
    outputs: RunOutputs, target: EvaluationTarget, slices: Mapping[str, pd.Series]
) -> pd.DataFrame:
    """Return rows as in results.csv, plus the `slice` name and its `excluded` languages."""
    rows = outputs.get_test_rows(target)
    resampler, pairs, results = make_resampler(rows), get_language_pairs(rows), []
    for name, row_mask in slices.items():
        human_scores = rows[target.label].where(row_mask)
        groups = human_scores.groupby(pairs)
        # Ten rows, or a fifth of the language's in a small test set.
        min_row_count = (groups.size() // 5).clip(3, 10)
        is_usable = (groups.count() >= min_row_count) & (groups.nunique() > 1)
        if not is_usable.any():
            continue
        slice_rows = rows.assign(**{target.label: human_scores.where(pairs.map(is_usable))})
        slice_columns = {
            "slice": name,
            "excluded": format_list(map(get_language_name, is_usable.index[~is_usable])),
        }
        for system in outputs.shortlist:
            scores = outputs.scores[system][rows.index].to_numpy()
            mean = estimate_by_language(slice_rows, scores, target.label, "kendall", resampler)[
                MEAN
            ]
            measurements = {(target.label, "kendall"): {MEAN: mean}}
            results += [
                row | slice_columns
                for row in make_result_rows(system, target.testset, measurements)
            ]
    return pd.DataFrame(results, columns=[*COLUMNS, "slice", "excluded"])
