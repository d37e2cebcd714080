"""Exporting a model directory with its pretrained models bundled, for offline use."""

import shutil
from pathlib import Path

import torch
from torch import nn

from indicqe.backbone.model_loading import load_pretrained_model
from indicqe.backbone.pretrained import CHECKPOINT_PREFIX, get_revision
from indicqe.corpora.credits import get_credits
from indicqe.export.destination import validate_destination
from indicqe.export.sources import read_validated_config, validate_pretrained_source
from indicqe.serialization.card import render_model_card
from indicqe.serialization.config import (
    resolve_bundled_model,
    translate_read_errors,
    write_config,
)
from indicqe.serialization.directory import load_ensemble
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically, write_text
from indicqe.utils.tables import Code, Table


def export_standalone(model_directory: Path, destination: Path) -> None:
    """Write `model_directory` to `destination`, with its pretrained models bundled."""
    validate_destination(destination)
    config = read_validated_config(model_directory)
    # A revision identifies a model, whatever its name.
    name_by_revision = (
        {config.relatedness.revision: config.relatedness.encoder} if config.relatedness else {}
    )
    name_by_revision |= {model.revision: model.settings.base for model in config.networks}
    generative_revisions = {
        model.revision for model in config.networks if model.architecture == "sift"
    }

    with write_atomically(destination.resolve()) as temporary_directory:
        temporary_directory.mkdir()
        for member in (member for model in config.networks for member in model.members):
            filename = f"{member.name}.safetensors"
            with translate_read_errors(model_directory):
                weights = (model_directory / filename).read_bytes()
            (temporary_directory / filename).write_bytes(weights)

        bundled: dict[str, tuple[str, str]] = {}
        for number, (revision, name) in enumerate(name_by_revision.items(), start=1):
            relative_path = f"./pretrained-{number}"
            bundle_directory = temporary_directory / relative_path
            source_name = resolve_bundled_model(name, model_directory)
            generates = revision in generative_revisions
            _save_pretrained_model(source_name, revision, generates, bundle_directory)
            bundled[revision] = relative_path, get_revision(str(bundle_directory))
        for model_config in config.networks:
            relative_path, model_config.revision = bundled[model_config.revision]
            model_config.settings = model_config.settings.model_copy(update={"base": relative_path})
        if relatedness := config.relatedness:
            relatedness.encoder, relatedness.revision = bundled[relatedness.revision]
        write_config(config, temporary_directory)

        provenance_rows = [
            _make_provenance_row(name, revision, bundled[revision][0])
            for revision, name in name_by_revision.items()
        ]
        card = _render_card(temporary_directory, model_directory, provenance_rows)
        write_text(card, temporary_directory / "README.md")


def _save_pretrained_model(
    name: str, revision: str, generates: bool, output_directory: Path
) -> None:
    """Re-serialize, not copy: the original may be pickled, or part of a COMET checkpoint."""
    validate_pretrained_source(name, revision)
    # The tokenizer is saved as published: each model's `keep_marks` applies when the export loads.
    pretrained = load_pretrained_model(name, revision, generates=generates, keep_marks=False)
    if pretrained.revision != revision:
        raise IndicQEError(f"{name} is damaged, or has changed since the model was made")
    if getattr(pretrained.network, "pooler", None) is not None:
        pretrained.network.pooler = None  # unused, and random where the original lacks one
    dtype = _find_smallest_exact_dtype(pretrained.network)
    pretrained.network.to(dtype).save_pretrained(output_directory)
    # In the JSON file, the chat template is covered by the directory's digest.
    pretrained.tokenizer.save_pretrained(output_directory, save_jinja_files=False)
    # safetensors writes its files with mode 0600.
    for weights_path in output_directory.glob("*.safetensors"):
        shutil.copymode(output_directory / "config.json", weights_path)


def _find_smallest_exact_dtype(network: nn.Module) -> torch.dtype:
    """Language models are published in 16 bits, and were loaded in 32."""
    for dtype in (torch.bfloat16, torch.float16):
        if all(weight.equal(weight.to(dtype).float()) for weight in network.parameters()):
            return dtype
    return torch.float32


def _make_provenance_row(name: str, revision: str, relative_path: str) -> list[str]:
    """A local model is named without its path, which is private to the machine."""
    name = name.removeprefix(CHECKPOINT_PREFIX)
    display_name = Path(name).name if Path(name).exists() else name
    return [Code(relative_path), Code(display_name), Code(revision[:12])]


def _render_card(
    temporary_directory: Path, model_directory: Path, provenance_rows: list[list[str]]
) -> str:
    """Loading the export also verifies that it is complete."""
    try:
        card = render_model_card(load_ensemble(temporary_directory), get_credits())
    except IndicQEError as error:
        message = str(error).replace(str(temporary_directory), str(model_directory))
        raise IndicQEError(message) from error
    table = Table("", ["Subfolder", "Copy of", "Revision"], provenance_rows, text_columns=3)
    lines = [
        "## Pretrained models in this folder",
        "",
        "The folder works offline, wherever it is put: `indicqe score -m FOLDER`.",
        "",
        table.render_markdown_grid(),
    ]
    return "\n".join([card, *lines, ""])
