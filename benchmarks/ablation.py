"""Dev τ of one model under changed settings, in a project whose data is prepared.

python -m benchmarks.ablation align '{}' '{word_weight: 0}' '{standardise_by: corpus}'

Each change is YAML, with keys of the model's settings or of `training`. No test set is read.
"""

import sys

import numpy as np
from ruamel.yaml import YAML

from indicqe.config.architectures import parse_settings
from indicqe.config.params import TrainingSettings, load_params
from indicqe.segments import make_table, read_table
from indicqe.training.data import TrainingData
from indicqe.training.trainer import train_model
from indicqe.utils.tables import Table, format_number, print_tables
from stages import paths


def main(model: str, *changes: str) -> None:
    params = load_params()
    train, dev = (read_table(paths.get_prepared_path(split)) for split in ("train", "dev"))
    data = TrainingData.from_native(params.get_script(model), train, make_table(), dev)
    corpora, rows = sorted(set(dev["origin"])), []
    for change in changes:
        values = YAML(typ="safe").load(change)
        shared = {key: values.pop(key) for key in values.keys() & TrainingSettings.model_fields}
        settings = parse_settings(model, params.active.models[model].model_dump() | values)
        training = TrainingSettings(**params.active.training.model_dump() | shared)
        trained = train_model(model, "human_only", data, settings, training, params.seed)
        taus = trained.ensemble.config.history.dev_by_language
        groups = [[x for key, x in taus.items() if key.startswith(name)] for name in (*corpora, "")]
        rows.append([change, *(format_number(np.mean(group)) if group else "" for group in groups)])
    print_tables([Table(f"Dev τ of {model}", ["Change", *corpora, "All"], rows)], "markdown")


if __name__ == "__main__":
    main(*sys.argv[1:])
