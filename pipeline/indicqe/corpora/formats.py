"""The registry of table file formats. A new format is a reader module and an entry in `FORMATS`.

Readers are named by string, and this module is outside `indicqe.corpora.readers`, so that the
command line can list the formats in its help without importing pandas.
"""

from dataclasses import dataclass
from pathlib import Path

from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class TableFormat:
    name: str
    """As shown in help and error messages."""
    suffixes: tuple[str, ...]
    reader: str
    """A `raw_table.Reader`, as "module:function"."""
    is_text: bool = True
    """Whether the reader uses `lines.open_binary`, and so reads gzipped files."""
    signature: str = ""
    """A regular expression for the start of a file, used if its suffix is unknown."""


_READERS = "indicqe.corpora.readers"
_XML_PROLOG = r"(?s)\s*+(?:<[?!].*?)?"
CSV = TableFormat("CSV", (".csv",), f"{_READERS}.delimited:read_delimited")
JSONL = TableFormat(
    "JSONL", (".jsonl", ".ndjson", ".json"), f"{_READERS}.records:read_jsonl", True, r'\s*+\{\s*+"'
)
FORMATS = (
    CSV,
    TableFormat("TSV", (".tsv",), CSV.reader),
    JSONL,
    TableFormat("Parquet", (".parquet", ".pq"), f"{_READERS}.records:read_parquet", False, "PAR1"),
    TableFormat("xlsx", (".xlsx", ".xlsm"), f"{_READERS}.workbook:read_xlsx", False, "PK\x03\x04"),
    TableFormat(
        "XLIFF",
        (".xlf", ".xliff", ".sdlxliff", ".mqxliff"),
        f"{_READERS}.xliff:read_xliff",
        signature=rf"{_XML_PROLOG}<(?:\w+:)?xliff\b",
    ),
    TableFormat("TMX", (".tmx",), f"{_READERS}.tmx:read_tmx", signature=rf"{_XML_PROLOG}<tmx\b"),
    TableFormat(
        "PO",
        (".po", ".pot"),
        f"{_READERS}.po:read_po",
        signature=r'(?:\s*+#.*+)*+\s*+msg(?:id|ctxt)\s*+"',
    ),
)
_UNSUPPORTED_SUFFIXES = (".xls", ".ods", ".tar", ".tgz", ".zip", ".bz2", ".xz")


def describe_formats() -> str:
    """Return the formats' names as a phrase: "CSV, TSV or JSONL"."""
    *names, last_name = (table_format.name for table_format in FORMATS)
    return f"{', '.join(names)} or {last_name}"


def find_format(path: Path) -> TableFormat | None:
    """Return the format for the suffix of `path`, or None if the suffix is unknown. .gz is skipped.

    Raises:
        IndicQEError: If the suffix is that of an archive or an unsupported spreadsheet format.
    """
    unpacked_path = remove_gzip_suffix(path)
    table_format, suffix = _match_suffix(unpacked_path), unpacked_path.suffix.lower()
    if suffix in _UNSUPPORTED_SUFFIXES or (
        is_gzipped(path) and table_format and not table_format.is_text
    ):
        raise IndicQEError(
            f"{path}: {suffix}{'.gz' * is_gzipped(path)} is not read; "
            f"unpack or save it as {describe_formats()}"
        )
    return table_format


def is_gzipped(path: Path) -> bool:
    """Return whether `path` has the suffix .gz."""
    return path.suffix.lower() == ".gz"


def remove_gzip_suffix(path: Path) -> Path:
    """Return the path that `path` would have when unpacked."""
    return path.with_suffix("") if is_gzipped(path) else path


def is_jsonl(path: Path) -> bool:
    """Return whether `path` has a JSONL suffix."""
    return _match_suffix(path) == JSONL


def has_table_suffix(path: Path) -> bool:
    """Return whether the suffix of `path` denotes a table or an archive, and so not plain text."""
    return _match_suffix(path) is not None or path.suffix.lower() in (*_UNSUPPORTED_SUFFIXES, ".gz")


def _match_suffix(path: Path) -> TableFormat | None:
    suffix = path.suffix.lower()
    return next((table_format for table_format in FORMATS if suffix in table_format.suffixes), None)
