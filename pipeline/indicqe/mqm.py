"""MQM error types, severities and the segment score (Sai et al. 2023)."""

from collections.abc import Iterable

import pandas as pd

from indicqe.segments import Span

ERROR_TYPES = (
    "mistranslation",
    "grammar",
    "terminology",
    "omission",
    "transliteration",
    "spelling",
    "style",
    "addition",
    "untranslated",
    "encoding",
    "register",
    "wrong_language",
    "non_translation",
    "source_error",
    "other",
)
SOURCE_SIDE_TYPES = ("omission", "source_error")
"""The error types whose spans are in the source."""

# The weights that single-error rows of the supervised IndicMT-Eval files imply.
SEVERITY_WEIGHTS = {"very_low": 0.5, "low": 1.0, "medium": 2.0, "high": 4.0, "very_high": 5.0}
SEVERITIES = tuple(SEVERITY_WEIGHTS)
UNKNOWN_SEVERITY = "unknown"
"""The severity of an error that an annotator did not grade. Its penalty is 0."""

MAX_PENALTY = 25.0
_FIXED_PENALTIES = {"non_translation": MAX_PENALTY, "source_error": 0.0}


def select_typed_error_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Return the annotated rows of `table` whose corpus and language have typed error spans.

    Corpora with only OK/BAD word tags are excluded.
    """
    annotated = table[table["spans"].notna()]
    return annotated.groupby(["origin", "lang"]).filter(
        lambda rows: any(
            span["type"] not in ("other", "source_error")
            for spans in rows["spans"]
            for span in spans
        )
    )


def compute_penalty(spans: Iterable[Span]) -> float:
    """Return the sum of the MQM penalties of `spans`. `MAX_PENALTY` is a worthless translation."""
    return sum(
        _FIXED_PENALTIES.get(span["type"], SEVERITY_WEIGHTS.get(span["severity"], 0.0))
        for span in spans
    )


def compute_mqm_score(spans: Iterable[Span]) -> float:
    """Return the score of a translation with the errors `spans`, from 0 to 1 (error-free)."""
    return max(0.0, MAX_PENALTY - compute_penalty(spans)) / MAX_PENALTY
