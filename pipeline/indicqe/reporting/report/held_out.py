"""The report's findings and tables on the held-out challenge pairs, by target language."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from indicqe.evaluation.critical import GOOD
from indicqe.evaluation.held_out.figures import FACTS, POOLED
from indicqe.evaluation.held_out.kinds import KINDS, WEAK_MT, WRONG_LANGUAGE
from indicqe.evaluation.held_out.summary import (
    DETECTION_FIGURES,
    FALSE_ALARM_FIGURES,
    format_figure_name,
    format_label,
)
from indicqe.reporting.names import format_list, get_language_name
from indicqe.reporting.report.leaderboard import make_grid
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.utils.tables import Table, format_with_interval

_FIGURES_AND_NOTE_BY_TITLE = {
    "Errors told from their originals": (
        DETECTION_FIGURES,
        "Wins are the share of pairs whose original scores strictly higher. AUC compares "
        "corrupted rows with the originals of all pairs of their kind; chance is 0.5.",
    ),
    "Mean charge": (
        [(kind, "charge") for kind in KINDS],
        "The score of the original minus that of the corrupted row.",
    ),
    "Errors marked": (
        [(kind, "marked") for kind in KINDS],
        "The share of corrupted rows in which a predicted span overlaps the error.",
    ),
    "Good translations left alone": (
        FALSE_ALARM_FIGURES,
        "The share of human translations without a high or very high span, and without a flag.",
    ),
}
_SENTENCES = {
    (WRONG_LANGUAGE, "wins"): "Its rate of preferring the right language to a related one is {}.",
    (FACTS, "auc"): "Its AUC on wrong facts is {}.",
    (WEAK_MT, "wins"): "Its rate of preferring the human translation to weak MT is {}.",
}


def describe_held_out_pairs(outputs: RunOutputs) -> Iterator[str]:
    """Yield sentences on the pooled figures in `outputs`, and on the languages that have none."""
    if (system := outputs.held_out_model) is None:
        return
    rows = outputs.held_out[outputs.held_out["system"] == system].dropna(subset="value")
    yield f"These figures of {system} need no ratings."
    pooled_rows = rows[rows["lang"] == POOLED].set_index(["label", "statistic"])
    for key, sentence in _SENTENCES.items():
        if key in pooled_rows.index:
            row = pooled_rows.loc[key]
            yield sentence.format(format_with_interval(row.value, row.low, row.high))
    fact_rows = _select_figures(rows[rows["lang"] != POOLED], [(FACTS, "auc")])
    if names := list(fact_rows["lang"][~(fact_rows["low"] > 0.5)].map(get_language_name)):
        yield f"It is not shown to beat chance on wrong facts in {format_list(names)}."
    targets = {pair.split("-")[-1] for pair in outputs.held_out["lang"]}
    if names := [get_language_name(lang) for lang in outputs.params.targets if lang not in targets]:
        yield f"There is no held-out text for {format_list(names)}."


def make_model_tables(outputs: RunOutputs) -> Iterator[Table]:
    """Yield the tables of the `held_out_model` of `outputs`, with a row for each language."""
    if (system := outputs.held_out_model) is None:
        return
    rows = outputs.held_out[outputs.held_out["system"] == system]
    rows = rows.assign(system=rows["lang"].map(get_language_name))
    languages = [*sorted(set(rows["system"]) - {POOLED}), POOLED]
    for title, (keys, note) in _FIGURES_AND_NOTE_BY_TITLE.items():
        if len(selected := _select_figures(rows, keys)):
            table = make_grid(f"{title}: {system}", selected, languages, note)
            yield replace(table, header=["language", *table.header[1:]])
    row_counts = rows.groupby(["system", "label"])["n"].max()
    columns = {
        format_label(label): [str(row_counts.get((name, label), 0)) for name in languages]
        for label in (*KINDS, GOOD)
    }
    note = "A kind has no pairs where the held-out text allows none."
    yield Table.from_columns("Number of held-out pairs", {"language": languages, **columns}, note)


def make_language_tables(outputs: RunOutputs) -> Iterator[Table]:
    """Yield a table of all systems in `outputs` for the pooled rows, then for each language."""
    rows = _select_figures(outputs.held_out, [*DETECTION_FIGURES, *FALSE_ALARM_FIGURES])
    systems = list(outputs.held_out["system"].unique())
    groups = sorted(rows.groupby("lang"), key=lambda group: group[0] != POOLED)
    for lang, language_rows in groups:
        name = "all languages" if lang == POOLED else get_language_name(lang)
        yield make_grid(f"Held-out pairs of {name}, by system", language_rows, systems)


def _select_figures(rows: pd.DataFrame, keys: Sequence[tuple[str, str]]) -> pd.DataFrame:
    """Return the `rows` of each label and statistic in `keys`, in that order, with a `column`."""
    columns = pd.DataFrame(
        [(*key, format_figure_name(*key)) for key in keys], columns=["label", "statistic", "column"]
    )
    return columns.merge(rows)
