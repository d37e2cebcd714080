"""Token counts of segment tables under a pretrained model's tokenizer. No weights are loaded."""

from collections.abc import Iterable
from typing import TypedDict

import numpy as np
import pandas as pd

from indicqe.backbone.comet_checkpoint import is_comet_checkpoint, read_comet_checkpoint
from indicqe.backbone.comet_encoder import load_checkpoint_tokenizer, load_encoder_config
from indicqe.backbone.pretrained import (
    CHECKPOINT_PREFIX,
    get_max_sequence_length,
    load_config,
    load_tokenizer,
)
from indicqe.config.types import Script
from indicqe.transliteration import transliterate_table

MAX_ROWS = 10_000
"""The size of the evenly spaced sample from each corpus and language."""


class TokenCount(TypedDict):
    """A record of audit.json: the token statistics of one corpus in one language."""

    corpus: str
    lang: str
    rows: int
    source_tokens: float
    translation_tokens: float
    unknown_share: float
    over_window_alone: int
    """Rows with one text over the maximum sequence length, as COMET models encode it."""
    over_window_together: int
    """Rows whose concatenated source and translation exceed it, as other models encode them."""


class TokenReport(TypedDict):
    """A record of audit.json: the token counts for one pretrained model and script."""

    models: list[str]
    base: str
    script: Script
    window: int
    counts: list[TokenCount]


def count_tokens(
    tables: Iterable[pd.DataFrame],
    pretrained_model: str,
    script: Script,
    models: Iterable[str] = (),
) -> TokenReport:
    """Count the tokens of `tables`, transliterated to `script`, for `pretrained_model`.

    `models` names the architectures that use this pretrained model and script.
    """
    name = pretrained_model.removeprefix(CHECKPOINT_PREFIX)
    if is_comet_checkpoint(name):
        checkpoint = read_comet_checkpoint(name)
        tokenizer, config = load_checkpoint_tokenizer(checkpoint), load_encoder_config(checkpoint)
    else:
        tokenizer, config = load_tokenizer(name), load_config(name)
    max_length = get_max_sequence_length(tokenizer, config)
    max_text_length, max_pair_length = (
        max_length - tokenizer.num_special_tokens_to_add(pair=pair) for pair in (False, True)
    )
    # Byte-level tokenizers never need their unknown token, and may lack one.
    unknown_id = tokenizer.unk_token_id

    def measure_lengths(texts: pd.Series) -> tuple[np.ndarray, int]:
        token_ids = tokenizer(texts.tolist(), add_special_tokens=False)["input_ids"]
        unknown_count = sum(ids.count(unknown_id) for ids in token_ids)
        return np.array([len(ids) for ids in token_ids]), unknown_count

    counts = []
    for table in tables:
        for (corpus, lang), indices in sorted(table.groupby(["origin", "lang"]).indices.items()):
            sample_size = min(len(indices), MAX_ROWS)
            sample = np.linspace(0, len(indices) - 1, sample_size).round().astype(int)
            rows = transliterate_table(table.iloc[indices[sample]].assign(spans=None), script)
            translations = rows["mt"] if (rows["mt"] != "").any() else rows["ref"]
            src_lengths, src_unknown_count = measure_lengths(rows["src"])
            mt_lengths, mt_unknown_count = measure_lengths(translations)
            pair_lengths = src_lengths + mt_lengths
            unknown_count = src_unknown_count + mt_unknown_count
            count = TokenCount(
                corpus=corpus,
                lang=lang,
                rows=len(rows),
                source_tokens=round(float(src_lengths.mean()), 1),
                translation_tokens=round(float(mt_lengths.mean()), 1),
                unknown_share=round(unknown_count / max(1, int(pair_lengths.sum())), 5),
                over_window_alone=int(
                    (np.maximum(src_lengths, mt_lengths) > max_text_length).sum()
                ),
                over_window_together=int((pair_lengths > max_pair_length).sum()),
            )
            counts.append(count)
    return TokenReport(
        models=list(models), base=pretrained_model, script=script, window=max_length, counts=counts
    )
