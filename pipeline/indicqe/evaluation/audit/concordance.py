"""Kendall's τ-b stratified by text length, and its variance under the null hypothesis."""

from dataclasses import dataclass

import numpy as np

_MIN_BLOCK_SIZE, _MAX_BLOCK_SIZE = 3, 16
_MIN_BLOCK_COUNT = 10
_BLOCK_BATCH_SIZE = 4096


@dataclass(frozen=True)
class Concordance:
    """Sums over pairs of rows, additive across disjoint groups of rows."""

    kendall_s: float = 0.0
    """Kendall's S: concordant pairs minus discordant pairs."""
    untied_x: float = 0.0
    untied_y: float = 0.0
    variance: float = 0.0
    """The variance of `kendall_s` under permutations of y within each block."""

    def __add__(self, other: "Concordance") -> "Concordance":
        return Concordance(
            self.kendall_s + other.kendall_s,
            self.untied_x + other.untied_x,
            self.untied_y + other.untied_y,
            self.variance + other.variance,
        )

    @property
    def tau(self) -> float:
        """Kendall's τ-b, or 0 if either variable is constant."""
        return self._normalise(self.kendall_s)

    @property
    def null_standard_deviation(self) -> float:
        """The standard deviation of `tau` under the null hypothesis of independence."""
        return self._normalise(self.variance**0.5)

    def _normalise(self, value: float) -> float:
        untied = self.untied_x * self.untied_y
        return float(value / untied**0.5) if untied else 0.0


def compute_concordance_at_equal_length(
    x: np.ndarray, y: np.ndarray, lengths: np.ndarray
) -> Concordance:
    """Return the concordance of `x` and `y` among rows of similar `lengths`.

    Rows are sorted by length and split into small blocks. Only pairs within a block count.
    """
    block_size = int(np.clip(len(x) // _MIN_BLOCK_COUNT, _MIN_BLOCK_SIZE, _MAX_BLOCK_SIZE))
    order = np.argsort(lengths, kind="stable")
    remainder_start = len(order) - len(order) % block_size
    blocks = order[:remainder_start].reshape(-1, block_size)
    batches = [
        blocks[start : start + _BLOCK_BATCH_SIZE]
        for start in range(0, len(blocks), _BLOCK_BATCH_SIZE)
    ]
    if len(order) - remainder_start >= _MIN_BLOCK_SIZE:
        batches.append(order[None, remainder_start:])
    return sum((compute_block_concordance(x[rows], y[rows]) for rows in batches), Concordance())


def compute_block_concordance(x: np.ndarray, y: np.ndarray) -> Concordance:
    """Return the concordance of `x` and `y`, of shape (blocks, rows), with at least 3 rows."""
    n = x.shape[1]
    x_signs, y_signs = (
        np.sign(values[:, :, None] - values[:, None, :]).astype(float) for values in (x, y)
    )
    # Daniels' (1944) permutation variance, which is exact under ties.
    x_pairs, y_pairs = ((signs**2).sum(axis=(1, 2)) for signs in (x_signs, y_signs))
    x_triples = (x_signs.sum(axis=2) ** 2).sum(axis=1) - x_pairs
    y_triples = (y_signs.sum(axis=2) ** 2).sum(axis=1) - y_pairs
    variance = (x_triples * y_triples / (n - 2) + x_pairs * y_pairs / 2) / (n * (n - 1))
    return Concordance(
        (x_signs * y_signs).sum() / 2, x_pairs.sum() / 2, y_pairs.sum() / 2, variance.sum()
    )
