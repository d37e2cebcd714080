"""How a sentence-transformers model turns token states into a sentence vector.

Its settings files are read as data: a class that they name is looked up here, and never imported.
"""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, override

import torch
from pydantic import BaseModel, Field, PositiveInt, TypeAdapter, ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn

from indicqe.backbone.model_files import find_model_file
from indicqe.backbone.packing import Pooling
from indicqe.utils.errors import IndicQEError

# Each mode as a value of `pooling_mode`, and as the suffix of a boolean `pooling_mode_*` key.
_POOLING_BY_MODE: dict[str, Pooling] = {
    "cls": "first",
    "cls_token": "first",
    "mean": "mean",
    "mean_tokens": "mean",
    "lasttoken": "last",
}
_ACTIVATIONS = {
    f"{activation.__module__}.{activation.__name__}": activation
    for activation in (nn.Identity, nn.Tanh, nn.ReLU, nn.GELU, nn.Sigmoid)
}


class _ModuleEntry(BaseModel):
    type: str
    path: Annotated[str, Field(pattern=r"^(\w[\w.-]*)?$")]  # confined to the model directory

    @property
    def class_name(self) -> str:
        """The last part of `type`, whose package differs between sentence-transformers versions."""
        is_builtin = self.type.startswith("sentence_transformers.")
        return self.type.rpartition(".")[2] if is_builtin else self.type


class _DenseConfig(BaseModel):
    in_features: PositiveInt
    out_features: PositiveInt
    bias: bool = True
    activation_function: str = "torch.nn.modules.activation.Tanh"


class _Normalize(nn.Module):
    @override
    def forward(self, vectors: Tensor) -> Tensor:
        return nn.functional.normalize(vectors, dim=-1)


@dataclass(frozen=True)
class SentencePooling:
    """A pooling `mode`, then a `projection` on the CPU. The default is the mean token state."""

    mode: Pooling = "mean"
    projection: nn.Sequential = field(default_factory=nn.Sequential)

    def __str__(self) -> str:
        dense_count = sum(isinstance(module, nn.Linear) for module in self.projection)
        return self.mode + "+dense" * dense_count


def load_sentence_pooling(name: str, revision: str | None = None) -> SentencePooling:
    """Return the pooling that the model `name` declares at `revision`, or the mean if it has none.

    Raises:
        IndicQEError: If a settings file is invalid, or names an unsupported module or mode.
    """
    if (modules_path := find_model_file(name, "modules.json", revision)) is None:
        return SentencePooling()

    def require_file(module: _ModuleEntry, *filenames: str) -> Path:
        for filename in filenames:
            if path := find_model_file(name, Path(module.path, filename).as_posix(), revision):
                return path
        raise IndicQEError(f"{name} lacks {module.path}/{filenames[0]}, which modules.json needs")

    modules = _read_settings(modules_path, list[_ModuleEntry])
    class_names = [module.class_name for module in modules]
    if class_names[:2] != ["Transformer", "Pooling"] or {*class_names[2:]} - {"Dense", "Normalize"}:
        raise IndicQEError(
            f"{modules_path} lists the modules {', '.join(class_names)}; indicqe supports "
            "Transformer, then Pooling, then any of Dense and Normalize"
        )
    mode = _read_pooling_mode(require_file(modules[1], "config.json"))
    projection = nn.Sequential()
    for module in modules[2:]:
        if module.class_name == "Dense":
            weights_path = require_file(module, "model.safetensors", "pytorch_model.bin")
            projection.extend(_load_dense(require_file(module, "config.json"), weights_path))
        else:
            projection.append(_Normalize())
    return SentencePooling(mode, projection.requires_grad_(False))


def _read_pooling_mode(config_path: Path) -> Pooling:
    config = _read_settings(config_path, dict[str, Any])
    declared_modes = config.get("pooling_mode") or [
        key.removeprefix("pooling_mode_")
        for key, is_enabled in config.items()
        if key.startswith("pooling_mode_") and is_enabled
    ]
    mode = (
        "+".join(map(str, declared_modes))
        if isinstance(declared_modes, list)
        else str(declared_modes)
    )
    if mode not in _POOLING_BY_MODE:
        raise IndicQEError(
            f"{config_path} sets the pooling mode {mode!r}; indicqe supports one of cls, mean "
            "and lasttoken"
        )
    return _POOLING_BY_MODE[mode]


def _load_dense(config_path: Path, weights_path: Path) -> list[nn.Module]:
    config = _read_settings(config_path, _DenseConfig)
    if config.activation_function not in _ACTIVATIONS:
        raise IndicQEError(
            f"{config_path} sets activation_function={config.activation_function!r}; indicqe "
            f"supports {', '.join(activation.__name__ for activation in _ACTIVATIONS.values())}"
        )
    linear = nn.Linear(config.in_features, config.out_features, config.bias)
    try:
        if weights_path.suffix == ".safetensors":
            weights = load_file(weights_path)
        else:
            weights = torch.load(weights_path, map_location="cpu", weights_only=True)
        nn.ModuleDict({"linear": linear}).load_state_dict(weights)
    except (SafetensorError, pickle.UnpicklingError, EOFError, RuntimeError) as error:
        raise IndicQEError(f"cannot load the Dense weights in {weights_path}: {error}") from error
    return [linear, _ACTIVATIONS[config.activation_function]()]


def _read_settings[T](path: Path, schema: type[T]) -> T:
    try:
        return TypeAdapter(schema).validate_json(path.read_bytes())
    except ValidationError as error:
        first_error = error.errors()[0]
        key = ".".join(map(str, first_error["loc"]))
        raise IndicQEError(
            f"{path} is invalid{key and f' at {key}'}: {first_error['msg']}"
        ) from None
