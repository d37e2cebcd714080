"""A temporary copy of the project, in which DVC runs on the sample and tiny random models."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from ruamel.yaml import YAML

ROOT = Path(__file__).parents[1]
PROJECT_FILES = [
    "dvc.yaml",
    "params.yaml",
    ".dvcignore",
    ".gitignore",
    ".dvc/config",
    ".dvc/.gitignore",
]
ALWAYS_CHANGED_STAGES = {"local_files", "save_run"}


def get_environment():
    """Return variables that make a stage's `python` this interpreter, without the network."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {"PATH": path, "HF_HUB_OFFLINE": "1"}


def run_command(project, *command, check=True):
    """Return the output of `command` in `project`. It must fail if and only if not `check`."""
    process = subprocess.run(
        command,
        cwd=project,
        env=os.environ | get_environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (process.returncode == 0) == check, process.stdout
    return process.stdout


def parse_executed_stages(output):
    """Return the stages that DVC's `output` reports as run, except the `always_changed` ones."""
    return set(re.findall(r"Running stage '(.+)'", output)) - ALWAYS_CHANGED_STAGES


def commit_all(project):
    """Commit every file in `project`."""
    run_command(project, "git", "add", "--all")
    run_command(project, "git", "commit", "--quiet", "--message", "State")


def use_tiny_models(project, tiny_model):
    """Set params.yaml in `project` to train `comet` on networks from the fixture `tiny_model`."""
    params = YAML().load(project / "params.yaml")
    params.update(preset="sample", synth_scale="1x", script="native", corpora={})
    params.update(models=["comet"], regimes=["human_only", "two_stage"])
    params["presets"]["sample"]["models"]["comet"].update(base=tiny_model(), epochs=2)
    params["presets"]["sample"]["student"].update(base=tiny_model("bert"), layer=-3, epochs=1)
    params["presets"]["sample"]["guard_encoder"] = tiny_model()
    YAML().dump(params, project / "params.yaml")


def finish_project(project, tiny_model):
    """Create a project in the directory `project`, commit it, and run it with `tiny_model`."""
    (project / ".dvc").mkdir(parents=True)
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, project / name)
    for name in ("pipeline", "stages"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    use_tiny_models(project, tiny_model)
    run_command(project, "git", "init", "--quiet")
    run_command(project, "git", "config", "user.name", "Test")
    run_command(project, "git", "config", "user.email", "test@example.org")
    commit_all(project)
    run_command(project, "dvc", "repro")
