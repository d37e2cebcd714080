"""Filter misaligned parallel pairs by the cosine similarity of their sentence embeddings.

Cosines differ between encoders and between languages, so the threshold is calibrated on the pairs
themselves: on the similarity of aligned pairs, and on that of shuffled pairs.
"""

import numpy as np
import pandas as pd

from indicqe.backbone.sentence_encoder import SentenceEncoder, normalize_vectors
from indicqe.utils.errors import IndicQEError

# The upper quartile is an aligned pair's similarity even when most pairs are misaligned.
_ALIGNED_QUANTILE = 0.75
# PMIndia's similarities are bimodal, and this fraction of the upper quartile separates the modes.
_THRESHOLD_FRACTION = 0.6
_SHUFFLED_QUANTILE = 0.99
_MIN_PAIRS = 10
# Small enough that a chunk's activations are not evicted from the cache before they are read.
_CHUNK_SIZE = 2000


def load_alignment_encoder(name: str) -> SentenceEncoder:
    """Load the model `name` with mean pooling, for which the thresholds were tuned."""
    return SentenceEncoder(name, pooling="mean", use_cache=True)


class AlignmentFilter:
    """A similarity threshold, calibrated on an unfiltered sample of one language's pairs."""

    def __init__(self, encoder: SentenceEncoder, sample: pd.DataFrame) -> None:
        self._encoder = encoder
        lang = sample["lang"].iloc[0]
        embeddings = self._embed_pairs(sample)
        embeddings = embeddings[:, np.isfinite(embeddings).all(axis=(0, 2))]
        if embeddings.shape[1] < _MIN_PAIRS:
            raise IndicQEError(
                f"the alignment filter needs {_MIN_PAIRS} parallel pairs in {lang} within the "
                f"maximum sequence length of {encoder.name}, and there are {embeddings.shape[1]}: "
                "add more, or set seed_filter.encoder to null"
            )
        # Much of an embedding encodes only its language. Centring each side removes that.
        self._centroids = embeddings.mean(axis=1, keepdims=True)
        src, ref = self._compute_unit_vectors(embeddings)
        similarities = src @ ref.T
        aligned_similarity = np.quantile(similarities.diagonal(), _ALIGNED_QUANTILE)
        shuffled_similarity = np.quantile(
            similarities[~np.eye(len(src), dtype=bool)], _SHUFFLED_QUANTILE
        )
        if not aligned_similarity > shuffled_similarity:
            raise IndicQEError(
                f"seed_filter.encoder={encoder.name} does not separate the parallel pairs in "
                f"{lang} from shuffled pairs. Either the files are misaligned, or the encoder "
                "does not support the language: then set another encoder, or null"
            )
        self.threshold = float(max(_THRESHOLD_FRACTION * aligned_similarity, shuffled_similarity))

    def compute_pass_mask(self, pairs: pd.DataFrame) -> np.ndarray:
        """Return whether each row of `pairs` reaches the threshold.

        A pair with a side over the maximum sequence length fails, since it has no embedding.
        """
        masks = []
        for start in range(0, len(pairs), _CHUNK_SIZE):
            src, ref = self._compute_unit_vectors(
                self._embed_pairs(pairs.iloc[start : start + _CHUNK_SIZE])
            )
            masks.append((src * ref).sum(axis=1) >= self.threshold)
        return np.concatenate(masks)

    def _embed_pairs(self, pairs: pd.DataFrame) -> np.ndarray:
        """Return embeddings of shape (2, pair count, hidden size): sources, then references."""
        vectors = self._encoder.embed([*pairs["src"], *pairs["ref"]], split_long=False)
        return vectors.reshape(2, len(pairs), -1)

    def _compute_unit_vectors(self, embeddings: np.ndarray) -> np.ndarray:
        return normalize_vectors(embeddings - self._centroids)
