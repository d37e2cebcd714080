"""Deterministic merging and repetition of iterators."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import islice


def interleave_streams[T](streams: Iterable[tuple[Iterator[T], float]]) -> Iterator[T]:
    """Merge `streams` in proportion to their positive weights, by stride scheduling.

    Equal weights give round-robin order. The share of a stream that ends goes to the others.
    """
    heap = [
        (0.5 / weight, index, 0, stream, weight) for index, (stream, weight) in enumerate(streams)
    ]
    heapq.heapify(heap)
    while heap:
        _, index, item_count, stream, weight = heapq.heappop(heap)
        for item in islice(stream, 1):
            yield item
            heapq.heappush(
                heap, ((item_count + 1.5) / weight, index, item_count + 1, stream, weight)
            )


def repeat_passes[T](generate_pass: Callable[[], Iterable[T]]) -> Iterator[T]:
    """Yield the items of repeated calls of `generate_pass`, until one call gives none."""
    has_items = True
    while has_items:
        has_items = False
        for item in generate_pass():
            has_items = True
            yield item
