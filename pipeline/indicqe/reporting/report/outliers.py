"""The rows on which a model and the human raters disagree most, with their error spans."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

from indicqe.reporting.names import replace_underscores
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.reporting.report.slices import compute_percentiles
from indicqe.segments import Side, Span

_ROWS_PER_DIRECTION = 5
_MAX_TEXT_LENGTH = 600


class TextRun(NamedTuple):
    """A substring with uniform highlighting."""

    text: str
    in_gold_span: bool
    in_predicted_span: bool


@dataclass(frozen=True)
class OutlierRow:
    """A test row with its highlighted texts."""

    id: str
    lang: str
    src_lang: str
    human_percentile: float
    model_percentile: float
    src: list[TextRun]
    mt: list[TextRun]
    ref: list[TextRun]
    errors: list[str]


def find_outliers(outputs: RunOutputs) -> dict[str, list[OutlierRow]]:
    """Return the rows that the featured model of `outputs` most overrates and most underrates."""
    target, name = outputs.headline_target, outputs.featured_model
    rows = outputs.get_test_rows(target).dropna(subset=target.label)
    rows = rows.assign(
        human=compute_percentiles(rows[target.label], rows),
        model=compute_percentiles(outputs.scores[name][rows.index], rows),
        predicted_spans=outputs.models[name].rows["spans"][rows.index],
    )
    outliers = {}
    for direction, sign in (("Overrated", 1), ("Underrated", -1)):
        residuals = sign * (rows["model"] - rows["human"])
        ranked_rows = rows.loc[
            residuals[residuals > 0].sort_values(ascending=False, kind="stable").index
        ]
        outliers[direction] = [
            OutlierRow(
                *(row.id, row.lang, row.src_lang, row.human, row.model),
                src=highlight_spans(row.src, "src", row.spans or (), row.predicted_spans or ()),
                mt=highlight_spans(row.mt, "mt", row.spans or (), row.predicted_spans or ()),
                ref=highlight_spans(row.ref, "mt", (), ()),
                errors=[
                    replace_underscores(f"{span['type']} ({span['severity']})")
                    for span in row.spans or ()
                ],
            )
            for row in ranked_rows.drop_duplicates(["lang", "src"])
            .head(_ROWS_PER_DIRECTION)
            .itertuples()
        ]
    return outliers


def highlight_spans(
    text: str, side: Side, gold_spans: Sequence[Span], predicted_spans: Sequence[Span]
) -> list[TextRun]:
    """Split `text` into runs by the `gold_spans` and `predicted_spans` on `side`.

    Runs end at grapheme cluster boundaries, because markup inside a cluster breaks text shaping.
    """
    runs: list[TextRun] = []
    for start, end in pairwise([0, *(match.end() for match in regex.finditer(r"\X", text))]):
        if start >= _MAX_TEXT_LENGTH:
            return [*runs, TextRun(" …", False, False)]
        in_gold_span, in_predicted_span = (
            any(
                span["side"] == side and max(start, span["start"]) < min(end, span["end"])
                for span in spans
            )
            for spans in (gold_spans, predicted_spans)
        )
        extends_run = runs and runs[-1][1:] == (in_gold_span, in_predicted_span)
        prefix = runs.pop().text if extends_run else ""
        runs.append(TextRun(prefix + text[start:end], in_gold_span, in_predicted_span))
    return runs
