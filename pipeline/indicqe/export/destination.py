"""Validation of an export's output directory."""

from pathlib import Path

from indicqe.utils.errors import IndicQEError


def validate_destination(destination: Path) -> None:
    """Raise unless `destination` is absent or an empty directory."""
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise IndicQEError(f"{destination} already exists: expected a new or empty directory")
