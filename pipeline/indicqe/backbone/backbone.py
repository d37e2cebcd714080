"""A pretrained network split into frozen layers, whose output is cached, and trainable layers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self, override

import numpy as np
import torch
from torch import Tensor, nn

from indicqe.backbone import distributed
from indicqe.backbone.activation_cache import ActivationCache, ByteStore
from indicqe.backbone.batching import (
    make_equal_length_batches,
    make_token_batches,
    run_with_oom_retry,
)
from indicqe.backbone.device import DeviceConfig
from indicqe.backbone.format2_layers import choose_format2_layers
from indicqe.backbone.layer_selection import (
    PROBE_TEXTS,
    UnsupportedArchitectureError,
    choose_layers,
    find_layer_modules,
    get_layer_count,
)
from indicqe.backbone.model_loading import load_pretrained_model
from indicqe.backbone.packing import PackedBatch, Pooling, TokenizedInput
from indicqe.backbone.pretrained import get_max_sequence_length
from indicqe.backbone.token_types import uses_token_types
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import track_progress


@dataclass(frozen=True)
class HiddenStates:
    """The output of `Backbone` for one batch."""

    pooled: Tensor  # (batch, layers + 1, hidden): a vector per layer, embeddings first
    _hidden: list[Tensor]  # packed: the input of the last layer, if it ran, and then its output
    _packed: PackedBatch
    _row_indices: Tensor  # (batch,): each input's index among the distinct inputs

    @property
    def mask(self) -> Tensor:  # (batch, length), true on real tokens; padding is on the right
        return self._packed.mask.index_select(0, self._row_indices)

    @property
    def tokens(self) -> Tensor:  # (batch, length, hidden), from the highest layer that runs
        return self._pad_rows(self._hidden[-1])

    @property
    def last_layer_input(self) -> Tensor:
        """The input of the highest layer. Requires `uncached_layer_count` of 1 or more."""
        return self._pad_rows(self._hidden[0])

    def _pad_rows(self, states: Tensor) -> Tensor:
        # Unlike `tensor[rows]`, index_select sums its gradients in a fixed order on the CPU.
        return self._packed.pad(states).index_select(0, self._row_indices).float()


class Backbone(nn.Module):
    """The Hugging Face encoder or decoder `pretrained_model`, run as `device_config` specifies.

    Embeddings and the final norm are always frozen. Set `cache` to reuse the activations of the
    frozen layers between calls.

    Args:
        revision: The hub commit, or the digest of a local directory.
        trained_layers: The number of trainable layers, counted down from `layer`.
        layer: The highest layer that runs, as a negative index into `hidden_states`.
        uncached_layer_count: The minimum number of layers that run on every call.
        pooling: How a layer's token states are reduced to one vector.
        standardise: Apply COMET's layer norm to the pooled vectors.
        adapters: Freeze the weights of the trainable layers too; the caller adds adapters.
        generates: Load the language-model head.
        in_4bit: Quantize the weights.
        gradient_checkpointing: Recompute the trainable layers in the backward pass.
        final_norm: Pass the last layer's output through the final norm. Format-2 models were
            trained without it. `generates` implies it.
        keep_marks: Correct or reject a tokenizer that drops Indic marks.

    Raises:
        IndicQEError: If the architecture's forward pass cannot be reproduced.
    """

    def __init__(
        self,
        pretrained_model: str,
        device_config: DeviceConfig,
        *,
        revision: str | None = None,
        trained_layers: int | Literal["all"] = 0,
        layer: int = -1,
        uncached_layer_count: int = 0,
        pooling: Pooling = "mean",
        standardise: bool = False,
        adapters: bool = False,
        generates: bool = False,
        in_4bit: bool = False,
        gradient_checkpointing: bool = False,
        final_norm: bool = True,
        keep_marks: bool = True,
    ) -> None:
        super().__init__()
        loaded = load_pretrained_model(
            pretrained_model,
            revision,
            generates=generates,
            quantize_for=device_config if in_4bit else None,
            keep_marks=keep_marks,
        )
        self.device_config = device_config
        self.tokenizer, self.revision = loaded.tokenizer, loaded.revision
        self.network = loaded.network.base_model
        self.language_model = loaded.network if generates else None
        config = self.network.config
        config.use_cache = config.get_text_config().use_cache = False
        self.max_sequence_length = get_max_sequence_length(self.tokenizer, config)
        self._pooling, self._standardise = pooling, standardise
        self._activation_cache: ActivationCache | None = None
        self._cache: ByteStore | None = None

        try:
            self._split_layers(
                pretrained_model, layer, trained_layers, uncached_layer_count, final_norm
            )
        except UnsupportedArchitectureError as error:
            raise IndicQEError(
                f"{pretrained_model} has the unsupported architecture {config.model_type!r}: "
                f"{error}"
            ) from error
        self.hidden_size: int = config.get_text_config().hidden_size
        self.requires_padding = self._layers.requires_padding
        loaded.network.requires_grad_(False)
        for module in self.trainable_layers:
            module.requires_grad_(not adapters)
            if gradient_checkpointing:
                self._layers.recompute_in_backward(module)
        self._cast_frozen_weights()
        self.to(device_config.device)
        # Part of every cache key: a change to these strings invalidates existing caches.
        self._cache_identity = f"trunk {self.revision} {self.frozen_layer_count} {device_config}"
        if (pooling, standardise, in_4bit) != ("mean", False, False):
            self._cache_identity += f" {pooling} {standardise} {in_4bit}"
        if self._layers.final_norm and self.frozen_layer_count == self.depth:
            self._cache_identity += " final_norm"
        if not self._layers.is_splittable:
            self._cache_identity += " unsplit"
        if not self._has_correct_layers:
            self._cache_identity += " format-2"

    def _split_layers(
        self,
        pretrained_model: str,
        layer: int,
        trained_layers: int | Literal["all"],
        uncached_layer_count: int,
        final_norm: bool,
    ) -> None:
        layer_count = get_layer_count(self.network)
        self.depth: int = layer_count + 1 + layer
        trainable_count = self.depth if trained_layers == "all" else trained_layers
        if not 1 <= self.depth <= layer_count:
            raise IndicQEError(
                f"layer={layer} is out of range: {pretrained_model} has {layer_count} layers. "
                f"Set layer between {-layer_count} and -1"
            )
        if trainable_count > self.depth:
            raise IndicQEError(
                f"trained_layers={trained_layers} exceeds the {self.depth} layers up to "
                f"layer={layer} ({pretrained_model} has {layer_count} layers). "
                f"Set trained_layers to {self.depth} or less"
            )
        self.frozen_layer_count = self.depth - max(trainable_count, uncached_layer_count)
        generates = self.language_model is not None
        if (modules := find_layer_modules(self.network)) is not None:
            self.trainable_layers: list[nn.Module] = list(
                modules[self.depth - trainable_count : self.depth]
            )
            if generates:  # the language-model head reads the state at `depth`
                del modules[self.depth :]
        elif self.depth == layer_count and (
            not trainable_count
            or (trainable_count == layer_count and hasattr(self.network, "encoder"))
        ):
            self.trainable_layers = [self.network.encoder] if trainable_count else []
        else:
            raise IndicQEError(
                f"{pretrained_model} shares weights between its layers, so it cannot be split at "
                f"layer={layer}, trained_layers={trained_layers}. Set layer to -1, and "
                "trained_layers to 0 or `all`"
            )
        self._layers = choose_layers(
            self.network,
            modules,
            self.tokenize(PROBE_TEXTS),
            depth=self.depth,
            split_index=self.frozen_layer_count,
            final_norm=generates or self.depth == layer_count,
        )
        correct_class = type(self._layers)
        if not (final_norm or generates):
            self._layers = choose_format2_layers(self.network, modules, self._layers)
        self._has_correct_layers = type(self._layers) is correct_class
        if not self._layers.is_splittable and self.frozen_layer_count < self.depth:
            self.frozen_layer_count = 0

    @property
    def cache(self) -> ByteStore | None:
        return self._cache

    @cache.setter
    def cache(self, store: ByteStore | None) -> None:
        shape = (self.frozen_layer_count, self.hidden_size, self.device_config.dtype)
        self._cache = store
        self._activation_cache = None
        # A GPU recomputes packed layers faster than their output is read from disk.
        is_recomputed = self.device_config.device.type == "cuda" and not self.requires_padding
        is_useful = isinstance(store, dict) or not is_recomputed
        if store is not None and self.frozen_layer_count and is_useful:
            self._activation_cache = ActivationCache(store, self._cache_identity, *shape)

    def _cast_frozen_weights(self) -> None:
        """Cast frozen linear layers to the compute dtype once, instead of once per batch."""
        for module in self.network.modules():
            if type(module) is nn.Linear and not module.weight.requires_grad:
                module.to(self.device_config.dtype)

    @override
    def train(self, mode: bool = True) -> Self:
        """Ignore `mode`: dropout stays off, so that cached and recomputed activations agree."""
        return super().train(False)

    def tokenize(
        self,
        texts: Sequence[str],
        pairs: Sequence[str] | None = None,
        add_special_tokens: bool = True,
    ) -> list[TokenizedInput]:
        """Tokenize `texts`, each joined with its item of `pairs`, with `add_special_tokens`.

        Nothing is truncated: callers keep inputs within `max_sequence_length`.
        """
        return [
            tokens
            for tokens, _ in self.tokenize_with_offsets(texts, pairs, add_special_tokens, None)
        ]

    def tokenize_with_offsets(
        self,
        texts: Sequence[str],
        pairs: Sequence[str] | None = None,
        add_special_tokens: bool = True,
        side: int | None = 0,
    ) -> list[tuple[TokenizedInput, np.ndarray | None]]:
        """Return `tokenize(texts, pairs, special)`, each input with its character offsets.

        Offsets have the shape (length, 2), and are zero outside `side` (0 for `texts`, 1 for
        `pairs`). They are None if `side` is None or the tokenizer is not a fast one.
        """
        text_inputs = list(texts) if pairs is None else list(zip(texts, pairs, strict=True))
        if not (distinct_inputs := list(dict.fromkeys(text_inputs))):
            return []
        encoded = self.tokenizer(
            distinct_inputs,
            add_special_tokens=add_special_tokens,
            return_attention_mask=False,
            return_token_type_ids=uses_token_types(self.tokenizer),
        )
        token_ids = encoded["input_ids"]
        token_types = encoded.get("token_type_ids") or [[0] * len(ids) for ids in token_ids]
        tokenized = {}
        for row, text_input in enumerate(distinct_inputs):
            offsets = None
            if side is not None and self.tokenizer.is_fast:
                in_side = np.array(encoded.sequence_ids(row)) == side
                offsets = np.array(encoded.encodings[row].offsets, np.int32).reshape(-1, 2)
                offsets *= in_side[:, None]
            tokenized[text_input] = np.array([token_ids[row], token_types[row]], np.int32), offsets
        return [tokenized[text_input] for text_input in text_inputs]

    def fill_cache(self, inputs: Sequence[TokenizedInput]) -> None:
        """Run the frozen layers, in large batches, on each of `inputs` that is not cached."""
        if self._activation_cache is None:
            return
        distinct_inputs = list({tokens.tobytes(): tokens for tokens in inputs}.values())
        uncached_inputs = [
            tokens
            for tokens in distributed.get_local_shard(distinct_inputs)
            if tokens not in self._activation_cache
        ]
        make_batches = make_equal_length_batches if self.requires_padding else make_token_batches
        batches = make_batches(
            [tokens.shape[1] for tokens in uncached_inputs], self.device_config.batch_tokens
        )
        for batch in track_progress(batches, "Frozen layers"):
            run_with_oom_retry(self._compute_and_cache, [uncached_inputs[index] for index in batch])
        distributed.all_gather(None)  # a barrier: the other processes write to the same cache

    def prefetch(self, inputs: Sequence[TokenizedInput]) -> None:
        """Start reading the cache entries of `inputs`. A no-op on the CPU: no core is idle."""
        if self._activation_cache is not None and self.device_config.device.type != "cpu":
            self._activation_cache.prefetch(inputs)

    def forward(
        self, inputs: Sequence[TokenizedInput], first_token_only: bool = False
    ) -> HiddenStates:
        """Return the hidden states of `inputs`. Duplicate inputs are computed once.

        With `first_token_only`, the last layer computes only the first token. `pooled` then holds
        only that state, and `tokens` is invalid.
        """
        distinct_inputs = sorted(
            {tokens.tobytes(): tokens for tokens in inputs}.values(),
            key=lambda tokens: tokens.shape[1],
        )
        index_by_input = {tokens.tobytes(): index for index, tokens in enumerate(distinct_inputs)}
        batch = PackedBatch(distinct_inputs, self.device_config.device)
        row_indices = batch.to_tensor(
            np.array([index_by_input[tokens.tobytes()] for tokens in inputs])
        )
        input_states, frozen_pooled = None, []
        if self.frozen_layer_count:
            pooled, input_states = self._get_frozen_states(batch)
            input_states, frozen_pooled = input_states.float(), [pooled.float()]
        hidden = [] if input_states is None else [input_states]
        layer_range = slice(self.frozen_layer_count, None)
        with self.device_config.autocast():
            if first_token_only:
                hidden, first_token_states = self._layers.run_for_first_token(
                    batch, layer_range, input_states
                )
                return HiddenStates(
                    first_token_states.index_select(0, row_indices)[:, None],
                    hidden[-1:],
                    batch,
                    row_indices,
                )
            if self.frozen_layer_count < self.depth:
                hidden = self._layers.run(batch, layer_range, input_states)
        pooled = torch.cat([*frozen_pooled, self._pool_layers(batch, hidden)], dim=1)
        return HiddenStates(pooled.index_select(0, row_indices), hidden[-2:], batch, row_indices)

    @torch.no_grad()
    def embed(self, inputs: Sequence[TokenizedInput]) -> np.ndarray:
        """Return the pooled highest layer for any number of `inputs`, as (inputs, hidden)."""
        self.fill_cache(inputs)
        vectors = np.zeros((len(inputs), self.hidden_size), dtype=np.float32)
        lengths = [tokens.shape[1] for tokens in inputs]
        for batch in make_token_batches(lengths, self.device_config.batch_tokens):
            vectors[batch] = self([inputs[index] for index in batch]).pooled[:, -1].cpu()
        return vectors

    def _get_frozen_states(self, batch: PackedBatch) -> tuple[Tensor, Tensor]:
        """Return the frozen layers' pooled inputs (batch, layers, hidden) and packed output."""
        if self._activation_cache is None:
            return self._run_frozen_layers(batch.inputs)
        cached_states = [self._activation_cache.get(tokens) for tokens in batch.inputs]
        uncached_inputs = [
            tokens
            for tokens, state in zip(batch.inputs, cached_states, strict=True)
            if state is None
        ]
        computed_states = iter(self._compute_and_cache(uncached_inputs) if uncached_inputs else ())
        states = [next(computed_states) if state is None else state for state in cached_states]
        pooled = torch.stack([state[: self.frozen_layer_count] for state in states])
        output = torch.cat([state[self.frozen_layer_count :] for state in states])
        return pooled.to(batch.device), output.to(batch.device)

    @torch.no_grad()
    def _run_frozen_layers(self, inputs: Sequence[TokenizedInput]) -> tuple[Tensor, Tensor]:
        batch = PackedBatch(inputs, self.device_config.device)
        with self.device_config.autocast():
            *layer_inputs, output = self._layers.run(batch, slice(self.frozen_layer_count))
        dtype = self.device_config.dtype
        return self._pool_layers(batch, layer_inputs).to(dtype), output.to(dtype)

    def _compute_and_cache(self, inputs: Sequence[TokenizedInput]) -> list[Tensor]:
        assert self._activation_cache is not None
        pooled, output = (tensor.cpu() for tensor in self._run_frozen_layers(inputs))
        outputs = output.split([tokens.shape[1] for tokens in inputs])
        states = [torch.cat(tensors) for tensors in zip(pooled, outputs, strict=True)]
        for tokens, state in zip(inputs, states, strict=True):
            self._activation_cache.put(tokens, state)
        return states

    def _pool_layers(self, batch: PackedBatch, hidden: list[Tensor]) -> Tensor:
        return torch.stack(
            [batch.pool(states, self._pooling, self._standardise) for states in hidden], 1
        )
