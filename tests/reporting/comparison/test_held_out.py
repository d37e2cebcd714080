"""Comparison of runs on the held-out challenge pairs."""

from pathlib import Path

import pandas as pd
import pytest
from held_out_rows import make_held_out_rows, make_held_out_scores
from ruamel.yaml import YAML

from indicqe.evaluation.held_out.outcomes import make_outcomes
from indicqe.reporting.comparison.held_out import make_held_out_tables
from indicqe.reporting.comparison.runs import Run
from indicqe.reporting.comparison.variants import find_sweep, group_seeds
from indicqe.utils.errors import IndicQEError

PARAMS = YAML(typ="safe").load(Path(__file__).parents[3] / "params.yaml")


def make_run(scale, charge_by_system, languages=("hi", "or"), seed=0, source_count=20):
    """A system's dev τ equals its charge."""
    rows = make_held_out_rows(languages, source_count)
    held_out = {
        name: make_outcomes(
            rows, rows.assign(score=make_held_out_scores(rows, charge, seed))[["id", "score"]]
        )
        for name, charge in charge_by_system.items()
    }
    dev = {name: {"hi": charge} for name, charge in charge_by_system.items()}
    params = PARAMS | {"synth_scale": scale, "seed": seed}
    return Run(f"{scale}-{seed}", params, pd.DataFrame(), pd.DataFrame(), dev, held_out=held_out)


def compare_held_out(*runs, **options):
    variants = group_seeds(runs)
    [table] = make_held_out_tables(variants, find_sweep(variants), **options)
    return pd.DataFrame(table.rows, columns=table.header).set_index("language"), table.note


def test_best_system_on_dev_is_compared_in_each_language():
    runs = make_run("0x", {"a": 0.5, "b": 0}), make_run("1x", {"a": 0.5, "b": 2})
    table, note = compare_held_out(*runs)
    assert list(table.index.unique()) == ["hi", "or", "all"]
    assert list(table.loc["or", "figure"]) == [
        *("wrong language: wins", "negation: AUC", "number: AUC", "facts: charge")
    ]
    assert set(table["verdict"]) == {"better"}
    assert table.loc["or", "difference [95%]"].iloc[-1].startswith("+2.000")
    assert "0x: b. 1x: b." in note
    table, _ = compare_held_out(*runs, system="a", lang="Odia")
    assert (set(table.index), set(table["verdict"])) == ({"or"}, {"cannot tell"})
    assert "0x: a. 1x: b." in compare_held_out(*runs, baseline_system="a")[1]
    with pytest.raises(IndicQEError, match=r"--system c has no held-out figures.* a, b"):
        compare_held_out(*runs, system="c")
    with pytest.raises(IndicQEError, match=r"--lang ta has no held-out figures.* hi, or"):
        compare_held_out(*runs, lang="ta")


def test_interval_excludes_zero_exactly_when_significant():
    runs = [make_run(f"{index}x", {"a": 0.05 * index}, seed=index) for index in range(8)]
    table, _ = compare_held_out(*runs, lang="or")
    assert {"better", "cannot tell"} <= set(table["verdict"])
    is_above_zero = table["difference [95%]"].str.contains("[+", regex=False)
    assert list(is_above_zero) == list(table["verdict"] == "better")


def test_added_language_has_values_without_difference():
    table, note = compare_held_out(make_run("0x", {"a": 0}, ["hi"]), make_run("1x", {"b": 2}))
    assert table.loc["or"].iloc[0][["first run", "this run", "verdict"]].tolist() == [
        "",
        "1.000",
        "",
    ]
    assert set(table.loc["hi", "verdict"]) == {"better"}
    assert "0x: a. 1x: b." in note and "same pairs in or:" in note


def test_different_pairs_are_not_tested():
    table, _ = compare_held_out(make_run("0x", {"a": 0}), make_run("1x", {"a": 2}, source_count=9))
    assert "verdict" not in table
    assert table["n"].iloc[0] == "20, 9"


def test_run_without_held_out_figures_is_named():
    table, note = compare_held_out(make_run("0x", {}), make_run("1x", {"a": 2}))
    assert "0x has no held-out figures" in note
    assert table.loc["all", "this run"].iloc[0] == "1.000"
    variants = group_seeds([make_run("0x", {}), make_run("1x", {})])
    assert make_held_out_tables(variants, find_sweep(variants)) == []


def test_seeds_are_averaged():
    seeds = [make_run("1x", {"a": charge}, seed=seed) for seed, charge in enumerate((2, -2))]
    table, _ = compare_held_out(make_run("0x", {"a": -2}), *seeds, lang="hi")
    assert table.iloc[0][["this run", "verdict"]].tolist() == ["0.500", "cannot tell"]
