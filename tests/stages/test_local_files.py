"""The `local_files` stage: digests of local models, and git-ignored files in a queued run."""

import hashlib
import os
import shutil
from importlib import import_module
from pathlib import Path

import pytest
from dvc_project import ROOT
from ruamel.yaml import YAML

from indicqe.utils.errors import IndicQEError
from indicqe.utils.git import run_git

STAGES = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]


@pytest.fixture
def stage(tmp_path, monkeypatch):
    """The stage's module, in an empty workspace with the default params.yaml."""
    monkeypatch.syspath_prepend(ROOT)
    local_files = import_module("stages.local_files")  # `stages` is not installed

    (workspace := tmp_path / "workspace").mkdir()
    monkeypatch.chdir(workspace)
    monkeypatch.setattr(local_files, "WORKSPACE_ROOT", workspace)
    shutil.copy(ROOT / "params.yaml", ".")
    return local_files


def set_params(changes):
    params = YAML(typ="safe").load(Path("params.yaml"))
    for key, value in changes.items():
        *parents, name = key.replace("*", "presets.sample").split(".")
        block = params
        for parent in parents:
            block = block[parent]
        block[name] = value
    YAML(typ="safe").dump(params, Path("params.yaml"))


def write_file(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def run_stage(stage):
    stage.main()
    paths = Path("artifacts/local").rglob("*")
    return {path.as_posix(): path.read_text() for path in paths if path.is_file()}


def find_invalidated_stages(before, after):
    """The stages of dvc.yaml with a changed dependency, as `stage` or `stage@key`."""
    invalidated = set()
    for path in (Path(path) for path in after if after[path] != before[path]):
        for name, definition in STAGES.items():
            for dependency in definition.get("do", definition)["deps"]:
                if path.is_relative_to(dependency):
                    invalidated.add(name)
                elif dependency.startswith(f"{path.parent}/${{"):
                    invalidated.add(f"{name}@{path.name}")
    return invalidated


def enter_experiment_copy(monkeypatch):
    (copy := Path(".dvc/tmp/exps/copy")).mkdir(parents=True)
    shutil.copy("params.yaml", copy)
    monkeypatch.chdir(copy)
    run_git(Path(), "init", "--template=")


@pytest.mark.parametrize(
    ("changes", "expected_stages"),
    [
        ({"*.synthesis.mix": {"replaced": 1}, "*.synthesis.masked_lm": "model"}, {"synthesize"}),
        ({"*.models.comet.base": "model"}, {"audit", "pretrain", "train@comet"}),
        ({"*.models.kiwi.base": "model"}, set()),  # not in `models`
        ({"*.student.base": "model", "students": {"small": "comet-joint"}}, {"distil"}),
        ({"baselines": {"gemba": {"prompt": "model"}}}, {"baseline@gemba"}),
        ({"baselines": {"kiwi22": {"checkpoint": "model"}}}, {"baseline@kiwi22"}),
        ({"*.guard_encoder": "model"}, {"guard", "simple_baselines"}),
        ({"*.seed_filter.encoder": "model"}, {"select_seeds"}),
        ({"*.synthesis.masked_lm": "model", "*.synthesis.generator": "guided"}, {"synthesize"}),
        ({"*.synthesis.encoder": "model", "*.synthesis.generator": "guided"}, {"synthesize"}),
        ({"*.synthesis.encoder": "model"}, set()),  # the rule-based generator has no model
    ],
)
def test_changed_model_file_invalidates_only_stages_that_load_it(stage, changes, expected_stages):
    set_params(changes)
    write_file(path := Path("model/2_Dense/model.safetensors"), "old")
    before, stat = run_stage(stage), path.stat()
    write_file(path.with_name("new"), "new")
    os.utime(path.with_name("new"), ns=(stat.st_atime_ns, stat.st_mtime_ns))
    path.with_name("new").replace(path)
    assert find_invalidated_stages(before, run_stage(stage)) == expected_stages


@pytest.mark.parametrize(
    ("name", "expected_stages"),
    [
        ("checkpoints/model.ckpt", {"baseline@kiwi22"}),
        ("hparams.yaml", {"baseline@kiwi22"}),
        ("checkpoints/other.ckpt", set()),
    ],
)
def test_checkpoint_digest_covers_its_hparams(stage, name, expected_stages):
    set_params({"baselines": {"kiwi22": {"checkpoint": "kiwi/checkpoints/model.ckpt"}}})
    write_file("kiwi/checkpoints/model.ckpt", "weights")
    before = run_stage(stage)
    write_file(f"kiwi/{name}", "changed contents")
    assert find_invalidated_stages(before, run_stage(stage)) == expected_stages


def test_unchanged_model_is_not_read_again_and_touch_invalidates_nothing(stage, monkeypatch):
    set_params({"*.guard_encoder": "model"})
    write_file("model/model.safetensors", "weights")
    before = run_stage(stage)
    with monkeypatch.context() as patch:
        patch.setattr(hashlib, "file_digest", lambda *_: pytest.fail("the file was read"))
        assert run_stage(stage) == before
    os.utime("model/model.safetensors", (1, 1))
    write_file("model/.cache/download.lock", "")
    assert run_stage(stage) == before


def test_experiment_copy_gets_ignored_files_without_committing_them(stage, monkeypatch):
    aligned = {"use": "seed", "path": "data/or", "files": {"src": "a.en", "ref": "a.or"}}
    corpora = {"table": {"use": "test", "path": "data/rated [1].csv"}, "aligned": aligned}
    set_params({"corpora": corpora, "*.guard_encoder": "model"})
    names = ["data/rated [1].csv", "data/or/a.en", "data/or/a.or", "model/config.json"]
    for name in names:
        write_file(name, name)
    expected = run_stage(stage)
    enter_experiment_copy(monkeypatch)
    assert run_stage(stage) == expected
    assert [Path(name).read_text() for name in names] == names
    assert Path("model").resolve() == stage.WORKSPACE_ROOT / "model"
    assert run_git(Path(), "ls-files", "--others", "--exclude-standard", "data", "model") == ""


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"corpora": {"mine": {"use": "test", "path": "../rated.csv"}}}, "../rated.csv"),
        ({"baselines": {"kiwi22": {"checkpoint": "model.ckpt"}}}, "model.ckpt"),
    ],
)
def test_unusable_relative_path_in_copy_raises_with_absolute_path(
    stage, monkeypatch, changes, path
):
    set_params(changes)
    write_file(path, "contents")
    absolute_path = Path(path).resolve()
    enter_experiment_copy(monkeypatch)
    with pytest.raises(IndicQEError, match=f"Use the absolute path, {absolute_path}"):
        stage.main()
