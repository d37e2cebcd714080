"""Limits on a workbook, checked in one streaming pass before openpyxl builds any object."""

from contextlib import suppress
from pathlib import Path
from typing import IO, NoReturn
from xml.parsers import expat
from zipfile import ZipFile

from indicqe.corpora.readers.stdin import resolve_disk_path
from indicqe.utils.errors import IndicQEError

MAX_UNPACKED_BYTES = 250 * 10**6
MAX_CELL_BYTES = 500_000
# Excel's own limits on a sheet.
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_EMPTY_CELLS = 2_000_000
MAX_RETAINED_ELEMENTS = 500_000
"""openpyxl frees XML elements only at the end of a row or of a shared string."""


def validate_workbook_size(path: Path) -> None:
    """Raise IndicQEError if the workbook `path` exceeds one of the limits in this module."""
    with ZipFile(resolve_disk_path(path)) as archive:
        # zipfile never unpacks more than a member's stated size.
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise_limit_error(path, MAX_UNPACKED_BYTES, "bytes when unpacked")
        scanner = _XmlScanner(path)
        for member in archive.infolist():
            # An image is not XML, and openpyxl reports the malformed parts that it needs.
            with archive.open(member) as file, suppress(expat.ExpatError):
                scanner.scan_part(file)


def raise_limit_error(path: Path, limit: int, unit: str) -> NoReturn:
    """Raise the error for a workbook `path` that has more than `limit` of `unit`."""
    raise IndicQEError(
        f"{path}: over a workbook's limit of {limit:,} {unit}; "
        'copy the table alone to a new workbook, or save it as "CSV UTF-8"'
    )


class _XmlScanner:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._empty_count = self._retained_count = self._row_number = self._column_count = 0
        self._previous_name, self._has_new_element = "", False

    def scan_part(self, file: IO[bytes]) -> None:
        self._retained_count = self._row_number = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count_element
        parser.StartDoctypeDeclHandler = self._reject_doctype
        while block := file.read(MAX_CELL_BYTES):
            self._has_new_element = False
            parser.Parse(block)
            if len(block) == MAX_CELL_BYTES and not self._has_new_element:
                raise_limit_error(self._path, MAX_CELL_BYTES, "bytes in a cell")

    def _reject_doctype(self, name: str, *_: object) -> None:
        # Entities would expand beyond the unpacked size. An SVG image is never parsed.
        raise expat.ExpatError if name == "svg" else ValueError("it has an XML DOCTYPE")

    def _count_element(self, qualified_name: str, attributes: dict[str, str]) -> None:
        name = qualified_name.rpartition(":")[2]
        self._has_new_element = True
        # The previous element has no value if a cell or a row follows it at once.
        if name in ("c", "row", "si") and self._previous_name in ("c", name):
            self._empty_count += 1
            if self._empty_count > MAX_EMPTY_CELLS:
                raise_limit_error(self._path, MAX_EMPTY_CELLS, "empty cells")
        self._previous_name = name
        self._retained_count = 0 if name in ("row", "si") else self._retained_count + 1
        if self._retained_count > MAX_RETAINED_ELEMENTS:
            raise_limit_error(self._path, MAX_RETAINED_ELEMENTS, "styles, links or formulas")
        if name == "c" and self._row_number:
            self._column_count += 1
            if self._column_count > MAX_SHEET_COLUMNS:
                raise_limit_error(self._path, MAX_SHEET_COLUMNS, "columns")
        elif name == "row":
            row_number = float(attributes.get("r", self._row_number + 1))
            if not row_number <= MAX_SHEET_ROWS:
                raise_limit_error(self._path, MAX_SHEET_ROWS, "rows")
            self._row_number, self._column_count = max(int(row_number), self._row_number + 1), 0
