"""The files of a local pretrained model, and their digests."""

import hashlib
import json
from pathlib import Path

from indicqe.utils.files import write_json


def list_model_files(path: Path) -> dict[str, Path]:
    """Return, by relative name, the files of the model directory or COMET checkpoint at `path`.

    A hub name has none. Hidden files, such as those of git and of `hf download`, do not count.
    """
    if path.is_file():
        directory = path.parents[path.parent.name == "checkpoints"]
        files = [path, path.with_name("hparams.yaml"), directory / "hparams.yaml"]
        if (directory / "config.json").exists():  # the encoder's config and tokenizer
            files += [file for file in directory.glob("[!.]*") if file.suffix != ".ckpt"]
        return {file.relative_to(directory).as_posix(): file for file in files if file.is_file()}
    files = []
    for directory, subdirectories, names in path.walk(follow_symlinks=True):
        subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
        files += [directory / name for name in names if not name.startswith(".")]
    return {file.relative_to(path).as_posix(): file for file in files if file.is_file()}


class DigestCache:
    """SHA-256 digests, stored at `path`, so that a file is read again only after it changes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries: dict[str, list[int | str]] = (
            json.loads(path.read_bytes()) if path.exists() else {}
        )

    def get_digest(self, file: Path) -> str:
        """Return the digest of the contents of `file`."""
        key, stat = str(file.resolve()), file.stat()
        # ctime changes even if a copy preserves the size and mtime.
        version = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
        if self._entries.get(key, [])[:-1] != version:
            with file.open("rb") as stream:
                self._entries[key] = [*version, hashlib.file_digest(stream, "sha256").hexdigest()]
        return str(self._entries[key][-1])

    def save(self) -> None:
        """Store the digests of the files that still exist."""
        entries = {key: entry for key, entry in self._entries.items() if Path(key).exists()}
        write_json(entries, self._path)
