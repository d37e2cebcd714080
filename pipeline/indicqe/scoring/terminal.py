"""Terminal output. A user's text is never interpreted as markup or as an escape sequence."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pandas as pd
from rich.console import Console
from rich.text import Text

from indicqe.scoring.summary import Summary
from indicqe.scoring.summary_tables import make_metric_columns
from indicqe.scoring.threshold import CONFIDENCE, ThresholdCandidate
from indicqe.segments import Side, Span
from indicqe.utils.tables import (
    Table,
    format_interval,
    format_number,
    format_p_value,
    replace_control_characters,
)

_UNDEFINED = "-"
_format_number = partial(format_number, undefined=_UNDEFINED)
_format_interval = partial(format_interval, undefined="too few sources")
_MINOR_SEVERITIES = ("very_low", "low")
_MAX_DIFFERENCES = 15


def _make_literal_text(text: str) -> Text:
    """Return `text` as one line of the same length, so that span offsets stay valid."""
    return Text(replace_control_characters(text))


def _highlight_spans(text: str, spans: Sequence[Span], side: Side) -> Text:
    highlighted = _make_literal_text(text)
    for span in spans:
        if span["side"] == side:
            colour = "yellow" if span["severity"] in _MINOR_SEVERITIES else "red"
            highlighted.stylize(f"underline {colour}", span["start"], span["end"])
    return highlighted


def show_rows(console: Console, rows: pd.DataFrame, scored_rows: pd.DataFrame) -> None:
    """Print `rows` with their `scored_rows` to `console`, each source once.

    Minor error spans are yellow, and the others red. A source is repeated if its spans differ.
    """
    last_source = None
    for row, result in zip(rows.itertuples(), scored_rows.to_dict("records"), strict=True):
        spans = result.get("spans") or []
        source = _highlight_spans(row.src, spans, "src")
        if source != last_source:
            console.print(Text.assemble(" " * 7, source, style="dim"), soft_wrap=True)
            last_source = source
        mt = _highlight_spans(row.mt, spans, "mt")
        labels = [*result["flags"], *["accepted"] * bool(result.get("accepted"))]
        line = Text.assemble((f"{_format_number(result['score']):>5}  ", "bold"), mt)
        line.append("".join(f" [{label}]" for label in labels), "magenta")
        line.append(f"  {_make_literal_text(row.system)}".rstrip(), "cyan")
        console.print(line, soft_wrap=True)


def show_summary(console: Console, summary: Summary) -> None:
    """Print the system means, differences and signatures of `summary` to `console`."""
    systems = [
        (
            f"{mean.src_lang}-{mean.lang}",
            mean.system or "all",
            f"{mean.rows:,}",
            _format_number(mean.mean),
            _format_interval(mean.low, mean.high),
            *(_format_number(metric.systems[index].score, 1) for metric in summary.string_metrics),
            ", ".join(f"{flag} {count:,}" for flag, count in mean.flags.items()),
        )
        for index, mean in enumerate(summary.systems)
    ]
    names = [metric.name for metric in summary.string_metrics]
    _print_table(console, ["", "system", "rows", "mean", "95% interval", *names, "flags"], systems)
    for (src_lang, lang), group in groupby(
        summary.differences, lambda pair: (pair.src_lang, pair.lang)
    ):
        pairs = list(group)
        _, *string_metrics = make_metric_columns(summary, (src_lang, lang))
        columns = {f"{metric.name} (p)": metric.format_differences() for metric in string_metrics}
        header = [f"{src_lang}-{lang}", "against", "rows", "by", "interval", "p", "", *columns]
        differences = [
            (
                *(pair.a, pair.b, f"{pair.rows:,}", _format_number(pair.difference, signed=True)),
                *(
                    _format_interval(pair.low, pair.high),
                    format_p_value(pair.p, _UNDEFINED),
                    pair.verdict,
                ),
                *(cells[index] for cells in columns.values()),
            )
            for index, pair in enumerate(pairs)
            if len(pairs) <= _MAX_DIFFERENCES or pair.a == pairs[0].a
        ]
        _print_table(console, header, differences)
    console.print(_make_literal_text(summary.signature), soft_wrap=True)
    for metric in summary.string_metrics:
        console.print(Text(f"{metric.name}|{metric.signature}"), soft_wrap=True)


def show_thresholds(
    console: Console,
    candidates: list[ThresholdCandidate],
    chosen: ThresholdCandidate | None,
    precision: float,
) -> None:
    """Print `candidates` to `console`, and what `chosen` achieves at the target `precision`."""
    rows = [
        (
            *(
                f"{candidate.threshold:.4f}",
                _format_number(candidate.share),
                _format_interval(candidate.share_low, candidate.share_high),
            ),
            *(
                _format_number(candidate.precision),
                _format_number(candidate.precision_low),
                "chosen" * (candidate is chosen),
            ),
        )
        for candidate in candidates
    ]
    _print_table(
        console, ["threshold", "accepted", "95% interval", "precision", "at least", ""], rows
    )
    target = f"a precision of {precision:g} with {CONFIDENCE:.0%} confidence"
    if chosen:
        conclusion = (
            f"--threshold {chosen.threshold:.4f} lets {chosen.share:.0%} skip post-editing, at"
        )
        conclusion += f" {target}."
    else:
        conclusion = f"No threshold reaches {target}."
        if any(candidate.precision >= precision for candidate in candidates):
            conclusion += (
                " One does on these rows, but that may be sampling error: rate more of them."
            )
    console.print(Text(conclusion), soft_wrap=True)


def _print_table(console: Console, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    console.print(
        Table("", header, rows, text_columns=len(header)).render_terminal(header_rule=False)
    )
    console.print()
