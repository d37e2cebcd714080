"""Loading a tokenizer and a network together, from a pretrained model or a COMET checkpoint."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import transformers

from indicqe.backbone.comet_encoder import load_encoder
from indicqe.backbone.device import DeviceConfig
from indicqe.backbone.pretrained import (
    CHECKPOINT_PREFIX,
    PretrainedModel,
    get_revision,
    load_network,
    load_tokenizer,
)
from indicqe.utils.errors import IndicQEError


def load_pretrained_model(
    name: str,
    revision: str | None = None,
    *,
    generates: bool = False,
    quantize_for: DeviceConfig | None = None,
    keep_marks: bool = True,
) -> PretrainedModel:
    """Load the tokenizer and the fp32 network of the model `name` at `revision`.

    Args:
        generates: Include the language-model head.
        quantize_for: If given, quantize the weights to 4 bits for this device and dtype.
        keep_marks: Correct or reject a tokenizer that drops Indic marks.
    """
    if name.startswith(CHECKPOINT_PREFIX):
        return load_encoder(name.removeprefix(CHECKPOINT_PREFIX), revision, keep_marks)
    # Before loading: a damaged tokenizer file would raise an error that omits the cause.
    actual_revision = get_revision(name, revision)
    if Path(name).is_dir() and revision not in (None, actual_revision):
        raise IndicQEError(f"{name} is damaged, or has changed since the model was made")
    options = _make_quantization_options(quantize_for) if quantize_for else {}
    auto_class = transformers.AutoModelForCausalLM if generates else transformers.AutoModel
    tokenizer = load_tokenizer(name, actual_revision, keep_marks=keep_marks)
    network = load_network(auto_class, name, actual_revision, "float32", **options)
    for module in network.modules() if quantize_for else ():
        # bitsandbytes would repack the weights for a CPU kernel that has no gradient.
        module.support_avx512bf16_for_cpu = False
    return PretrainedModel(tokenizer, network, actual_revision)


def _make_quantization_options(device_config: DeviceConfig) -> dict[str, Any]:
    if find_spec("bitsandbytes") is None:
        raise IndicQEError("`load_in_4bit` needs bitsandbytes: pip install bitsandbytes")
    quantization_config = transformers.BitsAndBytesConfig(
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=device_config.dtype
    )
    return {"quantization_config": quantization_config, "device_map": {"": device_config.device}}
