import hashlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from indicqe.corpora.fetch import (
    REMOTE_FILES_PATH,
    RemoteFile,
    fetch_files,
    find_mirror,
    list_remote_files,
)
from indicqe.corpora.public import CORPORA
from indicqe.utils.errors import IndicQEError

CONTENT = "एक पंक्ति\n".encode() * 500
REMOTE_FILE = RemoteFile(
    "owner/repo", "c0ffee", "a directory/rows.txt", hashlib.sha256(CONTENT).hexdigest()
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested_paths.append(self.path)
        if self.server.failures:
            status, retry_after = self.server.failures.pop(0)
            self.send_response(status)
            if retry_after:
                self.send_header("Retry-After", retry_after)
            self.end_headers()
            return
        self.send_response(self.server.status)
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def cache_directory(tmp_path, monkeypatch):
    monkeypatch.setenv("INDICQE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requested_paths, server.status, server.body = [], 200, CONTENT
        server.failures = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def list_files(directory):
    return [path for path in directory.rglob("*") if path.is_file()]


def test_fetch_files_downloads_from_pinned_commit_once(server, tmp_path):
    for directory in (tmp_path / "first", tmp_path / "second"):
        fetch_files([REMOTE_FILE], directory, None, server.url)
        assert (directory / "owner/repo/a directory/rows.txt").read_bytes() == CONTENT
        assert (
            directory / "SHA256SUMS"
        ).read_text() == f"{REMOTE_FILE.sha256}  {REMOTE_FILE.relative_path}\n"
    assert server.requested_paths == ["/owner/repo/c0ffee/a%20directory/rows.txt"]


def test_fetch_files_redownloads_corrupt_cache_entry(server, tmp_path, cache_directory):
    fetch_files([REMOTE_FILE], tmp_path / "first", None, server.url)
    list_files(cache_directory)[0].write_bytes(b"corrupt")
    fetch_files([REMOTE_FILE], tmp_path / "second", None, server.url)
    assert (tmp_path / "second" / REMOTE_FILE.relative_path).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(200, CONTENT[:100], "truncated"), (200, CONTENT[::-1], "wrong checksum"), (404, b"", "404")],
    ids=["truncated", "checksum", "missing"],
)
def test_failed_download_leaves_no_file_and_can_be_retried(server, tmp_path, status, body, cause):
    server.status, server.body = status, body
    with pytest.raises(IndicQEError, match=rf"rows\.txt.*{cause}"):
        fetch_files([REMOTE_FILE], tmp_path / "out", None, server.url)
    assert list_files(tmp_path) == []

    server.status, server.body = 200, CONTENT
    fetch_files([REMOTE_FILE], tmp_path / "out", None, server.url)
    assert (tmp_path / "out" / REMOTE_FILE.relative_path).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("failures", "expected_delays"),
    [
        ([(429, "7"), (503, "3")], [7, 3]),
        ([(503, None), (502, None), (500, None)], [2, 4]),
        ([(429, "86400"), (503, "Fri, 01 Jan 2100 00:00:00 GMT")], [120, 120]),
        ([(429, "soon"), (429, "soon")], [2]),
    ],
    ids=["retry-after", "backoff", "capped", "malformed"],
)
def test_download_retries_after_requested_delay(
    server, tmp_path, monkeypatch, capsys, failures, expected_delays
):
    monkeypatch.setattr(time, "sleep", (delays := []).append)
    server.failures = list(failures)
    fetch_files([REMOTE_FILE], tmp_path / "out", None, server.url)
    assert (tmp_path / "out" / REMOTE_FILE.relative_path).read_bytes() == CONTENT
    assert delays == expected_delays
    assert f"{failures[-1][0]}; retrying in {expected_delays[-1]} s" in capsys.readouterr().err


@pytest.mark.parametrize(("status", "request_count"), [(503, 6), (404, 1)])
def test_download_reports_status_after_last_retry(
    server, tmp_path, monkeypatch, status, request_count
):
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    server.failures = [(status, "1")] * 10
    with pytest.raises(IndicQEError, match=f"the server returned HTTP {status}"):
        fetch_files([REMOTE_FILE], tmp_path / "out", None, server.url)
    assert len(server.requested_paths) == request_count


def test_connection_error_explains_mirror_variable(tmp_path):
    with socket.socket() as unlistening_socket:
        unlistening_socket.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening_socket.getsockname()[1]}"
        with pytest.raises(IndicQEError, match=r"(?s)cannot be reached.*INDICQE_DATA_MIRROR"):
            fetch_files([REMOTE_FILE], tmp_path / "out", None, url)


def test_fetch_files_verifies_mirror_and_sends_no_request(server, tmp_path):
    mirrored_path = tmp_path / "mirror" / REMOTE_FILE.relative_path
    arguments = ([REMOTE_FILE], tmp_path / "out", tmp_path / "mirror", server.url)
    with pytest.raises(IndicQEError, match="has no owner/repo/a directory"):
        fetch_files(*arguments)
    mirrored_path.parent.mkdir(parents=True)
    mirrored_path.write_bytes(CONTENT + b"\n")
    with pytest.raises(IndicQEError, match="wrong checksum"):
        fetch_files(*arguments)
    mirrored_path.write_bytes(CONTENT)
    fetch_files(*arguments)
    assert (tmp_path / "out" / REMOTE_FILE.relative_path).read_bytes() == CONTENT
    assert server.requested_paths == []


@pytest.mark.parametrize(
    ("mirror", "dvc_root", "expected"),
    [
        ("", "/project", None),
        ("../data", "", Path("../data")),
        ("../data", "/project", Path("/project/../data")),
        ("/data", "/project", Path("/data")),
    ],
)
def test_find_mirror_resolves_relative_path_against_dvc_root(
    monkeypatch, mirror, dvc_root, expected
):
    monkeypatch.setenv("INDICQE_DATA_MIRROR", mirror)
    monkeypatch.setenv("DVC_ROOT", dvc_root)
    assert find_mirror() == expected


def test_fetch_files_writes_checksum_list_for_sample_corpora(server, tmp_path):
    fetch_files(
        list_remote_files(["sample-train", "sample-seed"]), tmp_path / "out", None, server.url
    )
    assert [path.name for path in list_files(tmp_path)] == ["SHA256SUMS"]


def test_list_remote_files_returns_files_of_named_corpora_once():
    assert {remote_file.repo for remote_file in list_remote_files(["bpcc"])} == {
        "kubershahi/eng2mai-translation"
    }
    assert len(list_remote_files(["bpcc", "bpcc"])) == 4


def test_remote_file_list_matches_registry():
    assert (
        len(list_remote_files(CORPORA))
        == len(REMOTE_FILES_PATH.read_text(encoding="utf-8").splitlines()) - 1
    )
