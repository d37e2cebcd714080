"""The names of the held-out figures, and those that stand in headline.json and the terminal."""

import pandas as pd

from indicqe.evaluation.critical import GOOD
from indicqe.evaluation.held_out import kinds
from indicqe.evaluation.held_out.figures import FACTS, POOLED
from indicqe.evaluation.summary import SAMPLE_NOTE, is_sample
from indicqe.utils.tables import Table, format_with_interval

DETECTION_FIGURES = (
    (kinds.WRONG_LANGUAGE, "wins"),
    *((kind, "auc") for kind in (*kinds.FACT_KINDS, kinds.SHORT_STRING)),
    (kinds.WEAK_MT, "wins"),
)
"""The label and statistic of the main figure of each kind of error."""
FALSE_ALARM_FIGURES = ((GOOD, "no_high_span"), (GOOD, "unflagged"))
HEADLINE_FIGURES = {
    "language_wins": (kinds.WRONG_LANGUAGE, "wins"),
    "fact_auc": (FACTS, "auc"),
    "fact_charge": (FACTS, "charge"),
    "no_high_span": (GOOD, "no_high_span"),
}


def format_label(label: str) -> str:
    """Return the display name of `label`, such as a kind of error."""
    return "weak MT" if label == kinds.WEAK_MT else label.replace("_", " ")


def format_figure_name(label: str, statistic: str) -> str:
    """Return the display name of the figure with `label` and `statistic`."""
    return f"{format_label(label)}: {'AUC' if statistic == 'auc' else statistic.replace('_', ' ')}"


def make_held_out_headline(figures: pd.DataFrame, system: str) -> dict[str, float | None]:
    """Return the pooled `HEADLINE_FIGURES` of `system` in `figures`; None where it has none."""
    rows = figures[(figures["system"] == system) & (figures["lang"] == POOLED)]
    values = {
        (row.label, row.statistic): round(float(row.value), 3)
        for row in rows.dropna(subset="value").itertuples()
    }
    return {name: values.get(key) for name, key in HEADLINE_FIGURES.items()}


def make_summary_tables(figures: pd.DataFrame, system: str) -> list[Table]:
    """Return a table of the `HEADLINE_FIGURES` of `system` by language, if `figures` has any."""
    rows = figures[figures["system"] == system]
    if rows.empty:
        return []
    cells = {
        (row.lang, row.label, row.statistic): format_with_interval(
            row.value, row.low, row.high, interval_digits=2
        )
        for row in rows.itertuples()
    }
    languages = [*sorted(set(rows["lang"]) - {POOLED}), POOLED]
    columns = {
        format_figure_name(*key): [cells.get((lang, *key), "") for lang in languages]
        for key in HEADLINE_FIGURES.values()
    }
    title = f"Held-out challenge pairs, {system} [95% interval]"
    note = f"This is a {SAMPLE_NOTE}." * is_sample(rows["testset"].iloc[0])
    return [Table.from_columns(title, {"language": languages, **columns}, note)]
