"""Two CPU processes under torchrun, on loopback, against one process."""

import os
import subprocess
import sys
from pathlib import Path

import torch

PROGRAM = """
import sys
import torch
from toy import DATA, TEST, make_toy_settings, train_toy
from indicqe.backbone import distributed
from indicqe.models.registry import build_regressor
from indicqe.backbone.device import choose_device_config
from indicqe.config.params import DistributedSettings
from indicqe.training.steps import TrainingSteps

pretrained_model, output_directory, processes = sys.argv[1:]
distributed_settings = DistributedSettings(processes=int(processes))
distributed.launch_processes(["program", *sys.argv[1:]], distributed_settings)
results = {"processes": distributed.get_world_size()}
for architecture in ("comet", "kiwi"):
    torch.manual_seed(0)
    settings = make_toy_settings(pretrained_model, architecture, dropout=0)
    regressor = build_regressor(architecture, settings, choose_device_config("fp32"))
    for row_count in (1, 9):  # With one row, rank 1 has an empty shard.
        rows = DATA.rated[:row_count].assign(target=DATA.rated["mqm"], weight=1.0, margin=torch.nan)
        loss = TrainingSteps(regressor, rows, 1, 1000, seed=1).compute_gradients(0)
        parameters = regressor.named_parameters()
        gradients = {name: tensor.grad for name, tensor in parameters if tensor.requires_grad}
        results[f"{architecture} {row_count}"] = {"loss": loss, **gradients}
    ensemble = train_toy(pretrained_model, architecture, dropout=0, resumable=True)
    rows = TEST.loc[TEST.index.repeat(12)].assign(src=[f"lotus {n}" for n in range(360)])
    results[f"{architecture} scores"] = torch.tensor(ensemble.predict(rows))
torch.save(results, f"{output_directory}/{processes}-{distributed.get_rank()}.pt")
"""


def test_two_process_training_matches_single_process_gradients_and_scores(tiny_model, tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    root = Path(__file__).parents[2]
    python_path = os.pathsep.join(str(root / name) for name in ("tests", "pipeline"))
    env = os.environ | {"PYTHONPATH": python_path, "GLOO_SOCKET_IFNAME": "lo"}
    for processes in "21":
        command = [sys.executable, "-m", "program", tiny_model(), tmp_path, processes]
        subprocess.run(command, cwd=tmp_path, env=env, check=True)
    single_process, rank_0, rank_1 = (
        torch.load(tmp_path / f"{name}.pt") for name in ("1-0", "2-0", "2-1")
    )
    assert [results.pop("processes") for results in (single_process, rank_0, rank_1)] == [1, 2, 2]
    torch.testing.assert_close(rank_0, rank_1, rtol=0, atol=0)
    for name, expected in single_process.items():
        tolerance = 2e-3 if "scores" in name else 1e-5
        torch.testing.assert_close(rank_0[name], expected, rtol=0, atol=tolerance)
