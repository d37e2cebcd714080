"""Atomic writes: a reader sees the old output or the whole new one."""

import errno
import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from indicqe.utils.errors import IndicQEError
from indicqe.utils.staging import open_staging_directory


def validate_distinct_paths(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise `IndicQEError` if one of `outputs` is the same file as another, or one of `inputs`.

    Symbolic and hard links count as the same file. None is ignored.
    """
    reserved_paths = [path for path in inputs if path]
    for path in filter(None, outputs):
        for other_path in reserved_paths:
            if path.resolve() == other_path.resolve() or (
                path.exists() and other_path.exists() and path.samefile(other_path)
            ):
                raise IndicQEError(f"{path} is also an input or another output; choose a new name")
        reserved_paths.append(path)


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path at which to create a file or a directory, then move it to `path`.

    A symbolic link at `path` is followed, and an existing output keeps its permissions. A device
    or a pipe cannot be replaced, so its own path is yielded.

    Raises:
        OSError: If the write fails. Its `filename` is `path`, or a file under it.
    """
    if _is_special_file(path):
        with _name_output_in_errors(path, path):
            yield path
        return
    target = path.resolve()
    with ExitStack() as stack:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            temporary_path = (
                stack.enter_context(open_staging_directory(target.parent)) / target.name
            )
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from error
        with _name_output_in_errors(path, temporary_path):
            yield temporary_path
            if target.exists():
                _copy_permissions(target, temporary_path)
            temporary_path.replace(target)


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Yield a binary file that atomically replaces `path` when the block ends."""
    with write_atomically(path) as temporary_path, temporary_path.open("wb") as file:
        yield file


def write_text(text: str, path: Path) -> None:
    """Write `text` to `path` atomically, as UTF-8."""
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text, encoding="utf-8", newline="\n")


def write_json(value: object, path: Path) -> None:
    """Write `value` to `path` atomically, as indented JSON."""
    write_text(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n", path)


def _is_special_file(path: Path) -> bool:
    try:
        return stat.S_IFMT(path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    except FileNotFoundError:
        return False


def _copy_permissions(source: Path, destination: Path) -> None:
    """Copy the mode and the ACL, and the group and the owner as far as this user may."""
    shutil.copystat(source, destination)
    os.utime(destination)
    expected, actual = source.stat(), destination.stat()
    if expected.st_gid != actual.st_gid:
        try:
            os.chown(destination, -1, expected.st_gid)
        except OSError:  # The group bits would grant access to a different group.
            destination.chmod(stat.S_IMODE(expected.st_mode) & ~stat.S_IRWXG)
    if expected.st_uid != actual.st_uid:
        with suppress(OSError):
            os.chown(destination, expected.st_uid, -1)


@contextmanager
def _name_output_in_errors(path: Path, temporary_path: Path) -> Iterator[None]:
    """Make errors name `path`: those that name `temporary_path`, and those of a full disk."""
    try:
        yield
    except IndicQEError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename is not None:
            for filename in map(Path, map(str, (error.filename, error.filename2))):
                if filename.is_relative_to(temporary_path):
                    output_path = path / filename.relative_to(temporary_path)
                    raise OSError(error.errno, error.strerror, str(output_path)) from error
        elif code := _find_disk_full_errno(error):
            raise OSError(code, os.strerror(code), str(path)) from error
        raise


def _find_disk_full_errno(error: BaseException | None) -> int | None:
    """torch and safetensors raise their own types, with the cause in the context or the text."""
    while error is not None:
        for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            if os.strerror(code) in str(error):
                return code
        error = error.__context__
    return None
