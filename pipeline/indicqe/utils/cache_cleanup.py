"""Deletion from the cache directory, of only those files that indicqe wrote.

Version 0.1 wrote `cache.db`, `XX/XX/*.val` and `checkpoints/` directly into that directory. A
user's files can have those names, so they are identified by their contents too.
"""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from indicqe.utils.cache import (
    get_cache_directory,
    get_checkpoint_directory,
    get_size_limit,
    open_cache,
)
from indicqe.utils.staging import is_expired, remove_if_empty

_CACHE_KEY = re.compile(r"[0-9a-f]{40}")
_VALUE_FILE = re.compile(r"[0-9a-f]{2}/[0-9a-f]{2}/[0-9a-f]{28}\.val")
# "SEED MEMBER PHASE.pt", or ".PID." and that name while it was being written.
_LEGACY_CHECKPOINT = re.compile(r"(\.\d+\.)?-?\d+ \S+ ((human|synthetic|few-shot)( and )?)+\.pt")


def clear_cache() -> None:
    """Delete all entries and checkpoints. A running experiment recomputes what it misses."""
    entries = open_cache()
    entries.clear(retry=True)
    # A write that was killed, or that filled the disk, leaves a file without a database row.
    directory = Path(entries.directory)
    for path in list(directory.glob("*/*/*.val")):
        _delete_value_file(directory, path.relative_to(directory).as_posix())
    _delete_checkpoints(only_expired=False)
    _delete_legacy_entries(only_expired=False)


def delete_expired_files() -> None:
    """Delete the checkpoints, and version 0.1's entries, last modified over two weeks ago."""
    _delete_checkpoints(only_expired=True)
    _delete_legacy_entries(only_expired=True)


def measure_checkpoint_bytes() -> int:
    """Return the total size of the training checkpoints."""
    byte_count = 0
    for path in get_checkpoint_directory().glob("*/*.pt"):
        with suppress(FileNotFoundError):  # Its run has just finished.
            byte_count += path.stat().st_size
    return byte_count


def _iter_run_directories(directory: Path, only_expired: bool) -> Iterator[Path]:
    for path in list(directory.glob("*/")):
        is_run = _CACHE_KEY.fullmatch(path.name) and not path.is_symlink()
        if is_run and (not only_expired or is_expired(path)):
            yield path


def _delete_checkpoints(only_expired: bool) -> None:
    for run_directory in _iter_run_directories(get_checkpoint_directory(), only_expired):
        shutil.rmtree(run_directory, ignore_errors=True)
    if not only_expired:
        remove_if_empty(get_checkpoint_directory())
    for run_directory in _iter_run_directories(get_cache_directory() / "checkpoints", only_expired):
        paths = [
            path for path in run_directory.glob("*.pt") if _LEGACY_CHECKPOINT.fullmatch(path.name)
        ]
        with suppress(OSError):
            for path in paths:
                path.unlink()
            if paths:
                run_directory.rmdir()
                run_directory.parent.rmdir()


def _delete_value_file(directory: Path, filename: str) -> None:
    path = directory / filename
    if _VALUE_FILE.fullmatch(filename) and path.resolve() == directory.resolve() / filename:
        path.unlink(missing_ok=True)
        remove_if_empty(path.parent)
        remove_if_empty(path.parent.parent)


def _delete_legacy_entries(only_expired: bool) -> None:
    database = get_cache_directory() / "cache.db"
    paths = [Path(f"{database}{suffix}") for suffix in ("-wal", "-shm", "")]
    if not database.is_file() or database.is_symlink():
        return
    if only_expired and not all(is_expired(path) for path in paths if path.exists()):
        return
    with suppress(sqlite3.Error, OSError):
        # An immutable connection cannot touch a user's database, but misses its write-ahead log.
        if _list_legacy_value_files(database, "immutable=1") is None:
            return
        if (filenames := _list_legacy_value_files(database, "mode=ro")) is None:
            return
        for filename in filenames:
            _delete_value_file(database.parent, filename)
        for path in paths:
            path.unlink(missing_ok=True)


def _list_legacy_value_files(database: Path, uri_query: str) -> list[str] | None:
    """Return the files that `database` refers to, or None unless indicqe wrote all of it."""
    with closing(sqlite3.connect(f"{database.as_uri()}?{uri_query}", uri=True)) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        if {name for (name,) in tables} != {"Settings", "Cache"}:
            return None
        # indicqe sets a decimal limit, where diskcache's default is 2**30.
        size_limit = dict(connection.execute("SELECT key, value FROM Settings")).get("size_limit")
        if not isinstance(size_limit, int) or (
            size_limit % 10**6 and size_limit != get_size_limit()
        ):
            return None
        # Modes 1 and 2 with no scalar value are diskcache's `bytes`, inline and in a file.
        rows = connection.execute(
            "SELECT key, filename, mode IN (1, 2) AND typeof(value) IN ('blob', 'null') FROM Cache"
        ).fetchall()
    if all(is_bytes and _CACHE_KEY.fullmatch(str(key)) for key, _, is_bytes in rows):
        return [filename for _, filename, _ in rows if filename]
    return None
