"""UTF-8 or UTF-16 text, plain or gzipped, line by line."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, zip_longest
from pathlib import Path

import pandas as pd

from indicqe.corpora.formats import is_gzipped
from indicqe.corpora.readers.raw_table import (
    BATCH_ROWS,
    RawTable,
    format_row_error,
    iter_batches,
    validate_size,
)
from indicqe.corpora.readers.stdin import STDIN, get_display_path, resolve_disk_path
from indicqe.utils.errors import IndicQEError

MAX_LINE_BYTES = 10**7
MAX_UNPACKED_BYTES = 10**9
UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def validate_file_size(path: Path) -> None:
    """Raise IndicQEError if `path` is over the size limit, or would be when unpacked."""
    disk_path = resolve_disk_path(path)
    with open_binary(path) as file:
        validate_size(path, byte_count=disk_path.stat().st_size)
        # Seeking decompresses without keeping the data, and stops at the end of the file.
        if is_gzipped(disk_path) and file.seek(MAX_UNPACKED_BYTES + 1) > MAX_UNPACKED_BYTES:
            raise IndicQEError(
                f"{path}: over the limit of {MAX_UNPACKED_BYTES:,} bytes when unpacked; unpack it"
            )


@contextmanager
def open_binary(path: Path) -> Iterator[gzip.GzipFile | io.BufferedReader]:
    """Open `path`, unpacked if it is gzipped. An error in reading it becomes an IndicQEError."""
    try:
        disk_path = resolve_disk_path(path)
        with gzip.GzipFile(disk_path) if is_gzipped(disk_path) else disk_path.open("rb") as file:
            yield file
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise IndicQEError(f"{path}: not readable as gzip: {error}") from None
    except OSError as error:
        raise IndicQEError(f"{path}: {error.strerror}") from None


def iter_decoded_lines(path: Path, *, split_at_cr: bool = True) -> Iterator[str]:
    """Yield the lines of `path` with their terminators. It is UTF-8, or UTF-16 with a BOM.

    LF ends a line, and so does CR if `split_at_cr`. U+2028, form feed and the like never do.
    """
    with open_binary(path) as file:
        is_utf16 = file.peek(2).startswith(UTF16_MARKS)
        # Invalid input becomes lone surrogates, so that the error can name its row.
        text = io.TextIOWrapper(
            file,
            encoding="utf-16" if is_utf16 else "utf-8-sig",
            errors="surrogatepass" if is_utf16 else "surrogateescape",
            newline="" if split_at_cr else "\n",
        )
        row_number = 0
        try:
            while line := text.readline(MAX_LINE_BYTES + 1):
                row_number += 1
                _validate_line(path, row_number, line, is_utf16)
                yield line
        except UnicodeDecodeError:
            raise IndicQEError(f"{path}: the file ends inside a UTF-16 character") from None


def _validate_line(path: Path, row_number: int, line: str, is_utf16: bool) -> None:
    if row_number % BATCH_ROWS == 0:
        validate_size(path, row_count=row_number)
    try:
        if len(line.encode()) > MAX_LINE_BYTES:
            cause = f"the line is over the limit of {MAX_LINE_BYTES:,} bytes"
        elif row_number <= 2 and (line[0] == "\0" or line[-2:] in ("\0\n", "\0\r")):
            # Indic text in UTF-16 is often valid UTF-8 too, but its line feeds have a NUL.
            cause = "a NUL byte, as in UTF-16 without a byte-order mark; save the file as UTF-8"
        else:
            return
    except UnicodeEncodeError as error:
        code = ord(line[error.start])
        unit = f"code unit 0x{code:04x}" if is_utf16 else f"byte 0x{code & 0xFF:02x}"
        cause = f"{unit} cannot be decoded; save the file as UTF-8"
    raise IndicQEError(format_row_error(path, row_number, cause))


def _iter_segments(path: Path) -> Iterator[str]:
    if resolve_disk_path(path).is_file():
        validate_file_size(path)
    # Only LF ends a segment, as for `wc -l`: a stray CR in one file must not shift its rows.
    lines = iter_decoded_lines(path, split_at_cr=False)
    first_line = next(lines, "")
    if "\r" in first_line.rstrip("\r") and not first_line.endswith("\n"):
        raise IndicQEError(
            format_row_error(path, 1, "lines end in CR alone; save the file with LF or CRLF")
        )
    for line in chain([first_line] if first_line else [], lines):
        yield line.rstrip("\r\n")


def read_lines(path: Path) -> list[str]:
    """Return every line of `path`, including blank ones, without its line terminator."""
    return list(_iter_segments(Path(path)))


def iter_aligned_lines(paths: Sequence[Path]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield each line number with that line of all `paths`.

    Raises:
        IndicQEError: If a file has a non-blank line after the end of the shortest file.
    """
    paths = list(map(get_display_path, paths))
    if paths.count(STDIN) > 1:
        raise IndicQEError("only one of the files can be -, which is standard input")
    rows = enumerate(zip_longest(*map(_iter_segments, paths)), 1)
    for row_number, lines in rows:
        if None not in lines:
            yield row_number, lines
            continue
        line_counts, has_text = [row_number - 1] * len(paths), False
        for _, extra_lines in chain([(row_number, lines)], rows):
            line_counts = [
                count + (line is not None)
                for count, line in zip(line_counts, extra_lines, strict=True)
            ]
            has_text = has_text or any(line and line.strip() for line in extra_lines)
        if has_text:
            lengths = ", ".join(
                f"{path} has {count} line{'s' * (count != 1)}"
                for path, count in zip(paths, line_counts, strict=True)
            )
            raise IndicQEError(f"the files differ in length from row {row_number}: {lengths}")


def read_aligned_raw_table(files: Mapping[str, Path]) -> RawTable:
    """Read line-aligned `files`, a path per column name, as one table."""
    files = {name: get_display_path(path) for name, path in files.items()}
    path = files.get("src") or next(iter(files.values()))
    cells = iter_batches(path, iter_aligned_lines(list(files.values())), list(files))
    return RawTable(path, pd.concat(cells), files)
