"""The models, corpus and sizes behind each value of `--shapes`."""

from dataclasses import dataclass
from typing import Any

# fmt: off
XLMR_LARGE = {
    "model_type": "xlm-roberta", "max_position_embeddings": 514, "type_vocab_size": 1,
    "num_hidden_layers": 24, "num_attention_heads": 16,
    "hidden_size": 1024, "intermediate_size": 4096, "vocab_size": 250_002,
}
LLAMA_3B = {
    "model_type": "llama", "max_position_embeddings": 8192,
    "num_hidden_layers": 28, "num_attention_heads": 24, "num_key_value_heads": 8,
    "hidden_size": 3072, "intermediate_size": 8192, "vocab_size": 128_256,
}
TINY = {
    "num_hidden_layers": 3, "num_attention_heads": 2, "num_key_value_heads": 1,
    "hidden_size": 32, "intermediate_size": 128, "vocab_size": 2000, "initializer_range": 0.1,
}
# fmt: on


@dataclass(frozen=True)
class Shapes:
    encoder: str | dict[str, Any]
    """A hub name, or the transformers configuration of a model with random weights."""
    decoder: str | dict[str, Any]
    corpus: str = "indicmt"
    preset: str = "cpu"
    """The preset in params.yaml that gives indicqe's `batch_tokens`."""
    head_sizes: tuple[int, ...] = (2048, 1024)
    alope_layer: int = -7
    peer_batch_sizes: tuple[int, ...] = (4, 8, 16, 32)
    scale: float = 1


SHAPES = {
    "base": Shapes("FacebookAI/xlm-roberta-base", "HuggingFaceTB/SmolLM2-135M-Instruct"),
    "large": Shapes(
        XLMR_LARGE, LLAMA_3B, preset="gpu", peer_batch_sizes=(16, 32, 64, 128), scale=10
    ),
    "tiny": Shapes(
        XLMR_LARGE | TINY, LLAMA_3B | TINY, "sample", head_sizes=(24, 8), alope_layer=-2, scale=0.25
    ),
}
