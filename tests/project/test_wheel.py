"""End to end: sdist, wheel, an install outside the checkout, a pipeline run, and a clone of it."""

import json
import math
import os
import re
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML

from indicqe.project import templates
from indicqe.serialization.config import read_config
from indicqe.training.pretraining import Pretrained

ROOT = Path(__file__).parents[2]
MODEL_DIRECTORY = "artifacts/models/crossqe-two_stage"
INPUT_CSV = "src,mt\nGood night.,शुभ रात्रि।\nThe well is dry.,कुआँ गीला है।\n"


@pytest.fixture(scope="module")
def work_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("wheel")


@pytest.fixture(scope="module")
def run_command(work_directory):
    """Runs a command with `work_directory/venv` activated and no git identity."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GIT_", "XDG_", "PYTHON"))
    }
    environment = inherited | {
        "PATH": f"{work_directory / 'venv/bin'}{os.pathsep}{os.environ['PATH']}",
        "HOME": str(work_directory / "home"),
        "GIT_CONFIG_NOSYSTEM": "1",
        "HF_HUB_OFFLINE": "1",
    }

    def run_in_directory(directory, *command):
        result = subprocess.run(
            command, cwd=directory, env=environment, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run_in_directory


@pytest.fixture(scope="module")
def sdist(run_command, work_directory):
    run_command(
        ROOT, sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", work_directory
    )
    return next(work_directory.glob("*.tar.gz"))


@pytest.fixture(scope="module")
def project(run_command, work_directory, sdist):
    pip = (sys.executable, "-m", "pip")
    offline_options = ("--no-deps", "--no-index", "--no-cache-dir")
    run_command(work_directory, *pip, "wheel", *offline_options, "--no-build-isolation", sdist)
    run_command(work_directory, sys.executable, "-m", "venv", "--without-pip", "venv")
    (wheel,) = work_directory.glob("*.whl")
    run_command(work_directory, *pip, "--python", "venv", "install", *offline_options, wheel)
    # This exposes the dependencies but not the editable install: .pth files are not recursive.
    (site_packages,) = work_directory.glob("venv/lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run_command(work_directory, "indicqe", "init", "project")
    return work_directory / "project"


@pytest.fixture(scope="module")
def trained_project(run_command, project, tiny_model):
    """The project after a run of the `best` preset's recipe on the sample."""
    params = YAML().load(project / "params.yaml")
    params.update(preset="sample", models=["crossqe"], regimes=["two_stage"])
    preset = params["presets"]["sample"]
    preset["guard_encoder"] = tiny_model()
    mix = dict(params["presets"]["best"]["synthesis"]["mix"])
    preset["synthesis"].update(mix=mix, masked_lm=tiny_model())
    preset["training"].update(synthetic_loss="ranking", masked_lm_rows=32)
    preset["models"]["crossqe"].update(base=tiny_model(), epochs=1)
    YAML().dump(params, project / "params.yaml")
    run_command(project, "python", "-m", "dvc", "repro")
    return project


def score_rows(run_command, project, output_path):
    input_path = output_path.with_name("rows.csv")
    input_path.write_text(INPUT_CSV, encoding="utf-8")
    # The tiny model has random weights, so its dev τ may be too low for calibrated scores.
    options = ("--raw", "-m", MODEL_DIRECTORY, "--lang", "hi", "-o", output_path)
    run_command(project, "indicqe", "score", *options, input_path)
    return [json.loads(line)["score"] for line in output_path.read_bytes().splitlines()]


def test_sdist_excludes_pipeline_outputs(sdist):
    with tarfile.open(sdist) as archive:
        top_level_names = {Path(name).parts[1] for name in archive.getnames()}
    assert {"pipeline", "stages", "dvc.yaml"} < top_level_names
    assert not top_level_names & {"artifacts", "metrics", "dvc.lock"}


def test_wheel_creates_same_project_as_checkout(run_command, work_directory, project):
    module_path = run_command(
        work_directory, "python", "-c", "import indicqe; print(indicqe.__file__)"
    )
    assert Path(module_path).is_relative_to(work_directory)
    root_commit = run_command(project, "git", "rev-list", "--max-parents=0", "HEAD").strip()
    committed_names = run_command(
        project, "git", "ls-tree", "-r", "--name-only", root_commit
    ).splitlines()
    assert set(committed_names) == {
        *templates.read_pipeline_files(),
        *templates.read_config_files(),
    }


def test_pretrain_stage_trains_phases_that_model_continues_from(trained_project):
    pretrained = Pretrained.load(trained_project / "artifacts/pretrained/crossqe-two_stage")
    [weights], [validations] = pretrained.weights.values(), pretrained.validations.values()
    assert weights and all(tensor.isfinite().all() for tensor in weights.values())
    assert {validation.phase for validation in validations} == {"text", "synthetic"}
    history = read_config(trained_project / MODEL_DIRECTORY).history
    assert history.validations[: len(validations)] == validations
    assert "human" in history.validations[-1].phase


def test_crossqe_is_evaluated_without_and_with_reference(trained_project):
    results = pd.read_csv(trained_project / "metrics/results.csv")
    means = results.query("statistic == 'kendall' and lang == 'mean'").dropna(subset="value")
    assert {"crossqe-two_stage", "crossqe-two_stage+ref"} < set(means["system"])


def test_clone_pulls_outputs_and_reproduces_scores(run_command, work_directory, trained_project):
    dvc = ("python", "-m", "dvc")
    assert run_command(trained_project, "git", "ls-files", "--others", "--exclude-standard") == ""
    expected_scores = score_rows(run_command, trained_project, work_directory / "project.jsonl")
    assert len(set(expected_scores)) == 2 and all(map(math.isfinite, expected_scores))

    run_command(
        trained_project, *dvc, "remote", "add", "--default", "shared", work_directory / "remote"
    )
    run_command(trained_project, "git", "commit", "-am", "Run")
    run_command(trained_project, *dvc, "push")
    run_command(work_directory, "git", "clone", trained_project, "clone")
    clone = work_directory / "clone"
    assert not (clone / MODEL_DIRECTORY).exists()
    run_command(clone, *dvc, "pull")
    # These two stages are `always_changed`.
    rerun_stages = re.findall(r"Running stage '(.+)'", run_command(clone, *dvc, "repro"))
    assert rerun_stages == ["local_files", "save_run"]
    assert run_command(clone, "git", "status", "--porcelain") == ""
    assert score_rows(run_command, clone, work_directory / "clone.jsonl") == expected_scores
