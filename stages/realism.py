"""Report how closely the distribution of synthetic errors fits that of the annotated errors."""

import pyarrow.dataset

from indicqe.config.params import load_params
from indicqe.segments import make_table, read_table
from indicqe.synthesis.profile import read_profiles
from indicqe.synthesis.report import make_distribution_report, render_distribution_markdown
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_json, write_text
from stages import paths

# The first rows are a representative sample, since all rows are drawn in the same way.
_MAX_SAMPLE_ROWS = 50_000


def main() -> None:
    params = load_params()
    report = make_distribution_report(
        make_table(pyarrow.dataset.dataset(paths.SYNTHETIC).head(_MAX_SAMPLE_ROWS).to_pylist()),
        read_table(paths.get_prepared_path("train")),
        read_table(paths.get_prepared_path("seed")),
        read_profiles(paths.PROFILES),
        params.active.synthesis,
        params.seed,
    )
    write_json(report, paths.METRICS / "realism.json")
    write_text(render_distribution_markdown(report), paths.METRICS / "realism.md")


if __name__ == "__main__":
    with exit_on_error():
        main()
