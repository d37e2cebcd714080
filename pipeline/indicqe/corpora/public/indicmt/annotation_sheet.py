"""The annotators' spreadsheets, which hold what the JSONL files omit.

That is the MT system, and errors that were listed without being highlighted.
"""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from indicqe.corpora.public.indicmt.spans import make_unlocated_span
from indicqe.languages import LANGUAGES
from indicqe.segments import Span

_ERROR_COLUMNS = [(f"Error{number}_Type", f"Error{number}_Severity") for number in range(1, 6)]


class AnnotationSheet:
    """The rows in `lang` of the spreadsheet at `path`, indexed by translation."""

    def __init__(self, path: Path, lang: str) -> None:
        if path.suffix == ".csv":
            table = pd.read_csv(path, dtype=str).rename(columns={"Translation": "mt"})
        else:
            table = pd.read_excel(path, LANGUAGES[lang].name.lower(), dtype=str)
        self._rows_by_mt: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for row in table.fillna("").to_dict("records"):
            self._rows_by_mt[row["mt"].strip()].append(row)

    def pop_annotation(self, mt: str, spans: list[Span]) -> tuple[str, list[Span]]:
        """Remove the best row for `mt`, and return its system and its errors not in `spans`.

        Systems often produce identical translations, so each row is used only once.
        """
        rows = self._rows_by_mt[mt.strip()]
        if not rows:
            return "", []
        row = min(rows, key=lambda row: len(_subtract_errors(_parse_errors(row), spans)))
        rows.remove(row)
        errors = _parse_errors(row)
        return row["model"], _subtract_errors(errors, spans)[: max(0, len(errors) - len(spans))]


def _parse_errors(row: dict[str, Any]) -> list[Span]:
    return [
        make_unlocated_span(row[type_column], row[severity_column])
        for type_column, severity_column in _ERROR_COLUMNS
        if row[type_column] not in ("", "Default")
    ]


def _subtract_errors(errors: list[Span], spans: list[Span]) -> list[Span]:
    """Return the multiset difference of `errors` and `spans`, by type and severity."""
    span_counts = Counter((span["type"], span["severity"]) for span in spans)
    unmatched_errors = []
    for error in errors:
        span_counts[error["type"], error["severity"]] -= 1
        if span_counts[error["type"], error["severity"]] < 0:
            unmatched_errors.append(error)
    return unmatched_errors
