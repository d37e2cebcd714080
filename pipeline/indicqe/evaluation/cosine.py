"""Cosine similarity of source and translation under a sentence encoder, without fine-tuning."""

import numpy as np
import pandas as pd

from indicqe.backbone.sentence_encoder import SentenceEncoder
from indicqe.evaluation.baselines import Baseline
from indicqe.utils.progress import track_progress

# Small enough that a chunk's activations are not evicted from the cache before they are read.
_CHUNK_ROW_COUNT = 1000


def compute_cosine_baseline(table: pd.DataFrame, encoder_name: str) -> Baseline:
    """Score each row of `table` by the sentence vectors of `encoder_name`."""
    encoder = SentenceEncoder(encoder_name, pooling="model", use_cache=True)
    cosines = np.empty(len(table))
    for start in track_progress(range(0, len(table), _CHUNK_ROW_COUNT), "Encoder cosine"):
        rows = table.iloc[start : start + _CHUNK_ROW_COUNT]
        cosines[start : start + len(rows)] = encoder.compute_cosines(
            rows["src"].tolist(), rows["mt"].tolist()
        )
    model = f"{encoder_name}@{encoder.backbone.revision[:12]}"
    return Baseline(cosines, False, f"cosine|pooling:{encoder.pooling}|encoder:{model}")
