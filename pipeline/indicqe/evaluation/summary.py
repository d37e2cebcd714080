"""The headline of a run: each system's mean Kendall τ, for DVC and for the terminal."""

from collections.abc import Collection, Mapping

import pandas as pd

from indicqe.corpora.few_shot import get_few_shot_name
from indicqe.corpora.public import CORPORA
from indicqe.evaluation.held_out.kinds import SAMPLE_HELD_OUT
from indicqe.evaluation.published import get_published_results
from indicqe.scoring.predictions import compute_shared_dev_kendall
from indicqe.stats.estimates import MEAN
from indicqe.utils.tables import Table, format_number, format_with_interval, print_tables

SAMPLE_NOTE = "model-written and model-labelled sample: shows only that the pipeline works"
SAMPLE_CHALLENGE = "sample-challenge"
MAX_HEADLINES = 12
_MODEL_WRITTEN_CORPORA = [name for name, corpus in CORPORA.items() if corpus.model_written]
_SAMPLE_TESTSETS = {
    *_MODEL_WRITTEN_CORPORA,
    *map(get_few_shot_name, _MODEL_WRITTEN_CORPORA),
    SAMPLE_CHALLENGE,
    SAMPLE_HELD_OUT,
}


def mark_samples(results: pd.DataFrame) -> pd.DataFrame:
    """Return `results` with `SAMPLE_NOTE` in each row from a model-written test set."""
    notes = (results["note"] + "; " + SAMPLE_NOTE).str.removeprefix("; ")
    return results.assign(note=notes.where(results["testset"].map(is_sample), results["note"]))


def summarise_results(
    results: pd.DataFrame, models: Collection[str]
) -> dict[str, str | float | None]:
    """Return the content of summary.json: mean τ by system, on the first test set of `results`.

    It has all `models`, then baselines up to `MAX_HEADLINES` systems, and at least one baseline.
    """
    headline = _select_headline_rows(results)
    testset, label = headline.iloc[0][["testset", "label"]]
    description = f"mean Kendall tau against {label} on {testset}"
    summary: dict[str, str | float | None] = {
        "about": f"{description}, a {SAMPLE_NOTE}" if is_sample(testset) else description
    }
    system_count = max(MAX_HEADLINES, len(models) + 1)
    for row in headline[headline["testset"] == testset].head(system_count).itertuples():
        summary[row.system] = _round_tau(row.value)
    return summary


def make_headline(
    results: pd.DataFrame, dev_by_model: Mapping[str, Mapping[str, float]]
) -> dict[str, str | float | None]:
    """Return the columns of `dvc exp show`: the best model by dev τ, and its test τ in `results`.

    `dev_by_model` has each model's τ by dev language. Without any, there is no best model.
    """
    means = _select_headline_rows(results)
    testset = means["testset"].iloc[0]
    test_taus = means[means["testset"] == testset].set_index("system")["value"]
    dev_taus = compute_shared_dev_kendall(dev_by_model)
    best_model = max(dev_taus, key=dev_taus.__getitem__, default=None)
    return {
        "best_model": best_model,
        "dev_tau": _round_tau(dev_taus[best_model]) if best_model else None,
        "test_tau": _round_tau(test_taus.get(best_model)),
        "testset": testset,
    }


def _round_tau(tau: float | None) -> float | None:
    return None if tau is None or pd.isna(tau) else round(float(tau), 3)


def print_summary(results: pd.DataFrame) -> None:
    """Print each system's mean τ on each test set of `results`, above the published results."""
    headline = _select_headline_rows(results)
    labels = dict(zip(headline["testset"], headline["label"], strict=True))
    cells: dict[str, dict[str, str]] = {}
    for row in headline.itertuples():
        cell = format_with_interval(row.value, row.low, row.high, interval_digits=2)
        cells.setdefault(row.system, {})[row.testset] = cell
    for row in _select_published(results, headline).itertuples():
        kind = "reference-based" if row.needs_reference else "reference-free"
        cells.setdefault(f"{row.system} (published, {kind})", {})[row.testset] = format_number(
            row.value
        )
    table = Table(
        "Mean Kendall τ [95% interval]",
        ["system", *(f"{testset} against {label}" for testset, label in labels.items())],
        [[system, *(row.get(testset, "") for testset in labels)] for system, row in cells.items()],
        f"This is a {SAMPLE_NOTE}." if any(map(is_sample, labels)) else "",
    )
    print_tables([table], "text")


def _select_published(results: pd.DataFrame, headline: pd.DataFrame) -> pd.DataFrame:
    """Return the best published result on each test set, with a reference and without."""
    keys = ["testset", "lang", "label", "statistic"]
    published = get_published_results(results).merge(headline[keys].drop_duplicates())
    return published.sort_values("value").drop_duplicates(
        ["testset", "needs_reference"], keep="last"
    )


def _select_headline_rows(results: pd.DataFrame) -> pd.DataFrame:
    """Return mean τ on each test set, against DA if present: the papers' zero-shot label."""
    means = results[(results["lang"] == MEAN) & (results["statistic"] == "kendall")]
    return means[means["label"] == means.groupby("testset")["label"].transform("min")]


def is_sample(testset: str) -> bool:
    """Return whether `testset` names model-written, model-labelled data."""
    return testset in _SAMPLE_TESTSETS
