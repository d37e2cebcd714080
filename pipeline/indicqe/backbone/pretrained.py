"""Pretrained models and tokenizers, by hub name or directory."""

import hashlib
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer

from indicqe.backbone import hub, model_files, untrusted
from indicqe.backbone.indic_marks import preserve_marks
from indicqe.utils.errors import IndicQEError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


CHECKPOINT_PREFIX = "comet:"
"""The prefix of a model name that refers to the encoder inside a COMET checkpoint."""

DEFAULT_POSITION_COUNT = 2048
"""For a config that states no maximum sequence length. BLOOM was trained on this length."""
_POSITION_COUNT_KEYS = ("max_position_embeddings", "max_seq_len")


@dataclass(frozen=True)
class PretrainedModel:
    """A loaded model. `revision` is a hub commit, or the digest of local files."""

    tokenizer: Any
    network: Any
    revision: str


@contextmanager
def _isolate_loading(name: str) -> Iterator[None]:
    """Disable remote code, and translate errors in loading the model `name` to `IndicQEError`."""
    prefix = f"cannot load the pretrained model {name!r}"
    try:
        with untrusted.disable_remote_code():
            yield
    except IndicQEError:
        raise
    except pickle.UnpicklingError as error:
        raise IndicQEError(
            f"{prefix}: its pickled weights are damaged, or cannot be read without running code"
        ) from error
    except Exception as error:  # malformed files raise every class, tokenizers' bare Exception too
        if "trust_remote_code" in str(error):
            raise IndicQEError(
                f"{prefix}: it needs its own Python code (auto_map), which indicqe never runs"
            ) from error
        raise IndicQEError(f"{prefix}. Cause: {error}") from error


def load_config(name: str, revision: str | None = None, config_class: Any = None) -> Any:
    """Load the config of the model `name` at `revision`, as `config_class` if that is given."""
    with _isolate_loading(name):
        path = model_files.fetch_config(name, revision) / hub.CONFIG_FILE
        settings = untrusted.read_json(path)
        safe_settings = untrusted.sanitize_config(settings, path)
        config_class = config_class or transformers.AutoConfig
        config = config_class.from_pretrained(path.parent, trust_remote_code=False)
        if safe_settings != settings:
            config = type(config).from_dict(safe_settings)
        config.name_or_path = name  # transformers picks some tokenizers by hub name
        return config


def load_tokenizer(
    name: str,
    revision: str | None = None,
    *,
    keep_marks: bool = True,
    config: Any = None,
    **options: Any,
) -> Any:
    """Load the tokenizer of the model `name` at `revision`.

    Args:
        keep_marks: Correct or reject a tokenizer that drops Indic marks.
        config: The model's config, if it is already loaded.
        options: Arguments for the tokenizer's class.
    """
    config = config or load_config(name, revision)
    with _isolate_loading(name):
        directory = model_files.fetch_tokenizer(name, revision)
        overrides = untrusted.get_tokenizer_overrides(directory)
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            directory, config=config, trust_remote_code=False, **overrides | options
        )
        tokenizer_path = directory / model_files.TOKENIZER_FILE
        if hasattr(tokenizer, "keep_accents") and tokenizer.is_fast and tokenizer_path.is_file():
            # These classes replace the published normalizer with one built from their defaults.
            published_tokenizer = Tokenizer.from_file(str(tokenizer_path))
            tokenizer.backend_tokenizer.normalizer = published_tokenizer.normalizer
        if keep_marks:
            preserve_marks(tokenizer, name)
        return tokenizer


def load_network(
    auto_class: Any, name: str, revision: str | None, dtype: object, **options: Any
) -> Any:
    """Load the model `name` at `revision` in `dtype`, by `auto_class.from_pretrained(**options)`.

    Raises:
        IndicQEError: If weights are missing, which transformers would initialise randomly.
    """
    config = load_config(name, revision)
    with _isolate_loading(name):
        if auto_class is transformers.AutoModelForCausalLM:
            model_files.find_model_file(name, "generation_config.json", revision)  # downloads it
        network, loading_info = auto_class.from_pretrained(
            model_files.fetch_weights(name, revision),
            config=config,
            trust_remote_code=False,
            weights_only=True,
            dtype=dtype,
            output_loading_info=True,
            **options,
        )
    # BERT's pooler is unused, and masked language model checkpoints lack it.
    if missing_keys := sorted(key for key in loading_info["missing_keys"] if "pooler" not in key):
        raise IndicQEError(
            f"{name} cannot serve as {type(network).__name__}: it lacks {len(missing_keys)} of the "
            f"weights, such as {missing_keys[0]}"
        )
    if network.can_generate():
        untrusted.sanitize_generation_config(network.generation_config)
    return network


def resolve_model_name(name: str) -> str:
    """Return the absolute path of `name` if it is a directory, and `name` itself otherwise."""
    return str(Path(name).resolve()) if Path(name).is_dir() else name


def get_revision(name: str, revision: str | None = None) -> str:
    """Return the hub commit of `name` at `revision`, or a digest of the directory `name`."""
    directory = Path(name)
    if not directory.is_dir():
        return hub.resolve_commit(name, revision)
    digest = hashlib.sha256()
    for path in sorted(directory.iterdir()):
        if path.suffix in {".safetensors", ".bin", ".json", ".model", ".txt"}:
            untrusted.validate_regular_file(path)
            if not path.exists():  # as git-annex leaves a file whose content is not fetched
                raise IndicQEError(f"{path} links to {path.readlink()}, which does not exist")
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def get_max_sequence_length(tokenizer: Any, config: Any) -> int:
    """Return the maximum token count of one input that `tokenizer` and `config` allow."""
    text_config = config.get_text_config()
    position_count = next(
        (count for key in _POSITION_COUNT_KEYS if (count := getattr(text_config, key, 0) or 0) > 0),
        DEFAULT_POSITION_COUNT,
    )
    # RoBERTa-style models reserve two positions for the padding offset.
    return int(min(tokenizer.model_max_length, position_count - 2))
