"""Which checkpoints a run accepts: only intact ones, saved by the same training code."""

import shutil
from functools import cache

import pytest
import torch

from indicqe.training import checkpoints
from indicqe.training.checkpoints import Checkpoints
from indicqe.utils.cache import get_checkpoint_directory
from indicqe.utils.import_graph import LIBRARY_ROOT, ImportGraph

STATE = {"step": 7, "weights": torch.ones(4096)}


@pytest.fixture(autouse=True)
def checkpoint_path(tmp_path, monkeypatch):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "cache"))
    # Parsing the library once per `Checkpoints` is slow, and no test changes an import.
    monkeypatch.setattr(checkpoints, "ImportGraph", lambda roots: get_import_graph(*roots))
    Checkpoints("run").save("phase", STATE)
    [path] = get_checkpoint_directory().rglob("*.pt")
    return path


@cache
def get_import_graph(root):
    return ImportGraph([root])


def flip_tensor_bit(data):
    offset = data.index(STATE["weights"].numpy().tobytes()) + 100
    return data[:offset] + bytes([data[offset] ^ 1]) + data[offset + 1 :]


@pytest.mark.parametrize(
    "corrupt",
    [lambda data: b"", lambda data: data[:-30], lambda data: bytes(len(data)), flip_tensor_bit],
    ids=["empty", "truncated", "zeroed", "bit-flipped"],
)
def test_load_logs_and_ignores_corrupt_checkpoint(checkpoint_path, capsys, corrupt):
    torch.testing.assert_close(Checkpoints("run").load("phase"), STATE)
    checkpoint_path.write_bytes(corrupt(checkpoint_path.read_bytes()))
    assert Checkpoints("run").load("phase") is None
    assert f"{checkpoint_path} is corrupt" in capsys.readouterr().err


def test_checkpoint_depends_on_training_code_and_not_on_its_location(tmp_path, monkeypatch):
    package = tmp_path / "site-packages" / "indicqe"
    shutil.copytree(LIBRARY_ROOT / "indicqe", package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(checkpoints, "LIBRARY_ROOT", package.parent)
    assert Checkpoints("run").load("phase")["step"] == 7

    def can_resume_after_editing(path):
        source = path.read_bytes()
        path.write_bytes(source + b"\nEDITED = True\n")
        state = Checkpoints("run").load("phase")
        path.write_bytes(source)
        return state is not None

    training_paths = [*package.glob("models/*.py"), *package.glob("backbone/*.py")]
    assert {package / "models/alope.py", package / "backbone/layers.py"} < {*training_paths}
    training_paths += [package / "training/loop.py", package / "text.py"]
    assert list(filter(can_resume_after_editing, training_paths)) == []
    for name in ("corpora/readers/wmt_mqm.py", "corpora/readers/__init__.py", "cli/score.py"):
        assert can_resume_after_editing(package / name), name
