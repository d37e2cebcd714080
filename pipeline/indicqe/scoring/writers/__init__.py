"""The formats of scored rows. A new format is a writer module and an entry in `WRITERS`."""

from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import BinaryIO

from indicqe.corpora.formats import JSONL
from indicqe.scoring.writers.base import RowWriter
from indicqe.scoring.writers.layout import InputLayout
from indicqe.utils.errors import IndicQEError

WORKBOOK_SUFFIX = ".xlsx"
# Named by string, so that a run imports only the libraries of its own formats.
WRITERS = {
    **dict.fromkeys(JSONL.suffixes, "indicqe.scoring.writers.records:JsonlWriter"),
    ".csv": "indicqe.scoring.writers.records:CsvWriter",
    ".tsv": "indicqe.scoring.writers.records:TsvWriter",
    WORKBOOK_SUFFIX: "indicqe.scoring.writers.workbook:WorkbookWriter",
    ".html": "indicqe.scoring.writers.page:PageWriter",
}


def validate_suffixes(paths: Iterable[Path | None]) -> None:
    """Raise unless there is a writer for each of `paths`. None is skipped."""
    for path in filter(None, paths):
        if path.suffix.lower() not in WRITERS:
            raise IndicQEError(f"{path}: give a file name ending in one of {', '.join(WRITERS)}")


def create_writer(
    path: Path, file: BinaryIO, layout: InputLayout, added_columns: list[str]
) -> RowWriter:
    """Return the writer for the suffix of `path`. The other parameters are `RowWriter`'s."""
    writer_class: type[RowWriter] = resolve_name(WRITERS[path.suffix.lower()])
    return writer_class(file, layout, added_columns)
