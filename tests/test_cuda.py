"""Training and scoring on a GPU, compared with the CPU."""

import json

import numpy as np
import pytest
import torch
from scipy.stats import kendalltau
from toy import TEST, TRAINING
from typer.testing import CliRunner

import indicqe
from indicqe.cli import app
from indicqe.serialization.directory import load_ensemble, save_ensemble

pytestmark = [pytest.mark.cuda, pytest.mark.filterwarnings("ignore:Unrelated translations")]

REGRESSORS = [
    "monotq",
    "comet",
    "cometref",
    "kiwi",
    "crossqe",
    "alope",
    "align",
    "alignref",
    "fluency",
]


def get_device_types(ensemble):
    return {
        weight.device.type for regressor in ensemble.regressors for weight in regressor.parameters()
    }


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("architecture", REGRESSORS)
def test_model_trained_on_cuda_learns_and_matches_cpu_scores(
    train, tmp_path, architecture, precision
):
    training = TRAINING.model_copy(update={"precision": precision})
    ensemble = train(architecture, training=training, epochs=6, patience=20)
    assert get_device_types(ensemble) == {"cuda"}
    assert kendalltau(ensemble.predict(TEST), TEST["mqm"]).statistic > 0.5
    save_ensemble(ensemble, tmp_path / "model", {})
    on_cpu, on_cuda = (load_ensemble(tmp_path / "model", device=name) for name in ("cpu", "cuda:0"))
    assert (get_device_types(on_cpu), get_device_types(on_cuda)) == ({"cpu"}, {"cuda"})
    np.testing.assert_allclose(on_cuda.predict(TEST), on_cpu.predict(TEST), atol=1e-3)


def test_generative_model_trains_and_generates_on_cuda(train):
    ensemble = train("sift", trained_layers="all", learning_rate=1e-2, epochs=12, patience=20)
    assert get_device_types(ensemble) == {"cuda"}
    assert kendalltau(ensemble.predict(TEST), TEST["mqm"]).statistic > 0.5


def test_score_command_uses_only_the_named_device(train, tmp_path):
    save_ensemble(train("kiwi", epochs=3), tmp_path / "model", {})
    TEST[["lang", "src", "mt"]].to_csv(tmp_path / "rows.csv", index=False)
    rows, allocation_counts = {}, {}
    for device in ("cpu", "cuda"):
        initial_count = torch.cuda.memory_stats()["allocation.all.allocated"]
        arguments = ["-m", str(tmp_path / "model"), str(tmp_path / "rows.csv"), "--device", device]
        result = CliRunner().invoke(app, ["score", *arguments], catch_exceptions=False)
        rows[device] = [json.loads(line) for line in result.stdout.splitlines()]
        allocation_counts[device] = (
            torch.cuda.memory_stats()["allocation.all.allocated"] - initial_count
        )
    assert allocation_counts["cpu"] == 0 < allocation_counts["cuda"]
    segments = indicqe.load(tmp_path / "model").score(TEST["src"], TEST["mt"], lang="hi")
    expected = pytest.approx([row["score"] for row in rows["cpu"]], abs=1e-4)
    assert [row["score"] for row in rows["cuda"]] == expected
    assert [segment.score for segment in segments] == expected
    assert [row["spans"] for row in rows["cuda"]] == [row["spans"] for row in rows["cpu"]]
