"""Sentence alignment between a paragraph and its translation, by beam search in linear time."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import batched, pairwise
from typing import NamedTuple

import numpy as np

from indicqe.scoring.alignment_costs import (
    EmbeddingCosts,
    LengthCosts,
    SentenceEmbeddings,
    SplitText,
)
from indicqe.scoring.sentence_boundaries import find_sentence_boundaries
from indicqe.text import Range

_BEAM_SIZE = 24
_EMBEDDING_BATCH_SIZE = 4096
# The numbers of source and target sentences in one group.
_SHAPES = frozenset({(1, 0), (0, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)})

_State = tuple[int, int]
"""The numbers of source and target sentences aligned so far."""


class SentenceGroup(NamedTuple):
    """Aligned character ranges. `mt` is empty for an omission, and `src` for an addition."""

    src: Range
    mt: Range
    ref: Range


class AlignmentInput(NamedTuple):
    """The normalised source, translation and reference of a row, and its language codes."""

    texts: tuple[str, str, str]
    src_lang: str
    lang: str
    threshold: float | None = None
    """The cosine below which sentences are unrelated, or None to align by length alone."""


def align_rows(
    rows: Sequence[AlignmentInput], embed: Callable[[Sequence[str]], np.ndarray] | None = None
) -> list[list[SentenceGroup]]:
    """Return, for each of `rows`, the groups that cover its texts in order.

    `embed` returns the vectors of sentences. It gets each distinct sentence once, and only from
    the rows that have a threshold and several source sentences.
    """
    find_boundaries = cache(find_sentence_boundaries)
    paragraphs = {
        index: [
            SplitText(text, lang, find_boundaries(text))
            for text, lang in zip(row.texts, (row.src_lang, row.lang, row.lang), strict=True)
        ]
        for index, row in enumerate(rows)
        if row.texts[1] and len(find_boundaries(row.texts[0])) > 2
    }
    vectors: dict[str, np.ndarray] = {}
    if embed:
        sentences = dict.fromkeys(
            sentence
            for index, texts in paragraphs.items()
            if rows[index].threshold is not None
            for text in texts
            for sentence in text.sentences
            if sentence
        )
        for batch in batched(sentences, _EMBEDDING_BATCH_SIZE):
            vectors.update(zip(batch, embed(batch).astype(np.float32), strict=True))
    groups = [[SentenceGroup(*((0, len(text)) for text in row.texts))] for row in rows]
    for index, (src, mt, ref) in paragraphs.items():
        threshold = rows[index].threshold if embed else None
        embeddings = None if threshold is None else SentenceEmbeddings(vectors, threshold)
        groups[index] = _align_paragraph(src, mt, ref, embeddings)
    return groups


def _align_paragraph(
    src: SplitText, mt: SplitText, ref: SplitText, embeddings: SentenceEmbeddings | None
) -> list[SentenceGroup]:
    ref_offsets = dict.fromkeys(src.boundaries, 0)
    if ref.text:
        # Every group needs some of the reference, so a sentence that it omits is merged.
        ref_path = _align_boundaries(src, ref, embeddings)
        src_offsets = {ref_offset: src_offset for src_offset, ref_offset in reversed(ref_path)}
        ref_offsets = {
            src_offset: ref_offset
            for ref_offset, src_offset in src_offsets.items()
            if ref_offset < len(ref.text)
        } | {0: 0, len(src.text): len(ref.text)}
    shared_boundaries = [
        (src_offset, mt_offset, ref_offsets[src_offset])
        for src_offset, mt_offset in _align_boundaries(src, mt, embeddings)
        if src_offset in ref_offsets
    ]
    return [
        SentenceGroup(*zip(start, end, strict=True)) for start, end in pairwise(shared_boundaries)
    ]


def _align_boundaries(
    src: SplitText, target: SplitText, embeddings: SentenceEmbeddings | None
) -> list[tuple[int, int]]:
    """Return the minimum-cost path through the boundaries of `src` and `target`, as offsets."""
    model = EmbeddingCosts(src, target, embeddings) if embeddings else LengthCosts(src, target)
    end = (len(src.boundaries) - 1, len(target.boundaries) - 1)
    # A beam holds the states with the same total number of aligned sentences.
    beams: dict[int, dict[_State, float]] = defaultdict(dict, {0: {(0, 0): 0.0}})
    predecessors: dict[_State, _State] = {}
    for sentence_count in range(sum(end)):
        costs = beams.pop(sentence_count, {})
        for state in nsmallest(_BEAM_SIZE, costs, key=costs.__getitem__):
            for next_state in _iter_next_states(state, src.boundaries, target.boundaries):
                next_beam = beams[sum(next_state)]
                best_cost = next_beam.get(next_state, math.inf)
                if costs[state] >= best_cost:
                    continue
                cost = costs[state] + model.compute_cost(*zip(state, next_state, strict=True))
                if cost < best_cost:
                    next_beam[next_state], predecessors[next_state] = cost, state
    path = [end]
    while path[-1] in predecessors:
        path.append(predecessors[path[-1]])
    return [
        (src.boundaries[src_index], target.boundaries[target_index])
        for src_index, target_index in reversed(path)
    ]


def _iter_next_states(state: _State, src: Sequence[int], target: Sequence[int]) -> Iterator[_State]:
    src_index, target_index = state
    src_remaining, target_remaining = len(src) - 1 - src_index, len(target) - 1 - target_index
    shapes = set(_SHAPES)
    if src_remaining and target_remaining:
        # One sentence may align with any number of sentences of about the same total length.
        src_length = src[src_index + 1] - src[src_index]
        target_length = target[target_index + 1] - target[target_index]
        joined_count = bisect_left(src, src[src_index] + target_length) - src_index
        split_count = bisect_left(target, target[target_index] + src_length) - target_index
        for difference in (-1, 0, 1):
            shapes.add((min(joined_count + difference, src_remaining), 1))
            shapes.add((1, min(split_count + difference, target_remaining)))
    for src_count, target_count in sorted(shapes):
        if src_count <= src_remaining and target_count <= target_remaining:
            yield src_index + src_count, target_index + target_count
