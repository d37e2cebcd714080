"""The git command, with its failures as `IndicQEError`."""

import os
import shutil
import subprocess
from pathlib import Path

from indicqe.utils.errors import IndicQEError


def run_git(directory: Path, *arguments: str, check: bool = True, **environment: str) -> str:
    """Return the standard output of git with `arguments`, run in `directory`.

    `environment` adds variables. Without `check`, a failure returns the empty string.
    """
    if shutil.which("git") is None:
        raise IndicQEError("git is not installed, and DVC needs it")
    process = subprocess.run(
        ["git", *arguments],
        cwd=directory,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
    if process.returncode and check:
        output = (process.stderr + process.stdout).strip()
        raise IndicQEError(f"git {arguments[0]} failed in {directory}:\n{output}")
    return "" if process.returncode else process.stdout.rstrip("\n")
