"""`indicqe compare` under real DVC, with the real `save_run` after a trivial `evaluate`."""

import hashlib
import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from dvc.cli import main as dvc_main
from dvc_project import ROOT, get_environment
from held_out_rows import make_held_out_rows, make_held_out_scores
from ruamel.yaml import YAML
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.evaluation.held_out.outcomes import concat_outcomes, make_outcomes
from indicqe.reporting.comparison import experiments
from indicqe.reporting.comparison.lock_file import HELD_OUT_PATH
from indicqe.utils.errors import IndicQEError

pytestmark = pytest.mark.filterwarnings("ignore:_NoneStep")

ROW_COUNT = 240
# Less noise gives a higher test τ, and a higher dev τ except at 8x.
NOISE_AND_DEV_TAU = {"0x": (4, 0.1), "1x": (1, 0.3), "4x": (0.2, 0.5), "8x": (0.1, 0.2)}


def run_git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def run_dvc(*arguments):
    assert dvc_main(list(arguments)) == 0


def run_compare(*arguments):
    output = CliRunner().invoke(app, ["compare", *arguments], catch_exceptions=False).output
    return " ".join(output.split())


def replace_text(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")


def list_experiment_names():
    return [experiment.name for experiment in experiments.list_experiments(Path.cwd())]


def write_outputs(directory, noise, dev_tau, testset="mine"):
    labels, errors = np.random.default_rng(0).normal(size=(2, ROW_COUNT))
    (directory / "predictions").mkdir(parents=True)
    metadata = {"dev_by_language": {"hi": dev_tau}}
    (directory / "predictions/comet-joint.json").write_text(json.dumps(metadata))
    columns = {
        "id": [f"row{index}" for index in range(ROW_COUNT)],
        "source": [f"source{index // 4}" for index in range(ROW_COUNT)],
        **{"origin": testset, "lang": "as", "src_lang": "en"},
        **{"da": labels, "mqm": np.nan, "score": np.nan},
        "score:comet-joint": labels + noise * errors,
    }
    pd.DataFrame(columns).to_parquet(directory / "scores.parquet")
    rows = make_held_out_rows()
    predictions = rows[["id"]].assign(score=make_held_out_scores(rows, 1 / noise))
    outcomes = concat_outcomes({"comet-joint": make_outcomes(rows, predictions)})
    outcomes.to_parquet(directory / "held-out-outcomes.parquet")


def write_project_files():
    for scale, (noise, dev_tau) in NOISE_AND_DEV_TAU.items():
        write_outputs(Path("pipeline", scale), noise, dev_tau)
    write_outputs(Path("pipeline/2x"), 1, 0.9, testset="other")
    Path("pipeline/code.py").write_text("version = 1\n")
    real_stages = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
    stages = {
        "evaluate": {
            "cmd": "mkdir -p artifacts && cp -r pipeline/${synth_scale}/* artifacts",
            "deps": ["pipeline/code.py"],
            "params": ["synth_scale"],
            "outs": ["artifacts/scores.parquet", "artifacts/predictions", HELD_OUT_PATH],
        },
        "save_run": real_stages["save_run"] | {"deps": ["artifacts/scores.parquet"]},
    }
    Path("dvc.yaml").write_text(json.dumps({"stages": stages}))
    Path(".dvc").mkdir()
    for name in ("params.yaml", ".gitignore", ".dvc/config", ".dvc/.gitignore"):
        shutil.copy(ROOT / name, name)


def init_repository(directory="."):
    run_git("-C", directory, "init")
    run_git("config", "user.name", "A Test")
    run_git("config", "user.email", "test@example.org")


def commit_all(message):
    run_git("add", ".")
    run_git("commit", "-m", message)


def enter_project(directory, patch):
    patch.chdir(directory)
    for name, value in (get_environment() | {"PYTHONPATH": str(ROOT)}).items():
        patch.setenv(name, value)


@pytest.fixture(scope="module")
def clone_without_outputs(tmp_path_factory):
    """A project whose committed dvc.lock names outputs that this machine never had."""
    directory = tmp_path_factory.mktemp("clone")
    with pytest.MonkeyPatch.context() as patch:
        enter_project(directory, patch)
        write_project_files()
        init_repository()
        run_dvc("repro")
        digest = experiments.LockFile(Path("dvc.lock").read_text()).get_scores_digest()
        replace_text("dvc.lock", digest, "f" * 32)
        for name in ("artifacts", ".dvc/cache"):
            shutil.rmtree(name)
        commit_all("Run on another machine")
    return directory


@pytest.fixture(scope="module")
def finished_runs(clone_without_outputs, tmp_path_factory):
    """`dvc repro` at 1x, then an experiment at 0x in a copy and one at 8x in the workspace."""
    directory = shutil.copytree(clone_without_outputs, tmp_path_factory.mktemp("runs") / "project")
    with pytest.MonkeyPatch.context() as patch:
        enter_project(directory, patch)
        run_dvc("repro")
        run_dvc("exp", "run", "--temp", "--name", "scale-a", "-S", "synth_scale=0x")
        run_dvc("exp", "run", "--name", "scale-b", "-S", "synth_scale=8x")
    return directory


@pytest.fixture
def project(finished_runs, tmp_path, monkeypatch):
    enter_project(shutil.copytree(finished_runs, tmp_path / "project"), monkeypatch)


def test_default_compares_all_runs_with_uncommitted_baseline_first(project):
    output = run_compare("--plot", "curve.svg")
    assert "repro-1 1x scale-a 0x scale-b 8x" in output
    assert "of synth_scale 1x: 1 better, 1 worse" in output
    assert "Not compared" not in output and "input files" not in output
    assert "synth_scale" in Path("curve.svg").read_text()


def test_held_out_figures_are_read_only_from_runs_whose_lock_file_has_them(project):
    output = run_compare("repro-1", "scale-a", "--lang", "or")
    assert re.search(r"or facts: charge 0x 40 [\d.]+ [\d.]+ −0\.750 \[.*?\] worse", output)
    Path(HELD_OUT_PATH).write_bytes(b"")
    with pytest.raises(IndicQEError, match=r"held-out-outcomes\.parquet is not the file"):
        run_compare("workspace", "repro-1")
    replace_text("dvc.lock", HELD_OUT_PATH, "artifacts/other.parquet")
    output = run_compare("workspace", "repro-1")
    assert "8x has no held-out figures" in output and "0 better, 1 worse" in output


def test_suggested_command_restores_baseline_with_highest_dev_tau(project):
    assert (
        "comet-joint of repro-1 (0.300). To keep it, run `dvc exp apply repro-1`" in run_compare()
    )
    run_dvc("exp", "apply", "repro-1")
    assert "synth_scale: 1x" in Path("params.yaml").read_text("utf-8")
    assert "0.3" in Path("artifacts/predictions/comet-joint.json").read_text()

    run_git("commit", "--all", "-m", "Keep the baseline")
    run_dvc("repro")
    run_dvc("exp", "run", "--name", "later", "-S", "synth_scale=0x")
    output = run_compare()
    assert "HEAD 1x later 0x" in output and "repro-" not in output
    assert "`dvc exp apply HEAD`" in output
    run_dvc("exp", "apply", "HEAD")
    assert "0.3" in Path("artifacts/predictions/comet-joint.json").read_text()


def test_repro_saves_each_distinct_run_once(project):
    run_dvc("repro")
    run_git("checkout", "params.yaml")
    run_dvc("repro")
    assert list_experiment_names() == ["repro-1", "scale-a", "scale-b"]

    run_dvc("exp", "remove", "repro-1")
    assert "Not compared: HEAD has no artifacts/scores.parquet" in run_compare()
    run_git("checkout", "HEAD", "dvc.lock")
    run_dvc("repro")  # restores `evaluate` from the run cache
    assert "repro-1 1x scale-a 0x scale-b 8x" in run_compare()


def test_first_repro_is_saved_even_if_it_reproduces_head(project):
    run_dvc("exp", "apply", "repro-1")
    commit_all("Run on an identical machine")
    run_dvc("exp", "remove", "--all-commits")
    run_dvc("repro")
    assert list_experiment_names() == ["repro-1"]


def test_save_run_keeps_newest_runs_and_leaves_index_unchanged(project, monkeypatch):
    monkeypatch.setattr(experiments, "MAX_SAVED_RUNS", 2)
    run_git("config", "--remove-section", "user")
    Path("private.txt").write_text("untracked")
    index = run_git("ls-files", "--stage")
    for version in (2, 3):
        Path("pipeline/code.py").write_text(f"version = {version}\n")
        experiments.save_run(Path.cwd())
    assert sorted(list_experiment_names()) == ["repro-2", "repro-3", "scale-a", "scale-b"]
    assert run_git("ls-files", "--stage") == index
    [commit] = [run.commit for run in experiments.list_experiments(Path()) if run.name == "repro-3"]
    assert run_git("show", f"{commit}:pipeline/code.py") == "version = 3\n"
    assert "private.txt" not in run_git("ls-tree", commit)


def test_repro_saves_run_with_scores_of_stale_committed_lock_file(project):
    shutil.copytree("pipeline/8x", "pipeline/9x")
    replace_text("params.yaml", "synth_scale: 8x", "synth_scale: 9x")
    commit_all("Change a setting that changes no score")
    run_dvc("repro")
    run_dvc("exp", "run", "--name", "later", "-S", "synth_scale=0x")
    assert "repro-2 9x later 0x" in run_compare()


def test_save_run_ignores_committed_lock_file_with_conflict_markers(project):
    text = Path("dvc.lock").read_text()
    Path("dvc.lock").write_text(f"<<<<<<< ours\n{text}=======\n{text}>>>>>>> theirs\n")
    commit_all("Merge")
    Path("dvc.lock").write_text(text)
    experiments.save_run(Path.cwd())
    assert "repro-2" in list_experiment_names()


def test_repro_succeeds_if_git_cannot_save_run(project, capfd):
    head = run_git("rev-parse", "HEAD").strip()
    Path(f".git/refs/exps/{head[:2]}/{head[2:]}/repro-2.lock").touch()
    Path("pipeline/code.py").write_text("version = 2\n")
    run_dvc("repro")
    assert "not saved as an experiment: git update-ref failed" in capfd.readouterr().err


def test_project_in_subdirectory_runs_without_commit_and_compares_on_detached_head(
    tmp_path, monkeypatch
):
    (directory := tmp_path / "studies/odia").mkdir(parents=True)
    enter_project(directory, monkeypatch)
    write_project_files()
    init_repository(tmp_path)
    run_dvc("repro")
    assert list_experiment_names() == []
    with pytest.raises(IndicQEError, match="has no git commit"):
        run_compare()

    Path("pipeline/code.py").write_text("version = 2\n")
    commit_all("Add the project")
    run_git("checkout", "--detach")
    run_dvc("repro")
    run_dvc("exp", "run", "--temp", "--name", "later", "-S", "synth_scale=0x")
    output = run_compare()
    assert "repro-1 1x later 0x" in output and "repro-1 (0.300)" in output


def test_compare_names_every_excluded_run_and_code_change(project):
    run_dvc("exp", "run", "--name", "unpaired", "-S", "synth_scale=2x")
    run_dvc("exp", "run", "--name", "repeat", "-S", "synth_scale=1x")
    Path("pipeline/code.py").write_text("version = 2\n")
    run_dvc("exp", "run", "--name", "edited", "-S", "synth_scale=4x")
    run_dvc("exp", "run", "--queue", "--name", "waiting", "-S", "synth_scale=0x")
    digest = hashlib.md5(Path("pipeline/0x/scores.parquet").read_bytes()).hexdigest()
    Path(".dvc/cache/files/md5", digest[:2], digest[2:]).unlink()
    output = run_compare()
    assert "repro-1 1x edited 4x scale-b 8x" in output
    assert "files of edited differ from those of repro-1: pipeline/code.py" in output
    for reason in (
        "scale-a has no artifacts/scores.parquet",
        "unpaired was tested on other, not on mine",
        "repeat has the same settings and scores as repro-1",
        "waiting is queued",
    ):
        assert f"Not compared: {reason}" in output
    assert "`dvc exp apply edited`" in output


def test_named_runs_are_compared_with_first(project, monkeypatch):
    monkeypatch.chdir("pipeline")
    output = run_compare("workspace", "scale-*", "--format", "markdown")
    assert "| workspace | 8x | | scale-a | 0x | | scale-b | 8x |" in output
    assert "same scores" in output and "0 better, 1 worse" in output
    assert r"synth\_scale" in run_compare("repro-1", "scale-b", "--format", "latex")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["repro-1", "nonesuch"], "no experiment matches nonesuch"),
        (["repro-1", "HEAD"], "HEAD has no artifacts/scores.parquet"),
        (["repro-1"], "one run"),
        (["none-*"], "no experiment matches"),
        (["--plot", "params.yaml"], ".svg or .png"),
        (["scale-*", "--label", "mqm"], "labels of mine are da"),
    ],
)
def test_invalid_request_raises_with_cause(finished_runs, monkeypatch, arguments, cause):
    monkeypatch.chdir(finished_runs)
    with pytest.raises(IndicQEError, match=cause):
        run_compare(*arguments)


def test_reverted_params_do_not_label_workspace_scores(project):
    run_git("checkout", "params.yaml")
    with pytest.raises(IndicQEError, match="workspace: `synth_scale`"):
        run_compare("scale-a", "workspace")
    run_git("checkout", "HEAD", "dvc.lock")
    with pytest.raises(IndicQEError, match=r"not the file that dvc\.lock records"):
        run_compare("scale-a", "workspace")


def test_clone_without_runs_explains_how_to_make_baseline(clone_without_outputs, monkeypatch):
    monkeypatch.chdir(clone_without_outputs)
    with pytest.raises(IndicQEError, match=r"(?s)baseline with `dvc repro`.*HEAD has no"):
        run_compare()


def test_directory_outside_project_raises(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(IndicQEError, match="not inside of a DVC repository"):
        run_compare()
