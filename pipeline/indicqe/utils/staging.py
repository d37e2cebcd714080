"""Private directories for unfinished outputs, and removal of those that killed writers left.

A user's writers to one directory share `.indicqe-tmp-UID/` in it, so finding abandoned outputs
never lists the output directory. Each writer has a subdirectory there, locked while it runs.
"""

__lazy_modules__ = ["filelock"]

import hashlib
import os
import platform
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from indicqe.utils.errors import IndicQEError

MAX_IDLE_SECONDS = 14 * 24 * 3600
_STAGING_NAME = f".indicqe-tmp-{0 if sys.platform == 'win32' else os.getuid()}"
_WRITER_NAME = re.compile(r"writer-[0-9a-f]{16}-\w+")


@contextmanager
def open_staging_directory(parent: Path) -> Iterator[Path]:
    """Yield an empty directory under `parent` that only this user can enter, then delete it."""
    root = parent / _STAGING_NAME
    with ExitStack() as stack:
        stack.callback(remove_if_empty, root)
        writer_directory = _create_writer_directory(root)
        stack.callback(shutil.rmtree, writer_directory, ignore_errors=True)
        # Compared with a new file's owner, since network file systems map user IDs.
        if root.stat().st_uid != writer_directory.stat().st_uid:
            raise IndicQEError(f"cannot write to {parent}: {root} belongs to another user")
        with suppress(OSError):  # Some network file systems have no locks.
            stack.enter_context(filelock.FileLock(writer_directory / "lock"))
        (writer_directory / "data").mkdir()
        for sibling in root.iterdir():
            if sibling != writer_directory and _is_abandoned(sibling):
                shutil.rmtree(sibling, ignore_errors=True)
        yield writer_directory / "data"


def remove_if_empty(directory: Path) -> None:
    """Delete `directory` if it exists and has no entries."""
    with suppress(OSError):
        directory.rmdir()


def is_expired(path: Path) -> bool:
    """Return whether `path`, and all under it, was last modified over `MAX_IDLE_SECONDS` ago."""
    cutoff = time.time() - MAX_IDLE_SECONDS
    try:
        return all(entry.lstat().st_mtime < cutoff for entry in (path, *path.rglob("*")))
    except FileNotFoundError:
        return False


def _get_writer_prefix() -> str:
    return f"writer-{hashlib.sha256(os.fsencode(platform.node())).hexdigest()[:16]}-"


def _create_writer_directory(root: Path) -> Path:
    while True:
        with suppress(FileExistsError):
            root.mkdir(0o700)
        if root.is_symlink():
            raise IndicQEError(f"cannot write to {root.parent}: {root} is a symbolic link")
        with suppress(FileNotFoundError):  # Another writer finished, and deleted `root`.
            return Path(tempfile.mkdtemp(prefix=_get_writer_prefix(), dir=root))


def _is_abandoned(directory: Path) -> bool:
    if not _WRITER_NAME.fullmatch(directory.name) or directory.is_symlink():
        return False
    # A free lock proves nothing if its writer is on another host, where locks may be local, or
    # has yet to acquire it: `data` is created only afterwards.
    is_local = directory.name.startswith(_get_writer_prefix())
    if not (is_local and (directory / "data").exists()) and not is_expired(directory):
        return False
    try:
        with filelock.FileLock(directory / "lock", timeout=0):
            return True
    except filelock.Timeout:
        return False
    except OSError:
        return is_expired(directory / "data")
