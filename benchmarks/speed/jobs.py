"""indicqe's jobs. Each runs in a measured process, so it imports only what it needs."""

import cProfile
import io
import json
import pstats
from pathlib import Path
from typing import Any

from environments.comet.job import run_console_script, track_trained_parameters


def run_command(arguments: list[str]) -> dict[str, Any]:
    """Run `indicqe score` or `indicqe rerank` with `arguments`, and return its output."""
    run_console_script("indicqe", [*arguments, "-o", "output.jsonl"])
    rows = list(map(json.loads, Path("output.jsonl").read_bytes().splitlines()))
    if arguments[0] == "rerank":
        return {"selections": [row["mt"] for row in rows]}
    rows.sort(key=lambda row: row.get("system", ""))  # the order of comet-score's output
    return {"scores": [row["score"] for row in rows]}


def train_model(
    architecture: str, settings: dict[str, Any], training: dict[str, Any], split_paths: list[str]
) -> dict[str, Any]:
    """Train and save `architecture` as the train stage does, on the train and dev `split_paths`."""
    from indicqe.config.architectures import parse_settings
    from indicqe.config.params import TrainingSettings
    from indicqe.segments import make_table, read_table
    from indicqe.serialization.directory import save_ensemble
    from indicqe.training.data import TrainingData
    from indicqe.training.trainer import train_model

    train, dev = (read_table(Path(path)) for path in split_paths)
    data = TrainingData("native", train, make_table(), dev)
    configs = parse_settings(architecture, settings), TrainingSettings(**training)
    parameter_sizes = track_trained_parameters()
    trained = train_model(architecture, "human_only", data, *configs, seed=1, resumable=True)
    save_ensemble(trained.ensemble, Path("model"), {})
    return {
        "trained_parameters": sum(parameter_sizes.values()),
        "dev_kendall": trained.ensemble.config.history.dev_kendall,
        "runtime": str(trained.ensemble.regressors[0].backbone.device_config),
    }


def profile_job(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Call the job `name` with `arguments`. Return its time by function and by torch operator."""
    import torch

    with torch.profiler.profile() as operators, cProfile.Profile() as functions:
        globals()[name](**arguments)
    statistics = pstats.Stats(functions, stream=(text := io.StringIO()))
    statistics.sort_stats("cumulative").print_stats(r"indicqe|_find_and_load\)", 40)
    statistics.sort_stats("tottime").print_stats(20)
    sort_key = "self_device_time_total" if torch.cuda.is_available() else "self_cpu_time_total"
    return {"profile": text.getvalue() + operators.key_averages().table(sort_key, row_limit=20)}
