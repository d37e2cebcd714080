"""Checkpoints from which an interrupted training run resumes."""

import os
import shutil
import time
import zipfile
from pathlib import Path
from typing import Any

import torch

from indicqe.backbone import distributed
from indicqe.utils.cache import get_checkpoint_directory, make_cache_key
from indicqe.utils.cache_cleanup import delete_expired_files
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import open_output
from indicqe.utils.import_graph import LIBRARY_ROOT, ImportGraph
from indicqe.utils.progress import log_message

_MIN_SAVE_INTERVAL_SECONDS = 60.0
_MAX_SAVE_TIME_FRACTION = 0.05


def hash_training_code(library_root: Path) -> str:
    """Return a digest of the code that training can run, in the package under `library_root`."""
    paths = set(ImportGraph([library_root]).find_dependencies("indicqe.training.trainer"))
    # Whole directories, since a model may be imported by a name that is computed at run time.
    for layer in ("models", "backbone"):
        paths.update((library_root / "indicqe" / layer).rglob("[!.]*.py"))
    return make_cache_key(*(path.read_bytes() for path in sorted(paths)))


def _read_checkpoint(path: Path) -> dict[str, Any]:
    # torch.save writes a CRC for each record, but torch.load does not verify it.
    with zipfile.ZipFile(path) as archive:
        if record := archive.testzip():
            raise zipfile.BadZipFile(f"record {record} has the wrong CRC")
    return dict(torch.load(path, map_location="cpu", weights_only=True))


class Checkpoints:
    """One file per phase, in a directory keyed by `identity`, code, torch and world size."""

    def __init__(self, *identity: str) -> None:
        code_hash = hash_training_code(LIBRARY_ROOT)
        world_size = str(distributed.get_world_size())
        self._directory = get_checkpoint_directory() / make_cache_key(
            *identity, code_hash, torch.__version__, world_size
        )
        self._next_save_time = time.monotonic() + _MIN_SAVE_INTERVAL_SECONDS
        delete_expired_files()

    @property
    def due(self) -> bool:
        """Whether the minimum interval since the last save has elapsed."""
        return time.monotonic() >= self._next_save_time

    def load(self, phase: str) -> dict[str, Any] | None:
        """Return the state that rank 0 saved for `phase`, or None if it is missing or corrupt."""
        state = None
        path = self._directory / f"{phase}.pt"
        if distributed.get_rank() == 0 and path.exists():
            try:
                state = _read_checkpoint(path)
            except Exception as error:  # Corrupt bytes raise many types in zipfile and pickle.
                log_message(f"checkpoint {path} is corrupt, so its phase restarts: {error}")
        return distributed.broadcast(state)

    def save(self, phase: str, state: dict[str, Any]) -> None:
        """Write `state` for `phase` on rank 0. A failed write is logged, and is not an error."""
        start_time = time.monotonic()
        if distributed.get_rank() == 0:
            try:
                with open_output(self._directory / f"{phase}.pt") as file:
                    torch.save(state, file)
                    file.flush()
                    os.fsync(file.fileno())
            except (OSError, RuntimeError, IndicQEError) as error:
                log_message(
                    f"training continues without a new checkpoint in {self._directory}: {error}"
                )
        duration = time.monotonic() - start_time
        self._next_save_time = start_time + max(
            _MIN_SAVE_INTERVAL_SECONDS, duration / _MAX_SAVE_TIME_FRACTION
        )

    def clear(self) -> None:
        """Delete all checkpoints of this run."""
        shutil.rmtree(self._directory, ignore_errors=True)
