"""Files of Hugging Face Hub models. A cached file of a known commit costs no request."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import huggingface_hub
from huggingface_hub import errors

from indicqe.utils.errors import IndicQEError

CONFIG_FILE = "config.json"
_COMMIT_PATTERN = re.compile(r"[0-9a-f]{40}")


@cache
def resolve_commit(name: str, revision: str | None = None, filename: str = CONFIG_FILE) -> str:
    """Return the commit of `revision` (default: main) of the model `name`, which has `filename`.

    A branch costs one request per process. If that fails, the cached commit is used, with no retry.
    """
    if revision and _COMMIT_PATTERN.fullmatch(revision):
        return revision
    path = download_file(name, filename, revision)
    if path is None:
        raise IndicQEError(
            f"cannot load the pretrained model {name!r}: it is neither a directory nor a Hugging "
            f"Face model that has a {filename}"
        )
    return path.parent.name


def find_cached_file(name: str, filename: str, revision: str | None) -> Path | None:
    """Return the cached `filename` of the model `name` at `revision`, or None. No request."""
    path = _look_up_cache(name, filename, revision)
    return Path(path) if isinstance(path, str) else None


def has_cache_record(name: str, filename: str, commit: str) -> bool:
    """Return whether `filename` of `name` at `commit` is cached, or is recorded as absent."""
    if _look_up_cache(name, filename, commit) is not None:
        return True
    try:
        listing = huggingface_hub.get_cached_repo_tree(name, revision=commit)
    except (errors.CachedRepoTreeNotFoundError, errors.HFValidationError):
        return False
    return all(entry.path != filename for entry in listing)


def fetch_file(name: str, filename: str, commit: str) -> Path | None:
    """Return `filename` of the model `name` at `commit`, or None if it has no such file."""
    if path := find_cached_file(name, filename, commit):
        return path
    if has_cache_record(name, filename, commit):
        return None
    path = download_file(name, filename, commit)
    if not has_cache_record(name, filename, commit):
        # A mirror's plain 404 leaves no record in the cache. This caches the commit's file list,
        # and a failure only means that the next process repeats the request.
        patterns = [filename, CONFIG_FILE]  # it logs a warning if no pattern matches
        with suppress(Exception):
            huggingface_hub.snapshot_download(name, revision=commit, allow_patterns=patterns)
    return path


def fetch_first_file(name: str, filenames: Iterable[str], commit: str) -> Path | None:
    """Return the first of `filenames` of `name` at `commit` that is cached, else on the hub."""
    filenames = list(filenames)
    for get_file in (find_cached_file, fetch_file):
        for filename in filenames:
            if path := get_file(name, filename, commit):
                return path
    return None


def _look_up_cache(name: str, filename: str, revision: str | None) -> object:
    try:
        return huggingface_hub.try_to_load_from_cache(name, filename, revision=revision)
    except errors.HFValidationError:  # the download reports an invalid name
        return None


def download_file(name: str, filename: str, revision: str | None) -> Path | None:
    """Download `filename` of the model `name` at `revision`, or return None if it has none."""
    try:
        return Path(huggingface_hub.hf_hub_download(name, filename, revision=revision))
    except Exception as error:  # HTTP, transport and file errors share no narrower class
        cause = error.__cause__ if isinstance(error, errors.LocalEntryNotFoundError) else error
        if _is_missing_file(cause):
            return None
        raise IndicQEError(
            f"cannot load the pretrained model {name!r}: it is not a directory, and its {filename} "
            f"is not cached and cannot be downloaded from Hugging Face (a gated model needs "
            f"`hf auth login`). Cause: {cause or error}"
        ) from error


def _is_missing_file(error: BaseException | None) -> bool:
    """A mirror may return 404 without the hub's X-Error-Code header."""
    if isinstance(error, errors.RepositoryNotFoundError | errors.RevisionNotFoundError):
        return False
    return isinstance(error, errors.HfHubHTTPError) and error.response.status_code == 404
