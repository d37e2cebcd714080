"""Every system's agreement with the human scores, and every pair of systems compared."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from indicqe.evaluation.accuracy import measure_accuracies
from indicqe.segments import LABELS
from indicqe.stats.bootstrap import TOO_FEW_SOURCES
from indicqe.stats.estimates import (
    CORRELATIONS,
    MEAN,
    Measurements,
    estimate_by_language,
    get_language_pairs,
    make_resampler,
)
from indicqe.stats.paired import apply_holm_correction, compute_difference, run_williams_test
from indicqe.utils.progress import track_progress
from indicqe.utils.tables import write_csv

COLUMNS = ["system", "testset", "lang", "label", "statistic", "value", "low", "high", "n", "note"]
COMPARISON_COLUMNS = [
    *("testset", "lang", "label", "statistic", "a", "b", "value", "low", "high"),
    *("p", "p_holm", "verdict", "williams_p", "note"),
]
_DIFFERENCE_FIELDS = ("value", "low", "high", "p", "p_holm", "verdict", "note")


@dataclass(frozen=True)
class Evaluation:
    """The rows of results.csv and comparisons.csv."""

    results: pd.DataFrame
    comparisons: pd.DataFrame

    def write(self, results_path: Path, comparisons_path: Path) -> None:
        """Write the two tables as CSV to `results_path` and `comparisons_path`."""
        # p-values need significant digits; the other statistics need fixed decimals.
        write_csv(self.results, results_path, "%.4f")
        write_csv(self.comparisons, comparisons_path, "%.4g")


def evaluate_systems(
    test: pd.DataFrame, scores: Mapping[str, np.ndarray], labels: Sequence[str] = LABELS
) -> Evaluation:
    """Evaluate and compare systems against each of `labels`, on each test set in `test`.

    `scores` has each system's score for every row of `test`. Unrated rows are excluded.
    """
    results: list[dict[str, Any]] = []
    comparisons: list[dict[str, Any]] = []
    for testset, indices in test.groupby("origin", sort=False).indices.items():
        rows = test.iloc[indices]
        testset_scores = {
            system: np.asarray(values, dtype=float)[indices] for system, values in scores.items()
        }
        present_labels = [label for label in labels if rows[label].notna().any()]
        resampler = make_resampler(rows)
        measurements: dict[str, Measurements] = {system: {} for system in scores}
        for system, values in track_progress(list(testset_scores.items()), "Resampling"):
            for label in present_labels:
                measurements[system] |= {
                    (label, name): estimate_by_language(rows, values, label, name, resampler)
                    for name in CORRELATIONS
                } | measure_accuracies(rows, values, label, resampler)
            results += make_result_rows(system, testset, measurements[system])
        for label in present_labels:
            comparisons += [
                {"testset": testset, **comparison}
                for comparison in _compare_systems(rows, testset_scores, label, measurements)
            ]
    return Evaluation(
        pd.DataFrame(results, columns=COLUMNS),
        pd.DataFrame(comparisons, columns=COMPARISON_COLUMNS),
    )


def make_result_rows(
    system: str, testset: str, measurements: Measurements
) -> Iterator[dict[str, Any]]:
    """Yield a row of results.csv for each estimate in `measurements`, of `system` on `testset`."""
    for (label, statistic), estimates in measurements.items():
        for lang, estimate in estimates.items():
            low, high = estimate.interval or (np.nan, np.nan)
            notes = [estimate.note, TOO_FEW_SOURCES if np.isnan(low) else ""]
            if estimate.undefined_reason:
                notes = [f"undefined: {estimate.undefined_reason}"]
            keys = (system, testset, lang, label, statistic)
            values = (estimate.value, low, high, estimate.sample_size)
            yield dict(zip(COLUMNS, (*keys, *values, "; ".join(filter(None, notes))), strict=True))


def _compare_systems(
    rows: pd.DataFrame,
    scores: Mapping[str, np.ndarray],
    label: str,
    measurements: Mapping[str, Measurements],
) -> Iterator[dict[str, Any]]:
    """Yield rows of comparisons.csv, with Holm's correction per language and correlation."""
    if not (pairs := list(combinations(scores, 2))):
        return
    languages, is_rated = get_language_pairs(rows).to_numpy(), rows[label].notna().to_numpy()
    for statistic in CORRELATIONS:
        estimates = {system: measurements[system][label, statistic] for system in scores}
        for lang in estimates[pairs[0][0]]:
            differences = apply_holm_correction(
                [compute_difference(estimates[a][lang], estimates[b][lang]) for a, b in pairs]
            )
            pair_correlations = np.full(len(pairs), np.nan)
            if lang != MEAN and statistic != "kendall":
                row_mask = is_rated & (languages == lang)
                matrix = np.array([values[row_mask] for values in scores.values()])
                pair_correlations = _correlate_row_pairs(
                    rankdata(matrix, axis=1) if statistic == "spearman" else matrix
                )
            for (a, b), difference, r_between in zip(
                pairs, differences, pair_correlations, strict=True
            ):
                _, williams_p = run_williams_test(
                    difference.a.value, difference.b.value, r_between, difference.a.sample_size
                )
                yield {
                    **{"lang": lang, "label": label, "statistic": statistic, "a": a, "b": b},
                    **{name: getattr(difference, name) for name in _DIFFERENCE_FIELDS},
                    "williams_p": williams_p,
                }


def _correlate_row_pairs(matrix: np.ndarray) -> np.ndarray:
    """Return Pearson's r of each pair of rows; NaN if either is constant or contains NaN."""
    centred = matrix - matrix.mean(axis=1, keepdims=True)
    with np.errstate(invalid="ignore"):
        unit_vectors = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return np.asarray((unit_vectors @ unit_vectors.T)[np.triu_indices(len(matrix), 1)])
