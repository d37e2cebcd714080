"""Fault injection in training: interruption, a full disk, a shared cache and out-of-memory."""

import errno
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from toy import DATA, TEST, TRAINING
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.models.comet import Comet
from indicqe.serialization.directory import save_ensemble
from indicqe.training import checkpoints
from indicqe.training.steps import TrainingSteps
from indicqe.utils.cache import get_checkpoint_directory, open_cache
from indicqe.utils.errors import IndicQEError

RUN_OPTIONS = {"regime": "two_stage", "epochs": 2, "checks_per_epoch": 2, "patience": 9}


class SimulatedKill(BaseException):
    pass


@pytest.fixture(autouse=True)
def isolated_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(checkpoints.Checkpoints, "due", True)


@pytest.fixture
def steps(monkeypatch):
    """The indices of the executed steps. Training is killed after `steps.limit` steps."""

    class StepLog(list):
        limit = None

    step_log, compute_gradients = StepLog(), TrainingSteps.compute_gradients

    def record_step(self, step):
        if len(step_log) == step_log.limit:
            raise SimulatedKill
        step_log.append(step)
        return compute_gradients(self, step)

    monkeypatch.setattr(TrainingSteps, "compute_gradients", record_step)
    return step_log


def train_until_killed(train, steps, step_limit):
    steps.clear()
    steps.limit = step_limit
    with pytest.raises(SimulatedKill):
        train(resumable=True, **RUN_OPTIONS)
    steps.limit = None


def assert_same_ensemble(ensemble, expected):
    torch.testing.assert_close(ensemble.weights, expected.weights, rtol=0, atol=0)
    assert ensemble.config == expected.config


@contextmanager
def simulate_full_disk():
    """Limit the size of every written file to 2 kB."""
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    original_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, original_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, original_limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("fraction", [0.05, 0.15, 0.6, 0.98])
def test_resumed_run_repeats_no_step_and_matches_uninterrupted_run(train, steps, fraction):
    train_kiwi = partial(train, "kiwi", training=TRAINING.model_copy(update={"seeds": 2}))
    expected, all_steps = train_kiwi(**RUN_OPTIONS), list(steps)
    train_until_killed(train_kiwi, steps, int(fraction * len(all_steps)))
    assert_same_ensemble(train_kiwi(resumable=True, **RUN_OPTIONS), expected)
    assert steps == all_steps


@pytest.mark.parametrize(
    "change",
    [{"learning_rate": 1e-3}, {"seed": 2}, {"data": replace(DATA, dev=DATA.dev[:-1])}],
    ids=["setting", "seed", "data"],
)
def test_run_with_changed_input_ignores_checkpoint(train, steps, change):
    expected, all_steps = train(**RUN_OPTIONS | change), list(steps)
    train_until_killed(train, steps, 9)
    steps.clear()
    assert_same_ensemble(train(resumable=True, **RUN_OPTIONS | change), expected)
    assert steps == all_steps


@pytest.mark.parametrize("fraction", [0, 0.5])
def test_run_with_truncated_checkpoint_restarts_phase(train, steps, fraction):
    expected = train(**RUN_OPTIONS)
    train_until_killed(train, steps, 9)
    for path in (paths := list(get_checkpoint_directory().rglob("*.pt"))):
        path.write_bytes(path.read_bytes()[: int(fraction * path.stat().st_size)])
    assert len(paths) == 2
    assert_same_ensemble(train(resumable=True, **RUN_OPTIONS), expected)


def test_full_disk_does_not_stop_training_or_leave_partial_model(
    train, tmp_path, monkeypatch, capsys
):
    expected = train(**RUN_OPTIONS)
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "other"))
    open_cache()
    with simulate_full_disk():
        ensemble = train(resumable=True, **RUN_OPTIONS)
        with pytest.raises(OSError) as raised:
            save_ensemble(ensemble, tmp_path / "models" / "model", {})
    assert raised.value.errno == errno.EFBIG
    assert raised.value.filename.startswith(str(tmp_path / "models" / "model"))
    assert not list((tmp_path / "models").iterdir())
    assert len(open_cache()) == 0
    assert "without a new checkpoint" in capsys.readouterr().err
    np.testing.assert_allclose(ensemble.predict(TEST), expected.predict(TEST), atol=1e-3)


def test_concurrent_runs_train_correctly_with_undersized_shared_cache(
    train, tiny_model, tmp_path, monkeypatch
):
    expected = train(**RUN_OPTIONS).predict(TEST)
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "shared"))
    monkeypatch.setenv("INDICQE_CACHE_GB", "0.0001")
    code = (
        f"import sys; sys.path[:0] = {sys.path!r}; from toy import *; "
        f"print(*train_toy({tiny_model()!r}, resumable=True, **{RUN_OPTIONS!r}).predict(TEST))"
    )
    with ThreadPoolExecutor() as pool:
        outputs = list(pool.map(subprocess.check_output, [[sys.executable, "-c", code]] * 2))
    for output in outputs:
        np.testing.assert_allclose(np.array(output.split(), float), expected, atol=1e-3)
    assert len(open_cache()) < len({*DATA.rated["mt"]})


def test_open_cache_error_names_directory_on_full_disk(tmp_path):
    with (
        simulate_full_disk(),
        pytest.raises(IndicQEError, match=f"cannot open the cache in {tmp_path}"),
    ):
        open_cache()


def test_cache_clear_command_deletes_entries_and_checkpoints(train, steps):
    train_until_killed(train, steps, 9)
    assert len(open_cache()) > 30
    assert "0 states" in CliRunner().invoke(app, ["cache", "--clear"]).output
    assert len(open_cache()) == 0
    assert not get_checkpoint_directory().exists()


@pytest.mark.parametrize("max_rows", [0, 3])
def test_training_and_prediction_split_batches_on_out_of_memory(train, monkeypatch, max_rows):
    expected, embed = train(dropout=0).predict(TEST), Comet._embed_inputs

    def embed_with_memory_limit(self, inputs):
        if len(inputs) > 2 * max_rows and (max_rows or self.training):
            raise torch.OutOfMemoryError
        return embed(self, inputs)

    monkeypatch.setattr(Comet, "_embed_inputs", embed_with_memory_limit)
    if max_rows:
        np.testing.assert_allclose(train(dropout=0).predict(TEST), expected, atol=1e-3)
    else:
        with pytest.raises(IndicQEError, match="one row does not fit in device memory"):
            train(dropout=0)
