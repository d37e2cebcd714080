"""Mapping of character ranges between a text and its transliteration."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class OffsetMap:
    """The transliteration `text`, and its alignment with the original.

    Offset `old_boundaries[i]` of the original maps to `new_boundaries[i]` of `text`. A range that
    splits an aligned unit, such as the `kh` of ख, expands to cover it. An empty range stays empty.
    """

    text: str
    old_boundaries: Sequence[int]
    new_boundaries: Sequence[int]

    def forward(self, start: int, end: int) -> tuple[int, int]:
        """Return the range of `text` that corresponds to `original[start:end]`."""
        return _map_range(start, end, self.old_boundaries, self.new_boundaries)

    def backward(self, start: int, end: int) -> tuple[int, int]:
        """Return the range of the original that corresponds to `text[start:end]`."""
        return _map_range(start, end, self.new_boundaries, self.old_boundaries)


def _map_range(
    start: int, end: int, from_boundaries: Sequence[int], to_boundaries: Sequence[int]
) -> tuple[int, int]:
    if not 0 <= start <= end <= from_boundaries[-1]:
        raise ValueError(
            f"{start}:{end} is not a range of a text of {from_boundaries[-1]} characters"
        )
    mapped_start = to_boundaries[bisect_right(from_boundaries, start) - 1]
    return mapped_start, mapped_start if start == end else to_boundaries[
        bisect_left(from_boundaries, end)
    ]
