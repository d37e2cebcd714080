"""Update the directory that this COMET checkpoint stores: python relocate.py [NAME]

COMET finds the tokenizer by a name that is stored inside the checkpoint. Run this after moving
the directory. Before uploading it to Hugging Face, give the repository's name as NAME.
It needs only what unbabel-comet installs.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch


def save_checkpoint(checkpoint: dict[str, Any], directory: Path, name: str) -> None:
    """Write `checkpoint` and its hparams.yaml to `directory`, with `name` as `pretrained_model`."""
    hparams = checkpoint["hyper_parameters"] | {"pretrained_model": name}
    temporary_path = directory / "checkpoints" / "model.part"
    with temporary_path.open("wb") as file:
        torch.save(checkpoint | {"hyper_parameters": hparams}, file)
    temporary_path.replace(temporary_path.with_suffix(".ckpt"))
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in hparams.items()]
    (directory / "hparams.yaml").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    script_directory = Path(__file__).resolve().parent
    stored_checkpoint = torch.load(
        script_directory / "checkpoints" / "model.ckpt", weights_only=True
    )
    save_checkpoint(
        stored_checkpoint,
        script_directory,
        sys.argv[1] if len(sys.argv) > 1 else str(script_directory),
    )
