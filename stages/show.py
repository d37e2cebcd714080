"""Print the last run's table and what to try next. `make run` ends with this; DVC never runs it."""

import json
from pathlib import Path

import pandas as pd

from indicqe.evaluation.held_out.summary import make_summary_tables
from indicqe.evaluation.summary import print_summary
from indicqe.evaluation.systems import get_model_name
from indicqe.utils.errors import exit_on_error
from indicqe.utils.tables import print_tables
from stages import paths

_NEXT_STEPS = f"""
The findings are in {paths.REPORT}, and the models in {paths.MODELS}. Try next, with the
environment activated{" (source .venv/bin/activate)" * Path(".venv").is_dir()}:

  dvc exp run -S synth_scale=4x     four times the synthetic rows
  dvc exp run -S script=roman       romanized text
  dvc exp run -S preset=cpu         real human judgements
  indicqe compare                   whether a difference is real
  indicqe score --help              score your own translations

An experiment leaves its settings in params.yaml and its models in artifacts/. `dvc exp list` names
the runs, this one as repro-N, and `dvc exp apply NAME` restores one."""


def main() -> None:
    print_summary(pd.read_csv(paths.RESULTS, dtype={"testset": str}))
    best_model = get_model_name(json.loads(paths.HEADLINE.read_bytes())["best_model"] or "")
    figures = pd.read_csv(paths.HELD_OUT_RESULTS, dtype={"system": str})
    print_tables(make_summary_tables(figures, best_model), "text")
    print(_NEXT_STEPS)


if __name__ == "__main__":
    with exit_on_error():
        main()
