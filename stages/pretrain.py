"""Run the phases that precede the rated rows: masked-LM adaptation, then ranked synthetic pairs.

Their checkpoints are kept, so a change to any other model or to a later phase repeats none.
"""

__lazy_modules__ = ["indicqe.training.data", "indicqe.training.trainer"]  # most runs need no torch

from itertools import product

from indicqe.backbone import distributed
from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.training.data import TrainingData
from indicqe.training.pretraining import Pretrained, get_pretraining_kinds
from indicqe.training.trainer import pretrain_model
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    params = load_params()
    set_default_device(params.device)
    training = params.active.training
    systems = list(product(params.models, params.regimes))
    selected = [
        (model, regime)
        for model, regime in systems
        if get_pretraining_kinds(regime, params.active.models[model], training)
    ]
    if selected:
        distributed.launch_processes(["stages.pretrain"], params.distributed)
    for model, regime in systems:
        name, pretrained = f"{model}-{regime}", Pretrained()
        if (model, regime) in selected:
            data, settings = (
                TrainingData.load(paths.TRAINING_DATA / name),
                params.active.models[model],
            )
            pretrained = pretrain_model(
                model, regime, data, settings, training, params.seed, params.train_on
            )
        if distributed.is_local_main_process():
            pretrained.save(paths.PRETRAINED / name)


if __name__ == "__main__":
    with exit_on_error():
        main()
