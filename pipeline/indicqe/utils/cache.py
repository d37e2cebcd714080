"""The size-capped disk cache of model outputs, shared by every project and experiment.

`INDICQE_CACHE` may name a directory that also has the user's files, so everything that is later
deleted goes into subdirectories prefixed with `indicqe-`.
"""

import hashlib
import math
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import diskcache
import platformdirs

from indicqe.utils.errors import IndicQEError

_DEFAULT_GIGABYTES = 20
_MAX_GIGABYTES = 1e9  # SQLite stores the limit in bytes, as a 64-bit integer.
_CHECKSUM_SIZE = 4


def make_cache_key(*parts: str | bytes) -> str:
    """Return 40 hexadecimal digits that identify the sequence `parts`."""
    digest = hashlib.blake2b(digest_size=20)
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()


def get_cache_directory() -> Path:
    """Return the directory in `INDICQE_CACHE`, or the user's default cache directory."""
    directory = os.environ.get("INDICQE_CACHE") or platformdirs.user_cache_dir("indicqe")
    return Path(directory).expanduser().absolute()


def get_checkpoint_directory() -> Path:
    """Return the directory that has one subdirectory of checkpoints per training run."""
    return get_cache_directory() / "indicqe-checkpoints"


def get_size_limit() -> int:
    """Return `INDICQE_CACHE_GB` in bytes."""
    text = os.environ.get("INDICQE_CACHE_GB") or str(_DEFAULT_GIGABYTES)
    try:
        gigabytes = float(text)
    except ValueError:
        gigabytes = math.nan
    if not 0 <= gigabytes <= _MAX_GIGABYTES:
        raise IndicQEError(
            f"INDICQE_CACHE_GB={text!r} is not a number of gigabytes from 0 to "
            f"{_MAX_GIGABYTES:.0f}. Use a decimal point and no unit, as in 1.5"
        )
    return int(gigabytes * 1e9)


def open_cache() -> diskcache.Cache:
    """Return the disk cache, a `store` for the functions below. It evicts the oldest entries."""
    return _open_cache(get_cache_directory() / "indicqe-entries", get_size_limit())


def write_cache_entry(store: MutableMapping[str, bytes], key: str, value: bytes) -> None:
    """Write `value` under `key` to `store`, the disk cache or a dict. A full disk is no error."""
    if isinstance(store, diskcache.Cache):
        with name_cache_in_errors(store.directory), suppress(OSError, sqlite3.OperationalError):
            store[key] = value + _compute_checksum(key, value)
    else:
        store[key] = value


def has_cache_entry(store: MutableMapping[str, bytes], key: str) -> bool:
    """Return whether `store` has `key`, without reading or validating its value."""
    with name_cache_in_errors(getattr(store, "directory", "memory")):
        return key in store


def read_cache_entry(store: MutableMapping[str, bytes], key: str) -> bytes | memoryview | None:
    """Return the value of `key` in `store`, or None if it is missing or corrupt."""
    if not isinstance(store, diskcache.Cache):
        return store.get(key)
    with name_cache_in_errors(store.directory):
        entry = memoryview(store.get(key, b""))
    value, checksum = entry[:-_CHECKSUM_SIZE], entry[-_CHECKSUM_SIZE:]
    return value if checksum == _compute_checksum(key, value) else None


def get_or_compute(key: str, compute: Callable[[], bytes]) -> bytes:
    """Return the disk cache's value for `key`; on a miss, store and return `compute()`."""
    value = read_cache_entry(open_cache(), key)
    if value is None:
        value = compute()
        write_cache_entry(open_cache(), key, value)
    return bytes(value)


@contextmanager
def name_cache_in_errors(directory: Path | str) -> Iterator[None]:
    """Raise `IndicQEError` for a failure of the database in the cache `directory`."""
    try:
        yield
    except (sqlite3.DatabaseError, OSError) as error:
        raise IndicQEError(
            f"cannot open the cache in {directory}: {error}. Free space on its disk, delete that "
            "directory, or set INDICQE_CACHE to another"
        ) from error


def _compute_checksum(key: str, value: bytes | memoryview) -> bytes:
    """Includes `key`, so that neither a zero-filled entry nor another key's entry is valid."""
    return zlib.crc32(value, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_SIZE)


@cache
def _open_cache(directory: Path, size_limit: int) -> diskcache.Cache:
    with name_cache_in_errors(directory):
        return diskcache.Cache(directory, size_limit=size_limit)
