"""Save a plain `dvc repro` as an experiment, so that later runs can be compared with it."""

import os
from pathlib import Path

from indicqe.reporting.comparison.experiments import save_run
from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.progress import log_message


def main() -> None:
    # DVC itself saves the result of `dvc exp run`.
    if "DVC_EXP_NAME" in os.environ:
        return
    try:
        save_run(Path.cwd())
    except (IndicQEError, OSError) as error:
        # Every output is complete by now, so a git failure must not fail `dvc repro`.
        log_message(f"This run was not saved as an experiment: {error}")


if __name__ == "__main__":
    with exit_on_error():
        main()
