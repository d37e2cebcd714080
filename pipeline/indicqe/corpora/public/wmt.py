"""Parsers for the formats of WMT's quality estimation releases: DA tables and word tags."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from indicqe.mqm import UNKNOWN_SEVERITY
from indicqe.segments import Span, make_span
from indicqe.text import move_span


def read_records(
    data: bytes, delimiter: str = "\t", *, quoted: bool = True
) -> list[dict[str, str]]:
    """Parse `data` as a table with a header, split at `delimiter`.

    Unless `quoted`, quote marks are part of the text.
    """
    text = io.StringIO(data.decode(), newline="")
    return list(
        csv.DictReader(
            text, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        )
    )


def parse_da_columns(record: dict[str, str]) -> dict[str, Any]:
    """Return the `src`, `mt` and `da` of `record`, a row of a DA table."""
    return {"src": record["original"], "mt": record["translation"], "da": float(record["z_mean"])}


def convert_tags_to_spans(mt: str, tokens: Sequence[str], tags: Sequence[str]) -> list[Span] | None:
    """Return a span in `mt` per run of BAD `tags`, or None unless `tokens` has one token per tag.

    Tags carry neither type nor severity. The tag of `<EOS>` is ignored, since it covers no text.
    """
    if len(tokens) != len(tags):
        return None
    tokenised = " ".join(token for token in tokens if token != "<EOS>")
    return [
        move_span(make_span(tokenised, start, end, "mt", "other", UNKNOWN_SEVERITY), tokenised, mt)
        for start, end in _iter_bad_ranges(tokens, tags)
    ]


def _iter_bad_ranges(tokens: Sequence[str], tags: Sequence[str]) -> Iterator[tuple[int, int]]:
    tagged_tokens = [
        (token, tag) for token, tag in zip(tokens, tags, strict=True) if token != "<EOS>"
    ]
    start = 0
    for tag, run in groupby(tagged_tokens, key=lambda pair: pair[1]):
        end = start + len(" ".join(token for token, _ in run))
        if tag == "BAD":
            yield start, end
        start = end + 1
