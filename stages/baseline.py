"""Save a third-party model as a model directory, so that it is scored like a trained one."""

import sys

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.models.baselines import load_checkpoint_baseline, load_prompted_baseline
from indicqe.serialization.directory import save_ensemble
from indicqe.utils.errors import exit_on_error
from stages import paths


def main(name: str) -> None:
    """Save the entry `name` of `baselines` in params.yaml."""
    params = load_params()
    set_default_device(params.device)
    baseline = params.baselines[name]
    if baseline.prompt is not None:
        ensemble = load_prompted_baseline(baseline.prompt, baseline.script)
    else:
        ensemble = load_checkpoint_baseline(str(baseline.checkpoint))
    save_ensemble(ensemble, paths.get_model_directory(name, params), credits={})


if __name__ == "__main__":
    with exit_on_error():
        main(sys.argv[1])
