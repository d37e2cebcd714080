"""Which libraries the `indicqe` command imports. Each test runs a new interpreter."""

import json
import subprocess
import sys

import pytest

import indicqe
from indicqe.serialization.directory import save_ensemble
from indicqe.utils.version import VERSION

requires_lazy_imports = pytest.mark.skipif(
    sys.version_info < (3, 15), reason="`__lazy_modules__` needs Python 3.15"
)

RUN_AND_LIST_MODULES = """
import json, sys
from indicqe.cli import main
try:
    main()
finally:
    print(json.dumps(sorted(sys.modules)))
"""

# What Python 3.12 does on a GPU image: every import is eager, and some libraries are absent.
IMPORT_EAGERLY = """
import sys
if hasattr(sys, "set_lazy_imports_filter"):
    sys.set_lazy_imports_filter(lambda *args: False)
sys.modules.update(dvc=None, bitsandbytes=None, openpyxl=None)
import indicqe.utils.errors
import indicqe.cli
assert "indicqe.export.comet" in sys.modules
"""


def run_python(*arguments):
    command = [sys.executable, "-c", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def parse_imported_modules(process):
    return set(json.loads(process.stdout.splitlines()[-1]))


@pytest.fixture(scope="module")
def model_directory(train, tmp_path_factory):
    directory = tmp_path_factory.mktemp("startup") / "model"
    save_ensemble(train("comet", epochs=1), directory, {})
    return directory


@requires_lazy_imports
@pytest.mark.parametrize("arguments", [["--help"], ["score", "--help"]])
def test_help_imports_neither_torch_nor_pandas_nor_dvc(arguments):
    process = run_python(RUN_AND_LIST_MODULES, *arguments)
    assert process.returncode == 0 and "Usage:" in process.stdout
    assert not parse_imported_modules(process) & {"torch", "pandas", "dvc"}


@requires_lazy_imports
@pytest.mark.parametrize("command", ["score", "rerank", "threshold"])
def test_invalid_last_row_is_rejected_before_torch_is_imported(model_directory, tmp_path, command):
    (tmp_path / "rows.csv").write_text("src,mt,lang,mqm\na,b,hi,1\nc,d,Klingon,1\n")
    process = run_python(
        RUN_AND_LIST_MODULES, command, "-m", model_directory, tmp_path / "rows.csv"
    )
    assert process.returncode == 1 and "rows.csv, row 3" in process.stderr
    modules = parse_imported_modules(process)
    assert "pandas" in modules and "torch" not in modules


def test_eager_imports_are_acyclic_and_need_no_optional_library():
    process = run_python(IMPORT_EAGERLY)
    assert process.returncode == 0, process.stderr


def test_package_exports_version_of_imported_code():
    assert indicqe.__version__ == VERSION


@requires_lazy_imports
def test_version_option_prints_version_without_slow_imports():
    process = run_python(RUN_AND_LIST_MODULES, "--version")
    assert process.returncode == 0 and process.stdout.startswith(f"indicqe {VERSION}\n")
    assert not parse_imported_modules(process) & {"torch", "pandas", "numpy", "dvc"}
