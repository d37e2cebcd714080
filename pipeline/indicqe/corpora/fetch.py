"""Download checksummed public files once into the user's cache, or copy them from a mirror."""

import csv
import hashlib
import os
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import override
from urllib.parse import quote

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import InvalidHeader

from indicqe.corpora.public import find_corpus
from indicqe.utils.cache import get_cache_directory
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically, write_text
from indicqe.utils.progress import log_message, track_progress

HOST = "https://raw.githubusercontent.com"
MIRROR_VARIABLE = "INDICQE_DATA_MIRROR"
REMOTE_FILES_PATH = Path(__file__).parent / "public" / "files.tsv"
_CONNECT_AND_READ_TIMEOUT_SECONDS = (5, 30)
_MIRROR_HINT = (
    f"To work offline, set {MIRROR_VARIABLE} to a directory that holds the files as "
    "OWNER/REPO/PATH (see docs/corpora.md)."
)


class _ChecksumError(Exception):
    """A download does not have its pinned SHA-256."""


class _LoggingRetry(Retry):
    """Logs each retry delay, and treats a malformed Retry-After header as absent."""

    @override
    def parse_retry_after(self, retry_after: str) -> float:
        try:
            return super().parse_retry_after(retry_after)
        except InvalidHeader:
            return 0

    @override
    def sleep(self, response: BaseHTTPResponse | None = None) -> None:
        if response is not None:
            seconds = self.get_retry_after(response) or self.get_backoff_time()
            log_message(f"The server returned HTTP {response.status}; retrying in {seconds:.0f} s")
        super().sleep(response)


_RETRY = _LoggingRetry(
    total=5,
    # The first retry has no backoff, so a machine without a network fails immediately.
    connect=1,
    other=1,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=1,
    retry_after_max=120,
    raise_on_status=False,
)


@dataclass(frozen=True)
class RemoteFile:
    """A file in a GitHub repository, pinned by commit and checksum."""

    repo: str
    commit: str
    path: str
    sha256: str

    @property
    def relative_path(self) -> str:
        """The file's path in a mirror, and in the output directory of `fetch_files`."""
        return f"{self.repo}/{self.path}"


def list_remote_files(corpus_names: Iterable[str]) -> list[RemoteFile]:
    """Return the files that the corpora in `corpus_names` need, without duplicates."""
    with REMOTE_FILES_PATH.open(encoding="utf-8", newline="") as file:
        remote_files = [RemoteFile(**row) for row in csv.DictReader(file, delimiter="\t")]
    files_by_path = {remote_file.relative_path: remote_file for remote_file in remote_files}
    required_paths = {path for name in corpus_names for path in find_corpus(name).files}
    return [files_by_path[path] for path in sorted(required_paths)]


def find_mirror() -> Path | None:
    """Return the mirror directory that `INDICQE_DATA_MIRROR` names, or None if it is unset."""
    mirror_path = os.environ.get(MIRROR_VARIABLE)
    if not mirror_path:
        return None
    # A queued experiment runs in a copy of the project; DVC_ROOT is the original's directory.
    return Path(os.environ.get("DVC_ROOT", "")) / Path(mirror_path).expanduser()


def fetch_files(
    remote_files: Sequence[RemoteFile],
    output_directory: Path,
    mirror: Path | None,
    host: str = HOST,
) -> None:
    """Copy the verified `remote_files` to `output_directory`, and list them in `SHA256SUMS`.

    They come from the directory `mirror`, or from `host` if `mirror` is None.

    Raises:
        IndicQEError: If a file is unavailable or has the wrong checksum.
    """
    for remote_file in track_progress(remote_files, "Fetching"):
        source_path = (
            _get_mirrored_file(remote_file, mirror) if mirror else _download_file(remote_file, host)
        )
        with write_atomically(output_directory / remote_file.relative_path) as temporary_path:
            shutil.copyfile(source_path, temporary_path)
    # DVC does not track an empty directory, so even the sample gets this file.
    checksum_lines = "".join(
        f"{remote_file.sha256}  {remote_file.relative_path}\n" for remote_file in remote_files
    )
    write_text(checksum_lines, output_directory / "SHA256SUMS")


def _get_mirrored_file(remote_file: RemoteFile, mirror: Path) -> Path:
    path = mirror / remote_file.relative_path
    if not path.is_file():
        raise IndicQEError(
            f"{MIRROR_VARIABLE} is {mirror}, which has no {remote_file.relative_path}"
        )
    if _hash_file(path) != remote_file.sha256:
        raise IndicQEError(
            f"{path} has the wrong checksum; expected the file of commit {remote_file.commit}, "
            f"with SHA-256 {remote_file.sha256}"
        )
    return path


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _download_file(remote_file: RemoteFile, host: str) -> Path:
    path = get_cache_directory() / "downloads" / remote_file.sha256
    if path.is_file() and _hash_file(path) == remote_file.sha256:
        return path
    url = f"{host}/{remote_file.repo}/{remote_file.commit}/{quote(remote_file.path)}"
    try:
        with write_atomically(path) as temporary_path:
            _stream_to_file(url, temporary_path)
            if _hash_file(temporary_path) != remote_file.sha256:
                raise _ChecksumError
    except requests.HTTPError as error:
        cause = f"the server returned HTTP {error.response.status_code}"
    except requests.exceptions.ChunkedEncodingError:
        cause = "the response was truncated; run again to resume from this file"
    except requests.RequestException:
        cause = "the server cannot be reached"
    except _ChecksumError:
        cause = f"the response has the wrong checksum; expected SHA-256 {remote_file.sha256}"
    else:
        return path
    raise IndicQEError(f"cannot download {url}: {cause}.\n{_MIRROR_HINT}")


def _stream_to_file(url: str, path: Path) -> None:
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
        with session.get(url, timeout=_CONNECT_AND_READ_TIMEOUT_SECONDS, stream=True) as response:
            response.raise_for_status()
            with path.open("wb") as file:
                file.writelines(response.iter_content(1 << 16))
