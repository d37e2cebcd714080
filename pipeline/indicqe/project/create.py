"""Create a project without modifying existing files, and roll back on failure."""

import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from os.path import lexists
from pathlib import Path

from indicqe.project import templates
from indicqe.utils.errors import IndicQEError
from indicqe.utils.git import run_git
from indicqe.utils.progress import log_message

# Written by a run. DVC deletes an output before it regenerates it.
_OUTPUT_NAMES = ("dvc.lock", "artifacts", "metrics")
_RESERVED_NAMES = ("dvc.yaml", "params.yaml", "stages", "pipeline", *_OUTPUT_NAMES)
_DEFAULT_GIT_IDENTITY = {"user.name": "indicqe", "user.email": "indicqe@localhost"}


def create_project(directory: Path) -> None:
    """Write the pipeline to `directory` and commit it, in a new git repository if there is none.

    Raises:
        IndicQEError: If `directory` has a path that the pipeline uses, or git fails.
    """
    directory = directory.resolve()
    _validate_destination(directory)
    files = templates.read_pipeline_files() | _select_config_files(directory)
    with ExitStack() as rollback:
        for path in _find_missing_paths(directory / name for name in [*files, ".git", ".dvc/tmp"]):
            rollback.callback(_remove_path, path)
        templates.write_files(files, directory)
        templates.record_interpreter(directory)
        if not _is_under_git(directory):
            run_git(directory, "init")
        # `dvc exp run` makes commits too, and needs these in git's configuration.
        unset_keys = [
            key
            for key in _DEFAULT_GIT_IDENTITY
            if not run_git(directory, "config", key, check=False)
        ]
        for key in unset_keys:
            run_git(directory, "config", key, _DEFAULT_GIT_IDENTITY[key])
            rollback.callback(run_git, directory, "config", "--unset", key, check=False)
        rollback.callback(run_git, directory, "reset", "--quiet", "--", *files, check=False)
        # Forced, since a user's ignore rule such as `models/` would exclude part of the library.
        run_git(directory, "add", "--force", "--", *files)
        subject = templates.get_release_subject()
        run_git(directory, "commit", "--only", "--message", subject, "--", *files)
        rollback.pop_all()
    for key in unset_keys:
        log_message(
            f"git had no {key}, so in this repository it is {_DEFAULT_GIT_IDENTITY[key]}. "
            f"Change it there with `git config {key} VALUE`."
        )


def _validate_destination(directory: Path) -> None:
    if directory.exists() and not directory.is_dir():
        raise IndicQEError(f"{directory} is a file; a project needs a directory")
    if (directory / "pipeline/indicqe").is_dir():
        raise IndicQEError(
            f"{directory} is already a project; add --upgrade to bring it to the installed version"
        )
    if collisions := [name for name in _RESERVED_NAMES if lexists(directory / name)]:
        raise IndicQEError(
            f"{directory} already has {', '.join(collisions)}, which the pipeline would overwrite; "
            "choose another directory, such as a new one inside it"
        )


def _select_config_files(directory: Path) -> dict[str, bytes]:
    """Return the config files to add. An existing ignore file is supplemented in subdirectories."""
    files = {}
    for name, content in templates.read_config_files().items():
        if not lexists(directory / name):
            files[name] = content
        elif name in (".gitignore", ".dvcignore"):
            files |= {f"{parent}/{name}": b"__pycache__\n" for parent in ("pipeline", "stages")}
    if ".gitignore" not in files:
        files["artifacts/.gitignore"] = b"*\n"
    return files


def _is_under_git(directory: Path) -> bool:
    """Return whether `directory` is in a git work tree that does not ignore it."""
    in_work_tree = run_git(directory, "rev-parse", "--is-inside-work-tree", check=False) == "true"
    return in_work_tree and not run_git(directory, "check-ignore", "dvc.yaml", check=False)


def _find_missing_paths(paths: Iterable[Path]) -> set[Path]:
    """Return those of `paths` and of their ancestors that do not exist."""
    return {
        ancestor for path in paths for ancestor in (path, *path.parents) if not lexists(ancestor)
    }


def _remove_path(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.is_file():
        path.unlink()
