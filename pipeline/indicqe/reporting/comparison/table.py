"""The table and the notes that present a comparison."""

import math
import shlex
from collections import Counter
from collections.abc import Sequence

from indicqe.evaluation.summary import SAMPLE_NOTE, is_sample
from indicqe.reporting.comparison.pairing import Comparison, Point
from indicqe.reporting.comparison.runs import WORKSPACE
from indicqe.reporting.comparison.variants import Sweep, Variant
from indicqe.reporting.names import STATISTIC_NAMES, EvaluationTarget
from indicqe.stats.estimates import MEAN
from indicqe.stats.significance import BETTER, NOT_SIGNIFICANT, WORSE
from indicqe.utils.tables import Table, format_number, format_optional_number, format_with_interval


def get_title(comparison: Comparison) -> str:
    """Return a title that names the statistic, the test set and the label of `comparison`."""
    target = EvaluationTarget(comparison.testset, comparison.label)
    return f"{STATISTIC_NAMES[comparison.statistic]} {target}"


def find_changed_systems(comparison: Comparison) -> list[str]:
    """Return the systems of `comparison`, except those with the same scores in every run."""
    points = comparison.points
    unchanged_systems = (
        {point.system for point in points if point.is_unchanged}
        - {point.system for point in points if point.variant_index and not point.is_unchanged}
        - {comparison.baseline_system}
    )
    systems = dict.fromkeys(point.system for point in points)
    return [system for system in systems if system not in unchanged_systems]


def make_differences_table(comparison: Comparison, sweep: Sweep) -> Table:
    """Return a row for each changed system of `comparison` at each value of `sweep`."""
    systems = find_changed_systems(comparison)
    points = [point for point in comparison.points if point.system in systems]
    points.sort(key=lambda point: (systems.index(point.system), point.lang != MEAN, point.lang))
    has_languages = any(point.lang != MEAN for point in points)
    columns = {
        "system": [point.system for point in points],
        "language": [point.lang for point in points] if has_languages else [],
        sweep.name.split(".")[-1]: [sweep.values[point.variant_index] for point in points],
        "dev τ": [
            format_optional_number(point.dev_kendall) if point.lang == MEAN else ""
            for point in points
        ],
        "test": [format_number(point.estimate.value) for point in points],
        "seeds' sd": [
            format_optional_number(point.estimate.seed_standard_deviation) for point in points
        ],
        "difference [95%]": [_format_difference(point) for point in points],
        "verdict": [point.difference.verdict if point.difference else "" for point in points],
    }
    note = " ".join(_make_notes(comparison, sweep, systems))
    return Table.from_columns(get_title(comparison), columns, note, 2 + has_languages)


def describe_best_run(comparison: Comparison, variants: Sequence[Variant]) -> str:
    """Return which of `variants` has the highest dev τ in `comparison`, and how to keep it."""
    points = [point for point in comparison.points if not math.isnan(point.dev_kendall)]
    if not points:
        return "`dvc exp apply RUN` restores a run's settings and models; then commit them."
    best_point = max(points, key=lambda point: (point.dev_kendall, -point.variant_index))
    name = variants[best_point.variant_index].runs[0].name
    finding = (
        f"Highest dev τ: {best_point.system} of {name} ({format_number(best_point.dev_kendall)})."
    )
    if name == WORKSPACE:
        return f"{finding} To keep it, commit the workspace."
    return (
        f"{finding} To keep it, run `dvc exp apply {shlex.quote(name)}` and commit.\n"
        "`git checkout params.yaml` does not restore the models in artifacts/."
    )


def _make_notes(comparison: Comparison, sweep: Sweep, changed_systems: list[str]) -> list[str]:
    points, notes = comparison.points, []
    if differences := [point.difference for point in points if point.difference]:
        count_by_significance = Counter(difference.verdict for difference in differences)
        counts = (
            f"{count_by_significance[name]} {name}" for name in (BETTER, WORSE, NOT_SIGNIFICANT)
        )
        baseline_system = comparison.baseline_system or "the same system"
        notes += [
            f"Against {baseline_system} of {sweep.name} {sweep.values[0]}: {', '.join(counts)}.",
            "Verdicts and intervals allow for the number of comparisons (Holm).",
        ]
        if any(
            1 in (difference.a.seed_count, difference.b.seed_count) for difference in differences
        ):
            notes.append("With one seed, a difference may be that seed's luck.")
    changed_points = [point for point in points if point.system in changed_systems]
    if any(not math.isnan(point.dev_kendall) for point in changed_points):
        notes.append("Choose settings by dev τ: the best test figure of many is too high.")
    systems = dict.fromkeys(point.system for point in points)
    if unchanged_systems := [system for system in systems if system not in changed_systems]:
        notes.append(f"The same scores in every run: {', '.join(unchanged_systems)}.")
    if any(
        point.variant_index and not (point.difference or point.is_unchanged) for point in points
    ):
        notes.append("A system that the first run lacks is compared only with --against SYSTEM.")
    reasons = {
        point.system: point.estimate.undefined_reason
        for point in changed_points
        if point.estimate.undefined_reason
    }
    notes += [f"{system} is undefined: {reason}." for system, reason in reasons.items()]
    return notes + [f"This is a {SAMPLE_NOTE}."] * is_sample(comparison.testset)


def _format_difference(point: Point) -> str:
    if (difference := point.difference) is None:
        return "same scores" if point.is_unchanged else ""
    text = format_with_interval(difference.value, difference.low, difference.high, signed=True)
    has_note = difference.note and not math.isnan(difference.value)
    return f"{text} ({difference.note})" if has_note else text
