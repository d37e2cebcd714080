"""`indicqe init`: create or upgrade a git and DVC project outside the checkout."""

__lazy_modules__ = ["indicqe.project.create", "indicqe.project.upgrade"]

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from indicqe.project.create import create_project
from indicqe.project.upgrade import upgrade_project

_NEXT_COMMANDS = {
    "dvc repro": "run the pipeline with the settings in params.yaml",
    "python -m stages.show": "print the results, and what to try next",
    "git commit -am 'Run'": "keep them",
}


def init_project(
    directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="New or existing; its files stay as they are.")
    ],
    upgrade: Annotated[
        bool, typer.Option("--upgrade", help="Merge the installed version into DIR's project.")
    ] = False,
) -> None:
    """Make a git and DVC project in which `dvc repro` trains and evaluates metrics."""
    if not upgrade:
        create_project(directory)
    elif not upgrade_project(directory):
        print("The project already has the installed version of the pipeline.")
        return
    print(f"{'Upgraded the' if upgrade else 'Made a'} project in {directory}. Next:\n")
    print(f"  cd {shlex.quote(str(directory))}")
    bin_directory = Path(sys.executable).parent
    if Path(shutil.which("python") or "").parent != bin_directory:
        print(f'  export PATH={shlex.quote(str(bin_directory))}:"$PATH"')
    for command, purpose in _NEXT_COMMANDS.items():
        print(f"  {command:<24}# {purpose}")
