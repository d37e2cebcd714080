"""The disk cache: its settings, entry validation, and deletion of only its own files."""

import os
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import diskcache
import pytest
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.utils.cache import (
    get_cache_directory,
    get_checkpoint_directory,
    get_or_compute,
    has_cache_entry,
    make_cache_key,
    open_cache,
    read_cache_entry,
    write_cache_entry,
)
from indicqe.utils.cache_cleanup import delete_expired_files
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_text
from indicqe.utils.staging import MAX_IDLE_SECONDS

KEY = make_cache_key("key")
FILE_VALUE = bytes(range(256)) * 200  # diskcache stores this much outside its database


@pytest.fixture(autouse=True)
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("INDICQE_CACHE_GB", raising=False)
    (tmp_path / "cache").mkdir()
    return tmp_path / "cache"


def run_clear_command():
    result = CliRunner().invoke(app, ["cache", "--clear"], catch_exceptions=False)
    assert result.output.startswith(f"{get_cache_directory()}\n0 states")


def expire_and_delete():
    timestamp = time.time() - MAX_IDLE_SECONDS - 60
    for path in get_cache_directory().parent.rglob("*"):
        os.utime(path, (timestamp, timestamp), follow_symlinks=False)
    delete_expired_files()


parametrize_deletion = pytest.mark.parametrize("delete", [run_clear_command, expire_and_delete])


def read_tree(directory):
    """Map each path under `directory`, outside the entry store, to its contents."""
    paths = (path for path in directory.rglob("*") if "indicqe-entries" not in path.parts)
    return {path: path.is_file() and path.read_bytes() for path in paths}


def write_legacy_cache(cache_directory):
    with diskcache.Cache(cache_directory, size_limit=20 * 10**9) as entries:
        entries[KEY], entries[make_cache_key("small")] = FILE_VALUE, b"small"
    for name in ("1 shared human and synthetic.pt", ".77.1 shared few-shot.pt"):
        write_text("state", cache_directory / "checkpoints" / KEY / name)


@parametrize_deletion
def test_deletion_removes_indicqe_files_and_keeps_user_files(cache_directory, tmp_path, delete):
    for name in (
        "checkpoints/run1/model.pt",
        "checkpoints/notes.txt",
        f"checkpoints/{'a' * 40}/model.pt",
        f"checkpoints/{KEY}/notes.txt",
        "downloads/paper.pdf",
        f"ab/cd/{'e' * 28}.val",
        "indicqe-checkpoints/notes/notes.txt",
        "../elsewhere/1 shared human.pt",
    ):
        write_text("the user's", cache_directory / name)
    (cache_directory / "checkpoints" / ("b" * 40)).mkdir()
    for directory in (cache_directory / "checkpoints", get_checkpoint_directory()):
        (directory / ("c" * 40)).symlink_to(tmp_path / "elsewhere")
    expected = read_tree(tmp_path)

    write_legacy_cache(cache_directory)
    write_text("state", get_checkpoint_directory() / KEY / "phase.pt")
    delete()
    assert read_tree(tmp_path) == expected


@parametrize_deletion
def test_deletion_removes_entire_legacy_cache(cache_directory, delete):
    write_legacy_cache(cache_directory)
    delete()
    assert read_tree(cache_directory) == {}


def test_delete_expired_files_keeps_recent_files(cache_directory):
    write_legacy_cache(cache_directory)
    write_text("state", get_checkpoint_directory() / KEY / "phase.pt")
    expected = read_tree(cache_directory)
    delete_expired_files()
    assert read_tree(cache_directory) == expected


@parametrize_deletion
@pytest.mark.parametrize("kind", ["text", "sqlite", "other-key", "other-value", "default-limit"])
def test_deletion_does_not_modify_user_database(cache_directory, delete, kind):
    if kind == "text":
        (cache_directory / "cache.db").write_text("not a database")
    elif kind == "sqlite":
        with closing(sqlite3.connect(cache_directory / "cache.db")) as connection:
            connection.executescript("PRAGMA journal_mode = wal; CREATE TABLE notes (text)")
    else:
        with diskcache.Cache(
            cache_directory, size_limit=2**30 if kind == "default-limit" else 10**9
        ) as store:
            store["name" if kind == "other-key" else KEY] = [] if kind == "other-value" else b"x"
    expected = read_tree(cache_directory)
    write_cache_entry(open_cache(), KEY, FILE_VALUE)
    delete()
    assert read_tree(cache_directory) == expected


def test_clear_removes_value_files_without_database_row(cache_directory):
    write_cache_entry(open_cache(), KEY, FILE_VALUE)
    write_text("partial", Path(open_cache().directory, f"ab/cd/{'e' * 28}.val"))
    run_clear_command()
    assert list(cache_directory.rglob("*.val")) == []


@pytest.mark.parametrize("text", ["1,5", "nan", "inf", "-1", "20GB", "1e30"])
def test_open_cache_error_names_invalid_size_limit(monkeypatch, text):
    monkeypatch.setenv("INDICQE_CACHE_GB", text)
    with pytest.raises(IndicQEError, match=f"INDICQE_CACHE_GB='{text}' is not a number"):
        open_cache()


@pytest.mark.parametrize(("text", "expected"), [("1.5", 1.5e9), ("0", 0), ("", 20e9)])
def test_open_cache_parses_size_limit_in_gigabytes(monkeypatch, text, expected):
    monkeypatch.setenv("INDICQE_CACHE_GB", text)
    assert open_cache().size_limit == expected


@pytest.mark.parametrize("value", [b"", b"small", FILE_VALUE], ids=["empty", "inline", "file"])
@pytest.mark.parametrize(
    "corrupt",
    [
        lambda entry: entry[:-1],
        lambda entry: b"",
        lambda entry: bytes(len(entry)),
        lambda entry: bytes([entry[0] ^ 1]) + entry[1:],
    ],
    ids=["truncated", "emptied", "zeroed", "bit-flipped"],
)
def test_get_or_compute_recomputes_corrupt_entry_once(value, corrupt):
    assert get_or_compute(KEY, lambda: value) == value
    assert get_or_compute(KEY, pytest.fail) == value
    open_cache()[KEY] = corrupt(open_cache()[KEY])
    assert get_or_compute(KEY, lambda: b"recomputed") == b"recomputed"
    assert get_or_compute(KEY, pytest.fail) == b"recomputed"


def test_dict_store_holds_value_without_checksum():
    write_cache_entry(store := {}, KEY, FILE_VALUE)
    assert store[KEY] is read_cache_entry(store, KEY) is FILE_VALUE
    assert read_cache_entry(store, "missing") is None


@pytest.mark.parametrize(
    "access", [has_cache_entry, read_cache_entry, partial(write_cache_entry, value=b"value")]
)
def test_entry_access_error_names_corrupt_database(cache_directory, access):
    (entries := open_cache()).close()
    Path(entries.directory, "cache.db").write_bytes(b"corrupt" * 1000)
    with pytest.raises(IndicQEError, match=f"cache in {cache_directory}/indicqe-entries"):
        access(entries, KEY)
