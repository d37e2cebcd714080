"""Paired tests of variants on the held-out challenge pairs, in each target language."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from indicqe.evaluation.held_out.figures import FACTS, POOLED, estimate_figures
from indicqe.evaluation.held_out.kinds import WEAK_MT
from indicqe.evaluation.held_out.outcomes import ROW_COLUMNS
from indicqe.evaluation.held_out.summary import (
    DETECTION_FIGURES,
    FALSE_ALARM_FIGURES,
    format_figure_name,
)
from indicqe.evaluation.summary import SAMPLE_NOTE, is_sample
from indicqe.languages import find_language
from indicqe.reporting.comparison.variants import Sweep, Variant
from indicqe.scoring.predictions import compute_shared_dev_kendall
from indicqe.stats.estimates import Estimate, Estimates, average_over_seeds
from indicqe.stats.paired import Difference, apply_holm_correction, compute_difference
from indicqe.utils.errors import IndicQEError
from indicqe.utils.tables import Table, format_number, format_with_interval

_TITLE = "Held-out challenge pairs"
_FIGURES = {
    format_figure_name(*key): key
    for key in (
        *DETECTION_FIGURES,
        *((WEAK_MT, "charge"), (FACTS, "charge"), (FACTS, "marked")),
        *FALSE_ALARM_FIGURES,
    )
}


class _Result(NamedTuple):
    """One variant's figures in one language."""

    rows: pd.DataFrame
    figures: Estimates
    """Keyed by display name."""


class _Point(NamedTuple):
    figure: str
    variant_index: int
    baseline: Estimate | None
    estimate: Estimate | None
    difference: Difference | None


def make_held_out_tables(
    variants: Sequence[Variant],
    sweep: Sweep,
    system: str | None = None,
    baseline_system: str | None = None,
    lang: str | None = None,
) -> list[Table]:
    """Return a table of each variant against the first, or none if no run has held-out pairs.

    Args:
        variants: The baseline, then the variants to compare with it.
        sweep: Names the variants.
        system: By default, the one with the highest dev τ. A variant without it uses its own best.
        baseline_system: The system of the first variant, if it is to be another than `system`.
        lang: The only language to show. By default, each language and their pooled rows.
    """
    systems = _choose_systems(variants, system, baseline_system)
    seed_outcomes = [
        [run.held_out[name] for run in variant.runs] if name else []
        for variant, name in zip(variants, systems, strict=True)
    ]
    all_outcomes = [outcomes for seeds in seed_outcomes for outcomes in seeds]
    languages = sorted({code for outcomes in all_outcomes for code in outcomes["lang"].unique()})
    if lang:
        lang = lang if lang in languages else find_language(lang).code
        _validate_choice("--lang", lang, languages)
    if len(variants) < 2 or not languages:
        return []
    results = {
        code: [_estimate_result(seeds, [code]) for seeds in seed_outcomes]
        for code in ([lang] if lang else languages)
    }
    paired_languages = [
        code for code, row in results.items() if _have_same_rows(list(compress(row, systems)))
    ]
    if len(paired_languages) > 1:
        results[POOLED] = [_estimate_result(seeds, paired_languages) for seeds in seed_outcomes]
    points = [(code, point) for code, row in results.items() for point in _make_points(row)]
    columns = {
        "language": [code for code, _ in points],
        "figure": [point.figure for _, point in points],
        sweep.name.split(".")[-1]: [sweep.values[point.variant_index] for _, point in points],
        "n": [_format_sample_sizes(point) for _, point in points],
        "first run": [_format_value(point.baseline) for _, point in points],
        "this run": [_format_value(point.estimate) for _, point in points],
        "difference [95%]": [_format_difference(point.difference) for _, point in points],
        "verdict": [point.difference.verdict if point.difference else "" for _, point in points],
    }
    notes = [
        f"{value}: {name}." if name else f"{value} has no held-out figures."
        for value, name in zip(sweep.values, systems, strict=True)
    ]
    notes.append("Higher is better. Verdicts and intervals have Holm's correction per language.")
    if unpaired := [code for code in results if code not in (*paired_languages, POOLED)]:
        notes.append(
            f"Not all runs have the same pairs in {', '.join(unpaired)}: a difference needs the "
            f"first run's pairs, and `{POOLED}` leaves these languages out."
        )
    if any(is_sample(outcomes["origin"].iloc[0]) for outcomes in all_outcomes):
        notes.append(f"This is a {SAMPLE_NOTE}.")
    return [Table.from_columns(_TITLE, columns, " ".join(notes), text_columns=3)]


def _choose_systems(
    variants: Sequence[Variant], system: str | None, baseline_system: str | None
) -> list[str | None]:
    """Return the system to show for each of `variants`, or None if it has no held-out figures."""
    runs = [run for variant in variants for run in variant.runs]
    dev_kendalls = compute_shared_dev_kendall(
        {(run.name, name): taus for run in runs for name, taus in run.dev_by_language.items()}
    )
    variant_taus = [
        {
            name: float(
                np.mean([dev_kendalls.get((run.name, name), -np.inf) for run in variant.runs])
            )
            for name in variant.runs[0].held_out
            if all(name in run.held_out for run in variant.runs)
        }
        for variant in variants
    ]
    candidates = [item for taus in variant_taus for item in taus.items()]
    if system:
        _validate_choice("--system", system, list(dict(candidates)))
    elif candidates:
        system = max(candidates, key=lambda item: item[1])[0]
    preferences = [baseline_system or system, *[system] * (len(variants) - 1)]
    return [
        name if name in taus else max(taus, key=taus.__getitem__, default=None)
        for name, taus in zip(preferences, variant_taus, strict=True)
    ]


def _validate_choice(option: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise IndicQEError(
            f"{option} {value} has no held-out figures; those that have are "
            f"{', '.join(choices) or 'none'}"
        )


def _estimate_result(seeds: Sequence[pd.DataFrame], languages: Sequence[str]) -> _Result | None:
    """Return the mean over `seeds` in `languages`, or None unless all have the same rows there."""
    tables = [table[table["lang"].isin(languages)].reset_index(drop=True) for table in seeds]
    if not tables or tables[0].empty:
        return None
    rows = tables[0][ROW_COLUMNS]
    if not all(table[ROW_COLUMNS].equals(rows) for table in tables):
        return None
    runs = [estimate_figures(table) for table in tables]
    keys = {name: key for name, key in _FIGURES.items() if all(key in run for run in runs)}
    named_runs = [{name: run[key] for name, key in keys.items()} for run in runs]
    return _Result(rows, average_over_seeds(named_runs))


def _have_same_rows(results: Sequence[_Result | None]) -> bool:
    first = results[0]
    return all(first and result and result.rows.equals(first.rows) for result in results)


def _make_points(results: Sequence[_Result | None]) -> Iterator[_Point]:
    """Yield each figure of each of `results` against the first, as one family of tests."""
    is_paired = [_have_same_rows([results[0], result]) for result in results]
    points = []
    for figure in _FIGURES:
        baseline, *estimates = (
            result.figures.get(figure) if result else None for result in results
        )
        for index, estimate in enumerate(estimates, start=1):
            difference = None
            if baseline and estimate and is_paired[index]:
                difference = compute_difference(estimate, baseline)
            if baseline or estimate:
                points.append(_Point(figure, index, baseline, estimate, difference))
    corrected = iter(
        apply_holm_correction([point.difference for point in points if point.difference])
    )
    for point in points:
        yield point._replace(difference=next(corrected)) if point.difference else point


def _format_sample_sizes(point: _Point) -> str:
    sizes = (estimate.sample_size for estimate in (point.baseline, point.estimate) if estimate)
    return ", ".join(map(str, dict.fromkeys(sizes)))


def _format_value(estimate: Estimate | None) -> str:
    return format_number(estimate.value) if estimate else ""


def _format_difference(difference: Difference | None) -> str:
    if difference is None:
        return ""
    return format_with_interval(difference.value, difference.low, difference.high, signed=True)
