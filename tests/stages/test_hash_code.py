"""A stage must depend on all the code that it runs, and on little else."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
STAGES = {
    name: stage.get("do", stage)
    for name, stage in YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"].items()
    if name != "hash_code"
}
TRAINING_STAGES = {"train", "distil", "ensemble"}


def run_hash_code(project):
    subprocess.run([sys.executable, "-m", "stages.hash_code"], cwd=project, check=True)
    return {path.name: path.read_text() for path in (project / "artifacts/code").iterdir()}


@pytest.fixture
def project(tmp_path):
    for name in ("pipeline", "stages"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def find_invalidated_stages(project, *patterns):
    previous_digests = run_hash_code(project)
    for pattern in patterns:
        paths = list((project / "pipeline/indicqe").glob(pattern))
        assert paths
        for path in paths:
            path.write_bytes(path.read_bytes() + b"\n")
    return {
        stage
        for stage, digests in run_hash_code(project).items()
        if digests != previous_digests[stage]
    }


@pytest.mark.parametrize("name", STAGES)
def test_stage_depends_on_code_digests_of_its_commands(name):
    modules = re.findall(r"stages\.(\w+)", str(STAGES[name]["cmd"]))
    assert modules
    assert {f"artifacts/code/{module}" for module in modules} <= set(STAGES[name]["deps"])


@pytest.mark.parametrize(
    ("pattern", "expected_stage"),
    [("corpora/readers/*.py", "import_corpus"), ("corpora/public/**/*.py", "prepare")],
)
def test_reader_change_does_not_invalidate_training(project, pattern, expected_stage):
    invalidated = find_invalidated_stages(project, pattern)
    assert expected_stage in invalidated
    assert not invalidated & TRAINING_STAGES


@pytest.mark.parametrize(
    ("pattern", "expected_stages"),
    [
        ("models/alope.py", {"train", "predict"}),  # imported by string
        ("backbone/packing.py", {"train", "predict", "synthesize"}),
        ("corpora/public/llm4mt.py", {"prepare"}),  # imported by string
        ("utils/cache.py", {"ensemble"}),
        ("utils/tables.py", {"train", "report"}),
        ("synthesis/profiles.json", {"profile"}),
        ("reporting/report/templates/page.css", {"report"}),
    ],
)
def test_change_invalidates_importing_stages(project, pattern, expected_stages):
    invalidated = find_invalidated_stages(project, pattern)
    assert expected_stages <= invalidated
    assert "check" not in invalidated or pattern.startswith("corpora/public")


def test_change_to_output_independent_utility_invalidates_no_stage(project):
    names = (
        "cache_cleanup",
        "errors",
        "files",
        "git",
        "import_graph",
        "process",
        "progress",
        "staging",
        "startup",
    )
    invalidated = find_invalidated_stages(project, *(f"utils/{name}.py" for name in names))
    assert invalidated == set()
