"""The base class of every architecture: it tokenizes rows into examples, and scores those."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, pairwise
from typing import ClassVar, TypedDict, override

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.batching import make_token_batches, run_with_oom_retry
from indicqe.backbone.device import DeviceConfig
from indicqe.backbone.distributed import map_distributed
from indicqe.backbone.packing import Pooling, TokenizedInput
from indicqe.config.architectures import ModelSettings
from indicqe.segments import Side, Span


class BackboneOptions(TypedDict, total=False):
    """The keyword arguments of `Backbone` that an architecture sets."""

    uncached_layer_count: int
    pooling: Pooling
    standardise: bool
    adapters: bool
    generates: bool
    in_4bit: bool


@dataclass(frozen=True)
class Example:
    inputs: tuple[TokenizedInput, ...]
    """The backbone inputs that one prediction needs."""
    offsets: np.ndarray | None = None
    """(length, 2): each token's character range in `mt`; empty for a token outside `mt`."""
    features: tuple[float, ...] = ()
    """Row-level inputs of the head."""
    src_offsets: np.ndarray | None = None
    """As `offsets`, for `src`. None unless the architecture marks errors in the source."""

    def get_offsets(self, side: Side) -> np.ndarray | None:
        """Return the character ranges of the tokens in the text `side`."""
        return self.offsets if side == "mt" else self.src_offsets

    @property
    def length(self) -> int:
        return sum(tokens.shape[1] for tokens in self.inputs)


@dataclass(frozen=True)
class Prediction:
    score: float
    """NaN if a language model's completion has no valid number."""
    token_values: np.ndarray | None = None
    """(length, columns), as `indicqe.models.token_values` describes."""


def make_predictions(
    examples: Sequence[Example], scores: Tensor, token_values: Tensor | None
) -> list[Prediction]:
    """Split a batch's `scores` and `token_values` into one prediction for each of `examples`.

    `token_values` is (batch, length, …), padded, for the tokens of each example's first input.
    """
    if token_values is None:
        return [Prediction(score) for score in scores.tolist()]
    arrays = token_values.cpu().numpy()
    return [
        Prediction(score, values[: example.inputs[0].shape[1]])
        for score, values, example in zip(scores.tolist(), arrays, examples, strict=True)
    ]


class BackboneModel(nn.Module, ABC):
    """What a training phase needs: a backbone, and a loss for each tokenized row."""

    settings: ModelSettings
    backbone: Backbone
    has_source_input: ClassVar[bool] = False
    """Whether an example's last input is the source only, so that examples have it in common."""

    @abstractmethod
    def tokenize(self, rows: pd.DataFrame) -> list[Example]:
        """Return one example for each of `rows`, without truncation."""

    @abstractmethod
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        """Return the loss of each of `examples`, from the `targets` and `spans` of their rows."""

    def to_tensor(self, values: np.ndarray) -> Tensor:
        """Return `values` on the backbone's device, without waiting for a GPU."""
        device = self.backbone.device_config.device
        return torch.from_numpy(values).to(device, non_blocking=device.type == "cuda")

    def get_cached_inputs(self, examples: Sequence[Example]) -> list[TokenizedInput]:
        """Return the inputs of `examples` whose activations are read from the cache."""
        return [tokens for example in examples for tokens in example.inputs]

    def get_trained_weights(self) -> dict[str, Tensor]:
        """Return a CPU copy of every trainable parameter, by name."""
        return {
            name: parameter.detach().to("cpu", copy=True)
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }

    def set_trained_weights(self, weights: dict[str, Tensor]) -> None:
        """Load `weights` into the trainable parameters.

        Raises:
            RuntimeError: If the names or shapes of `weights` differ from the parameters'.
        """
        expected = {name for name, parameter in self.named_parameters() if parameter.requires_grad}
        if mismatched_names := sorted(expected ^ weights.keys()):
            raise RuntimeError(f"missing or unexpected weights: {', '.join(mismatched_names)}")
        self.load_state_dict(weights, strict=False)


class Regressor(BackboneModel):
    needs_reference: ClassVar[bool] = False
    accepts_reference = False
    """Whether a row's reference is read if it has one."""
    reuses_states: ClassVar[bool] = False
    """Whether inference caches activations in memory, so that a repeated text is encoded once."""
    is_generative: ClassVar[bool] = False
    predicts_error_spans = False
    """Whether `Prediction.token_values` holds error probabilities instead of importance."""
    has_detector: ClassVar[bool] = False
    """Whether `Prediction.token_values` also holds error types and the detector's output."""

    def __init__(
        self,
        settings: ModelSettings,
        device_config: DeviceConfig,
        revision: str | None,
        *,
        final_norm: bool,
        keep_marks: bool,
    ) -> None:
        super().__init__()
        self.settings = settings
        self.backbone = Backbone(
            settings.base,
            device_config,
            revision=revision,
            trained_layers=settings.trained_layers,
            layer=settings.layers[-1],
            gradient_checkpointing=settings.gradient_checkpointing,
            final_norm=final_norm,
            keep_marks=keep_marks,
            **self.get_backbone_options(),
        )
        self.build_modules()
        self.to(device_config.device)

    @abstractmethod
    def get_backbone_options(self) -> BackboneOptions:
        """Return the architecture's arguments for `Backbone`."""

    @abstractmethod
    def build_modules(self) -> None:
        """Create the architecture's heads and adapters. `self.backbone` exists already."""

    @abstractmethod
    def forward(self, examples: Sequence[Example]) -> Tensor:
        """Return one score for each of `examples`."""

    @override
    def compute_losses(
        self, examples: Sequence[Example], targets: Tensor, spans: Sequence[list[Span] | None]
    ) -> Tensor:
        scores, token_losses = self.compute_scores_and_token_losses(examples, spans)
        return (scores - targets).square() + token_losses

    def compute_scores_and_token_losses(
        self, examples: Sequence[Example], spans: Sequence[list[Span] | None]
    ) -> tuple[Tensor, Tensor]:
        """Return the score of each of `examples`, and the loss of its token heads on `spans`."""
        scores: Tensor = self(examples)
        return scores, torch.zeros_like(scores)

    def predict_examples(
        self, examples: Sequence[Example], description: str, with_token_values: bool
    ) -> list[Prediction]:
        """Predict `examples` in batches, under a progress bar labelled `description`.

        Only scores are computed unless `with_token_values` is true.
        """
        lengths = [example.length for example in examples]
        predict_batch = partial(self.predict_batch, with_token_values=with_token_values)
        return self.map_batches(predict_batch, examples, lengths, description)

    def map_batches[T, R](
        self,
        process_batch: Callable[[Sequence[T]], Iterable[R]],
        items: Sequence[T],
        lengths: Sequence[int],
        description: str,
    ) -> list[R]:
        """Return the result of `process_batch` for each of `items`, in their order.

        Items of similar `lengths` are batched together, and the batches are distributed over the
        processes. `description` labels the progress bar.
        """
        index_batches = make_token_batches(lengths, self.backbone.device_config.batch_tokens)
        batches = [[items[index] for index in indices] for indices in index_batches]
        results = map_distributed(partial(run_with_oom_retry, process_batch), batches, description)
        results_by_index = dict(zip(chain(*index_batches), chain(*results), strict=True))
        return [results_by_index[index] for index in range(len(items))]

    def predict_batch(
        self, examples: Sequence[Example], with_token_values: bool
    ) -> list[Prediction]:
        """Predict `examples` in one forward pass. `with_token_values` is ignored if unsupported."""
        return make_predictions(examples, self(examples), None)


def make_feed_forward(*sizes: int, dropout: float) -> nn.Sequential:
    """Return a tanh MLP with `dropout` and one output. `sizes` are the input and hidden sizes."""
    layers: list[nn.Module] = []
    for input_size, output_size in pairwise(sizes):
        layers += [nn.Linear(input_size, output_size), nn.Tanh(), nn.Dropout(dropout)]
    return nn.Sequential(*layers, nn.Linear(sizes[-1], 1))
