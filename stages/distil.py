"""Train a small student on a teacher's scores."""

import sys

from indicqe.backbone import distributed
from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.serialization.directory import load_ensemble
from indicqe.training.distil import distil_student
from indicqe.utils.errors import exit_on_error
from stages import paths
from stages.train import save_training_result
from stages.transliterate import load_training_data


def main(name: str) -> None:
    """Train the entry `name` of `students` in params.yaml."""
    params = load_params()
    set_default_device(params.device)
    distributed.launch_processes(["stages.distil", name], params.distributed)
    preset = params.active
    assert preset.student is not None
    teacher = load_ensemble(
        paths.get_model_directory(params.students[name], params), preset.training.precision
    )
    teacher.use_cache()
    data = load_training_data("native")
    result = distil_student(
        teacher, data, preset.student, preset.training, params.seed, resumable=True
    )
    save_training_result(result, paths.get_model_directory(name, params))


if __name__ == "__main__":
    with exit_on_error():
        main(sys.argv[1])
