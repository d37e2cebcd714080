"""The statistics on held-out challenge pairs."""

import numpy as np
import pandas as pd
import pytest
from held_out_rows import make_held_out_rows, make_held_out_scores
from scipy.stats import mannwhitneyu

from indicqe.evaluation.held_out.figures import measure_held_out
from indicqe.segments import concat_tables, make_span, make_table


def measure_indexed(rows, **columns):
    figures = measure_held_out(rows, rows[["id"]].assign(**columns).iloc[::-1])
    return figures.set_index(["lang", "label", "statistic"]).sort_index()


def make_spans(start, end, side="mt", severity="high"):
    return [make_span("x" * 9, start, end, side, "other", severity)]


def test_figures_match_worked_example():
    rows = make_held_out_rows(source_count=3, kinds=["negation"])
    rows.at[5, "spans"] = make_spans(2, 4, "src")
    figures = measure_indexed(
        rows,
        score=[0.9, 0.6, 0.5, 0.5, 0.7, 0.8],
        spans=[
            *(make_spans(0, 1, severity="medium"), make_spans(2, 5)),
            *(make_spans(0, 1, severity="very_high"), make_spans(3, 5) + make_spans(0, 3, "src")),
            *(None, make_spans(3, 9, "src")),
        ],
        flags=[["unrelated"], [], ["copied"], [], [], ["empty"]],
    )
    assert figures.loc["or"].drop("facts")["value"].to_dict() == pytest.approx(
        {
            ("negation", "wins"): 1 / 3,
            ("negation", "auc"): (3 + 0.5 + 2) / 9,
            ("negation", "charge"): 0.2 / 3,
            ("negation", "marked"): 2 / 3,
            ("good", "no_high_span"): 2 / 3,
            ("good", "unflagged"): 1 / 3,
        }
    )
    assert set(figures["note"]) == {"too few sources for an interval"}


@pytest.mark.parametrize("seed", range(3))
def test_auc_compares_each_kind_with_its_own_originals(seed):
    rows = make_held_out_rows(("hi", "or"))
    rows = rows[(rows["system"] != "number") | rows["src"].str.endswith(tuple("0123"))]
    scores = make_held_out_scores(rows, 0.3, seed).round(1)
    figures = measure_indexed(rows, score=scores)
    for lang, languages in (("or", ["or"]), ("all", ["hi", "or"])):
        selected = rows[rows["lang"].isin(languages) & rows["src"].str.endswith(tuple("0123"))]
        good, bad = (scores[selected.index][selected["system"] == k] for k in ("good", "number"))
        auc = figures.loc[lang, "number", "auc"]
        assert auc["value"] == pytest.approx(mannwhitneyu(good, bad).statistic / len(bad) ** 2)
        assert auc["low"] < auc["value"] <= auc["high"]
        assert auc["n"] == len(bad)
    assert figures.loc[("all", "facts", "auc"), "n"] == 2 * (20 + 8)
    assert set(figures.reset_index()["statistic"]) == {"wins", "auc", "charge"}


def test_perfect_rate_has_wilson_interval():
    rows = make_held_out_rows()
    figures = measure_indexed(rows, score=make_held_out_scores(rows, 2))
    wins = figures.loc["or", "wrong_language", "wins"]
    assert wins[["value", "low", "high"]].tolist() == pytest.approx(
        [1, 20 / (20 + 1.96**2), 1], 1e-4
    )


def test_false_alarms_exclude_short_strings_and_other_origins():
    rows = concat_tables(
        [
            make_table([{"id": "other", "origin": "challenge", "system": "good"}]),
            make_held_out_rows(source_count=2, kinds=["short_string"]).assign(id=list("abcd")),
            make_held_out_rows(source_count=3, kinds=[]),
        ]
    )
    figures = measure_indexed(rows, score=0.5, flags=[["copied"]] * 6 + [[]] * 2)
    assert figures.loc[("or", "good", "unflagged"), ["value", "n"]].tolist() == [2 / 3, 3]


def test_missing_score_makes_only_its_kind_undefined():
    rows = make_held_out_rows()
    scores = make_held_out_scores(rows, 2).mask(rows["id"] == "or-0-number")
    figures = measure_indexed(rows, score=scores)
    assert figures.loc[("or", "number", "auc"), "note"].startswith("undefined: 1 of 40 rows")
    assert np.isnan(figures.loc[("or", "number", "wins"), "value"])
    assert figures.loc[("or", "negation", "wins"), "value"] == 1


def test_table_without_held_out_rows_has_no_figures():
    assert measure_held_out(make_table(), pd.DataFrame({"id": [], "score": []})).empty
