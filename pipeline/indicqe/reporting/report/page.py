"""The report: one self-contained HTML page, and its tables and curves as data."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from indicqe.evaluation.audit.findings import Findings
from indicqe.evaluation.audit.markdown import summarise_findings
from indicqe.evaluation.summary import is_sample
from indicqe.reporting.charts import COLOURS
from indicqe.reporting.names import REGIMES, get_language_name
from indicqe.reporting.report import data, held_out, leaderboard, plots, slices
from indicqe.reporting.report.findings import describe_findings
from indicqe.reporting.report.outliers import find_outliers
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.stats.estimates import get_language_pairs
from indicqe.utils.tables import Cell, Table

# The lowest value that gets full intensity, so that a table of values near zero stays pale.
_MIN_FULL_INTENSITY_VALUE = 0.3


@dataclass(frozen=True)
class Report:
    """The outputs of the report stage."""

    html: str
    tables: list[Table]
    """The tables of the page, in order. None quotes a sentence."""
    curves: dict[str, pd.DataFrame]
    """For `dvc plots`."""


def make_report(
    outputs: RunOutputs,
    error_corpora: Mapping[str, pd.DataFrame],
    distribution_fit: Mapping[str, Any],
    audit: Findings,
) -> Report:
    """Render the report of `outputs`.

    `error_corpora` has the real and synthetic rows whose error distributions are compared.
    `distribution_fit` is the content of realism.json, and `audit` that of audit.json.
    """
    headline = outputs.headline_target
    learning_curves = plots.get_learning_curves(outputs)
    by_quality = slices.slice_by_quality(outputs)
    rated_rows = outputs.get_test_rows(headline).dropna(subset=headline.label)
    tables: list[Table] = []
    environment = Environment(
        loader=PackageLoader("indicqe.reporting.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"language": get_language_name, "scale": _Scale.from_cells}
    environment.tests["numeric"] = _is_numeric
    html = environment.get_template("page.html").render(
        params=outputs.params,
        featured_model=outputs.featured_model,
        headline=headline,
        baselines=[name for name in outputs.scores if name not in outputs.models],
        sample_testsets=dict.fromkeys(
            target.testset for target in outputs.evaluation_targets if is_sample(target.testset)
        ),
        findings=describe_findings(outputs, audit),
        leaderboards=[
            (
                leaderboard.make_leaderboard(outputs, target),
                list(leaderboard.make_published_tables(outputs, target)),
            )
            for target in outputs.evaluation_targets
        ],
        heat_maps=[
            leaderboard.make_heat_map(outputs, target) for target in outputs.evaluation_targets
        ],
        held_out_model_tables=list(held_out.make_model_tables(outputs)),
        held_out_language_tables=list(held_out.make_language_tables(outputs)),
        secondary_tables=list(leaderboard.make_secondary_tables(outputs)),
        curve_charts=plots.draw_curve_charts(learning_curves),
        regimes=REGIMES,
        scatter_charts=plots.draw_scatter_charts(outputs),
        languages=sorted(set(get_language_pairs(rated_rows))),
        colours=COLOURS,
        by_quality=list(slices.make_slice_tables(by_quality, "quality")),
        by_error_type=list(
            slices.make_slice_tables(slices.slice_by_error_type(outputs), "error type")
        ),
        outliers=find_outliers(outputs),
        error_tables=list(data.make_error_tables(error_corpora)),
        distribution_fit=distribution_fit,
        audit_summary=summarise_findings(audit),
        audit_tables=list(data.make_audit_tables(audit)),
        signatures=leaderboard.make_signature_table(outputs),
        collect_table=tables.append,
    )
    columns = ["system", "value", "low", "high"]
    terciles = [slices.TERCILE_NAMES.index(name) + 1 for name in by_quality["slice"]]
    curves = {
        "learning": learning_curves,
        "leaderboard": outputs.get_means(headline).reset_index()[columns].dropna(subset="value"),
        "quality": by_quality.assign(third=terciles)[["third", *columns]].dropna(subset="value"),
    }
    return Report(html, tables, curves)


@dataclass(frozen=True)
class _Scale:
    """Maps a table's values to percentages, on an axis that includes zero."""

    low: float
    high: float

    @classmethod
    def from_cells(cls, cells: Iterable[str], include_intervals: bool = False) -> Self:
        """Return the scale of the numeric `cells`, and of their bounds if `include_intervals`."""
        values = [0.0]
        for cell in cells:
            if isinstance(cell, Cell):
                values += (cell.value, cell.low, cell.high) if include_intervals else (cell.value,)
        finite_values = list(filter(math.isfinite, values))
        return cls(min(finite_values), max(finite_values))

    def get_position(self, value: float) -> int:
        """Return the position of `value` on the axis, in percent."""
        return round(100 * (value - self.low) / (self.high - self.low or 1))

    def get_intensity(self, value: float) -> int:
        """Return the colour intensity or bar length for `value`, in percent."""
        return round(100 * abs(value) / max(self.high, -self.low, _MIN_FULL_INTENSITY_VALUE))


def _is_numeric(cell: str) -> bool:
    return isinstance(cell, Cell) and not math.isnan(cell.value)
