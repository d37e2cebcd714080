"""`indicqe init` in new directories and existing repositories, and `--upgrade`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from indicqe.cli.init import init_project
from indicqe.config.params import load_params
from indicqe.project import templates
from indicqe.utils.errors import IndicQEError
from indicqe.utils.git import run_git

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def no_git_identity(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("GIT_") or name in ("EMAIL", "XDG_CONFIG_HOME"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def project(tmp_path):
    directory = tmp_path / "new" / "my project"
    init_project(directory)
    return directory


@pytest.fixture
def repository(tmp_path):
    """A repository with one modified, one staged and one untracked file."""
    directory = tmp_path / "repository"
    files = {".gitignore": b"models/\nscratch/\n", ".dvcignore": b"*.bak\n", "notes.txt": b"1"}
    templates.write_files(files, directory)
    run_git(directory, "init")
    run_git(directory, "config", "user.name", "Asha")
    run_git(directory, "config", "user.email", "asha@example.org")
    commit_all(directory)
    (directory / "notes.txt").write_text("2")
    templates.write_files({"staged.txt": b"3", "private.tsv": b"4"}, directory)
    run_git(directory, "add", "staged.txt")
    return directory


def commit_all(directory):
    run_git(directory, "add", "--all")
    run_git(directory, "commit", "--message", "Work")


def get_git_status(directory):
    return run_git(directory, "status", "--porcelain", "--untracked-files=all")


def read_contents(directory):
    paths = [path for path in directory.rglob("*") if ".git" not in path.parts]
    return {path: path.is_file() and path.read_bytes() for path in paths}


def test_init_commits_template_files(project):
    tracked_names = run_git(project, "ls-files").splitlines()
    assert {"dvc.yaml", "params.yaml", ".dvc/config", "pipeline/indicqe/corpora/sample/hi.yaml"} < {
        *tracked_names
    }
    assert all(
        (project / name).read_bytes() == (ROOT / name).read_bytes() for name in tracked_names
    )
    assert not [name for name in tracked_names if name.endswith((".pyc", ".lock"))]
    assert get_git_status(project) == ""


@pytest.mark.parametrize("is_activated", [True, False])
def test_init_prints_path_export_only_if_environment_is_inactive(
    tmp_path, monkeypatch, capsys, is_activated
):
    bin_directories = [Path(sys.executable).parent] * is_activated + [
        Path(shutil.which("git")).parent
    ]
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, bin_directories)))
    init_project(tmp_path / "a b")
    output = capsys.readouterr()
    assert f"cd '{tmp_path}/a b'" in output.out and "dvc repro" in output.out
    assert ("export PATH" in output.out) != is_activated
    assert "git config user.email" in output.err


def test_init_does_not_commit_existing_files(tmp_path):
    (tmp_path / "private.tsv").write_text("1")
    init_project(tmp_path)
    assert get_git_status(tmp_path) == "?? private.tsv"


@pytest.mark.parametrize("subdirectory", [".", "studies/परख"])
def test_init_adds_one_commit_and_preserves_repository_state(repository, subdirectory):
    files, git_status = read_contents(repository), get_git_status(repository)
    init_project(repository / subdirectory)
    assert files.items() < read_contents(repository).items()
    assert run_git(repository, "log", "--format=%an").split() == ["Asha", "Asha"]
    assert run_git(repository / subdirectory, "ls-files", "pipeline/indicqe/models/__init__.py")
    generated_names = ["artifacts/a", "stages/__pycache__/a", "pipeline/indicqe/__pycache__/a"]
    templates.write_files(dict.fromkeys(generated_names, b""), repository / subdirectory)
    assert get_git_status(repository) == git_status


def test_init_creates_nested_repository_in_ignored_directory(repository):
    init_project(repository / "scratch")
    assert (repository / "scratch/.git").is_dir()
    assert run_git(repository, "rev-list", "--count", "HEAD") == "1"


@pytest.mark.parametrize("name", ["params.yaml", "stages/mine.py", "metrics/results.csv"])
def test_init_rejects_directory_with_reserved_name(tmp_path, name):
    templates.write_files({name: b"mine"}, tmp_path)
    state_before = read_contents(tmp_path)
    with pytest.raises(IndicQEError, match=f"already has {name.split('/')[0]},"):
        init_project(tmp_path)
    assert read_contents(tmp_path) == state_before
    assert not (tmp_path / ".git").exists()


def test_init_rejects_file_and_existing_project(project):
    with pytest.raises(IndicQEError, match="is a file"):
        init_project(project / "params.yaml")
    with pytest.raises(IndicQEError, match="--upgrade"):
        init_project(project)


def test_init_rolls_back_when_commit_fails(repository):
    hook = repository / ".git/hooks/pre-commit"
    hook.write_text("#!/bin/sh\necho Not today\nexit 1\n")
    hook.chmod(0o755)
    run_git(repository, "config", "--unset", "user.name")
    state_before = (
        read_contents(repository),
        get_git_status(repository),
        run_git(repository, "config", "--list"),
    )
    with pytest.raises(IndicQEError, match="Not today"):
        init_project(repository)
    assert (
        read_contents(repository),
        get_git_status(repository),
        run_git(repository, "config", "--list"),
    ) == state_before


def test_init_creates_no_directory_without_git(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(IndicQEError, match="git is not installed"):
        init_project(tmp_path / "new/project")
    assert read_contents(tmp_path) == {}


def test_stages_import_project_library_instead_of_installed_one(project):
    code = "import stages.paths, indicqe; print(indicqe.__file__)"
    module_path = subprocess.check_output([sys.executable, "-c", code], cwd=project, text=True)
    assert Path(module_path).is_relative_to(project)


def test_temporary_experiment_uses_recorded_interpreter(project, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    path = f"{tmp_path / 'bare/bin'}{os.pathsep}{os.environ['PATH']}"

    def run_in_project(*command):
        environment = os.environ | {"PATH": path, "PYTHONPATH": ""}
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)

    result = run_in_project(
        sys.executable, "-m", "dvc", "exp", "run", "--temp", "-S", "seed=2", "check"
    )
    assert result.returncode == 0, result.stderr
    experiment = run_git(project, "for-each-ref", "--format=%(refname)", "refs/exps/*/*/*")
    assert "seed: 2" in run_git(project, "show", f"{experiment}:dvc.lock")
    assert get_git_status(project) == ""

    shutil.rmtree(project / ".dvc/tmp")
    assert "has no indicqe; activate" in run_in_project("python", "-m", "stages.check").stderr


def mock_release(monkeypatch, changes):
    """Simulate an installed version with `changes` to its files. None removes a file."""
    changed_files = templates.read_pipeline_files() | changes
    files = {name: text for name, text in changed_files.items() if text is not None}
    monkeypatch.setattr(templates, "read_pipeline_files", lambda: files)


def replace_seed(params, seed):
    return params.replace(b"\nseed: 1", b"\nseed: %d" % seed)


@pytest.mark.parametrize("subdirectory", [".", "studies/परख"])
def test_upgrade_merges_release_changes_and_keeps_user_changes(
    repository, monkeypatch, capsys, subdirectory
):
    directory = repository / subdirectory
    init_project(directory)
    params = (directory / "params.yaml").read_bytes()
    (directory / "params.yaml").write_bytes(replace_seed(params, 7))
    (directory / "stages/mine.py").write_text("pass")
    commit_all(repository)
    state_before = read_contents(repository)
    for comment in (b"# second\n", b"# third\n"):
        changes = {"params.yaml": params + comment, "pipeline/indicqe/models/new.py": comment}
        mock_release(monkeypatch, changes | {"stages/show.py": None})
        init_project(directory, upgrade=True)
        expected = state_before | {
            directory / "params.yaml": replace_seed(params, 7) + comment,
            directory / "pipeline/indicqe/models/new.py": comment,
        }
        del expected[directory / "stages/show.py"]
        assert read_contents(repository) == expected
        assert get_git_status(repository) == ""
    init_project(directory, upgrade=True)
    assert "already has the installed version" in capsys.readouterr().out


def test_upgrade_merges_released_params_by_key(tmp_path, monkeypatch):
    old_params = (Path(__file__).parent / "data/params-0.1.0.yaml").read_bytes()
    with monkeypatch.context() as patch:
        mock_release(patch, {"params.yaml": old_params})
        init_project(tmp_path)
    user_params = replace_seed(old_params, 7).replace(
        b"trained_layers: 1\n", b"trained_layers: 2\n", 1
    )
    (tmp_path / "params.yaml").write_bytes(user_params)
    with pytest.raises(IndicQEError, match="uncommitted"):
        init_project(tmp_path, upgrade=True)
    commit_all(tmp_path)
    init_project(tmp_path, upgrade=True)
    params = load_params(tmp_path / "params.yaml")
    assert (params.seed, params.active.models["comet"].trained_layers) == (7, 2)
    assert "\ndevice: auto" in (tmp_path / "params.yaml").read_text(encoding="utf-8")
    assert get_git_status(tmp_path) == ""


def test_upgrade_carries_edit_to_moved_file_and_removes_bytecode(project, monkeypatch):
    library, files = project / "pipeline/indicqe", templates.read_pipeline_files()
    moves = {}
    for name in [name for name in files if name.startswith("pipeline/indicqe/stats/")]:
        moves |= {name: None, name.replace("/stats/", "/statistics/"): files[name]}
    mock_release(monkeypatch, moves)
    edited_source = (library / "stats/paired.py").read_bytes() + b"ALPHA = 0.01\n"
    (library / "stats/paired.py").write_bytes(edited_source)
    templates.write_files({"stats/__pycache__/paired.pyc": b""}, library)
    commit_all(project)
    init_project(project, upgrade=True)
    assert (library / "statistics/paired.py").read_bytes() == edited_source
    assert not (library / "stats").exists()


@pytest.mark.parametrize(
    ("content", "message"), [(None, "this version moved or removed it"), (b"new", "you and")]
)
def test_upgrade_conflict_names_file_and_can_be_aborted(project, monkeypatch, content, message):
    params = (project / "params.yaml").read_bytes()
    mock_release(monkeypatch, {"stages/show.py": content, "params.yaml": replace_seed(params, 2)})
    (project / "stages/show.py").write_text("mine")
    (project / "params.yaml").write_bytes(replace_seed(params, 7))
    commit_all(project)
    state_before = read_contents(project)
    with pytest.raises(IndicQEError, match=rf"conflicts:\n  stages/show\.py: {message}.*\nFinish"):
        init_project(project, upgrade=True)
    assert load_params(project / "params.yaml").seed == 7
    run_git(project, "merge", "--abort")
    assert read_contents(project) == state_before


@pytest.mark.parametrize("is_edited", [True, False])
def test_upgrade_updates_config_files_that_init_wrote(project, repository, monkeypatch, is_edited):
    init_project(repository)
    commit_all(repository)
    files = templates.read_config_files()
    user_rule = b"/private/\n" * is_edited
    if is_edited:
        (project / ".gitignore").write_bytes(files[".gitignore"] + user_rule)
        commit_all(project)
    changes = {name: files[name] + b"# new\n" for name in (".gitignore", ".dvc/config")}
    monkeypatch.setattr(templates, "read_config_files", lambda: files | changes)
    for directory in (project, repository):
        init_project(directory, upgrade=True)
        assert (directory / ".dvc/config").read_bytes() == changes[".dvc/config"]
        assert get_git_status(directory) == ""
    assert (project / ".gitignore").read_bytes() == files[".gitignore"] + user_rule + b"# new\n"
    assert (repository / ".gitignore").read_bytes() == b"models/\nscratch/\n"


@pytest.mark.parametrize("subdirectory", [".", "missing"])
def test_upgrade_rejects_directory_without_release_commit(repository, subdirectory):
    with pytest.raises(IndicQEError, match="no commit made by `indicqe init`"):
        init_project(repository / subdirectory, upgrade=True)
