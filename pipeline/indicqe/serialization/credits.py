"""The citation, licence and test-set overlap of public corpora, for the model card."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from indicqe.utils.files import write_json


class Credit(BaseModel):
    citation: str
    licence: str
    exposes: tuple[str, ...] = ()
    """The public MT test sets that have sentences in common with the corpus."""


_CREDITS_ADAPTER = TypeAdapter(dict[str, Credit])


def write_credits(credits: Mapping[str, Credit], path: Path) -> None:
    """Write `credits`, keyed by corpus name, to the JSON file at `path`."""
    write_json(_CREDITS_ADAPTER.dump_python(dict(credits), mode="json"), path)


def read_credits(path: Path) -> dict[str, Credit]:
    """Read the file that `write_credits` wrote to `path`."""
    return _CREDITS_ADAPTER.validate_json(path.read_bytes())
