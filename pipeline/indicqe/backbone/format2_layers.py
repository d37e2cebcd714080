"""The hidden states that format-2 model directories were trained on, where they were incorrect."""

from contextlib import ExitStack
from typing import Any, override

from torch import Tensor, nn

from indicqe.backbone.layer_selection import is_causal_bert
from indicqe.backbone.layers import BertLayers, Layers
from indicqe.backbone.packing import PackedBatch


def choose_format2_layers(
    network: Any, modules: nn.ModuleList | None, correct_layers: Layers
) -> Layers:
    """Return what format 2 ran in place of `correct_layers`; `modules` are `network`'s layers."""
    correct_layers.final_norm = False
    is_causal = is_causal_bert(network.config)
    if modules is None or (correct_layers.is_splittable and not is_causal):
        return correct_layers
    del modules[correct_layers.depth :]
    layers_class = BertLayers if is_causal else _SlicedLayers
    return layers_class(network, correct_layers.depth, final_norm=False)


class _SlicedLayers(Layers):
    """Runs a slice as if it were all the layers, so DeBERTa's convolution follows its first one."""

    is_splittable = True

    @override
    def run(
        self, batch: PackedBatch, layer_range: slice, input_states: Tensor | None = None
    ) -> list[Tensor]:
        path, modules = next(
            (path, module)
            for path, module in self._network.named_modules()
            if isinstance(module, nn.ModuleList) and len(module) == self.depth
        )
        hidden: list[Tensor] = []

        def replace_input(_: nn.Module, args: tuple[Any, ...]) -> tuple[Any, ...]:
            hidden.append(args[0] if input_states is None else batch.pad(input_states))
            return (hidden[0], *args[1:])

        def record_output(_: nn.Module, __: object, output: Any) -> None:
            hidden.append(output if isinstance(output, Tensor) else output[0])

        with ExitStack() as stack:
            stack.callback(self._network.set_submodule, path, modules)
            self._network.set_submodule(path, modules[layer_range])
            stack.enter_context(modules[layer_range][0].register_forward_pre_hook(replace_input))
            for layer in modules[layer_range]:
                stack.enter_context(layer.register_forward_hook(record_output))
            self._run_network(batch)
        return [batch.unpad(states) for states in hidden]
