"""The local directory that holds a pretrained model's config, tokenizer or weights.

transformers is only ever given such a directory, so it makes no request of its own.
"""

from pathlib import Path

from indicqe.backbone import hub
from indicqe.backbone.untrusted import (
    TOKENIZER_SETTINGS_FILE,
    list_shards,
    read_json,
    validate_directory,
    validate_filename,
    validate_regular_file,
)
from indicqe.utils.errors import IndicQEError

TOKENIZER_FILE = "tokenizer.json"
_TOKENIZER_SUPPORT_FILES = (
    TOKENIZER_SETTINGS_FILE, "special_tokens_map.json", "added_tokens.json",
    "chat_template.jinja", "merges.txt", "bpe.codes", "dict.txt",
)  # fmt: skip
_VOCABULARY_FILES = (
    TOKENIZER_FILE, "vocab.txt", "vocab.json", "spiece.model", "sentencepiece.bpe.model",
    "sentencepiece.model", "spm.model", "tokenizer.model", "tekken.json",
)  # fmt: skip
_WEIGHTS_FILES = (
    "model.safetensors", "model.safetensors.index.json",
    "pytorch_model.bin", "pytorch_model.bin.index.json",
)  # fmt: skip


def find_model_file(name: str, filename: str, revision: str | None) -> Path | None:
    """Return the local path of `filename` in the model `name` at `revision`, or None if absent."""
    validate_filename(filename, name)
    if not Path(name).is_dir():
        return hub.fetch_file(name, filename, hub.resolve_commit(name, revision))
    path = Path(name, filename)
    validate_regular_file(path)
    return path if path.is_file() else None


def fetch_config(name: str, revision: str | None) -> Path:
    """Return the validated directory of the model `name` at `revision`, with its config.json."""
    path = find_model_file(name, hub.CONFIG_FILE, revision)
    if path is None:
        raise IndicQEError(f"cannot load the pretrained model {name!r}: it has no config.json")
    validate_directory(path.parent)
    return path.parent


def fetch_tokenizer(name: str, revision: str | None) -> Path:
    """Return the validated directory of the model `name` at `revision`, with its tokenizer."""
    directory = fetch_config(name, revision)
    if not Path(name).is_dir():
        commit = hub.resolve_commit(name, revision)
        # The vocabulary is downloaded last, so an interrupted download does not look complete.
        is_cached = any(hub.find_cached_file(name, file, commit) for file in _VOCABULARY_FILES)
        if not (is_cached and hub.has_cache_record(name, TOKENIZER_SETTINGS_FILE, commit)):
            for filename in _TOKENIZER_SUPPORT_FILES:
                hub.fetch_file(name, filename, commit)
            hub.fetch_first_file(name, _VOCABULARY_FILES, commit)
    if not has_vocabulary(directory):
        # transformers would build a tokenizer that maps every text to the unknown token.
        raise IndicQEError(
            f"cannot load the pretrained model {name!r}: it has no tokenizer vocabulary "
            f"({', '.join(_VOCABULARY_FILES)})"
        )
    return directory


def has_vocabulary(directory: Path) -> bool:
    """Return whether `directory` holds a tokenizer's vocabulary."""
    return any((directory / filename).is_file() for filename in _VOCABULARY_FILES)


def fetch_weights(name: str, revision: str | None) -> Path:
    """Return the validated directory of the model `name` at `revision`, with its weights."""
    directory = fetch_config(name, revision)
    explicit_filename = read_json(directory / hub.CONFIG_FILE).get("transformers_weights")
    filenames = [explicit_filename] if explicit_filename else _WEIGHTS_FILES
    if Path(name).is_dir():
        paths = (find_model_file(name, filename, revision) for filename in filenames)
        path = next(filter(None, paths), None)
    else:
        validate_filename(filenames[0], name)
        path = hub.fetch_first_file(name, filenames, hub.resolve_commit(name, revision))
    if path is not None and path.suffix == ".json":
        for shard in list_shards(path):
            find_model_file(name, shard, revision)
    return directory
