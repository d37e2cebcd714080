"""Paired tests of each variant's systems against the first variant's, on the same test rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from indicqe.reporting.comparison.runs import Run
from indicqe.reporting.comparison.variants import Variant
from indicqe.scoring.predictions import compute_shared_dev_kendall
from indicqe.segments import LABELS
from indicqe.stats.estimates import (
    MEAN,
    Estimate,
    Estimates,
    average_over_seeds,
    estimate_by_language,
    make_resampler,
)
from indicqe.stats.paired import Difference, apply_holm_correction, compute_difference
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class Point:
    """The result of one system of one variant, in one language or as the mean over languages."""

    system: str
    variant_index: int
    lang: str
    estimate: Estimate
    dev_kendall: float
    difference: Difference | None = None
    is_unchanged: bool = False
    """Whether its scores equal those of its baseline, in which case no test is run."""


@dataclass(frozen=True)
class Comparison:
    """The `statistic` of each system against `label` on `testset`, with paired differences."""

    testset: str
    label: str
    statistic: str
    baseline_system: str | None
    points: list[Point]


def compare_variants(
    variants: Sequence[Variant],
    testset: str | None = None,
    label: str | None = None,
    statistic: str = "kendall",
    by_language: bool = False,
    baseline_system: str | None = None,
) -> Comparison:
    """Test each system of `variants` against the first variant, with Holm's correction.

    Args:
        variants: The baseline, then the variants to compare with it.
        testset: By default, the first test set of the first run.
        label: The human score. By default, the first in alphabetical order that `testset` has.
        statistic: The correlation: `kendall`, `pearson` or `spearman`.
        by_language: Whether to add a point for each language to the one for their mean.
        baseline_system: The system of the first variant to compare all others with. By default,
            each system is compared with the one of the same name.
    """
    baseline = variants[0]
    testset = testset or get_default_testset(baseline.runs[0])
    runs = [run for variant in variants for run in variant.runs]
    rows = get_shared_rows(runs, testset)
    dev_kendalls = compute_shared_dev_kendall(
        {(run.name, system): taus for run in runs for system, taus in run.dev_by_language.items()}
    )
    labels = sorted(name for name in LABELS if rows[name].notna().any())
    label = _resolve_option("--label", label, labels, f"labels of {testset}")
    if baseline_system is not None:
        description = f"systems of {baseline.runs[0].name}"
        _resolve_option("--against", baseline_system, baseline.systems, description)
    resampler = make_resampler(rows)

    def get_seed_scores(variant: Variant, system: str) -> list[bytes]:
        """Return each seed's scores as hashable bytes, so that equal scores are resampled once."""
        columns = (run.scores[system][run.rows["origin"] == testset] for run in variant.runs)
        return [column.to_numpy(float).tobytes() for column in columns]

    @cache
    def estimate_statistic(scores: bytes) -> Estimates:
        return estimate_by_language(rows, np.frombuffer(scores), label, statistic, resampler)

    def estimate_seed_mean(seed_scores: Sequence[bytes]) -> Estimates:
        return average_over_seeds([estimate_statistic(scores) for scores in seed_scores])

    points = []
    for system in dict.fromkeys(name for variant in variants for name in variant.systems):
        paired_system = baseline_system or system
        baseline_scores = (
            get_seed_scores(baseline, paired_system) if paired_system in baseline.systems else []
        )
        for index, variant in enumerate(variants):
            if system not in variant.systems:
                continue
            seed_scores = get_seed_scores(variant, system)
            seed_kendalls = [dev_kendalls.get((run.name, system), np.nan) for run in variant.runs]
            dev_kendall = float(np.mean(seed_kendalls))
            is_paired = bool(baseline_scores) and (index, system) != (0, paired_system)
            is_unchanged = is_paired and set(seed_scores) == set(baseline_scores)
            is_tested = is_paired and not is_unchanged
            estimates = estimate_seed_mean(seed_scores)
            baseline_estimates = estimate_seed_mean(baseline_scores) if is_tested else {}
            for lang in estimates if by_language else [MEAN]:
                estimate, difference = estimates[lang], None
                if is_tested:
                    difference = compute_difference(estimate, baseline_estimates[lang])
                points.append(
                    Point(system, index, lang, estimate, dev_kendall, difference, is_unchanged)
                )
    differences = [point.difference for point in points if point.difference]
    corrected_differences = iter(apply_holm_correction(differences))
    points = [
        replace(point, difference=next(corrected_differences)) if point.difference else point
        for point in points
    ]
    return Comparison(testset, label, statistic, baseline_system, points)


def _resolve_option(
    option: str, value: str | None, choices: Sequence[str], description: str
) -> str:
    """Return `value` if it is in `choices`, or the first choice if `value` is None."""
    if value in choices or (value is None and choices):
        return value or choices[0]
    problem = "has no default" if value is None else f"{value} is not available"
    raise IndicQEError(f"{option} {problem}: the {description} are {', '.join(choices) or 'none'}")


def get_default_testset(run: Run) -> str:
    """Return the first test set of `run`."""
    return str(run.rows["origin"].iloc[0])


def get_shared_rows(runs: Sequence[Run], testset: str) -> pd.DataFrame:
    """Return the rows of `testset`, or raise `IndicQEError` unless all `runs` have the same."""
    for run in runs:
        if testset not in (testsets := list(run.rows["origin"].unique())):
            raise IndicQEError(
                f"{run.name} was tested on {', '.join(testsets)}, not on {testset}; runs can be "
                "paired only on the same test rows (--testset chooses among them)"
            )
    first_rows, *other_tables = (
        run.rows[run.rows["origin"] == testset].reset_index(drop=True) for run in runs
    )
    for run, rows in zip(runs[1:], other_tables, strict=True):
        if mismatch := _describe_mismatch(first_rows, rows):
            raise IndicQEError(
                f"{runs[0].name} and {run.name} cannot be paired: their rows of {testset} differ "
                f"({mismatch})"
            )
    return first_rows


def _describe_mismatch(expected: pd.DataFrame, actual: pd.DataFrame) -> str:
    if len(expected) != len(actual):
        return f"{len(expected):,} rows against {len(actual):,}"
    shared_columns = expected.columns.intersection(actual.columns)
    changes = expected[shared_columns].compare(actual[shared_columns])
    if changes.empty:
        return ""
    column = changes.iloc[0].dropna().index[0][0]
    return f"in {len(changes):,} rows, first in `{column}` of {expected['id'][changes.index[0]]}"
