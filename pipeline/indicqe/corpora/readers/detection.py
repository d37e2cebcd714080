"""The format of a table file: from its suffix, or else from its first bytes."""

import re
from pathlib import Path

from indicqe.corpora.formats import CSV, FORMATS, TableFormat, find_format, is_gzipped
from indicqe.corpora.readers.lines import UTF16_MARKS, open_binary
from indicqe.corpora.readers.stdin import resolve_disk_path
from indicqe.utils.errors import IndicQEError

_PREFIX_BYTES = 2**16


def detect_format(path: Path) -> TableFormat:
    """Return the format for the suffix of `path`, or the first whose signature matches, or CSV."""
    if table_format := find_format(path):
        return table_format
    with open_binary(path) as file:
        prefix = file.read(_PREFIX_BYTES)
    text = prefix.decode("utf-16" if prefix.startswith(UTF16_MARKS) else "utf-8-sig", "replace")
    table_format = next(
        (entry for entry in FORMATS if entry.signature and re.match(entry.signature, text)), CSV
    )
    if not table_format.is_text and is_gzipped(resolve_disk_path(path)):
        raise IndicQEError(f"{path}: gzipped {table_format.name} is not read; unpack it")
    return table_format
