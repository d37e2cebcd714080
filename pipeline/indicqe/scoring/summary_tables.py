"""A `Summary` as tables for a paper: our score, chrF++ and BLEU, with significance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from indicqe.scoring.summary import Summary, SystemDifference
from indicqe.stats.significance import ALPHA, BETTER, MIN_SOURCES, WORSE
from indicqe.utils.tables import Table, format_number, format_p_value

_MODEL_METRIC = "IndicQE"
_UNDEFINED = "-"

type LanguagePair = tuple[str, str]


@dataclass(frozen=True)
class MetricColumn:
    """One metric's results in one language pair, in the order of the `Summary`."""

    name: str
    digits: int
    scores: dict[str, float]
    row_counts: list[int]
    differences: list[SystemDifference]

    def format_scores(self) -> list[str]:
        """Return a cell for each system, starred if it is significantly below the best."""
        scores = {system: score for system, score in self.scores.items() if not math.isnan(score)}
        best = max(scores, key=scores.__getitem__, default=None)
        worse_systems = {
            pair.b if pair.a == best else pair.a
            for pair in self.differences
            if (best, pair.verdict) in ((pair.a, BETTER), (pair.b, WORSE))
        }
        return [
            format_number(score, self.digits, undefined=_UNDEFINED)
            + "*" * (system in worse_systems)
            for system, score in self.scores.items()
        ]

    def format_differences(self) -> list[str]:
        """Return a cell for each pair of systems: the difference, and its p-value."""
        return [
            format_number(pair.difference, self.digits, signed=True, undefined=_UNDEFINED)
            + f" ({format_p_value(pair.p, _UNDEFINED)})"
            for pair in self.differences
        ]


def make_metric_columns(summary: Summary, pair: LanguagePair) -> list[MetricColumn]:
    """Return the results of `summary` in `pair`: the model's, then each string metric's."""
    means = [mean for mean in summary.systems if (mean.src_lang, mean.lang) == pair]
    columns = [
        MetricColumn(
            _MODEL_METRIC,
            3,
            {mean.system: mean.mean for mean in means},
            [mean.rows for mean in means],
            _select_differences(summary.differences, pair),
        )
    ]
    for metric in summary.string_metrics:
        results = [result for result in metric.systems if (result.src_lang, result.lang) == pair]
        scores = {result.system: result.score for result in results}
        row_counts = [result.rows for result in results]
        differences = _select_differences(metric.differences, pair)
        columns.append(MetricColumn(metric.name, 1, scores, row_counts, differences))
    return columns


def make_summary_tables(summary: Summary) -> Iterator[Table]:
    """Yield for each language pair of `summary` its systems' scores, then their differences."""
    signatures = [
        f"{_MODEL_METRIC}: {summary.signature}.",
        *(f"{metric.name}: {metric.signature}." for metric in summary.string_metrics),
    ]
    test_note = (
        "Two-sided paired t test over sources"
        + " (jackknife standard errors for chrF++ and BLEU)" * bool(summary.string_metrics)
        + ", Holm-corrected over the pairs of systems for each metric."
    )
    for pair in dict.fromkeys((mean.src_lang, mean.lang) for mean in summary.systems):
        metrics, title = make_metric_columns(summary, pair), "-".join(pair)
        model, differences = metrics[0], metrics[0].differences
        columns = {
            "System": [system or "all" for system in model.scores],
            "Rows": [f"{count:,}" for count in model.row_counts],
            **{metric.name: metric.format_scores() for metric in metrics},
        }
        if metrics[-1].row_counts != model.row_counts:
            columns["Rows with references"] = [f"{count:,}" for count in metrics[-1].row_counts]
        notes = [f"*: below the column's best at p < {ALPHA}.", test_note] if differences else []
        yield Table.from_columns(f"Systems, {title}", columns, " ".join([*notes, *signatures]))
        if differences:
            columns = {
                "System": [difference.a or "all" for difference in differences],
                "Against": [difference.b or "all" for difference in differences],
                **{f"{metric.name} (p)": metric.format_differences() for metric in metrics},
            }
            note = f"{test_note} A test needs {MIN_SOURCES} shared sources."
            yield Table.from_columns(f"Differences, {title}", columns, note, text_columns=2)


def make_flag_table(summary: Summary) -> Table:
    """Return the number of rows with each flag, for each system of `summary`."""
    rows = [
        (f"{mean.src_lang}-{mean.lang}", mean.system or "all", flag, f"{count:,}")
        for mean in summary.systems
        for flag, count in mean.flags.items()
    ]
    return Table("Flags", ["Languages", "System", "Flag", "Rows"], rows, text_columns=3)


def _select_differences(
    differences: list[SystemDifference], pair: LanguagePair
) -> list[SystemDifference]:
    return [result for result in differences if (result.src_lang, result.lang) == pair]
