"""Locating and reading the files of an unbabel-comet checkpoint."""

import hashlib
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from torch import Tensor

from indicqe.backbone import hub
from indicqe.backbone.comet_hparams import (
    ENCODERS,
    Hparams,
    complete_hparams,
    find_declared_incompatibility,
)
from indicqe.backbone.model_files import has_vocabulary
from indicqe.backbone.pretrained import load_config
from indicqe.utils.errors import IndicQEError

HPARAMS_FILE = "hparams.yaml"
WEIGHTS_FILE = "checkpoints/model.ckpt"


@dataclass(frozen=True)
class CometCheckpoint:
    """The contents of the .ckpt file at `path`. `commit` is None for a local checkpoint."""

    path: Path
    hparams: Hparams
    weights: dict[str, Tensor]
    """Memory-mapped from the file."""
    commit: str | None

    @property
    def directory(self) -> Path:
        return _get_checkpoint_directory(self.path)

    @property
    def encoder_files(self) -> str:
        """The directory or hub name of the tokenizer and config, which the .ckpt file lacks."""
        has_encoder_files = (self.directory / hub.CONFIG_FILE).exists() and has_vocabulary(
            self.directory
        )
        return str(self.directory) if has_encoder_files else self.hparams.pretrained_model

    def get_revision(self) -> str:
        """Return the hub commit, or the SHA-256 digest of a local checkpoint file."""
        if self.commit:
            return self.commit
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


def is_comet_checkpoint(name: str) -> bool:
    """Return whether `name` is a COMET checkpoint. Only an uncached `name` costs a request."""
    path = Path(name)
    if path.suffix == ".ckpt":
        return True
    if path.is_dir():
        has_config = (path / hub.CONFIG_FILE).exists()
        return bool(_list_checkpoint_files(path)) and (
            not has_config or (path / HPARAMS_FILE).exists()
        )
    hparams_path = hub.find_cached_file(name, HPARAMS_FILE, None)
    if hparams_path is None and hub.find_cached_file(name, hub.CONFIG_FILE, None) is None:
        try:
            hparams_path = hub.download_file(name, HPARAMS_FILE, None)
        except IndicQEError:
            return False  # loading `name` as a pretrained model reports the cause
    return hparams_path is not None and "class_identifier" in _read_yaml(hparams_path)


def read_comet_checkpoint(name: str, revision: str | None = None) -> CometCheckpoint:
    """Read the checkpoint `name`: a directory, a .ckpt file, or a hub name at `revision`."""
    is_local = Path(name).exists() or name.endswith(".ckpt")
    path = _find_weights(Path(name).absolute()) if is_local else _download_weights(name, revision)
    contents = _unpickle_checkpoint(path)
    yaml_paths = [
        directory / HPARAMS_FILE for directory in (path.parent, _get_checkpoint_directory(path))
    ]
    yaml_settings = next((_read_yaml(file) for file in yaml_paths if file.exists()), {})
    settings = complete_hparams(
        dict(contents.get("hyper_parameters") or {}), yaml_settings, contents["state_dict"]
    )
    try:
        hparams = Hparams.model_validate(settings)
    except ValidationError as error:
        first_error = error.errors()[0]
        raise IndicQEError(
            f"{path}: neither the checkpoint nor an adjacent {HPARAMS_FILE} gives a usable "
            f"`{first_error['loc'][0]}` ({first_error['msg']})"
        ) from error
    commit = None if is_local else _get_checkpoint_directory(path).name
    return CometCheckpoint(path, hparams, dict(contents["state_dict"]), commit)


def _get_checkpoint_directory(weights_path: Path) -> Path:
    return weights_path.parents[weights_path.parent.name == "checkpoints"]


def _list_checkpoint_files(directory: Path) -> list[Path]:
    return sorted([*directory.glob("*.ckpt"), *directory.glob("checkpoints/*.ckpt")])


def _find_weights(path: Path) -> Path:
    if not path.is_dir():
        return path
    candidates = (
        [path / WEIGHTS_FILE] if (path / WEIGHTS_FILE).exists() else _list_checkpoint_files(path)
    )
    if len(candidates) != 1:
        names = ", ".join(str(candidate.relative_to(path)) for candidate in candidates) or "none"
        raise IndicQEError(f"name one .ckpt file; {path} contains {names}")
    return candidates[0]


def _download_weights(name: str, revision: str | None) -> Path:
    commit = hub.resolve_commit(name, revision, HPARAMS_FILE)
    hparams_path = hub.fetch_file(name, HPARAMS_FILE, commit)
    if hparams_path and not hub.find_cached_file(name, WEIGHTS_FILE, commit):
        _validate_before_download(name, _read_yaml(hparams_path))
    path = hub.fetch_file(name, WEIGHTS_FILE, commit)
    if path is None:
        raise IndicQEError(f"{name} is not a COMET checkpoint: it has no {WEIGHTS_FILE}")
    return path


def _validate_before_download(name: str, settings: dict[str, Any]) -> None:
    """Raise if hparams.yaml's `settings` are unsupported, before gigabytes are downloaded."""
    reason = find_declared_incompatibility(settings, None)
    encoder_spec = ENCODERS.get(str(settings.get("encoder_model")))
    if reason is None and encoder_spec and "pretrained_model" in settings:
        model_class = getattr(transformers, encoder_spec.model_class_name)
        config = load_config(str(settings["pretrained_model"]), None, model_class.config_class)
        reason = find_declared_incompatibility(settings, config.num_hidden_layers)
    if reason:
        raise IndicQEError(f"the COMET checkpoint {name} is unsupported: {reason}")


def _read_yaml(path: Path) -> dict[str, Any]:
    try:
        # The round-trip loader leaves Lightning's `!!python/...` tags as inert data.
        return dict(YAML().load(path) or {})
    except (YAMLError, ValueError, TypeError) as error:
        raise IndicQEError(f"{path} is not a YAML file of settings: {error}") from error


class _Placeholder:
    """Replaces a pickled class, such as a trainer's callback, so that its code never runs."""

    def __init__(self, *_: object) -> None: ...

    def __setstate__(self, _: object) -> None: ...


def _unpickle_checkpoint(path: Path) -> dict[str, Any]:
    try:
        placeholders: list[Any] = [
            (dict if name.endswith(".AttributeDict") else _Placeholder, name)
            for name in torch.serialization.get_unsafe_globals_in_checkpoint(path)
        ]
        with torch.serialization.safe_globals(placeholders):
            contents = torch.load(path, map_location="cpu", weights_only=True, mmap=True)
    except pickle.UnpicklingError as error:
        raise IndicQEError(f"{path} cannot be read without running code from it") from error
    except (OSError, RuntimeError, ValueError) as error:
        raise IndicQEError(f"{path} is not a whole checkpoint file: {error}") from error
    if not isinstance(contents, dict) or "state_dict" not in contents:
        raise IndicQEError(f"{path} is not a COMET checkpoint: it has no `state_dict`")
    return contents
