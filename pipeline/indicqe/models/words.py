"""Converting token values to words and error spans, with offsets into the unnormalised text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from indicqe.models.regressor import Example
from indicqe.models.token_values import PREDICTED_TYPES
from indicqe.mqm import SEVERITIES, SEVERITY_WEIGHTS
from indicqe.segments import Side, Span, Word, make_span
from indicqe.text import find_word_ranges, move_ranges, normalise
from indicqe.transliteration import offset_map

_WEIGHTS = np.array(list(SEVERITY_WEIGHTS.values()))


def aggregate_word_values(
    text: str,
    side: Side,
    lang: str,
    script: str,
    token_values: Sequence[tuple[Example, np.ndarray]],
    mean: bool,
) -> np.ndarray:
    """Return a row for each word of `text`: the sum over its tokens, or their mean if `mean`.

    `token_values` holds each example with its values. Its offsets for `side` refer to `text`
    after normalisation and transliteration from `lang` into `script`.
    """
    word_ranges, normalised = find_word_ranges(text), normalise(text)
    if normalised != text:
        word_ranges = move_ranges(word_ranges, text, normalised)
    if script != "native":
        mapping = offset_map(normalised, lang, script)
        word_ranges = [mapping.forward(start, end) for start, end in word_ranges]
    offsets = np.concatenate([np.asarray(example.get_offsets(side)) for example, _ in token_values])
    values = np.concatenate([values for _, values in token_values])
    indices = np.flatnonzero(offsets[:, 0] < offsets[:, 1])
    indices = indices[np.argsort(offsets[indices, 0], kind="stable")]
    word_starts, word_ends = np.array(word_ranges, dtype=int).reshape(-1, 2).T
    start_indices = np.searchsorted(offsets[indices, 1], word_starts, side="right")
    end_indices = np.maximum(start_indices, np.searchsorted(offsets[indices, 0], word_ends))
    prefix_sums = np.cumsum(np.pad(values[indices], ((1, 0), (0, 0))), axis=0, dtype=float)
    sums: np.ndarray = prefix_sums[end_indices] - prefix_sums[start_indices]
    return sums / np.maximum(end_indices - start_indices, 1)[:, None] if mean else sums


def make_words(mt: str, word_values: np.ndarray) -> list[Word]:
    """Return the words of `mt`, with the first column of `word_values` as their `error`."""
    errors = word_values[:, 0].tolist()
    return [
        Word(start=start, end=end, error=error)
        for (start, end), error in zip(find_word_ranges(mt), errors, strict=True)
    ]


def find_runs(text: str, is_selected: np.ndarray) -> Iterator[tuple[list[int], int, int]]:
    """Yield the word indices and the character range of each run of selected words in `text`."""
    word_ranges = find_word_ranges(text) if is_selected.any() else []
    for is_run, run in groupby(range(len(word_ranges)), is_selected.tolist().__getitem__):
        if is_run:
            indices = list(run)
            yield indices, word_ranges[indices[0]][0], word_ranges[indices[-1]][1]


def make_error_spans(
    text: str,
    side: Side,
    word_values: np.ndarray,
    type_probabilities: np.ndarray | None,
    threshold: float,
) -> list[Span]:
    """Return a span for each run of words in `text` whose error probability exceeds `threshold`.

    With `type_probabilities`, its type is the most probable one, and its severity the one nearest
    to its expected penalty, so that a doubtful span is a minor one. Without them, as in the stored
    models of other architectures, the type is `other` and the severity the most probable one.
    """
    spans = []
    for indices, start, end in find_runs(text, word_values[:, 0] > threshold):
        severity = SEVERITIES[word_values[indices, 1:].sum(axis=0).argmax()]
        error_type = "other" if side == "mt" else "omission"
        if type_probabilities is not None:
            expected_penalty = word_values[indices, 1:].mean(axis=0) @ _WEIGHTS
            severity = SEVERITIES[np.abs(_WEIGHTS - expected_penalty).argmin()]
            if side == "mt":
                error_type = PREDICTED_TYPES[type_probabilities[indices].sum(axis=0).argmax()]
        spans.append(make_span(text, start, end, side, error_type, severity))
    return spans
