"""DVC experiments as git references, and saving a plain `dvc repro` as one.

The outputs of `dvc repro` are in DVC's cache, but only the workspace's dvc.lock names them, and the
next run overwrites that file. A commit under `refs/exps` keeps them addressable, and makes the run
available to `dvc exp show`, `apply`, `push` and `remove`.
"""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml.error import YAMLError

from indicqe.reporting.comparison.lock_file import LockFile
from indicqe.utils.git import run_git
from indicqe.utils.progress import log_message

MAX_SAVED_RUNS = 20

_COMMIT_SUBJECT = "Save the result of dvc repro"
_SAVED_RUN_NAME = re.compile(r"repro-(\d+)")
_EXPERIMENT_REF = re.compile(r"refs/exps/([0-9a-f]{2})/([0-9a-f]{38,})/([^/]+)")
_QUEUE_REFS = {"queued": "refs/exps/celery/stash", "failed": "refs/exps/celery/failed"}
_SOURCE_PATHS = ("params.yaml", "dvc.yaml", "pipeline", "stages")
# `make run` must also work where git has no user.name.
_GIT_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "indicqe"), ("EMAIL", "indicqe@localhost"))
}


@dataclass(frozen=True)
class Experiment:
    """A finished DVC experiment."""

    name: str
    ref: str
    commit: str
    parent_commit: str
    """HEAD when the experiment started."""
    is_saved_run: bool
    """Whether `save_run` created it."""


def list_experiments(root: Path) -> list[Experiment]:
    """Return the experiments of the project at `root`, on all commits, oldest first."""
    format_option = "--format=%(refname) %(objectname) %(subject)"
    sort_options = ("--sort=version:refname", "--sort=committerdate")
    experiments = []
    listing = run_git(root, "for-each-ref", format_option, *sort_options, "refs/exps")
    for line in listing.splitlines():
        ref, commit, subject = line.split(" ", 2)
        if match := _EXPERIMENT_REF.fullmatch(ref):
            parent_commit = match[1] + match[2]
            experiments.append(
                Experiment(match[3], ref, commit, parent_commit, subject == _COMMIT_SUBJECT)
            )
    return experiments


def list_unfinished_experiments(root: Path, parent_commit: str) -> dict[str, str]:
    """Return `queued` or `failed` by name, for DVC's queue at `root` on `parent_commit`."""
    return {
        name: state
        for state, ref in _QUEUE_REFS.items()
        for name in re.findall(
            rf"dvc-exp:\w+:{parent_commit}:([^:\n]+)",
            run_git(root, "log", "--walk-reflogs", "--format=%s", ref, "--", check=False),
        )
    }


def resolve_commit(root: Path, revision: str) -> str | None:
    """Return the commit that `revision` names in the repository at `root`, or None."""
    arguments = ("--verify", "--end-of-options", f"{revision}^{{commit}}")
    return run_git(root, "rev-parse", *arguments, check=False) or None


def save_run(root: Path) -> None:
    """Save the finished run in the workspace at `root` as the experiment `repro-N` on HEAD.

    After the first, skips a run whose settings, code and outputs HEAD or one of its experiments
    has. Keeps the newest `MAX_SAVED_RUNS`. Changes neither the index nor any branch.
    """
    if not (head := resolve_commit(root, "HEAD")):
        return
    experiments = list_experiments(root)
    tree = _write_workspace_tree(root)
    # The first run is saved even if it reproduces HEAD, so that `repro-1` exists on every machine.
    commits = [head] if any(experiment.is_saved_run for experiment in experiments) else []
    commits += [experiment.commit for experiment in experiments if experiment.parent_commit == head]
    if any(_is_same_run(root, tree, commit) for commit in reversed(commits)):
        return
    numbered_runs = [
        (int(match[1]), experiment)
        for experiment in experiments
        if (match := _SAVED_RUN_NAME.fullmatch(experiment.name))
    ]
    name = f"repro-{max((number for number, _ in numbered_runs), default=0) + 1}"
    commit = run_git(
        root, "commit-tree", tree, "-p", head, "-m", _COMMIT_SUBJECT, check=True, **_GIT_IDENTITY
    )
    run_git(root, "update-ref", f"refs/exps/{head[:2]}/{head[2:]}/{name}", commit)
    log_message(f"Saved this run as the experiment {name}.")
    saved_runs = [experiment for _, experiment in numbered_runs if experiment.is_saved_run]
    for expired_run in saved_runs[: max(0, len(saved_runs) + 1 - MAX_SAVED_RUNS)]:
        run_git(root, "update-ref", "-d", expired_run.ref)
        log_message(
            f"Removed {expired_run.name}: the newest {MAX_SAVED_RUNS} runs of `dvc repro` are kept."
        )


def _write_workspace_tree(root: Path) -> str:
    """Return a git tree of the tracked files and the run's results, using a copy of the index."""
    with TemporaryDirectory() as directory:
        index_path = f"{directory}/index"
        # copy2 keeps the index's mtime, by which git detects racily clean files.
        shutil.copy2(root / run_git(root, "rev-parse", "--git-path", "index"), index_path)
        run_git(root, "add", "--update", GIT_INDEX_FILE=index_path)
        # DVC stages new files only after the last stage.
        options = ("--others", "--exclude-standard", "-z")
        listing = run_git(root, "ls-files", *options, "dvc.lock", "metrics", *_SOURCE_PATHS)
        untracked_paths = listing.split("\0")[:-1]
        run_git(root, "update-index", "--add", "--", *untracked_paths, GIT_INDEX_FILE=index_path)
        return run_git(root, "write-tree", GIT_INDEX_FILE=index_path)


def _is_same_run(root: Path, tree: str, commit: str) -> bool:
    if run_git(root, "diff", "--name-only", tree, commit, "--", *_SOURCE_PATHS):
        return False
    # Equal scores do not suffice: a commit's dvc.lock may be older than its params.yaml.
    current_text, committed_text = (
        run_git(root, "show", f"{revision}:./dvc.lock", check=False) for revision in (tree, commit)
    )
    try:
        return LockFile(current_text).has_same_results(LockFile(committed_text))
    except YAMLError:  # Committed with conflict markers.
        return False
