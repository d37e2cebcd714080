"""The rows, models and batch sizes that the cases share. Each is created once and stored."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
from transformers import AutoModel, AutoTokenizer

from benchmarks.models import save_random_network, save_untrained_model
from benchmarks.process import ROOT
from benchmarks.speed.runner import PEER, Job, Runner
from benchmarks.speed.workloads import select_source_groups
from indicqe.config.params import DataSettings, load_params
from indicqe.corpora.fetch import fetch_files, find_mirror, list_remote_files
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.export.comet import export_comet
from indicqe.models.relatedness_config import RelatednessConfig
from indicqe.scoring.relatedness_fit import fit_relatedness_config
from indicqe.segments import concat_tables
from indicqe.training.labels import compute_targets
from indicqe.utils.files import write_json

# unbabel-comet's defaults.
ENCODER_LEARNING_RATE, HEAD_LEARNING_RATE = 1e-6, 1.5e-5


class Inputs:
    def __init__(self, runner: Runner) -> None:
        self.runner, self.shapes, self.directory = runner, runner.shapes, runner.directory
        presets = load_params(ROOT / "params.yaml").presets
        self.preset = presets["cpu"]
        self.batch_tokens = {
            k: v.batch_tokens for k, v in presets[self.shapes.preset].models.items()
        }
        self.uses_hub = isinstance(self.shapes.encoder, str)

        train, dev = f"{self.shapes.corpus}-train", f"{self.shapes.corpus}-dev"
        data = DataSettings(train=[train], dev=[dev], test=[], seed=[], targets=[], unseen=[])
        fetch_files(list_remote_files([train, dev]), raw := self.directory / "raw", find_mirror())
        tables = prepare_corpora(data, {}, [], CorpusDirectories(raw, raw)).tables
        self.train, self.dev = (
            table.assign(target=compute_targets(table, self.preset.training.labels))
            for table in (tables["train"], tables["dev"])
        )
        self.rows: pd.DataFrame = concat_tables([self.train, self.dev])

    def get_pretrained_model(self, model: str | dict[str, Any]) -> str:
        """Download `model` if it is a hub name, or else build it. Return its name or its path."""
        if isinstance(model, str):
            AutoTokenizer.from_pretrained(model)
            AutoModel.from_pretrained(model)
            return model
        directory = self.directory / model["model_type"]
        if not directory.exists():
            save_random_network(model, [*self.rows["src"], *self.rows["mt"]], directory)
        return str(directory)

    def get_comet_settings(self, trained_layers: int | str) -> dict[str, Any]:
        """Return indicqe's equivalent of `get_peer_hparams`, with `trained_layers`."""
        return {
            "base": self.get_pretrained_model(self.shapes.encoder),
            "trained_layers": trained_layers,
            "head_sizes": self.shapes.head_sizes,
            "learning_rate": ENCODER_LEARNING_RATE,
            "head_learning_rate": HEAD_LEARNING_RATE,
            "batch_tokens": self.batch_tokens["comet"],
            "epochs": 1,
        }

    def get_peer_hparams(self) -> dict[str, Any]:
        """Return the arguments of unbabel-comet's reference-free model."""
        return {
            "pretrained_model": self.get_pretrained_model(self.shapes.encoder),
            "hidden_sizes": self.shapes.head_sizes,
            "encoder_learning_rate": ENCODER_LEARNING_RATE,
            "learning_rate": HEAD_LEARNING_RATE,
            "nr_frozen_epochs": 0,
            "layer_transformation": "sparsemax",
            "layer_norm": False,
        }

    def get_model(self, name: str) -> Path:
        """Return the directory of an untrained model. `name` is comet, cometref or student."""
        directory = self.directory / name
        if not directory.exists():
            architecture, settings = name, self.get_comet_settings(trained_layers=1)
            encoder = self.preset.guard_encoder if self.uses_hub else settings["base"]
            if name == "student":
                assert self.preset.student is not None
                architecture = self.preset.student.family
                settings = self.preset.student.model_dump(exclude={"family"})
                if isinstance(config := self.shapes.encoder, dict):
                    settings |= {"base": encoder, "layer": 1 - config["num_hidden_layers"]}
            if not (path := self.directory / "relatedness.json").exists():
                write_json(fit_relatedness_config(self.train, encoder).model_dump(), path)
            relatedness = RelatednessConfig.model_validate_json(path.read_bytes())
            save_untrained_model(architecture, settings, relatedness, directory)
        return directory

    def get_peer_checkpoint(self, architecture: str) -> Path:
        """Return the path of `get_model(architecture)`, exported for unbabel-comet."""
        directory = self.directory / f"{architecture}-exported"
        if not directory.exists():
            export_comet(self.get_model(architecture), directory)
        return directory / "checkpoints" / "model.ckpt"

    def get_peer_batch_size(self, command: str) -> int:
        """Return the best batch size for `command` (score or train), unless an option sets it."""
        if batch_size := getattr(self.runner.options, f"peer_{command}_batch"):
            return int(batch_size)
        path = self.directory / f"batch-size-{command}-{self.runner.options.threads}.json"
        if not path.exists():
            sizes, training = self.shapes.peer_batch_sizes, command == "train"
            if training:
                sample = self.train.sample(max(sizes), random_state=0)
                rows = sample[["src", "mt"]].assign(score=sample["target"]).to_dict("records")
            else:
                groups = select_source_groups(self.rows, 2 * max(sizes), systems=1)
                rows = [{"src": src, "mt": mt} for src, mt in groups]
            write_json(rows, rows_path := self.directory / "data" / "batch-size.json")
            arguments = {"rows_path": rows_path, "batch_sizes": sizes, "training": training}
            job = Job(PEER, "find_batch_size", hparams=self.get_peer_hparams(), **arguments)
            write_json(self.runner.run_job(path.stem, job).metrics["batch_size"], path)
        return int(json.loads(path.read_bytes()))
