"""Reading and writing `indicqe.json`, the configuration of an ensemble."""

__lazy_modules__ = ["indicqe.backbone.untrusted"]  # it imports transformers

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError
from safetensors import SafetensorError

from indicqe.backbone.untrusted import validate_bundled_model
from indicqe.config.types import describe_validation_error
from indicqe.models.ensemble_config import EnsembleConfig
from indicqe.serialization.migrations import FORMAT_VERSION, MIGRATIONS, migrate_config
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_json

CONFIG_FILE = "indicqe.json"


def write_config(config: EnsembleConfig, directory: Path) -> None:
    """Write `config` to `indicqe.json` in `directory`, in the current format."""
    contents = {"format_version": FORMAT_VERSION} | config.model_dump(mode="json")
    write_json(contents, directory / CONFIG_FILE)


def read_config(directory: Path) -> EnsembleConfig:
    """Read `indicqe.json` in `directory`, migrating an older format in memory."""
    path = directory / CONFIG_FILE
    with translate_read_errors(directory):
        contents = dict(json.loads(path.read_bytes()))
        version = contents.pop("format_version")
        if version > FORMAT_VERSION:
            raise IndicQEError(
                f"{directory} was saved by a newer indicqe (format_version {version}; this "
                f"version reads up to {FORMAT_VERSION}): upgrade to open it"
            )
        if version < min(MIGRATIONS):
            raise IndicQEError(
                f"{path} has format_version {version}, and indicqe reads {min(MIGRATIONS)} to "
                f"{FORMAT_VERSION}: train the model again"
            )
        return EnsembleConfig.model_validate(migrate_config(contents, version))


@contextmanager
def translate_read_errors(directory: Path) -> Iterator[None]:
    """Re-raise I/O and parsing errors as an `IndicQEError` that names `directory`."""
    try:
        yield
    except ValidationError as error:
        raise IndicQEError(
            f"{directory} is not a whole indicqe model directory. In {CONFIG_FILE}:"
            + describe_validation_error(error)
        ) from error
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise IndicQEError(
            f"{directory} is not a whole indicqe model directory: {error}"
        ) from error


def resolve_bundled_model(name: str, directory: Path) -> str:
    """Return the pretrained model's `name`, or its path if it is `./NAME` inside `directory`.

    Raises:
        IndicQEError: If a `./NAME` resolves outside `directory`.
    """
    if not name.startswith("./"):
        return name
    validate_bundled_model(name, directory)
    return str(directory.resolve() / name)
