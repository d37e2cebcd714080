"""One finished run, read from a git commit and DVC's cache, or from the workspace."""

import hashlib
import io
import json
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from dvc.api import DVCFileSystem
from dvc.exceptions import DvcException
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from indicqe.evaluation.systems import get_model_name, get_system_metadata
from indicqe.reporting.comparison.lock_file import HELD_OUT_PATH, SCORES_PATH, LockFile
from indicqe.utils.errors import IndicQEError
from indicqe.utils.git import run_git

WORKSPACE = "workspace"
_METADATA_PATH = "artifacts/predictions/{}.json"
_SCORE_PREFIX = "score:"


@dataclass(frozen=True)
class Run:
    """The settings and results of one run of the pipeline."""

    name: str
    params: dict[str, Any]
    rows: pd.DataFrame
    """The test rows, with their labels."""
    scores: pd.DataFrame
    """A column for each system."""
    dev_by_language: dict[str, dict[str, float]]
    """Kendall τ by language, for each system that was evaluated on dev."""
    input_digests: dict[str, str | None] = field(default_factory=dict)
    """The MD5 of the code, corpora and local models, by path."""
    held_out: dict[str, pd.DataFrame] = field(default_factory=dict)
    """Each reference-free system's outcomes on the held-out challenge pairs, if the run has any."""

    def has_same_scores(self, other: "Run") -> bool:
        """Return whether `other` has the same scores on the test rows and the held-out pairs."""
        return (
            self.scores.equals(other.scores)
            and self.held_out.keys() == other.held_out.keys()
            and all(rows.equals(other.held_out[name]) for name, rows in self.held_out.items())
        )


def read_run(root: Path, name: str, commit: str | None) -> Run:
    """Return the run at `commit` of the project at `root`, as `name`. None is the workspace.

    Raises:
        IndicQEError: If the scores are missing, or are not those of the run's params.yaml.
    """
    try:
        if commit is None:
            return _parse_run(name, lambda path: (root / path).read_bytes())
        # At a commit, DVC's paths start at git's root, and a project below it is a subrepository.
        prefix = run_git(root, "rev-parse", "--show-prefix")
        with closing(DVCFileSystem(root, rev=commit, subrepos=bool(prefix))) as file_system:
            return _parse_run(name, lambda path: file_system.read_bytes(f"/{prefix}{path}"))
    except (DvcException, YAMLError) as error:
        raise IndicQEError(f"{name} cannot be read: {error}") from None


def _parse_run(name: str, read_bytes: Callable[[str], bytes]) -> Run:
    def read_file(path: str) -> bytes:
        try:
            return read_bytes(path)
        except FileNotFoundError:
            raise IndicQEError(
                f"{name} has no {path}: its `evaluate` stage has not run, or its outputs are not "
                "in this machine's DVC cache or its remote"
            ) from None

    content = read_file(SCORES_PATH)
    table = pd.read_parquet(io.BytesIO(content))
    system_by_column = {
        column: column.removeprefix(_SCORE_PREFIX)
        for column in table
        if column.startswith(_SCORE_PREFIX)
    }
    yaml = YAML(typ="safe")
    params, pipeline = yaml.load(read_file("params.yaml")), yaml.load(read_file("dvc.yaml"))
    lock_file = LockFile(read_file("dvc.lock").decode())
    lock_file.keep_upstream_stages(
        pipeline["stages"], [*system_by_column.values(), *params["corpora"]]
    )
    inconsistencies = list(lock_file.find_inconsistencies(params))
    contents = {SCORES_PATH: content}
    if lock_file.get_scores_digest(HELD_OUT_PATH):  # Runs of older versions have none.
        contents[HELD_OUT_PATH] = read_file(HELD_OUT_PATH)
    inconsistencies += [
        f"{path} is not the file that dvc.lock records"
        for path, data in contents.items()
        if hashlib.md5(data, usedforsecurity=False).hexdigest() != lock_file.get_scores_digest(path)
    ]
    if inconsistencies:
        raise IndicQEError(
            f"{name}: {inconsistencies[0]}; run `dvc repro`, or name the experiment that made its "
            "scores"
        )
    dev_by_language = {}
    for system in system_by_column.values():
        with suppress(FileNotFoundError):  # simple baselines have no such file
            metadata = json.loads(read_bytes(_METADATA_PATH.format(get_model_name(system))))
            metadata = get_system_metadata(system, metadata)
            dev_by_language[system] = metadata.get("dev_by_language", {})
    held_out = {}
    if HELD_OUT_PATH in contents:
        outcomes = pd.read_parquet(io.BytesIO(contents[HELD_OUT_PATH]))
        held_out = dict(list(outcomes.groupby("system", sort=False)))
    return Run(
        name,
        params,
        table.drop(columns=list(system_by_column)),
        table[list(system_by_column)].rename(columns=system_by_column),
        dev_by_language,
        lock_file.get_input_digests(),
        held_out,
    )
