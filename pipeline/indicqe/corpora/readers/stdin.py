"""Standard input as a file. It is copied to disk once, because readers make several passes."""

import atexit
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import BinaryIO

from indicqe.corpora.readers.raw_table import validate_size
from indicqe.utils.errors import IndicQEError

STDIN = Path("<stdin>")
_GZIP_SIGNATURE = b"\x1f\x8b"
_BLOCK_BYTES = 2**20


def get_display_path(path: Path) -> Path:
    """Return the path that messages show for `path`: `STDIN` for "-", and otherwise `path`."""
    return STDIN if str(path) == "-" else path


def resolve_disk_path(path: Path) -> Path:
    """Return the file that holds the content of `path`, which is a copy for standard input."""
    return _spool_stream(sys.stdin.buffer) if get_display_path(path) == STDIN else path


@cache
def _spool_stream(stream: BinaryIO) -> Path:
    if int(os.environ.get("WORLD_SIZE", "1")) > 1:
        raise IndicQEError(f"{STDIN}: several processes cannot share it; give a file name")
    directory = tempfile.mkdtemp(prefix="indicqe-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    block = stream.read(_BLOCK_BYTES)
    path = Path(directory, "stdin.gz" if block.startswith(_GZIP_SIGNATURE) else "stdin")
    with path.open("wb") as file:
        while block:
            file.write(block)
            validate_size(STDIN, byte_count=file.tell())
            block = stream.read(_BLOCK_BYTES)
    return path
