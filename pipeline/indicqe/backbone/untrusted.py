"""Validation of a pretrained model's directory, which may come from anyone.

Nothing in it may run code or prompt for permission to, and no setting may name a file outside it.
Its symbolic links are followed, unless it is bundled in a model directory or is being exported.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import Any

import transformers
from transformers import dynamic_module_utils
from transformers.models.auto.tokenization_auto import tokenizer_class_from_name

from indicqe.utils.errors import IndicQEError

TOKENIZER_SETTINGS_FILE = "tokenizer_config.json"
# Any other value names a kernel, which transformers downloads and imports.
_BUILTIN_IMPLEMENTATIONS = (None, "eager", "sdpa")
_KERNELS_VARIABLE = "USE_HUB_KERNELS"


@contextmanager
def disable_remote_code() -> Iterator[None]:
    """Make transformers raise instead of prompting to run code, and fetch no hub kernel.

    `trust_remote_code=False` does not reach nested loaders, and some model types fetch kernels.
    """
    timeout, kernels_setting = (
        dynamic_module_utils.TIME_OUT_REMOTE_CODE,
        os.environ.get(_KERNELS_VARIABLE),
    )
    dynamic_module_utils.TIME_OUT_REMOTE_CODE, os.environ[_KERNELS_VARIABLE] = 0, "NO"
    try:
        yield
    finally:
        dynamic_module_utils.TIME_OUT_REMOTE_CODE = timeout
        if kernels_setting is None:
            os.environ.pop(_KERNELS_VARIABLE, None)
        else:
            os.environ[_KERNELS_VARIABLE] = kernels_setting


def read_json(path: Path) -> dict[str, Any]:
    """Return the JSON object at `path`, or an empty one if there is no such file."""
    try:
        settings = json.loads(path.read_bytes()) if path.exists() else {}
    except ValueError as error:
        raise IndicQEError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(settings, dict):
        raise IndicQEError(f"{path} contains a {type(settings).__name__}, expected a JSON object")
    return settings


def validate_filename(filename: object, source: str | Path) -> None:
    """Raise unless `filename`, which `source` gives, is a relative path without `..`."""
    path = PureWindowsPath(str(filename))  # splits at both kinds of separator
    if not isinstance(filename, str) or path.anchor or ".." in path.parts:
        raise IndicQEError(f"{source} names {filename!r}, which is outside the model's directory")


def validate_regular_file(path: Path) -> None:
    """Raise if `path` resolves to a device or a pipe, on which a read may never end."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise IndicQEError(f"{path} is not a regular file")


def validate_confined_file(path: Path, directory: Path) -> None:
    """Raise if `path` resolves outside `directory`, or is a device or a pipe.

    A snapshot in a Hugging Face cache may link to the files among that cache's blobs.
    """
    root, target = Path(os.path.realpath(directory)), Path(os.path.realpath(path))
    allowed_roots = [root]
    for parent in () if target.is_dir() else root.parents:
        if parent.name == "snapshots" and parent.parent.name.startswith("models--"):
            allowed_roots += [parent.parent / "blobs", parent.parent.parent / "blobs"]
    if not any(map(target.is_relative_to, allowed_roots)):
        raise IndicQEError(
            f"{path} links to {target}, which is outside {directory}. If you trust that file, "
            "replace the symbolic link with a copy (`dvc unprotect`, `git annex unlock`, `cp -L`)"
        )
    validate_regular_file(path)


def validate_links(directory: Path) -> None:
    """Raise if a symbolic link in `directory`, at any depth, resolves outside it."""
    # No suffix is exempt, since a shard index can name any file.
    for path in sorted(directory.rglob("*")):
        if path.is_symlink():
            validate_confined_file(path, directory)


def validate_bundled_model(name: str, model_directory: Path) -> None:
    """Raise unless the pretrained model `name` (`./NAME`) is wholly inside `model_directory`."""
    validate_filename(name, model_directory)
    validate_confined_file(model_directory / name, model_directory)
    validate_links(model_directory / name)


def validate_directory(directory: Path) -> None:
    """Raise if `directory` is a PEFT adapter, or holds a device or a pipe."""
    for path in [*directory.iterdir(), *directory.glob("additional_chat_templates/*")]:
        validate_regular_file(path)
    if (directory / "adapter_config.json").exists():
        raise IndicQEError(
            f"{directory} has an adapter_config.json, which can name other models and Python "
            "modules to load. Merge the adapter into its model first (peft's `merge_and_unload`)"
        )


def list_shards(index_path: Path) -> list[str]:
    """Return the validated file names in the shard index at `index_path`."""
    weight_map = read_json(index_path).get("weight_map")
    if not isinstance(weight_map, dict):
        raise IndicQEError(f"{index_path} has no `weight_map`")
    for filename in weight_map.values():
        validate_filename(filename, index_path)
    return sorted(set(weight_map.values()))


def sanitize_config(settings: Any, path: Path) -> Any:
    """Return `settings`, the config at `path`, without the keys that select code, at any depth.

    Raises:
        IndicQEError: For a key that selects code or files and cannot be ignored.
    """
    if isinstance(settings, list):
        return [sanitize_config(item, path) for item in settings]
    if not isinstance(settings, dict):
        return settings
    if "configuration_files" in settings:
        raise IndicQEError(f"{path} sets configuration_files, which redirects to another file")
    if (quantization := settings.get("quantization_config")) is not None:
        method = quantization.get("quant_method") if isinstance(quantization, dict) else None
        if method != "bitsandbytes":
            raise IndicQEError(
                f"{path} sets quantization_config with quant_method={method!r}, whose loader can "
                "download and run kernels. Use the unquantized model, or a bitsandbytes one"
            )
    _validate_tokenizer_class(settings, path)
    return {
        key: sanitize_config(value, path)
        for key, value in settings.items()
        if not _is_code_setting(key, value)
    }


def _is_code_setting(key: str, value: object) -> bool:
    if "attn_implementation" in key or "experts_implementation" in key:
        return value not in _BUILTIN_IMPLEMENTATIONS
    return key in ("auto_map", "custom_pipelines", "fusion_config")


def sanitize_generation_config(generation_config: Any) -> None:
    """Clear the settings of `generation_config` that name a compiler or a cache backend."""
    for key in ("compile_config", "cache_implementation", "cache_config"):
        setattr(generation_config, key, None)


def get_tokenizer_overrides(directory: Path) -> dict[str, None]:
    """Return the tokenizer arguments that cancel each path in `directory`'s tokenizer settings.

    Published settings often hold their author's paths, so these are not errors.

    Raises:
        IndicQEError: For a setting that selects code or files and cannot be cancelled.
    """
    path = directory / TOKENIZER_SETTINGS_FILE
    settings = read_json(path)
    _validate_tokenizer_class(settings, path)
    for filename in settings.get("fast_tokenizer_files") or ():
        validate_filename(filename, path)
        validate_regular_file(directory / filename)
    if settings.get("init_inputs"):
        raise IndicQEError(f"{path} sets init_inputs={settings['init_inputs']}, which names files")
    # transformers passes every key of this file to the tokenizer, overriding other arguments.
    tokens_path = directory / "special_tokens_map.json"
    if keys := [key for key in read_json(tokens_path) if not _is_token_key(key)]:
        raise IndicQEError(f"{tokens_path} sets {keys[0]}, which is not a special token")
    return {key: None for key, value in settings.items() if _is_path_setting(key, value)}


def _is_token_key(key: str) -> bool:
    return key.endswith(("_token", "_tokens", "_tokens_decoder"))


def _is_path_setting(key: str, value: object) -> bool:
    if key.endswith(("_file", "_spm")) or key in ("vocab", "merges"):
        return True
    is_data = _is_token_key(key) or key in ("fast_tokenizer_files", "tokenizer_class")
    return not is_data and _contains_file_path(value)


def _contains_file_path(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_contains_file_path, value.values() if isinstance(value, dict) else value))
    # Before Python 3.14, `Path.is_file` raises for a long string, such as a chat template.
    return isinstance(value, str) and os.path.isfile(value)  # noqa: PTH113


def _validate_tokenizer_class(settings: dict[str, Any], path: Path) -> None:
    """transformers calls `from_pretrained` on whichever of its classes `tokenizer_class` names."""
    if settings.get("tokenizer_class") is None:
        return
    class_name = str(settings["tokenizer_class"])
    # None for an unknown name, for which transformers uses its generic tokenizer.
    named_class = tokenizer_class_from_name(class_name)
    is_tokenizer = isinstance(named_class, type) and issubclass(
        named_class, transformers.PreTrainedTokenizerBase
    )
    if named_class is not None and not is_tokenizer:
        raise IndicQEError(f"{path} sets tokenizer_class={class_name!r}, which is not a tokenizer")
