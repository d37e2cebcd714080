"""Running a range of a pretrained network's layers on a packed batch."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from typing import Any, override

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.attention.varlen import varlen_attn
from torch.nn.functional import scaled_dot_product_attention
from torch.utils.checkpoint import checkpoint

from indicqe.backbone.packing import PackedBatch

# cuDNN builds a new plan for each distinct batch shape, and nearly every batch has a new one.
_BACKENDS_WITHOUT_PLANS = [
    SDPBackend.FLASH_ATTENTION,
    SDPBackend.EFFICIENT_ATTENTION,
    SDPBackend.MATH,
]


class Layers:
    """Runs the unmodified forward pass of `network`, and returns its first `depth` + 1 states.

    This base class cannot start or stop between layers. With `final_norm`, the state at `depth`
    is the network's `last_hidden_state`.
    """

    requires_padding = True
    is_splittable = False

    def __init__(self, network: Any, depth: int, final_norm: bool) -> None:
        self._network = network.get_encoder() if is_encoder_decoder(network) else network
        self.depth, self.final_norm = depth, final_norm

    def recompute_in_backward(self, layer: nn.Module) -> None:
        """Enable gradient checkpointing for `layer`."""
        layer.forward = partial(checkpoint, layer.forward, use_reentrant=False)

    def run(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None = None
    ) -> list[Tensor]:
        """Return, for `batch`, the input of the first layer in `layer_range`, then each output.

        `input_states` is that input, and is required unless `layer_range` begins at layer 0.
        """
        output = self._run_network(batch, output_hidden_states=True)
        hidden = list(output.hidden_states[: self.depth + 1])
        if self.final_norm:
            hidden[-1] = output.last_hidden_state
        return [batch.unpad(states) for states in hidden]

    def run_for_first_token(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None
    ) -> tuple[list[Tensor], Tensor]:
        """Return `run(batch, layer_range, input_states)`, with the last output separate.

        That output holds only the first token of each input.
        """
        *hidden, last_output = self.run(batch, layer_range, input_states)
        return hidden, batch.pool(last_output, "first", standardise=False)

    def _run_network(self, batch: PackedBatch, **options: Any) -> Any:
        token_ids, token_types = (batch.pad(values) for values in batch.ids_and_types)
        if getattr(self._network.config, "type_vocab_size", 0) > 1:
            options["token_type_ids"] = token_types
        return self._network(input_ids=token_ids, attention_mask=batch.mask.long(), **options)


def is_encoder_decoder(network: Any) -> bool:
    """Return whether `network` has an encoder and a decoder. Only its encoder is then run."""
    return bool(getattr(network.config, "is_encoder_decoder", False))


class _StopForward(Exception):
    """Raised by a forward hook to skip the layers above it."""


class HookedLayers(Layers):
    """Runs any range of `modules`, the network's layers, within the network's own forward pass.

    Every layer keeps its index, so it gets its own attention mask and position embeddings.
    """

    is_splittable = True

    def __init__(self, network: Any, depth: int, final_norm: bool, modules: nn.ModuleList) -> None:
        super().__init__(network, depth, final_norm)
        self._modules = modules
        # None if a layer returns a tensor, not a tuple. `choose_layers` runs the layers to set it.
        self._output_length: int | None = None

    @override
    def run(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None = None
    ) -> list[Tensor]:
        first_index, stop_index, _ = layer_range.indices(self.depth)
        applies_norm = self.final_norm and stop_index == self.depth
        hidden = [] if input_states is None else [input_states]

        def record_input(_: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
            hidden.append(batch.unpad(args[0] if args else kwargs["hidden_states"]))

        def record_output(layer: nn.Module, _: object, output: Any) -> None:
            self._output_length = None if isinstance(output, Tensor) else len(output)
            hidden.append(batch.unpad(output if isinstance(output, Tensor) else output[0]))
            if layer is self._modules[stop_index - 1] and not applies_norm:
                raise _StopForward

        with ExitStack() as stack, suppress(_StopForward):
            if input_states is None:
                hook = self._modules[0].register_forward_pre_hook(record_input, with_kwargs=True)
                stack.enter_context(hook)
            else:
                skipped_output = self._make_layer_output(batch.pad(input_states))
                for layer in self._modules[:first_index]:
                    stack.enter_context(_replace_forward(layer, lambda *_, **__: skipped_output))
            for layer in self._modules[first_index:stop_index]:
                stack.enter_context(layer.register_forward_hook(record_output))
            hidden[-1] = batch.unpad(self._run_network(batch).last_hidden_state)
        return hidden

    def _make_layer_output(self, states: Tensor) -> Tensor | tuple[Tensor | None, ...]:
        if self._output_length is None:
            return states
        return (states, *[None] * (self._output_length - 1))


@contextmanager
def _replace_forward(module: nn.Module, forward: Callable[..., Any]) -> Iterator[None]:
    original_forward = vars(module).get("forward")
    module.forward = forward
    try:
        yield
    finally:
        if original_forward is None:
            del module.forward
        else:
            module.forward = original_forward


class BertLayers(Layers):
    """BERT and RoBERTa without padding: every operation except attention is token-wise."""

    requires_padding = False
    is_splittable = True
    _uses_checkpointing = False

    @override
    def recompute_in_backward(self, layer: nn.Module) -> None:
        self._uses_checkpointing = True

    @override
    def run(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None = None
    ) -> list[Tensor]:
        hidden = [self._embed_tokens(batch) if input_states is None else input_states]
        run_layer: Callable[..., Tensor] = _run_bert_layer
        if self._uses_checkpointing:
            run_layer = partial(checkpoint, _run_bert_layer, use_reentrant=False)
        for layer in self._network.encoder.layer[layer_range]:
            hidden.append(run_layer(layer, hidden[-1], batch))
        return hidden

    @override
    def run_for_first_token(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None
    ) -> tuple[list[Tensor], Tensor]:
        hidden = self.run(batch, slice(layer_range.start, -1), input_states)
        last_layer = self._network.encoder.layer[-1]
        return hidden, _run_bert_layer(last_layer, hidden[-1], batch, first_token_only=True).float()

    def _embed_tokens(self, batch: PackedBatch) -> Tensor:
        embeddings, config = self._network.embeddings, self._network.config
        token_ids, token_types = batch.ids_and_types[:, None]
        # RoBERTa numbers positions from after its padding index, and has one token type.
        position_offset = getattr(embeddings, "padding_idx", -1) + 1
        embedded: Tensor = embeddings(
            input_ids=token_ids,
            token_type_ids=token_types
            if config.type_vocab_size > 1
            else torch.zeros_like(token_types),
            position_ids=batch.positions[None] + position_offset,
        )
        return embedded[0]


def _run_bert_layer(
    layer: Any, states: Tensor, batch: PackedBatch, first_token_only: bool = False
) -> Tensor:
    attention = layer.attention.self
    inputs = _cast_for_autocast(states)
    key, value = attention.key(inputs), attention.value(inputs)
    attend = _choose_attention(key, attention.attention_head_size)
    if first_token_only:
        inputs = states = batch.pool(states, "first", standardise=False)
        attend = _attend_from_first_token
    query, key, value = (
        tensor.unflatten(1, (attention.num_attention_heads, -1))
        for tensor in (attention.query(inputs), key, value)
    )
    states = layer.attention.output(attend(query, key, value, batch).flatten(1), states)
    output: Tensor = layer.output(layer.intermediate(_cast_for_autocast(states)), states)
    return output


def _cast_for_autocast(states: Tensor) -> Tensor:
    """Cast `states` once, where autocast would do so for each linear layer that reads them."""
    device_type = states.device.type
    is_enabled = torch.is_autocast_enabled(device_type)
    return states.to(torch.get_autocast_dtype(device_type)) if is_enabled else states


def _choose_attention(key: Tensor, head_size: int) -> Callable[..., Tensor]:
    if key.is_cpu:
        return attend_by_length
    supports_flash = key.is_cuda and key.dtype == torch.bfloat16 and head_size % 8 == 0
    return attend_packed if supports_flash and _is_ampere_or_later(key.device) else attend_padded


@cache
def _is_ampere_or_later(device: torch.device) -> bool:
    return torch.cuda.get_device_capability(device) >= (8, 0)


def attend_packed(query: Tensor, key: Tensor, value: Tensor, batch: PackedBatch) -> Tensor:
    """Return `attend_by_length(query, key, value, batch)` from one FlashAttention kernel."""
    boundaries, max_length = batch.boundaries, batch.max_length
    with sdpa_kernel(_BACKENDS_WITHOUT_PLANS):
        attended = varlen_attn(query, key, value, boundaries, boundaries, max_length, max_length)
    assert isinstance(attended, Tensor)
    return attended


def attend_by_length(query: Tensor, key: Tensor, value: Tensor, batch: PackedBatch) -> Tensor:
    """Return self-attention within each input of `batch`: one unmasked call per distinct length.

    `query`, `key`, `value` and the result have the shape (tokens, heads, head_size).
    """
    sizes = [count * length for count, length in batch.length_runs]
    groups = zip(query.split(sizes), key.split(sizes), value.split(sizes), strict=True)
    attended = [
        scaled_dot_product_attention(
            *(tensor.unflatten(0, shape).transpose(1, 2) for tensor in group)
        )
        for shape, group in zip(batch.length_runs, groups, strict=True)
    ]
    return torch.cat([tensor.transpose(1, 2).flatten(0, 1) for tensor in attended])


def attend_padded(query: Tensor, key: Tensor, value: Tensor, batch: PackedBatch) -> Tensor:
    """Return `attend_by_length(query, key, value, batch)`, computed in one masked call.

    On a GPU, many kernel launches cost more than padding does.
    """
    query, key, value = (batch.pad(tensor).transpose(1, 2) for tensor in (query, key, value))
    with sdpa_kernel(_BACKENDS_WITHOUT_PLANS):
        attended = scaled_dot_product_attention(query, key, value, batch.mask[:, None, None])
    return batch.unpad(attended.transpose(1, 2))


def _attend_from_first_token(
    query: Tensor, key: Tensor, value: Tensor, batch: PackedBatch
) -> Tensor:
    key, value = (batch.pad(tensor).transpose(1, 2) for tensor in (key, value))
    mask = batch.mask[:, None, None]
    with sdpa_kernel(_BACKENDS_WITHOUT_PLANS):
        return scaled_dot_product_attention(query[:, :, None], key, value, mask)[:, :, 0]
