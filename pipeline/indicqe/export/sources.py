"""An export is made to be shared, so no symbolic link may add a file from elsewhere to it."""

from pathlib import Path

from indicqe.backbone.comet_checkpoint import read_comet_checkpoint
from indicqe.backbone.pretrained import CHECKPOINT_PREFIX
from indicqe.backbone.untrusted import validate_confined_file, validate_links
from indicqe.models.ensemble_config import EnsembleConfig
from indicqe.serialization.config import CONFIG_FILE, read_config


def read_validated_config(model_directory: Path) -> EnsembleConfig:
    """Return the config of `model_directory`. Raise if it or a weights file links outside."""
    validate_confined_file(model_directory / CONFIG_FILE, model_directory)
    config = read_config(model_directory)
    for model_config in config.networks:
        for member in model_config.members:
            validate_confined_file(model_directory / f"{member.name}.safetensors", model_directory)
    return config


def validate_pretrained_source(name: str, revision: str) -> None:
    """Raise if a local file of the model `name` at `revision` links outside its directory."""
    if name.startswith(CHECKPOINT_PREFIX):
        checkpoint = read_comet_checkpoint(name.removeprefix(CHECKPOINT_PREFIX), revision)
        if checkpoint.commit is None:
            validate_confined_file(checkpoint.path, checkpoint.directory)
        name = checkpoint.encoder_files
    if Path(name).is_dir():
        validate_links(Path(name))
