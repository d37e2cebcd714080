"""Validation of output paths, and renaming of input columns that conflict with output columns."""

from collections.abc import Collection, Iterable
from pathlib import Path

from indicqe.corpora.formats import has_table_suffix, is_jsonl
from indicqe.corpora.readers.columns import INPUT_PREFIX
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import validate_distinct_paths


def validate_outputs(
    outputs: Collection[Path | None], inputs: Iterable[Path | None], allows_plain_text: bool = False
) -> None:
    """Raise unless `outputs` are JSONL file paths, distinct from each other and from `inputs`.

    With `allows_plain_text`, a path without a table suffix is valid too. None is skipped.
    """
    validate_output_files(outputs, inputs)
    for path in filter(None, outputs):
        if not (is_jsonl(path) or (allows_plain_text and not has_table_suffix(path))):
            alternative = ", or one for plain text" if allows_plain_text else ""
            raise IndicQEError(f"{path}: give a file name ending in .jsonl{alternative}")


def validate_output_files(outputs: Collection[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise unless `outputs` are file paths, distinct from each other and from `inputs`."""
    validate_distinct_paths(outputs, inputs)
    for path in filter(None, outputs):
        if path.exists() and not path.is_file():
            raise IndicQEError(f"{path}: not a file; give a file name")


def rename_conflicting_columns(
    input_names: Collection[str], added_names: Iterable[str]
) -> dict[str, str]:
    """Map each of `input_names` that is in `added_names` to a free name, such as `input_score`."""
    new_names = {}
    for name in added_names:
        if name in input_names:
            new_names[name] = INPUT_PREFIX + name
            while new_names[name] in input_names:
                new_names[name] = INPUT_PREFIX + new_names[name]
    return new_names
