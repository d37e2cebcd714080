"""Time indicqe, unbabel-comet and a plain transformers loop, and print a Markdown table.

python -m benchmarks.speed [CASE...]     (docs/speed.md gives the method)
"""

import argparse
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.process import ROOT
from benchmarks.speed import scoring, training
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.results import build_table, load_records
from benchmarks.speed.runner import Runner
from benchmarks.speed.shapes import SHAPES
from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.progress import log_message
from indicqe.utils.tables import print_tables

CASES: dict[str, Callable[[Runner, Inputs], None]] = {
    "score": scoring.measure_systems,
    "distinct": scoring.measure_distinct_rows,
    "student": scoring.measure_student,
    "mbr": scoring.measure_mbr,
    "epoch": training.measure_epoch,
    "recipe": training.measure_recipes,
    "monotq": partial(training.measure_architecture, "monotq", 120),
    "alope": partial(training.measure_architecture, "alope", 48),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("cases", nargs="*", choices=[*CASES, "table"], help="by default, every case")
    add("--shapes", choices=SHAPES, default="base")
    add("--scale", type=float, default=1.0, help="multiplies the size of every case")
    add("--repeat", type=int, default=1, help="the number of measurements of each run")
    add("--only", default="", help="skip runs whose names lack this text, such as indicqe or peer")
    add("--profile", action="store_true", help="profile indicqe's runs instead of timing them")
    add("--threads", type=int, default=os.cpu_count())
    add("--work", type=Path, default=ROOT / "artifacts/bench", help="for models, logs and results")
    for command in ("score", "train", "mbr"):
        add(f"--peer-{command}-batch", type=int, help=f"the batch size for comet-{command}")
    options = parser.parse_args()
    if min(options.scale, options.repeat, options.threads) <= 0:
        parser.error("--scale, --repeat and --threads must be positive")

    runner, failed_cases = Runner(options), []
    for name in filter(CASES.__contains__, options.cases or CASES):
        try:
            CASES[name](runner, Inputs(runner))
        except IndicQEError as error:  # the other cases are independent, and slow to repeat
            log_message(f"error: {name}: {error}")
            failed_cases.append(name)
    if not options.profile:
        print_tables([build_table(load_records(runner.results_path))], "markdown")
    if failed_cases:
        sys.exit(f"error: {', '.join(failed_cases)} failed; the table may hold earlier results")


if __name__ == "__main__":
    with exit_on_error():
        main()
