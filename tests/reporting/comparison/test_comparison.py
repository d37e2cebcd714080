"""Comparison of runs that are constructed in memory."""

import copy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from ruamel.yaml import YAML
from scipy.stats import kendalltau

from indicqe.reporting.comparison.curve import draw_curve
from indicqe.reporting.comparison.pairing import compare_variants
from indicqe.reporting.comparison.runs import Run
from indicqe.reporting.comparison.table import make_differences_table
from indicqe.reporting.comparison.variants import (
    find_sweep,
    group_seeds,
    make_settings_table,
    sort_by_sweep,
)
from indicqe.stats.paired import apply_holm_correction, compare_scores
from indicqe.stats.significance import adjust_p_values
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[3]
PARAMS = YAML(typ="safe").load(ROOT / "params.yaml")
ROW_COUNT = 240
ROWS = pd.DataFrame(
    {
        "id": [f"row{index}" for index in range(ROW_COUNT)],
        "origin": "mine",
        "lang": ["as", "kn"] * (ROW_COUNT // 2),
        "src_lang": "en",
        "source": [f"source{index // 4}" for index in range(ROW_COUNT)],
        "mqm": np.nan,
        "da": np.random.default_rng(0).normal(size=ROW_COUNT),
        "score": np.nan,
    }
)


def make_noisy_scores(noise, seed=1):
    return ROWS["da"].to_numpy() + np.random.default_rng(seed).normal(0, noise, ROW_COUNT)


def make_run(name, scores=None, rows=ROWS, dev=None, **changes):
    params = copy.deepcopy(PARAMS)
    for key, value in changes.items():
        *parents, leaf = key.split("__")
        block = params
        for parent in parents:
            block = block[parent]
        block[leaf] = value
    scores = pd.DataFrame(scores or {"comet-joint": make_noisy_scores(1)})
    return Run(name, params, rows, scores.iloc[: len(rows)], dev or {"comet-joint": {"hi": 0.25}})


def make_comparison_table(*runs, **options):
    variants = group_seeds(runs)
    table = make_differences_table(compare_variants(variants, **options), find_sweep(variants))
    return pd.DataFrame(table.rows, columns=table.header), table.note


def test_differences_table_reports_significance_of_each_run():
    table, note = make_comparison_table(
        *(
            make_run(
                scale, {"comet-joint": scores, "chrF++": make_noisy_scores(2)}, synth_scale=scale
            )
            for scale, scores in [
                ("0x", make_noisy_scores(1)),
                ("1x", make_noisy_scores(1) + np.random.default_rng(5).normal(0, 0.05, ROW_COUNT)),
                ("2x", make_noisy_scores(0.2, 2)),
                ("4x", make_noisy_scores(9, 3)),
            ]
        )
    )
    assert list(table["verdict"]) == ["", "cannot tell", "better", "worse"]
    assert list(table["synth_scale"]) == ["0x", "1x", "2x", "4x"]
    assert set(table["dev τ"]) == {"0.250"}
    assert "The same scores in every run: chrF++." in note


def test_dev_tau_is_averaged_over_languages_that_all_runs_have():
    table, _ = make_comparison_table(
        make_run("a", dev={"comet-joint": {"hi": 0.2, "ta": 0.4, "te": 0.9}}),
        make_run(
            "b",
            {"comet-joint": make_noisy_scores(2)},
            dev={"comet-joint": {"hi": 0.3, "ta": 0.5}},
            script="x",
        ),
    )
    assert list(table["dev τ"]) == ["0.300", "0.400"]


def test_compare_variants_matches_compare_scores_and_applies_holm_correction():
    scores_a, scores_b = make_noisy_scores(1), make_noisy_scores(0.7, 2)
    runs = [make_run("a", {"m": scores_a}), make_run("b", {"m": scores_b}, script="roman")]
    points = compare_variants(group_seeds(runs), by_language=True).points
    actual = {point.lang: point.difference for point in points if point.difference}
    expected = compare_scores(ROWS, scores_b, scores_a, "da")
    assert list(actual) == ["as", "kn", "mean"]
    assert [(difference.value, difference.low) for difference in actual.values()] == [
        (difference.value, difference.low)
        for difference in apply_holm_correction(list(expected.values()))
    ]
    assert [difference.p_holm for difference in actual.values()] == list(
        adjust_p_values(difference.p for difference in expected.values())
    )


def test_runs_that_differ_only_in_seed_give_mean_and_standard_deviation():
    seed_scores = [make_noisy_scores(1, seed) for seed in (1, 2, 3)]
    runs = [
        make_run(f"s{seed}", {"m": scores}, seed=seed) for seed, scores in enumerate(seed_scores)
    ]
    variants = group_seeds(
        [*runs, make_run("roman", {"m": make_noisy_scores(1, 9)}, script="roman")]
    )
    assert [len(variant.runs) for variant in variants] == [3, 1]
    assert make_settings_table(variants).rows[0] == ["s0, s1, s2", "native", "0, 1, 2"]
    taus = [
        np.mean([kendalltau(scores[start::2], ROWS["da"][start::2]).statistic for start in (0, 1)])
        for scores in seed_scores
    ]
    table, _ = make_comparison_table(*runs)
    assert table[["test", "seeds' sd"]].values.tolist() == [
        [f"{np.mean(taus):.3f}", f"{np.std(taus, ddof=1):.3f}"]
    ]


def test_group_seeds_separates_runs_with_equal_settings_and_seed():
    variants = group_seeds([make_run("old"), make_run("new")])
    assert find_sweep(variants).values == ["old", "new"]
    assert "No setting" in make_settings_table(variants).note


@pytest.mark.parametrize(
    ("changes", "expected_keys"),
    [
        ({"synth_scale": 1}, []),
        ({"synth_scale": "0x"}, ["synth_scale"]),
        ({"presets__gpu__synth_unit": 7}, []),
        ({"presets__sample__models__cometref__epochs": 9}, []),
        ({"presets__sample__models__comet__layer": -1}, []),
        ({"presets__sample__models__comet__layer": -3}, ["presets.sample.models.comet.layer"]),
        ({"models": ["comet"], "presets__sample__models__alope__layer": -3}, ["models"]),
        ({"relatives": {"mai": {"hi": 1}}}, ["relatives"]),
        ({"a_later_setting": 1, "script": "roman"}, ["script"]),
    ],
)
def test_settings_table_lists_only_effective_settings(changes, expected_keys):
    assert (
        make_settings_table(group_seeds([make_run("a"), make_run("b", **changes)])).header[1:]
        == expected_keys
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ROWS[:-1], "240 rows against 239"),
        (ROWS.assign(da=ROWS["da"].where(ROWS["id"] != "row7", 5)), "first in `da` of row7"),
        (ROWS.assign(source=ROWS["source"] + "!"), "first in `source` of row0"),
        (ROWS.assign(origin="other"), "b was tested on other, not on mine"),
    ],
)
def test_compare_variants_rejects_different_test_rows(rows, cause):
    with pytest.raises(IndicQEError, match=cause):
        make_comparison_table(make_run("a"), make_run("b", rows=rows))


def test_different_systems_are_compared_only_with_baseline_system():
    runs = (
        make_run("a", {"comet-joint": make_noisy_scores(3)}),
        make_run("b", {"kiwi-joint": make_noisy_scores(0.3)}),
    )
    table, note = make_comparison_table(*runs)
    assert "verdict" not in table and "--against" in note
    assert list(make_comparison_table(*runs, baseline_system="comet-joint")[0]["verdict"]) == [
        "",
        "better",
    ]
    with pytest.raises(IndicQEError, match=r"--against chrF is not available: .* are comet-joint$"):
        make_comparison_table(*runs, baseline_system="chrF")


def test_constant_scores_are_reported_as_undefined_with_reason(tmp_path):
    runs = make_run("a"), make_run("b", {"comet-joint": np.zeros(ROW_COUNT)}, script="roman")
    table, note = make_comparison_table(*runs)
    assert table.iloc[1][["test", "verdict"]].tolist() == ["undefined", "cannot tell"]
    assert "scores are all the same" in note
    variants = group_seeds(runs)
    draw_curve(compare_variants(variants), find_sweep(variants), tmp_path / "curve.png")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_draw_curve_plots_sorted_sweep_for_changed_model_only(tmp_path):
    runs = [
        make_run(
            f"layer{layer}",
            {"comet-joint": make_noisy_scores(1), "alope-joint": make_noisy_scores(1, -layer)},
            presets__sample__models__alope__layer=layer,
        )
        for layer in (-7, -20, -1)
    ]
    variants = sort_by_sweep(group_seeds(runs))
    sweep = find_sweep(variants)
    assert (sweep.name, sweep.numbers) == ("presets.sample.models.alope.layer", [-20, -7, -1])
    draw_curve(compare_variants(variants), sweep, tmp_path / "curve.svg")
    texts = {element.text for element in ElementTree.parse(tmp_path / "curve.svg").iter()}
    assert {"alope", "joint", "-20", sweep.name} <= texts and "comet" not in texts
