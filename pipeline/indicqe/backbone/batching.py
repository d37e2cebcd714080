"""Batching by token budget."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby

import numpy as np
import torch

from indicqe.utils.errors import IndicQEError

INFERENCE_BATCH_TOKENS = 2048
# More rows of one source in a step would save little computation and reduce batch diversity.
_MAX_SOURCE_GROUP_SIZE = 4


def run_with_oom_retry[T, R](
    process_batch: Callable[[Sequence[T]], Iterable[R]], batch: Sequence[T]
) -> list[R]:
    """Return `process_batch(batch)`, splitting `batch` in half on `torch.OutOfMemoryError`.

    Raises:
        IndicQEError: If a batch of one item does not fit in device memory.
    """
    try:
        return list(process_batch(batch))
    except torch.OutOfMemoryError:
        if len(batch) == 1:
            raise IndicQEError("a batch of one row does not fit in device memory") from None
    midpoint = len(batch) // 2
    first_results = run_with_oom_retry(process_batch, batch[:midpoint])
    return first_results + run_with_oom_retry(process_batch, batch[midpoint:])


def make_token_batches(
    lengths: Sequence[int],
    budget: int = INFERENCE_BATCH_TOKENS,
    rng: np.random.Generator | None = None,
) -> list[list[int]]:
    """Return indices into `lengths`, sorted by length, in batches of `budget` padded tokens.

    An item longer than `budget` forms its own batch. With `rng`, the sort keys are jittered and
    the batches are shuffled.
    """
    sort_keys = np.asarray(lengths, dtype=float)
    if rng is not None:
        sort_keys *= rng.uniform(0.95, 1.05, len(sort_keys))
    batches: list[list[int]] = []
    max_length = 0
    for index in np.argsort(sort_keys, kind="stable").tolist():
        max_length = max(max_length, lengths[index])
        if not batches or max_length * (len(batches[-1]) + 1) > budget:
            batches.append([])
            max_length = lengths[index]
        batches[-1].append(index)
    if rng is not None:
        rng.shuffle(batches)
    return batches


def make_equal_length_batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Return batches of indices with equal `lengths`, of at most `budget` tokens.

    Without padding, a state does not depend on the other inputs of its batch.
    """
    batches = []
    for length, group in groupby(np.argsort(lengths, kind="stable").tolist(), lengths.__getitem__):
        indices = list(group)
        sub_batches = make_token_batches([length] * len(indices), budget)
        batches += [[indices[index] for index in sub_batch] for sub_batch in sub_batches]
    return batches


def make_shuffled_batches(
    lengths: Sequence[int], source_keys: Iterable[Hashable], budget: int, rng: np.random.Generator
) -> list[list[int]]:
    """Return indices into `lengths`, shuffled by `rng`, in batches of `budget` unpadded tokens.

    Items with equal `source_keys` stay adjacent in small groups, so their source is encoded once.
    """
    keys = list(source_keys)
    indices_by_source: dict[Hashable, list[int]] = {}
    for index in rng.permutation(len(lengths)).tolist():
        indices_by_source.setdefault(keys[index], []).append(index)
    source_groups = [
        indices[start : start + _MAX_SOURCE_GROUP_SIZE]
        for indices in indices_by_source.values()
        for start in range(0, len(indices), _MAX_SOURCE_GROUP_SIZE)
    ]
    batches: list[list[int]] = []
    token_count = 0
    for group_index in rng.permutation(len(source_groups)).tolist():
        for index in source_groups[group_index]:
            if not batches or token_count + lengths[index] > budget:
                batches.append([])
                token_count = 0
            batches[-1].append(index)
            token_count += lengths[index]
    return batches
