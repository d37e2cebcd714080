"""The tables that `indicqe evaluate` prints."""

from collections.abc import Iterator

import pandas as pd

from indicqe.evaluation.results import Evaluation
from indicqe.stats.estimates import MEAN
from indicqe.utils.tables import Table, format_p_value, format_with_interval

_HEADINGS = {
    "kendall": "Kendall τ",
    "pearson": "Pearson r",
    "spearman": "Spearman ρ",
    "pairwise_accuracy": "pairwise",
    "tie_calibrated_accuracy": "tie-calibrated",
    "within_source_accuracy": "within source",
    "system_accuracy": "systems",
}


def make_evaluation_tables(
    evaluation: Evaluation, statistic: str, by_language: bool
) -> Iterator[Table]:
    """Yield correlations, accuracies and comparisons for each test set and label of `evaluation`.

    Systems are compared on `statistic`. With `by_language`, each language precedes the mean.
    """
    results, comparisons = evaluation.results, evaluation.comparisons
    for (testset, label), label_results in results.groupby(["testset", "label"], sort=False):
        languages = [lang for lang in label_results["lang"].unique() if lang != MEAN]
        printed_languages = [*(languages * by_language), MEAN] if languages[1:] else languages
        for lang in printed_languages:
            rows = label_results[label_results["lang"] == lang]
            scope = f"mean over {', '.join(languages)}" if lang == MEAN else lang
            subtitle = f"{label} in {testset}, {scope} ({rows['n'].max():,} rows)"
            is_accuracy = rows["statistic"].str.endswith("_accuracy")
            yield _make_results_table(f"Correlation with {subtitle}", rows[~is_accuracy])
            yield _make_results_table(f"Accuracy against {subtitle}", rows[is_accuracy])
            keys = comparisons[["testset", "lang", "label", "statistic"]]
            pairs = comparisons[(keys == [testset, lang, label, statistic]).all(axis="columns")]
            if len(pairs):
                yield _make_comparisons_table(
                    f"Differences in {_HEADINGS[statistic]} with {subtitle}", pairs
                )


def _make_results_table(title: str, results: pd.DataFrame) -> Table:
    rows = [
        [system, *map(format_with_interval, group["value"], group["low"], group["high"])]
        for system, group in results.groupby("system", sort=False)
    ]
    systems_by_note = results[results["note"] != ""].groupby("note", sort=False)["system"].unique()
    notes = [f"{', '.join(systems)}: {note}." for note, systems in systems_by_note.items()]
    header = ["metric", *map(_HEADINGS.__getitem__, results["statistic"].unique())]
    return Table(title, header, rows, " ".join(["Brackets hold 95% intervals.", *notes]))


def _make_comparisons_table(title: str, pairs: pd.DataFrame) -> Table:
    rows = [
        [
            *(row.a, row.b, row.verdict),
            format_with_interval(row.value, row.low, row.high, signed=True),
            format_p_value(row.p_holm),
        ]
        for row in pairs.itertuples()
    ]
    note = "The verdict, the interval and p are corrected for the number of pairs (Holm)."
    return Table(title, ["a", "b", "a is", "a − b", "p"], rows, note, text_columns=3)
