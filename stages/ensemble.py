"""Combine trained models into one model directory, with weights fitted on dev."""

import sys

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.segments import read_table
from indicqe.serialization.credits import read_credits
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.training.ensemble import combine_ensembles
from indicqe.training.validation import DevSet
from indicqe.utils.errors import exit_on_error
from stages import paths


def main(name: str) -> None:
    """Build the entry `name` of `ensembles` in params.yaml."""
    params = load_params()
    set_default_device(params.device)
    training = params.active.training
    models = {
        model_name: load_ensemble(paths.MODELS / model_name, training.precision)
        for model_name in params.ensembles[name]
    }
    for model in models.values():
        model.use_cache()
    needs_reference = any(model.needs_reference for model in models.values())
    dev_set = DevSet(read_table(paths.get_prepared_path("dev")), training.labels, needs_reference)
    ensemble = combine_ensembles(models, dev_set)
    save_ensemble(ensemble, paths.get_model_directory(name, params), read_credits(paths.CREDITS))


if __name__ == "__main__":
    with exit_on_error():
        main(sys.argv[1])
