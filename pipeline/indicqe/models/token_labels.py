"""Converting the error spans of a row to labels of its example's tokens."""

from collections.abc import Sequence

import numpy as np

from indicqe.models.regressor import Example
from indicqe.segments import Side, Span


def find_side_tokens(example: Example, side: Side) -> np.ndarray:
    """Return the indices of the tokens of `example` that are part of the text `side`."""
    offsets = example.get_offsets(side)
    return np.zeros(0, int) if offsets is None else np.flatnonzero(offsets[:, 0] < offsets[:, 1])


def find_span_tokens(example: Example, span: Span) -> np.ndarray:
    """Return the indices of the tokens of `example` that overlap `span`."""
    offsets = example.get_offsets(span["side"])
    if offsets is None or not span["text"]:
        return np.zeros(0, int)
    starts, ends = offsets.T
    return np.flatnonzero((starts < ends) & (starts < span["end"]) & (ends > span["start"]))


def is_counterpart(span: Span) -> bool:
    """Return whether `span` marks the source words of an error that is in the translation."""
    return span["side"] == "src" and span["type"] not in ("omission", "source_error")


def get_annotated_sides(spans: Sequence[Span]) -> list[Side]:
    """Return the sides on which every token outside `spans` is known to have no error."""
    sides: list[Side] = []
    if any(span["side"] == "mt" for span in spans) or not any(map(is_counterpart, spans)):
        sides.append("mt")
    # Word tags, whose type is `other`, do not annotate omissions.
    if all(span["type"] != "other" and span["text"] for span in spans):
        sides.append("src")
    return sides
