"""The report's tables of results.csv."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from indicqe.evaluation.published import get_published_results
from indicqe.evaluation.summary import SAMPLE_NOTE, is_sample
from indicqe.reporting.names import (
    STATISTIC_NAMES,
    EvaluationTarget,
    format_list,
    get_language_name,
    replace_underscores,
)
from indicqe.reporting.report.outputs import RunOutputs
from indicqe.stats.estimates import CORRELATIONS, MEAN
from indicqe.stats.significance import OPPOSITE
from indicqe.utils.tables import Cell, Table, format_optional_number

# The title and note of each secondary table, keyed by its first statistic.
_SECONDARY_TABLES = {
    "pairwise_accuracy": ("Accuracy", "The share of pairs put in the order that people gave."),
    "word_mcc": ("Finding the errors", "Against the spans that people marked."),
    "recall_at_k": ("Finding the errors", "Against the spans that people marked."),
    "hallucination_auc": ("Hallucinations", "How well low scores pick out the planted rows."),
    "unparseable_share": ("Answers without a number", ""),
}
# The note of an undefined mean embeds the reason for one of its languages.
_UNDEFINED_NOTE = re.compile(r"^undefined: (?:no value for .*? \(.*?: (.*)\)$)?")


def make_leaderboard(outputs: RunOutputs, target: EvaluationTarget) -> Table:
    """Return the mean correlations of all systems in `outputs` on `target`, ranked by τ."""
    means, featured = outputs.get_means(target), outputs.featured_model
    systems, metadata = list(means.index), outputs.signatures["systems"]
    significance = (
        outputs.get_comparisons(target, featured)
        .dropna(subset="value")["verdict"]
        .replace(OPPOSITE)
    )
    other_correlations = {
        name: outputs.get_means(target, name)["value"] for name in ("pearson", "spearman")
    }
    columns = {
        "system": systems,
        "Kendall τ": [Cell(row.value, row.low, row.high) for row in means.itertuples()],
        f"beside {featured}": [significance.get(name, "") for name in systems],
        "dev τ": [format_optional_number(outputs.dev_kendall.get(name)) for name in systems],
        **{
            STATISTIC_NAMES[statistic]: [Cell(values[name]) for name in systems]
            for statistic, values in other_correlations.items()
        },
        "reference": ["needed" if metadata[name]["needs_reference"] else "no" for name in systems],
    }
    note = f"Means over languages; {int(means['n'].max()):,} rated rows."
    return Table.from_columns(
        f"Correlation {target}", columns, _make_table_note(means.reset_index(), note)
    )


def make_published_tables(outputs: RunOutputs, target: EvaluationTarget) -> Iterator[Table]:
    """Yield the published results for `target` and the languages of `outputs`, if any exist."""
    published = get_published_results(outputs.select_results(target))
    means = published[published["lang"] == MEAN].sort_values("value", ascending=False)
    if means.empty:
        return
    rows = means.sort_values("statistic", kind="stable").drop_duplicates("system")
    rows = rows.sort_values("needs_reference", kind="stable")
    values = means.set_index(["statistic", "system"])["value"]
    columns = {
        "system": list(rows["system"]),
        **{
            STATISTIC_NAMES[name]: [
                format_optional_number(values.get((name, system))) for system in rows["system"]
            ]
            for name in CORRELATIONS
        },
        "reference": ["needed" if is_needed else "no" for is_needed in rows["needs_reference"]],
        "source": list(rows["citation"]),
    }
    caveats = dict.fromkeys(
        f"{row.citation}: {row.caveat}." for row in rows.itertuples() if row.caveat
    )
    note = " ".join(["Copied from the papers, not measured here.", *caveats])
    yield Table.from_columns(f"Published figures {target}", columns, note)


def make_heat_map(outputs: RunOutputs, target: EvaluationTarget) -> Table:
    """Return Kendall τ on `target` for each system and language in `outputs`."""
    rows = outputs.select_results(target, statistic="kendall")
    rows = rows.assign(column=rows["lang"].map(get_language_name))
    return make_grid(f"Kendall τ {target}", rows, list(outputs.get_means(target).index))


def make_secondary_tables(outputs: RunOutputs) -> Iterator[Table]:
    """Yield the statistics in `outputs` other than correlations, as means over languages."""
    results = outputs.results
    rows = results[(results["lang"] == MEAN) & ~results["statistic"].isin(CORRELATIONS)]
    is_challenge = rows["statistic"] == "challenge_accuracy"
    for (testset, label), group in rows[~is_challenge].groupby(["testset", "label"], sort=False):
        title, note = _SECONDARY_TABLES.get(
            group["statistic"].iloc[0], (replace_underscores(label), "")
        )
        target = EvaluationTarget(testset, label)
        scope = target if target in outputs.evaluation_targets else f"on {testset}"
        group = group.assign(column=group["statistic"].replace(STATISTIC_NAMES))
        yield make_grid(f"{title} {scope}", group, _rank_systems(group), note)
    for testset, group in rows[is_challenge].groupby("testset"):
        note = (
            "The share of pairs in which a translation with one made-up error scores below the "
            "sound one. Training on synthetic rows gives an edge here."
        )
        group = group.assign(column=group["label"].map(replace_underscores))
        yield make_grid(f"Errors caught on {testset}", group, _rank_systems(group), note)


def make_signature_table(outputs: RunOutputs) -> Table:
    """Return the signatures of the evaluation, test sets and systems in `outputs`."""
    signatures = outputs.signatures
    rows = [["evaluation", signatures["evaluation"]]] + [
        [name, metadata["signature"]]
        for kind in ("testsets", "systems")
        for name, metadata in signatures[kind].items()
    ]
    return Table("Signatures", ["of", "signature"], rows, text_columns=2)


def make_grid(title: str, rows: pd.DataFrame, systems: Sequence[str], note: str = "") -> Table:
    """Pivot result `rows` into a table with `title` and `note`: `systems` by their `column`."""
    cells = {
        (row.system, row.column): Cell(row.value, row.low, row.high) for row in rows.itertuples()
    }
    columns = {
        name: [cells.get((system, name), "") for system in systems]
        for name in rows["column"].unique()
    }
    return Table.from_columns(title, {"system": systems, **columns}, _make_table_note(rows, note))


def _make_table_note(rows: pd.DataFrame, note: str) -> str:
    """Return `note`, the reasons for undefined values in `rows`, and any sample-data warning."""
    undefined = rows[rows["value"].isna()]
    reasons = undefined["note"].str.removesuffix(f"; {SAMPLE_NOTE}")
    reasons = reasons.str.replace(_UNDEFINED_NOTE, r"\1", regex=True)
    reasons = reasons.str.replace(r"^\d+ of \d+ rows", "rows", regex=True)
    notes = [
        f"Undefined for {format_list(systems.unique())}: {reason}."
        for reason, systems in undefined["system"].groupby(reasons)
    ]
    sample_notes = [f"This is a {SAMPLE_NOTE}."] * bool(rows["testset"].map(is_sample).any())
    return " ".join(filter(None, [note, *notes, *sample_notes]))


def _rank_systems(rows: pd.DataFrame) -> list[str]:
    first_column = rows[rows["column"] == rows["column"].iloc[0]]
    ranked = first_column.sort_values("value", ascending=False, kind="stable")["system"]
    return list(dict.fromkeys([*ranked, *rows["system"]]))
