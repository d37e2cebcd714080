"""The files of a project: those of this repository, from a wheel or an editable install."""

import sys
from collections.abc import Mapping
from pathlib import Path

from indicqe.utils.files import write_text
from indicqe.utils.version import VERSION

_LIBRARY_DIRECTORY = Path(__file__).parents[1]
# pyproject.toml puts the repository's files here in a wheel.
_WHEEL_TEMPLATES = _LIBRARY_DIRECTORY / "template"
_TEMPLATE_ROOT = _WHEEL_TEMPLATES if _WHEEL_TEMPLATES.is_dir() else _LIBRARY_DIRECTORY.parents[1]

# Starts the subject of each commit of the unmodified pipeline. Upgrades search for it.
RELEASE_SUBJECT = "Add the pipeline of indicqe"


def get_release_subject() -> str:
    """Return the subject of the commit that adds the installed version's pipeline."""
    return f"{RELEASE_SUBJECT} {VERSION}"


def read_pipeline_files() -> dict[str, bytes]:
    """Return the contents of the DAG, its settings and its code, by path in the project."""
    source_paths = {name: _TEMPLATE_ROOT / name for name in ("dvc.yaml", "params.yaml")}
    source_paths |= {
        f"stages/{path.name}": path for path in (_TEMPLATE_ROOT / "stages").glob("*.py")
    }
    for path in _LIBRARY_DIRECTORY.rglob("*"):
        relative_path = path.relative_to(_LIBRARY_DIRECTORY)
        if (
            path.is_file()
            and "__pycache__" not in relative_path.parts
            and _WHEEL_TEMPLATES not in path.parents
        ):
            source_paths[f"pipeline/indicqe/{relative_path.as_posix()}"] = path
    return {name: path.read_bytes() for name, path in source_paths.items()}


def read_config_files() -> dict[str, bytes]:
    """Return the contents of git's and DVC's configuration files, by path in the project."""
    names = (".gitignore", ".dvcignore", ".dvc/config", ".dvc/.gitignore")
    return {name: (_TEMPLATE_ROOT / name).read_bytes() for name in names}


def write_files(files: Mapping[str, bytes], directory: Path) -> None:
    """Create `files`, keyed by relative path, in `directory`. Fail if one already exists."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        with (directory / name).open("xb") as file:
            file.write(content)


def record_interpreter(project: Path) -> None:
    """Store this interpreter's path in `project`. Stages use it if `python` lacks indicqe."""
    write_text(sys.executable, project / ".dvc/tmp/indicqe-python")
