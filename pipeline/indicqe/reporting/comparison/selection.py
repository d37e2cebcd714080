"""Selection of the runs to compare: the named runs, or else all runs on the current commit."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from indicqe.reporting.comparison.experiments import (
    Experiment,
    list_experiments,
    list_unfinished_experiments,
    resolve_commit,
)
from indicqe.reporting.comparison.pairing import get_default_testset, get_shared_rows
from indicqe.reporting.comparison.runs import WORKSPACE, Run, read_run
from indicqe.reporting.comparison.settings import get_effective_settings
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class Selection:
    """The runs to compare on `testset`, and a sentence for each run that is excluded."""

    runs: list[Run]
    testset: str
    has_baseline: bool
    """Whether the first run is the reference, whatever its position in a numeric sweep."""
    exclusions: list[str]


def select_runs(names: Sequence[str], testset: str | None = None) -> Selection:
    """Return the runs that `names` identify in the project around the working directory.

    A name is an experiment, a pattern with `*`, a git revision or `workspace`. Without `names`,
    selects the runs on the current commit that can be paired on `testset`.
    """
    root = _find_project_root()
    if not (head := resolve_commit(root, "HEAD")):
        raise IndicQEError(f"{root} has no git commit, so it has no experiment")
    experiments = list_experiments(root)
    if not names:
        experiments = [experiment for experiment in experiments if experiment.parent_commit == head]
        return _select_current_runs(root, head, experiments, testset)
    commits = {
        run_name: commit
        for name in names
        for run_name, commit in _resolve_name(root, head, name, experiments).items()
    }
    if len(commits) < 2:
        raise IndicQEError(f"{next(iter(commits))} is one run: name another, or name none")
    runs = [read_run(root, name, commit) for name, commit in commits.items()]
    return Selection(runs, testset or get_default_testset(runs[0]), "*" not in names[0], [])


def _find_project_root() -> Path:
    for directory in (Path.cwd(), *Path.cwd().parents):
        if (directory / ".dvc").is_dir():
            return directory
    raise IndicQEError(f"{Path.cwd()} is not inside of a DVC repository")


def _resolve_name(
    root: Path, head: str, name: str, experiments: Sequence[Experiment]
) -> dict[str, str | None]:
    if name == WORKSPACE:
        return {name: None}
    if "*" not in name and (commit := resolve_commit(root, name)):
        return {name: commit}
    matches = [experiment for experiment in experiments if fnmatchcase(experiment.name, name)]
    if not matches:
        raise IndicQEError(f"no experiment matches {name}; `dvc exp list -A` lists them")
    # Experiments on different commits can share a name. The current commit's has priority.
    head_commits = {match.name: match.commit for match in matches if match.parent_commit == head}
    commits: dict[str, str | None] = {}
    for match in matches:
        commit = head_commits.get(match.name, match.commit)
        if commits.setdefault(match.name, commit) != commit:
            raise IndicQEError(
                f"{match.name} is an experiment on several commits; give its hash from "
                "`dvc exp list -A`"
            )
    return commits


def _select_current_runs(
    root: Path, head: str, experiments: Sequence[Experiment], testset: str | None
) -> Selection:
    repro_names = {"HEAD"}
    repro_names.update(experiment.name for experiment in experiments if experiment.is_saved_run)
    commits = {"HEAD": head} | {experiment.name: experiment.commit for experiment in experiments}
    runs, exclusions = [], []
    for name, commit in commits.items():
        try:
            runs.append(read_run(root, name, commit))
        except IndicQEError as error:
            # Once a local run is saved, HEAD's dvc.lock from another machine is irrelevant.
            if name != "HEAD" or len(repro_names) == 1:
                exclusions.append(str(error))
    for name, state in list_unfinished_experiments(root, head).items():
        exclusions.append(f"{name} is {state} (`dvc queue status`)")

    if runs:
        runs, testset, unpaired_reasons = _keep_pairable_runs(runs, testset)
        exclusions += unpaired_reasons
    if len(runs) < 2 or testset is None:
        raise IndicQEError(
            "this commit has no two runs to compare. Make a baseline with `dvc repro` and an "
            "experiment with `dvc exp run`, or name runs of other commits (`dvc exp list -A`)"
            + "".join(f"\n  {reason}" for reason in exclusions)
        )
    if baseline := _find_baseline(runs, repro_names):
        runs = [baseline, *(run for run in runs if run is not baseline)]
    distinct_runs, duplicate_reasons = _drop_duplicate_runs(runs)
    if len(distinct_runs) > 1:
        runs, exclusions = distinct_runs, exclusions + duplicate_reasons
    return Selection(runs, testset, baseline is not None, exclusions)


def _keep_pairable_runs(
    runs: Sequence[Run], testset: str | None
) -> tuple[list[Run], str, list[str]]:
    """Return the pairable `runs`, their test set, and the reason why each other run is excluded.

    The newest run that shares its test rows with another run determines the rows.
    """
    groups = []
    for reference_run in reversed(runs):
        group_testset = testset or get_default_testset(reference_run)
        group, reasons = [], []
        for run in runs:
            try:
                get_shared_rows([run, reference_run], group_testset)
                group.append(run)
            except IndicQEError as error:
                reasons.append(str(error))
        groups.append((group, group_testset, list(dict.fromkeys(reasons))))
        if len(group) > 1:
            return groups[-1]
    return groups[0]


def _find_baseline(runs: Sequence[Run], repro_names: set[str]) -> Run | None:
    """Return the last `dvc repro` run before the first experiment, or else the first one."""
    experiment_index = next(
        (index for index, run in enumerate(runs) if run.name not in repro_names), 0
    )
    if experiment_index:
        return runs[experiment_index - 1]
    return next((run for run in runs if run.name in repro_names), None)


def _drop_duplicate_runs(runs: Sequence[Run]) -> tuple[list[Run], list[str]]:
    """Return `runs` without repetitions, and the reason for each run that is dropped.

    A sweep often repeats the baseline, which would give its curve two points at one value.
    """
    run_settings = get_effective_settings([run.params for run in runs])
    settings = dict(zip((run.name for run in runs), run_settings, strict=True))
    distinct_runs: list[Run] = []
    reasons = []
    for run in runs:
        for other in distinct_runs:
            if settings[other.name] == settings[run.name] and other.has_same_scores(run):
                reasons.append(f"{run.name} has the same settings and scores as {other.name}")
                break
        else:
            distinct_runs.append(run)
    return distinct_runs, reasons
