"""The training cases, compared with comet-train and with a plain transformers loop."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.runner import INDICQE, PEER, PLAIN, Job, Runner
from benchmarks.speed.workloads import select_whole_sources
from indicqe.config.types import Script
from indicqe.models.prompted import RESPONSE_PREFIX, make_prompts
from indicqe.segments import write_jsonl, write_table
from indicqe.transliteration import transliterate_table
from indicqe.utils.files import write_json

TRAIN_ROW_COUNT, DEV_ROW_COUNT = 700, 300
MIN_ROW_COUNT = 12  # enough for a dev τ


def measure_epoch(runner: Runner, inputs: Inputs) -> None:
    """Fine-tune every layer of the reference-free COMET estimator for one epoch."""
    train, dev = _select_splits(runner, inputs)
    settings = inputs.get_comet_settings("all")
    for precision in ("fp32", "auto"):
        _measure_training(inputs, f"epoch/indicqe-{precision}", "comet", settings, train, dev)

    def write_csv(rows: pd.DataFrame, name: object) -> Path:
        path = runner.directory / "data" / f"{name}.csv"
        rows[["src", "mt"]].assign(score=rows["target"]).to_csv(path, index=False)
        return path

    def create_peer_job() -> Job:
        # It averages τ over its validation files, as indicqe does over languages whose labels vary.
        languages = [(x, lang) for lang, x in dev.groupby("lang") if x["target"].nunique() > 1]
        hparams = inputs.get_peer_hparams() | {
            "batch_size": inputs.get_peer_batch_size("train"),
            "train_data": [write_csv(train, "train")],
            "validation_data": [write_csv(rows, lang) for rows, lang in languages],
        }
        return Job(PEER, "run_training", hparams=hparams)

    runner.measure("epoch/peer", f"{len(train):,} rows", create_peer_job)


def measure_recipes(runner: Runner, inputs: Inputs) -> None:
    """Train the `cpu` preset's `comet` and `align` on the rows of `measure_epoch`."""
    train, dev = _select_splits(runner, inputs)
    encoder = {"base": inputs.get_pretrained_model(runner.shapes.encoder)}
    comet, align = (inputs.preset.models[name].model_dump() for name in ("comet", "align"))
    _measure_training(inputs, "recipe/indicqe-comet", "comet", comet | encoder, train, dev)
    if inputs.uses_hub:
        inputs.get_pretrained_model(align["base"])
        _measure_training(inputs, "recipe/indicqe-align", "align", align, train, dev)


def measure_architecture(name: str, row_count: int, runner: Runner, inputs: Inputs) -> None:
    """Train the architecture `name` for one epoch on `row_count` rows, then score twice as many."""
    is_decoder, shapes = name == "alope", runner.shapes
    settings: dict[str, Any] = {
        "base": inputs.get_pretrained_model(shapes.decoder if is_decoder else shapes.encoder),
        **dict.fromkeys(["learning_rate", "head_learning_rate"], 2e-4 if is_decoder else 2e-5),
        "trained_layers": "all",
        "batch_tokens": inputs.batch_tokens[name],
        "epochs": 1,
    }
    if is_decoder:
        settings |= {"layer": shapes.alope_layer, "lora_rank": 32, "lora_alpha": 16}
    # SmolLM2 needs roman text. A random model's tokenizer is trained on the native scripts.
    script: Script = "roman" if is_decoder and inputs.uses_hub else "native"

    def sample_rows(table: pd.DataFrame, count: int, path: Path) -> pd.DataFrame:
        """Return `count` rows of `table`, and write them to `path` for the plain loop."""
        count = min(len(table), max(MIN_ROW_COUNT, runner.scale_count(count)))
        rows = transliterate_table(table.sample(count, random_state=0), script)
        pairs = rows[["src", "mt"]].to_numpy().tolist()
        texts = [prompt + RESPONSE_PREFIX for prompt in make_prompts(rows)] if is_decoder else pairs
        write_json(list(zip(texts, rows["target"], strict=True)), path)
        return rows

    data, runs = runner.directory / "data", runner.directory / "runs" / name
    train = sample_rows(inputs.train, row_count, data / "train.json")
    dev = sample_rows(inputs.dev, MIN_ROW_COUNT, data / "dev.json")
    for precision in ("fp32", "auto"):
        _measure_training(inputs, f"{name}/indicqe-{precision}", name, settings, train, dev)
    plain_job = partial(Job, PLAIN, architecture=name, settings=settings, data_directory=data)
    runner.measure(f"{name}/plain-train", f"{len(train):,} rows", lambda: plain_job("train_model"))

    rows = sample_rows(inputs.train, 2 * row_count, data / "score.json")
    write_jsonl([rows[["lang", "src", "mt"]]], data / "score.jsonl")
    arguments = ["score", "-m", runs / "indicqe-fp32/model", data / "score.jsonl", "--raw"]
    job, size = Job(INDICQE, "run_command", arguments=arguments), f"{len(rows):,} rows"
    runner.measure(f"{name}/indicqe-score", size, lambda: job)
    runner.measure(f"{name}/plain-score", size, lambda: plain_job("score_rows"))


def _select_splits(runner: Runner, inputs: Inputs) -> tuple[pd.DataFrame, pd.DataFrame]:
    train = select_whole_sources(inputs.train, runner.scale_count(TRAIN_ROW_COUNT))
    return train, select_whole_sources(inputs.dev, runner.scale_count(DEV_ROW_COUNT))


def _measure_training(
    inputs: Inputs,
    run: str,
    architecture: str,
    settings: dict[str, Any],
    *splits: pd.DataFrame,
) -> None:
    paths = [inputs.directory / "data" / f"{split}.parquet" for split in ("train", "dev")]
    for table, path in zip(splits, paths, strict=True):
        write_table(table, path)
    precision = "fp32" if run.endswith("fp32") else "auto"
    training = inputs.preset.training.model_dump() | {"precision": precision}
    arguments = {"architecture": architecture, "settings": settings, "training": training}
    job = Job(INDICQE, "train_model", split_paths=paths, **arguments)
    inputs.runner.measure(run, f"{len(splits[0]):,} rows", lambda: job)
