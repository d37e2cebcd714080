"""Write the run's report, its tables as Markdown and LaTeX, and the curves for `dvc plots`."""

import json
from pathlib import Path

import pandas as pd
import pyarrow.dataset

from indicqe.config.params import load_params
from indicqe.evaluation.systems import read_system_predictions
from indicqe.reporting.report.outputs import RunOutputs, read_statistics
from indicqe.reporting.report.page import make_report
from indicqe.segments import make_table, read_table
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_text
from indicqe.utils.tables import write_csv
from stages import paths

_MAX_SAMPLE_ROWS = 50_000


def main() -> None:
    params = load_params()
    outputs = RunOutputs(
        params,
        read_table(paths.get_prepared_path("test")),
        pd.read_parquet(paths.SCORES).filter(like="score:").rename(columns=_get_system_name),
        read_system_predictions(params.systems, paths.PREDICTIONS),
        read_statistics(paths.RESULTS),
        read_statistics(paths.COMPARISONS),
        json.loads(paths.SIGNATURES.read_bytes()),
        read_statistics(paths.HELD_OUT_RESULTS),
    )
    headline_target = outputs.evaluation_targets[0]
    annotated_rows = {
        "training set": _read_sample(paths.get_prepared_path("train")),
        headline_target.testset: outputs.get_test_rows(headline_target),
        "synthetic": _read_sample(paths.SYNTHETIC),
    }
    distribution_fit, audit = (
        json.loads((paths.METRICS / name).read_bytes()) for name in ("realism.json", "audit.json")
    )
    report = make_report(outputs, annotated_rows, distribution_fit, audit)
    write_text(report.html, paths.REPORT)
    markdown = "\n".join(table.render_markdown() for table in report.tables)
    write_text(markdown, paths.METRICS / "tables.md")
    latex = "\n".join(table.render_latex() for table in report.tables)
    write_text(latex, paths.METRICS / "tables.tex")
    for name, curve in report.curves.items():
        write_csv(curve, paths.METRICS / "plots" / f"{name}.csv", "%.4f")


def _get_system_name(column: str) -> str:
    return column.removeprefix("score:")


def _read_sample(path: Path) -> pd.DataFrame:
    """Return evenly spaced rows of the segment table at `path`, which may have millions."""
    dataset = pyarrow.dataset.dataset(path)
    if not (row_count := dataset.count_rows()):
        return make_table([])
    indices = list(range(0, row_count, 1 + row_count // _MAX_SAMPLE_ROWS))
    return make_table(dataset.take(indices, columns=["origin", "lang", "spans"]).to_pylist())


if __name__ == "__main__":
    with exit_on_error():
        main()
