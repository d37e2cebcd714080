"""The whole pipeline under DVC, in a temporary project, on the sample and tiny random models."""

import json
import re
import shutil

import pandas as pd
import pytest
from dvc_project import parse_executed_stages, run_command
from ruamel.yaml import YAML

from indicqe.export.comet import export_comet

BASELINES = ["chrF++", "BLEU", "TER", "encoder-cosine", "source-length"]


def read_results(project):
    return pd.read_csv(project / "metrics/results.csv")


@pytest.fixture
def project(finished_project, tmp_path):
    return shutil.copytree(finished_project, tmp_path / "project")


def test_repro_reports_every_system_and_second_repro_runs_nothing(project):
    table = read_results(project)
    systems = {"comet-human_only", "comet-two_stage", *BASELINES}
    unseen = table.query("testset == 'sample-zero-shot' and statistic == 'kendall'")
    assert set(unseen["system"]) == systems
    assert set(unseen["lang"]) == {"as", "kn", "mai", "pa", "mean"}
    assert len(unseen) == len(systems) * 5 * 2
    assert "comet-two_stage" in (project / "metrics/report.html").read_text(encoding="utf-8")
    assert unseen["value"].between(-1, 1).all()
    assert json.loads((project / "metrics/summary.json").read_bytes()).keys() == {
        "about",
        *systems,
    }
    assert "model-written" in run_command(project, "python", "-m", "stages.show")
    assert parse_executed_stages(run_command(project, "dvc", "repro")) == set()
    assert run_command(project, "git", "diff", "--name-only") == ""
    assert run_command(project, "dvc", "exp", "list", "--name-only").split() == ["repro-1"]


def test_git_tracked_metrics_contain_no_corpus_sentence(finished_project):
    tracked = run_command(finished_project, "git", "ls-files", "metrics").split()
    tracked_text = "".join(
        (finished_project / name).read_text(encoding="utf-8") for name in tracked
    )
    tables = [
        pd.read_parquet(path) for path in finished_project.glob("artifacts/prepared/*.parquet")
    ]
    sources = set(pd.concat(tables)["src"])
    assert not [source for source in sources if source in tracked_text]
    assert any(
        source in (finished_project / "metrics/realism.md").read_text("utf-8") for source in sources
    )


def test_removed_regime_leaves_no_stale_metric(project):
    output = run_command(project, "dvc", "exp", "run", "-S", "regimes=[two_stage]", "evaluate")
    assert not any(stage.startswith("train") for stage in parse_executed_stages(output))
    for name in ("results.csv", "summary.json"):
        assert "human_only" not in (project / "metrics" / name).read_text(encoding="utf-8")


def test_invalid_setting_fails_in_check_stage(project):
    output = run_command(project, "dvc", "exp", "run", "-S", "+synth_scal=4x", check=False)
    assert parse_executed_stages(output) == {"check"}
    assert "synth_scale" in output
    assert "Traceback" not in output


def test_run_in_copy_uses_code_of_that_copy(project):
    summary = project / "pipeline/indicqe/evaluation/summary.py"
    summary.write_text(summary.read_text().replace('"test_tau"', '"edited_key"'))
    output = run_command(project, "dvc", "exp", "run", "--temp", "evaluate")
    assert "evaluate" in parse_executed_stages(output)
    assert "edited_key" in run_command(project, "dvc", "exp", "show", "--csv")


def test_run_in_copy_reads_ignored_corpus_without_committing_it(project):
    (project / "rated.csv").write_text("src,mt,score\nSit down.,बैठो।,70\n", encoding="utf-8")
    (project / ".git/info/exclude").write_text("rated.csv\n")
    change = "+corpora.mine={use:test,lang:hi,path:rated.csv}"
    output = run_command(project, "dvc", "exp", "run", "--temp", "-S", change, "import_corpus@mine")
    assert "mine: 1 rows in hi" in output
    assert run_command(project, "git", "log", "--all", "--", "rated.csv") == ""


def test_changed_local_model_reruns_its_stage(project, tiny_model):
    shutil.copytree(tiny_model(), project / "encoder")
    command = ["dvc", "exp", "run", "-S", "presets.sample.guard_encoder=encoder", "guard"]
    assert "guard" in parse_executed_stages(run_command(project, *command))
    with (project / "encoder/config.json").open("a") as file:
        file.write("\n")
    assert parse_executed_stages(run_command(project, "dvc", "repro", "guard")) == {"guard"}


def test_labels_of_unseen_languages_do_not_affect_training(project):
    for lang in ("as", "kn", "mai", "pa"):
        path = project / f"pipeline/indicqe/corpora/sample/{lang}.yaml"
        text = path.read_text(encoding="utf-8")
        text = re.sub(r"da: ([\d.]+)", lambda match: f"da: {1 - float(match[1]):.2f}", text)
        path.write_text(re.sub(r"\|\w+\|\w+⟧", "|spelling|very_low⟧", text), encoding="utf-8")
    trained_paths = [project / "metrics/profiles.json", *project.glob("artifacts/models/*/*")]
    expected_contents = [path.read_bytes() for path in trained_paths]
    previous_results = read_results(project)

    # Forced, so that equal models come from training again and not from DVC's skipping it.
    assert "train@comet-two_stage" in parse_executed_stages(
        run_command(project, "dvc", "repro", "--force", "evaluate")
    )
    assert [path.read_bytes() for path in trained_paths] == expected_contents
    condition = "testset == 'sample-zero-shot' and label == 'da' and statistic == 'kendall'"
    expected_taus = -previous_results.query(condition)["value"]
    assert read_results(project).query(condition)["value"].tolist() == expected_taus.tolist()


def test_changed_user_corpus_reruns_prepare(project):
    corpus = project / "rated.csv"
    rows = "src,mt,score\nGood night.,शुभ रात्रि।,90\nThe well is dry.,कुआँ गीला है।,20\n"
    params = YAML().load(project / "params.yaml")
    params["corpora"] = {"mine": {"use": "test", "lang": "Hindi", "path": "rated.csv"}}
    params["regimes"] = ["human_only"]
    YAML().dump(params, project / "params.yaml")
    for text, row_count in [(rows, 2), (rows + "Sit down.,बैठो।,70\n", 3)]:
        corpus.write_text(text, encoding="utf-8")
        run_command(project, "dvc", "repro", "prepare" if row_count == 2 else "evaluate")
        assert (
            sum(pd.read_parquet(project / "artifacts/prepared/test.parquet")["origin"] == "mine")
            == row_count
        )
    user_results = read_results(project).query("testset == 'mine' and statistic == 'kendall'")
    assert set(user_results["n"]) == {3}


def test_pipeline_evaluates_ensembles_students_and_baselines(project, tiny_model):
    export_comet(project / "artifacts/models/comet-two_stage", project / "exported")
    changes = [
        "+baselines.exported.checkpoint=exported",
        "+ensembles.both=[comet-human_only,comet-two_stage]",
        "+students.small=both",
        f"+baselines.gemba.prompt={tiny_model('llama')}",
    ]
    output = run_command(project, "dvc", "exp", "run", *(f"-S{change}" for change in changes))
    assert parse_executed_stages(output) == {
        *("check", "ensemble@both", "distil@small", "baseline@gemba", "baseline@exported"),
        *("evaluate", "report"),
    }
    original, imported = (
        pd.read_parquet(project / f"artifacts/predictions/{name}.parquet")
        for name in ("comet-two_stage", "exported")
    )
    tolerance = 0.02  # for bf16
    assert imported["score"].tolist() == pytest.approx(original["raw"].tolist(), abs=tolerance)
    table = read_results(project)
    means = table.query("statistic == 'kendall' and lang == 'mean'").dropna(subset="value")
    assert {"both", "small", "exported"} < set(means["system"])
    assert set(table.query("statistic == 'unparseable_share'")["system"]) == {"gemba"}


def test_killed_train_stage_resumes_to_identical_weights(project, tmp_path):
    weights = project / "artifacts/models/comet-two_stage/all.safetensors"
    expected_weights = weights.read_bytes()
    module_path = project / "pipeline/indicqe/training/checkpoints.py"
    module_path.write_text(
        module_path.read_text()
        + f"""
import os, pathlib

Checkpoints.due, save = True, Checkpoints.save

def save_and_kill(self, phase, state):
    save(self, phase, state)
    marker_path = pathlib.Path({str(tmp_path / "killed")!r})
    if "human" in phase and state["step"] == 3 and not marker_path.exists():
        marker_path.touch()
        os.kill(os.getpid(), 9)

Checkpoints.save = save_and_kill
"""
    )
    stage = ["--single-item", "train@comet-two_stage"]
    run_command(project, "dvc", "repro", "hash_code")  # --single-item skips it
    run_command(project, "dvc", "repro", *stage, check=False)
    assert not weights.exists()
    assert "Resuming human rows after step 3" in run_command(project, "dvc", "exp", "run", *stage)
    assert weights.read_bytes() == expected_weights


def test_distributed_processes_setting_launches_torchrun(project):
    path = project / "artifacts/predictions/comet-human_only.parquet"
    single_process = pd.read_parquet(path)
    stage = ["--force", "--single-item", "predict@comet-human_only"]
    package = project / "stages/__init__.py"
    package.write_text(package.read_text() + 'print("rank", os.environ.get("RANK"), flush=True)\n')
    assert "rank 1" in run_command(
        project, "dvc", "exp", "run", "-S", "distributed.processes=2", *stage
    )
    two_processes = pd.read_parquet(path)
    assert two_processes["id"].equals(single_process["id"])
    assert two_processes["score"].tolist() == pytest.approx(
        single_process["score"].tolist(), abs=1e-3
    )


def test_stages_that_need_no_model_do_not_import_torch(project):
    torch_free_stages = (
        "check local_files save_run fetch import_corpus prepare select_seeds profile synthesize "
        "transliterate pretrain challenge evaluate report"
    )
    imports = ", ".join(f"stages.{name}" for name in torch_free_stages.split())
    code = f"import sys, {imports}; print('torch' in sys.modules)"
    assert run_command(project, "python", "-c", code).strip() == "False"
