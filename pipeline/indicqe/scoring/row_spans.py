"""The error spans of one row: overlaps, severities, and offsets into the user's text."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from indicqe.mqm import SEVERITIES, SEVERITY_WEIGHTS, compute_penalty
from indicqe.segments import Side, Span, Word, make_span
from indicqe.text import Range, move_ranges

_SIDES: tuple[Side, ...] = ("mt", "src")


def find_overlaps(spans: Sequence[Span], others: Iterable[Span]) -> list[bool]:
    """Return, for each of `spans`, whether it shares a character with one of `others`."""
    if not spans:
        return []
    ranges = sorted(map(_get_keys, others))
    max_ends = list(accumulate((end for _, end in ranges), max))
    overlaps = []
    for start, end in map(_get_keys, spans):
        earlier_count = bisect_left(ranges, (end,))
        overlaps.append(earlier_count > 0 and max_ends[earlier_count - 1] > start)
    return overlaps


def remove_overlapping(spans: Sequence[Span], others: Iterable[Span]) -> list[Span]:
    """Return those of `spans` that overlap none of `others`."""
    overlaps = find_overlaps(spans, others)
    return [span for span, overlap in zip(spans, overlaps, strict=True) if not overlap]


def compute_distinct_penalty(spans: Iterable[Span]) -> float:
    """Return the MQM penalty of `spans`, charging only the worst of each overlapping group."""
    penalties: list[float] = []
    group_end = ("", 0)
    for span in sorted(spans, key=_get_keys):
        start, end = _get_keys(span)
        if start >= group_end:
            penalties.append(0)
        penalties[-1] = max(penalties[-1], compute_penalty([span]))
        group_end = max(group_end, end)
    return sum(penalties)


def lower_severities(spans: Sequence[Span], max_penalty: float) -> list[Span]:
    """Return `spans` with their highest severities lowered until they cost `max_penalty` at most.

    No span falls below the lowest severity. Among equals, the shortest span is lowered first.
    """
    lowered = sorted((span.copy() for span in spans), key=lambda span: span["end"] - span["start"])
    excess = compute_penalty(lowered) - max_penalty
    for severity, lower_severity in zip(SEVERITIES[:0:-1], SEVERITIES[-2::-1], strict=True):
        for span in lowered:
            if excess > 0 and span["severity"] == severity:
                span["severity"] = lower_severity
                excess -= SEVERITY_WEIGHTS[severity] - SEVERITY_WEIGHTS[lower_severity]
    return lowered


def map_spans_to_original(
    spans: Iterable[Span], normalised: Mapping[Side, str], original: Mapping[Side, str]
) -> list[Span]:
    """Return `spans` in text order, moved from the `normalised` texts to the `original` ones."""
    sorted_spans, mapped_spans = sorted(spans, key=_get_keys), []
    for side in _SIDES:
        side_spans = [span for span in sorted_spans if span["side"] == side]
        ranges = _map_ranges(side_spans, normalised[side], original[side])
        mapped_spans += [
            make_span(original[side], start, end, side, span["type"], span["severity"])
            for span, (start, end) in zip(side_spans, ranges, strict=True)
        ]
    return mapped_spans


def map_words_to_original(words: Sequence[Word], normalised: str, original: str) -> list[Word]:
    """Return `words`, moved from the `normalised` translation to the `original` one."""
    return [
        Word(start=start, end=end, error=word["error"])
        for word, (start, end) in zip(words, _map_ranges(words, normalised, original), strict=True)
    ]


def _map_ranges(items: Sequence[Span | Word], normalised: str, original: str) -> list[Range]:
    ranges = [(item["start"], item["end"]) for item in items]
    return (
        move_ranges(ranges, normalised, original) if ranges and normalised != original else ranges
    )


def _get_keys(span: Span) -> tuple[tuple[str, int], tuple[str, int]]:
    """Return the start and end of `span` as keys that order the offsets of both sides."""
    return (span["side"], span["start"]), (span["side"], span["end"])
