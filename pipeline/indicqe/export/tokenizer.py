"""A tokenizer that COMET's encoder classes load unchanged, with indicqe's text normalisation."""

import sys
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, normalizers

from indicqe.text import CHILLUS, INVISIBLE_RUN, SPACE_BEFORE_STOP
from indicqe.utils.files import write_json


def make_normalizers() -> list[normalizers.Normalizer]:
    """Return the tokenizer normalizers that together equal `text.normalise`."""
    whitespace = "".join(filter(str.isspace, map(chr, range(sys.maxunicode + 1))))
    return [
        normalizers.Replace(Regex(INVISIBLE_RUN.pattern), ""),
        normalizers.NFC(),
        normalizers.Replace(Regex(f"[{whitespace}]+"), " "),
        normalizers.Strip(),
        *(normalizers.Replace(old, new) for old, new in CHILLUS.items()),
        normalizers.Replace(Regex(SPACE_BEFORE_STOP.pattern), ""),
    ]


def save_tokenizer(tokenizer: Any, output_directory: Path) -> None:
    """Write `tokenizer` to `output_directory`, with indicqe's normalisation prepended.

    Not by `save_pretrained`: COMET needs transformers 4, which cannot read all that 5 writes.
    """
    backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
    original_normalizers = [] if backend.normalizer is None else [backend.normalizer]
    backend.normalizer = normalizers.Sequence([*make_normalizers(), *original_normalizers])
    backend.no_truncation()
    backend.no_padding()
    backend.save(str(output_directory / "tokenizer.json"), pretty=False)
    # COMET's tokenizer classes add a default token for each role that is unset.
    roles = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")
    special_tokens = {
        f"{role}_token": getattr(tokenizer, f"{role}_token") or tokenizer.sep_token
        for role in roles
    }
    settings = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_max_length": tokenizer.model_max_length,
        "add_prefix_space": getattr(tokenizer, "add_prefix_space", False),
    }
    write_json(settings | special_tokens, output_directory / "tokenizer_config.json")
