"""Upgrade a project to the installed version by a git merge, which keeps the user's edits."""

import shutil
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from indicqe.project import templates
from indicqe.project.params_merge import merge_params
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_text
from indicqe.utils.git import run_git

_PIPELINE_PATHSPECS = ("dvc.yaml", "params.yaml", "stages/*.py", "pipeline/indicqe")
_MERGE_SUBJECT = "Upgrade the pipeline"


def upgrade_project(directory: Path) -> bool:
    """Merge the installed version into the project in `directory`. Return whether it differed.

    Raises:
        IndicQEError: If the project has uncommitted changes, or the merge has conflicts.
    """
    directory = directory.resolve()
    run_project_git = partial(run_git, directory)
    if not (
        directory.is_dir()
        and (base_commit := _find_release_commit(directory, *_PIPELINE_PATHSPECS))
    ):
        raise IndicQEError(f"{directory} has no commit made by `indicqe init` to upgrade from")
    if run_project_git("status", "--porcelain", "--untracked-files=no"):
        raise IndicQEError(f"{directory} has uncommitted changes; commit or stash them first")
    templates.record_interpreter(directory)
    # A config file that `indicqe init` did not write belongs to the user, and is not upgraded.
    config_files = {
        name: content
        for name, content in templates.read_config_files().items()
        if _find_release_commit(directory, name)
    }
    release_files = templates.read_pipeline_files() | config_files
    tree = _write_release_tree(
        directory, base_commit, release_files, [*_PIPELINE_PATHSPECS, *config_files]
    )
    if tree == run_project_git("rev-parse", f"{base_commit}^{{tree}}"):
        return False

    revisions = (base_commit, "HEAD", tree)
    merged_texts = {
        name: merge(
            *(run_project_git("show", f"{revision}:./{name}") + "\n" for revision in revisions)
        )
        for name, merge in _MERGERS.items()
        if name in release_files and (directory / name).is_file()
    }
    old_names = run_project_git("ls-files", "-z", "--", *_PIPELINE_PATHSPECS).split("\0")
    # A child of the last release, so that git separates the release's changes from the user's.
    release_commit = run_project_git(
        "commit-tree", tree, "-p", base_commit, "-m", templates.get_release_subject()
    )
    try:
        run_project_git("merge", "--ff", "--no-commit", "--message", _MERGE_SUBJECT, release_commit)
    except IndicQEError:
        if not _list_conflicts(directory):
            raise
    _remove_orphaned_bytecode(directory / name for name in old_names if name)
    if run_project_git("rev-parse", "HEAD") == release_commit:
        return True  # a fast-forward: the user changed nothing
    for name, text in merged_texts.items():
        write_text(text, directory / name)
        run_project_git("add", "--force", "--", name)
    if conflicts := _list_conflicts(directory):
        raise IndicQEError(_describe_conflicts(directory, conflicts, release_files))
    run_project_git("commit", "--message", _MERGE_SUBJECT)
    return True


def _merge_ignore_rules(base_text: str, user_text: str, release_text: str) -> str:
    """Append the release's new lines. Old rules stay, since the files they ignore may exist."""
    existing_lines = {*base_text.splitlines(), *user_text.splitlines()}
    new_lines = [line for line in release_text.splitlines() if line not in existing_lines]
    return user_text + "".join(f"{line}\n" for line in new_lines)


# The files on which git's line merge would conflict after ordinary edits.
_MERGERS = {
    "params.yaml": merge_params,
    ".gitignore": _merge_ignore_rules,
    ".dvcignore": _merge_ignore_rules,
}


def _find_release_commit(directory: Path, *pathspecs: str) -> str:
    """Return the last commit of `indicqe init` that changed `pathspecs`, or the empty string."""
    log_options = ("--format=%H", "--date-order", f"--grep=^{templates.RELEASE_SUBJECT} ")
    return run_git(
        directory, "log", "-1", "--full-history", *log_options, "--", *pathspecs, check=False
    )


def _write_release_tree(
    directory: Path, commit: str, files: Mapping[str, bytes], pathspecs: list[str]
) -> str:
    """Return `commit`'s tree with `pathspecs` replaced by `files`, using a temporary index."""
    with TemporaryDirectory() as temporary_directory:
        copy_directory = Path(
            temporary_directory, "tree", run_git(directory, "rev-parse", "--show-prefix")
        )
        templates.write_files(files, copy_directory)
        run_copy_git = partial(
            run_git,
            copy_directory,
            GIT_DIR=run_git(directory, "rev-parse", "--absolute-git-dir"),
            GIT_WORK_TREE=f"{temporary_directory}/tree",
            GIT_INDEX_FILE=f"{temporary_directory}/index",
        )
        run_copy_git("read-tree", commit)
        run_copy_git("add", "--force", "--all", "--", *pathspecs)
        return run_copy_git("write-tree")


def _list_conflicts(directory: Path) -> list[str]:
    names = run_git(directory, "diff", "--name-only", "--relative", "--diff-filter=U", "-z")
    return [name for name in names.split("\0") if name]


def _describe_conflicts(
    directory: Path, conflicts: list[str], release_files: Mapping[str, bytes]
) -> str:
    lines = [
        f"  {name}: you and this version changed the same lines; resolve the conflict markers"
        if name in release_files
        else f"  {name}: this version moved or removed it; port your change, then `git rm` it"
        for name in conflicts
    ]
    return "\n".join(
        [
            f"the upgrade of {directory} has merge conflicts:",
            *lines,
            "Finish with `git commit --all`, or cancel with `git merge --abort`.",
        ]
    )


def _remove_orphaned_bytecode(old_paths: Iterable[Path]) -> None:
    """Delete each removed package's directory, which git leaves if it holds `__pycache__`.

    Python would still import it, as an empty namespace package.
    """
    for package in sorted({path.parent for path in old_paths}, reverse=True):  # children first
        if package.is_dir() and {path.name for path in package.iterdir()} <= {"__pycache__"}:
            shutil.rmtree(package)
