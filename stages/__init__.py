"""One thin script per DVC stage, run as `python -m stages.NAME` from the project's root."""

__lazy_modules__ = ["ruamel.yaml"]

import atexit
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
# In the copy where a queued experiment runs, DVC_ROOT is still the workspace.
WORKSPACE_ROOT = Path(os.environ.get("DVC_ROOT", _ROOT))


def _switch_interpreter() -> None:
    """Replace this process with the same command under the Python that ran `indicqe init`."""
    record_path = WORKSPACE_ROOT / ".dvc/tmp/indicqe-python"
    python = record_path.read_text(encoding="utf-8") if record_path.is_file() else sys.executable
    # Python 3.9 and older have no sys.orig_argv.
    if python != sys.executable and Path(python).is_file() and hasattr(sys, "orig_argv"):
        os.execv(python, [python, *sys.orig_argv[1:]])
    sys.exit(f"error: {sys.executable} has no indicqe; activate the environment that has it")


def _add_uncached_outputs_to_git() -> None:
    """Add the `cache: false` outputs to git's index. DVC's core.autostage adds only dvc.lock."""
    uncached_paths = [
        path
        for stage in YAML(typ="safe").load(_ROOT / "dvc.yaml")["stages"].values()
        for section in ("outs", "metrics", "plots")
        for output in stage.get(section, ())
        if isinstance(output, dict)
        for path, options in output.items()
        if options.get("cache") is False and Path(path).exists()
    ]
    subprocess.run(["git", "add", "--", *uncached_paths], capture_output=True)


if find_spec("indicqe") is None:
    _switch_interpreter()

# Run the library that dvc.yaml depends on: the one in this project, or in this queued copy of it.
# The installed one may be another version, or another checkout.
sys.path.insert(0, str(_ROOT / "pipeline"))

# Not at the top: before the switch, the interpreter may lack these packages.
from ruamel.yaml import YAML  # noqa: E402

from indicqe.utils.startup import tune_garbage_collector  # noqa: E402

tune_garbage_collector()
if "DVC_STAGE" in os.environ:
    atexit.register(_add_uncached_outputs_to_git)
