"""The speed benchmark's jobs for unbabel-comet: its commands, and the search for a batch size."""

import json
import time
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import comet
import torch

from environments.comet.job import run_console_script, track_trained_parameters

GPU_COUNT = int(torch.cuda.is_available())
DEVICE = "cuda" if GPU_COUNT else "cpu"
# Of the batch sizes within this factor of the fastest, the smallest needs the least memory.
MAX_SLOWDOWN = 1.03


def run_command(name, arguments, fp32):
    """Run `comet-<name>` with `arguments`. With `fp32`, disable its reduced precision."""
    if fp32:
        # The commands cast to fp16, and allow TF32 when imported. No option prevents either.
        comet.models.CometModel.half = lambda model: model
        import_module(f"comet.cli.{name}")
        torch.set_float32_matmul_precision("highest")
    run_console_script(f"comet-{name}", arguments)


def run_scoring(arguments, batch_size, fp32):
    """Run comet-score with `arguments` and `batch_size`, in fp16 unless `fp32`."""
    options = [f"--batch_size={batch_size}", f"--gpus={GPU_COUNT}", "--quiet", "--to_json=out.json"]
    run_command("score", [*arguments, *options], fp32)
    systems = json.loads(Path("out.json").read_bytes()).values()
    return {"scores": [row["COMET"] for rows in systems for row in rows], "batch_size": batch_size}


def run_mbr(arguments, batch_size):
    """Run comet-mbr with `arguments` and `batch_size`."""
    if not GPU_COUNT:
        comet.models.CometModel.cuda = lambda model: model  # comet-mbr always calls it
    options = [f"--batch_size={batch_size}", "--output=out.txt"]
    run_command("mbr", [*arguments, *options], fp32=not GPU_COUNT)
    return {"selections": Path("out.txt").read_text().splitlines(), "batch_size": batch_size}


def run_training(hparams):
    """Run comet-train on a model with `hparams`: one epoch, one validation, one checkpoint."""
    trainer = {"accelerator": DEVICE, "devices": 1, "max_epochs": 1, "gradient_clip_val": 1.0}
    trainer |= {"num_sanity_val_steps": 0, "enable_progress_bar": False}
    stopping = {"monitor": "val_kendall", "mode": "max"}
    saving = {"dirpath": "saved", "filename": "m-{val_kendall:.6f}", "save_weights_only": True}
    sections = {
        "referenceless_regression_metric": ("comet.models.ReferencelessRegression", hparams),
        "trainer": ("pytorch_lightning.Trainer", trainer),
        "early_stopping": ("pytorch_lightning.callbacks.EarlyStopping", stopping),
        "model_checkpoint": ("pytorch_lightning.callbacks.ModelCheckpoint", saving),
    }
    config = {key: {"class_path": cls, "init_args": args} for key, (cls, args) in sections.items()}
    Path("config.json").write_text(json.dumps(config))
    parameter_sizes = track_trained_parameters()
    # comet-train prints its callbacks as JSON, which fails on an enum of Lightning 2.6.
    import_module("comet.cli.train").json = SimpleNamespace(dumps=lambda value, **_: repr(value))
    run_command("train", ["--cfg", "config.json"], fp32=True)
    [checkpoint] = Path("saved").iterdir()
    return {
        "dev_kendall": float(checkpoint.stem.split("=")[1]),
        "trained_parameters": sum(parameter_sizes.values()),
        "batch_size": hparams["batch_size"],
    }


def find_batch_size(hparams, rows_path, batch_sizes, training):
    """Return the best of `batch_sizes` for scoring, or for `training`, the rows at `rows_path`."""
    # No train(): comet-train leaves the encoder in eval mode, without dropout.
    model = comet.models.ReferencelessRegression(**hparams).to(DEVICE)
    [optimizer], _ = model.configure_optimizers()

    def time_rows(rows, batch_size):
        start_time = time.perf_counter()
        if training:
            for start in range(0, len(rows), batch_size):
                inputs, targets = model.prepare_sample(rows[start : start + batch_size], "fit")
                outputs = model(**{name: tensor.to(DEVICE) for name, tensor in inputs.items()})
                model.loss(outputs.score, targets.score.to(DEVICE)).backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0).item()
                optimizer.step()
                optimizer.zero_grad()
        else:
            model.predict(rows, batch_size=batch_size, gpus=GPU_COUNT, progress_bar=False)
        return time.perf_counter() - start_time

    rows = json.loads(Path(rows_path).read_bytes())
    time_rows(rows[:2], 2)  # warm-up
    seconds = {size: time_rows(rows, size) for size in batch_sizes}
    max_seconds = MAX_SLOWDOWN * min(seconds.values())
    return {"batch_size": min(size for size in batch_sizes if seconds[size] <= max_seconds)}
