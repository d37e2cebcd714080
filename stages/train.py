"""Train one model under one regime."""

import sys
from pathlib import Path
from typing import Any

from indicqe.backbone import distributed
from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.serialization.credits import read_credits
from indicqe.serialization.directory import save_ensemble
from indicqe.training.data import TrainingData
from indicqe.training.pretraining import Pretrained
from indicqe.training.trainer import TrainingResult, train_model
from indicqe.utils.errors import exit_on_error
from stages import paths


def main(model: Any, regime: Any) -> None:
    """Train the architecture `model` under `regime`."""
    params = load_params()
    set_default_device(params.device)
    distributed.launch_processes(["stages.train", model, regime], params.distributed)
    name = f"{model}-{regime}"
    result = train_model(
        model,
        regime,
        TrainingData.load(paths.TRAINING_DATA / name),
        params.active.models[model],
        params.active.training,
        params.seed,
        train_on=params.train_on,
        relatedness=RelatednessConfig.model_validate_json(paths.RELATEDNESS_CONFIG.read_bytes()),
        pretrained=Pretrained.load(paths.PRETRAINED / name),
        resumable=True,
    )
    save_training_result(result, paths.MODELS / name)


def save_training_result(result: TrainingResult, model_directory: Path) -> None:
    """Save the model of `result` to `model_directory`, then delete its training checkpoints."""
    if distributed.is_local_main_process():
        save_ensemble(result.ensemble, model_directory, read_credits(paths.CREDITS))
        if result.checkpoints is not None:
            result.checkpoints.clear()


if __name__ == "__main__":
    with exit_on_error():
        main(*sys.argv[1:])
