"""Supply the files that git ignores to a `--queue` or `--temp` run, which works in a git copy."""

import re
import shutil
from pathlib import Path
from typing import NoReturn

from indicqe.utils.errors import IndicQEError
from indicqe.utils.git import run_git


def copy_corpus_file(path: Path, workspace: Path, setting: str) -> None:
    """Copy the file at `path`, which `setting` names, from `workspace` if this copy lacks it."""
    if _is_workspace_path(path, workspace) and not path.exists() and (workspace / path).is_file():
        _prepare_destination(path, workspace, setting)
        shutil.copy(workspace / path, path)


def link_model(path: Path, workspace: Path, setting: str) -> None:
    """Link the pretrained model at `path`, which `setting` names, to the one in `workspace`."""
    if not _is_workspace_path(path, workspace) or path.resolve() == (workspace / path).resolve():
        return
    # A trained model records the resolved path of its pretrained model, and DVC deletes this copy.
    if path.exists() or (workspace / path).is_file():
        _raise_relative_path_error(path, workspace, setting, "which DVC deletes afterwards")
    _prepare_destination(path, workspace, setting)
    path.symlink_to(workspace / path)


def _is_workspace_path(path: Path, workspace: Path) -> bool:
    return not (path.is_absolute() or workspace.samefile(".")) and (workspace / path).exists()


def _prepare_destination(path: Path, workspace: Path, setting: str) -> None:
    repository = Path(run_git(Path(), "rev-parse", "--show-toplevel"))
    destination = path.resolve()
    if not destination.is_relative_to(repository):
        _raise_relative_path_error(path, workspace, setting, "from where that path does not exist")
    # DVC commits a stage's dependencies, and the copy lacks the workspace's .git/info/exclude.
    pattern = re.sub(r"[\\*?\[ ]", r"\\\g<0>", destination.relative_to(repository).as_posix())
    (repository / ".git/info").mkdir(exist_ok=True)
    with (repository / ".git/info/exclude").open("a", encoding="utf-8") as file:
        file.write(f"/{pattern}\n")
    destination.parent.mkdir(parents=True, exist_ok=True)


def _raise_relative_path_error(path: Path, workspace: Path, setting: str, cause: str) -> NoReturn:
    raise IndicQEError(
        f"params.yaml: {setting} names the relative path {path}, but `--queue` and `--temp` run "
        f"in a copy of the repository, {cause}. Use the absolute path, "
        f"{(workspace / path).resolve()}"
    )
