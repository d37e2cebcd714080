"""Atomic writes: permissions, links, killed writers and full disks."""

import errno
import os
import signal
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically, write_text
from indicqe.utils.staging import MAX_IDLE_SECONDS

WRITER = """
import platform, signal, sys
from pathlib import Path
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_atomically, write_text

path, kind, host = sys.argv[1:]
if host:
    platform.node = lambda: host
signal.signal(signal.SIGHUP, signal.SIG_DFL)
with exit_on_error(), write_atomically(Path(path)) as temporary_path:
    file_path = temporary_path / "file" if kind == "directory" else temporary_path
    write_text("unfinished", file_path)
    print(file_path, flush=True)
    sys.stdin.read()
"""


@contextmanager
def start_writer(path, kind="file", host=""):
    """Yield a process that is writing `path` until its stdin closes, and its temporary file."""
    command = [sys.executable, "-c", WRITER, path, kind, host]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield process, Path(process.stdout.readline().decode().strip())


def list_names(directory):
    return sorted(path.name for path in directory.iterdir())


def expire_files(directory):
    timestamp = time.time() - MAX_IDLE_SECONDS - 60
    for path in directory.rglob("*"):
        os.utime(path, (timestamp, timestamp))


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755, 0o444])
def test_write_preserves_mode_and_hides_temporary_file(tmp_path, mode):
    path = tmp_path / "scores.jsonl"
    path.write_text("old")
    path.chmod(mode)
    os.utime(path, (0, 0))
    with write_atomically(path) as temporary_path:
        temporary_path.write_text("new")
        directories = [parent for parent in temporary_path.parents if tmp_path in parent.parents]
        assert any(directory.stat().st_mode & 0o077 == 0 for directory in directories)
        assert temporary_path.suffix == ".jsonl"
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)
    assert path.stat().st_mtime > 0


def test_new_file_has_default_mode_and_may_have_maximum_name_length(tmp_path):
    (tmp_path / "reference").touch()
    write_text("new", tmp_path / ("x" * 255))
    assert len({path.stat().st_mode for path in tmp_path.iterdir()}) == 1


def test_write_preserves_mode_of_empty_directory(tmp_path):
    (path := tmp_path / "model").mkdir(0o700)
    with write_atomically(path) as temporary_path:
        write_text("new", temporary_path / "file")
    assert (list_names(path), stat.S_IMODE(path.stat().st_mode)) == (["file"], 0o700)


@pytest.mark.skipif(os.getuid() != 0, reason="changing a file's owner needs root")
@pytest.mark.parametrize("may_chown", [True, False])
def test_write_preserves_owner_or_revokes_group_access(tmp_path, monkeypatch, may_chown):
    def deny_chown(*arguments):
        raise PermissionError

    (path := tmp_path / "file").touch(0o640)
    os.chown(path, 1234, 5678)
    if not may_chown:
        monkeypatch.setattr(os, "chown", deny_chown)
    write_text("new", path)
    status = path.stat()
    expected = (1234, 5678, 0o640) if may_chown else (0, os.getgid(), 0o600)
    assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == expected


@pytest.mark.parametrize("target_exists", [True, False])
def test_write_follows_symlink(tmp_path, target_exists):
    (target := tmp_path / "data" / "target").parent.mkdir()
    if target_exists:
        target.write_text("old")
    (link := tmp_path / "link").symlink_to("data/target")
    write_text("new", link)
    assert link.is_symlink()
    assert (target.read_text(), list_names(target.parent)) == ("new", ["target"])


def test_write_to_named_pipe_does_not_replace_it(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text("new", path)
        assert reader.read() == "new"
    assert path.is_fifo()


def test_staging_directory_that_is_a_symlink_is_rejected(tmp_path):
    (tmp_path / f".indicqe-tmp-{os.getuid()}").symlink_to("missing")
    with pytest.raises(IndicQEError, match="is a symbolic link"):
        write_text("new", tmp_path / "file")


@pytest.mark.parametrize(
    ("kind", "signal_number"),
    [("file", signal.SIGTERM), ("directory", signal.SIGTERM), ("file", signal.SIGHUP)],
)
def test_terminated_command_deletes_temporary_files(tmp_path, kind, signal_number):
    with start_writer(tmp_path / "output", kind) as (process, temporary_path):
        assert temporary_path.read_text() == "unfinished"
        process.send_signal(signal_number)
        assert process.wait() == -signal_number
    assert list_names(tmp_path) == []


def test_write_installs_no_signal_handler(tmp_path):
    handler = signal.getsignal(signal.SIGTERM)
    with write_atomically(tmp_path / "file") as temporary_path:
        temporary_path.touch()
        assert signal.getsignal(signal.SIGTERM) is handler


@pytest.mark.parametrize("kind", ["file", "directory"])
def test_next_write_deletes_only_files_of_killed_writer(tmp_path, kind):
    (tmp_path / ".2024.output").write_text("the user's")
    with start_writer(tmp_path / "output", kind) as (process, temporary_path):
        process.kill()
    assert temporary_path.exists()
    write_text("new", tmp_path / "other")
    assert list_names(tmp_path) == [".2024.output", "other"]


@pytest.mark.parametrize("host", ["", "other-host"])
def test_write_keeps_expired_files_of_running_writer(tmp_path, host):
    path = tmp_path / "output"
    with start_writer(path, host=host) as (process, _):
        expire_files(tmp_path)
        write_text("concurrent", path)
    assert (process.returncode, path.read_text()) == (0, "unfinished")
    assert list_names(tmp_path) == ["output"]


def test_unlocked_files_of_another_host_are_deleted_only_when_expired(tmp_path):
    with start_writer(tmp_path / "output", host="other-host") as (process, temporary_path):
        process.kill()
    write_text("new", tmp_path / "output")
    assert temporary_path.exists()
    expire_files(tmp_path)
    write_text("new", tmp_path / "output")
    assert list_names(tmp_path) == ["output"]


def test_concurrent_threads_all_complete_their_writes(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda index: write_text("new", tmp_path / str(index % 50)), range(200)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"] * 50


def test_write_does_not_list_output_directory(tmp_path, monkeypatch):
    for name in ("scandir", "listdir"):
        monkeypatch.setattr(os, name, Mock(wraps=getattr(os, name)))
    write_text("new", tmp_path / "file")
    listed_paths = [str(call.args[0]) for call in os.scandir.mock_calls + os.listdir.mock_calls]
    assert listed_paths
    assert str(tmp_path) not in listed_paths


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)),
        RuntimeError(f"I/O error: {os.strerror(errno.ENOSPC)} (os error 28)"),
    ],
)
def test_disk_full_error_names_nested_output(tmp_path, error):
    with (
        pytest.raises(OSError) as raised,
        write_atomically(tmp_path / "model") as directory,
        write_atomically(directory / "weights"),
    ):
        raise error
    assert raised.value.errno == errno.ENOSPC
    assert raised.value.filename == str(tmp_path / "model" / "weights")
    assert list_names(tmp_path) == []


def test_error_of_another_file_keeps_its_name(tmp_path):
    with pytest.raises(FileNotFoundError, match="input"), write_atomically(tmp_path / "output"):
        (tmp_path / "input").read_text()
