"""Converting a backbone to one of COMET's encoder classes."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import RemBertConfig, XLMRobertaConfig

from indicqe.backbone.backbone import Backbone
from indicqe.backbone.comet_hparams import ENCODERS
from indicqe.utils.errors import IndicQEError

# The compatible COMET encoder classes of each model type, in order of preference.
_ENCODER_MODELS_BY_TYPE = {
    "xlm-roberta": ["XLM-RoBERTa"],
    "roberta": ["XLM-RoBERTa"],
    "bert": ["BERT", "XLM-RoBERTa"],
    "rembert": ["RemBERT"],
    "albert": ["RemBERT"],
}
_SHAPE_KEYS = (
    "vocab_size", "hidden_size", "num_attention_heads", "intermediate_size", "hidden_act",
    "max_position_embeddings", "type_vocab_size", "layer_norm_eps", "pad_token_id",
)  # fmt: skip
_ALBERT_PREFIX = "encoder.albert_layer_groups.0.albert_layers.0."
_REMBERT_NAME_BY_ALBERT_NAME = {
    "attention.query": "attention.self.query",
    "attention.key": "attention.self.key",
    "attention.value": "attention.self.value",
    "attention.dense": "attention.output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
    "ffn": "intermediate.dense",
    "ffn_output": "output.dense",
    "full_layer_layer_norm": "output.LayerNorm",
}
_POSITION_EMBEDDINGS_KEY = "embeddings.position_embeddings.weight"


@dataclass(frozen=True)
class CometEncoder:
    """The `config` and `weights` of an encoder, for COMET's class `encoder_model`."""

    encoder_model: str
    config: Any
    weights: dict[str, Tensor]


def convert_to_comet_encoder(backbone: Backbone, is_cross_encoder: bool) -> CometEncoder:
    """Convert `backbone`, without the layers above the one that the head reads.

    If `is_cross_encoder`, COMET's class must also join two texts as the backbone's tokenizer does.
    """
    source_config = backbone.network.config
    if source_config.model_type not in _ENCODER_MODELS_BY_TYPE:
        raise IndicQEError(
            f"its encoder has model_type={source_config.model_type!r}, and COMET supports only "
            f"{', '.join(_ENCODER_MODELS_BY_TYPE)}"
        )
    candidates = [
        encoder_model
        for encoder_model in _ENCODER_MODELS_BY_TYPE[source_config.model_type]
        if not is_cross_encoder or _has_same_pair_template(backbone, encoder_model)
    ]
    if not candidates:
        raise IndicQEError(
            f"COMET would join translation and source with other separators or token types than "
            f"this {source_config.model_type} was trained on"
        )
    state_dict = backbone.network.state_dict()
    weights = {
        key: weight.cpu() for key, weight in state_dict.items() if not key.startswith("pooler.")
    }
    shape = {name: getattr(source_config, name) for name in _SHAPE_KEYS}
    shape["num_hidden_layers"] = backbone.depth
    if source_config.model_type == "albert":
        config, weights = _convert_albert_to_rembert(source_config, shape, weights)
    elif (source_config.model_type, candidates[0]) == ("bert", "XLM-RoBERTa"):
        pad_token_id = backbone.tokenizer.pad_token_id
        config, weights = _convert_bert_to_roberta(shape, weights, pad_token_id)
    else:
        config = type(source_config).from_dict(
            source_config.to_dict() | shape | {"architectures": None}
        )
    if candidates[0] == "RemBERT":  # only this class builds a pooler, which is unused
        hidden_size = source_config.hidden_size
        weights["pooler.dense.weight"] = torch.zeros(hidden_size, hidden_size)
        weights["pooler.dense.bias"] = torch.zeros(hidden_size)
    return CometEncoder(candidates[0], config, weights)


def _has_same_pair_template(backbone: Backbone, encoder_model: str) -> bool:
    _, separator_count, second_token_type = ENCODERS[encoder_model]
    [(pair_ids, token_types)] = backbone.tokenize(["a"], ["a"])
    [(text_ids, _)] = backbone.tokenize(["a"], add_special_tokens=False)
    cls_id, sep_id = backbone.tokenizer.cls_token_id, backbone.tokenizer.sep_token_id
    if list(pair_ids) != [cls_id, *text_ids, *[sep_id] * separator_count, *text_ids, sep_id]:
        return False
    has_types = backbone.network.config.type_vocab_size > 1
    comet_types = [0] * (len(text_ids) + 2)
    comet_types += [second_token_type] * (len(text_ids) + separator_count)
    return list(token_types * has_types) == comet_types


def _convert_albert_to_rembert(
    source_config: Any, shape: dict[str, Any], weights: dict[str, Tensor]
) -> tuple[Any, dict[str, Tensor]]:
    """RemBERT is ALBERT without weight sharing. The file still stores each tensor once."""
    if (source_config.num_hidden_groups, source_config.inner_group_num) != (1, 1):
        raise IndicQEError(
            f"its ALBERT encoder has num_hidden_groups={source_config.num_hidden_groups} and "
            f"inner_group_num={source_config.inner_group_num}; expected 1 for both"
        )
    unrolled = {
        key: weight for key, weight in weights.items() if not key.startswith(_ALBERT_PREFIX)
    }
    for layer in range(source_config.num_hidden_layers):
        for albert_name, rembert_name in _REMBERT_NAME_BY_ALBERT_NAME.items():
            for suffix in ("weight", "bias"):
                shared_weight = weights[f"{_ALBERT_PREFIX}{albert_name}.{suffix}"]
                unrolled[f"encoder.layer.{layer}.{rembert_name}.{suffix}"] = shared_weight
    config = RemBertConfig(
        input_embedding_size=source_config.embedding_size,
        bos_token_id=source_config.bos_token_id,
        eos_token_id=source_config.eos_token_id,
        **shape,
    )
    return config, unrolled


def _convert_bert_to_roberta(
    shape: dict[str, Any], weights: dict[str, Tensor], pad_token_id: int
) -> tuple[Any, dict[str, Tensor]]:
    """For a BERT with XLM-R's tokenizer. RoBERTa numbers positions from after its padding index."""
    position_embeddings = torch.nn.functional.pad(
        weights[_POSITION_EMBEDDINGS_KEY], (0, 0, pad_token_id + 1, 0)
    )
    shape = shape | {
        "max_position_embeddings": len(position_embeddings),
        "pad_token_id": pad_token_id,
    }
    return XLMRobertaConfig(**shape), weights | {_POSITION_EMBEDDINGS_KEY: position_embeddings}
