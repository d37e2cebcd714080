import json
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML
from scipy.stats import kendalltau
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.evaluation.audit.concordance import compute_block_concordance
from indicqe.evaluation.audit.files import audit_files
from indicqe.evaluation.audit.markdown import render_audit_markdown
from indicqe.evaluation.audit.shortcuts import find_shortcuts
from indicqe.evaluation.audit.tokens import count_tokens
from indicqe.segments import make_table
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[2]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=3, max_size=6))
def test_block_concordance_matches_scipy_tau_and_permutation_variance(rows):
    x, y = np.array(rows).T
    result = compute_block_concordance(x[None], y[None])
    assert result.tau == pytest.approx(np.nan_to_num(kendalltau(x, y).statistic))
    permuted_y = np.array(list(permutations(y)))
    signs = np.sign(permuted_y[:, :, None] - permuted_y[:, None]) * np.sign(x[:, None] - x)
    assert result.variance == pytest.approx((signs.sum(axis=(1, 2)) / 2).var())


def make_rows(character_counts, scores, lengths, character="\u2009", lang="hi"):
    return [
        {
            "lang": lang,
            "src": f"Source {index}",
            "mt": "क" + character * count + "क" * (length - count),
            "score": score,
        }
        for index, (count, score, length) in enumerate(
            zip(character_counts, scores, lengths, strict=True)
        )
    ]


@pytest.mark.parametrize(
    ("character", "expected_name"),
    [("\u2009", "U+2009 THIN SPACE"), ("\ufe0f", "U+FE0F VARIATION"), ("\t", "U+0009")],
)
def test_find_shortcuts_detects_and_names_invisible_character(character, expected_name):
    rng = np.random.default_rng(0)
    character_counts = rng.poisson(1, 200)
    scores = rng.normal(size=200) - character_counts
    table = make_table(make_rows(character_counts, scores, rng.integers(20, 99, 200), character))
    (result,) = find_shortcuts(table)
    assert result["found"] and result["cue"].startswith(expected_name) and result["tau"] < -0.4


def test_find_shortcuts_ignores_feature_confounded_with_length_or_language():
    rng = np.random.default_rng(0)
    lengths = rng.integers(20, 300, 1000)
    character_counts, scores = rng.binomial(lengths, 0.03), rng.normal(-lengths, 40)
    assert kendalltau(character_counts, scores).statistic < -0.4
    rows = make_rows(character_counts, scores, lengths) + make_rows(
        character_counts + 5, scores - 99, lengths, lang="mr"
    )
    results = find_shortcuts(make_table(rows))
    assert [record["lang"] for record in results] == ["all", "hi", "mr"]
    assert all(abs(record["tau"]) < 0.1 for record in results)


def test_find_shortcuts_ignores_sampling_noise_in_small_tables():
    rng = np.random.default_rng(0)
    results = [
        find_shortcuts(make_table(make_rows(rng.poisson(1, size), rng.random(size), [30] * size)))[
            0
        ]
        for size in range(1, 60)
    ]
    assert sum(abs(record["tau"]) > 0.1 for record in results) > 10
    assert not any(record["found"] for record in results)


def test_count_tokens_reports_means_unknown_rate_and_overlong_rows(tiny_model):
    texts = [("ab", "क中"), ("a" * 300, "क" * 300), ("a", "क" * 511)]
    table = make_table({"origin": "c", "lang": "hi", "src": src, "mt": mt} for src, mt in texts)
    report = count_tokens([table.assign(src_lang="en")], tiny_model(), "native")
    assert report["window"] == 512
    assert report["counts"] == [
        {
            "corpus": "c",
            "lang": "hi",
            "rows": 3,
            "source_tokens": 101.0,
            "translation_tokens": 271.0,
            "unknown_share": round(1 / 1116, 5),
            "over_window_alone": 1,
            "over_window_together": 2,
        }
    ]
    roman_report = count_tokens([table.assign(src_lang="en")], tiny_model(), "roman")
    assert roman_report["counts"][0]["translation_tokens"] > 500


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_audit_command_reports_shortcut_bad_rows_and_overlap_without_text(tmp_path):
    character_counts = np.arange(120) % 3
    rows = make_rows(character_counts, (-character_counts).tolist(), [30] * 120)
    train_path = write_jsonl(tmp_path / "train.jsonl", [*rows, rows[0] | {"score": "good"}])
    test_path = write_jsonl(tmp_path / "<b>|test.jsonl", rows[:7])
    findings = json.loads(
        CliRunner().invoke(app, ["audit", str(train_path), str(test_path), "--json"]).stdout
    )
    assert findings["rows"][0] == {
        "corpus": "train.jsonl",
        "lang": "hi",
        "read": 121,
        "repaired": 0,
        "normalised": 80,
        "kept": 120,
        "set_aside": {"unreadable": 1},
    }
    assert [record["prepared"] for record in findings["overlap"]] == [7]
    assert findings["labels"][0]["median"] == -1
    markdown = render_audit_markdown(findings)
    assert "Shortcut in raw train.jsonl: counting U+2009 THIN SPACE in mt" in markdown
    assert "No shortcut found in prepared text." in markdown
    assert "Source 1" not in markdown and "क" not in markdown and "<b>|" not in markdown


def test_audit_files_filters_reference_only_file_as_parallel_corpus(tmp_path):
    rows = [{"src": "Hot tea", "ref": "गरम चाय"}] * 2 + [{"src": "Tea", "ref": "Tea"}]
    findings = audit_files([write_jsonl(tmp_path / "seed.jsonl", rows)])
    assert findings["rows"][0]["set_aside"] == {"copied": 1, "duplicate": 1}
    with pytest.raises(IndicQEError, match="no translations"):
        audit_files([write_jsonl(tmp_path / "sources.jsonl", [{"src": "Tea"}])])


def test_audit_stage_counts_tokens_once_per_pretrained_model_and_script(
    tmp_path, monkeypatch, tiny_model
):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.chdir(tmp_path)
    from stages import audit, prepare

    params = YAML(typ="safe").load(ROOT / "params.yaml")
    for model in params["presets"]["sample"]["models"].values():
        model["base"] = tiny_model()
    YAML().dump(params, tmp_path / "params.yaml")
    prepare.main()
    audit.main()
    findings = json.loads(Path("metrics/audit.json").read_text())
    configurations = [(record["models"], record["script"]) for record in findings["tokens"]]
    assert configurations == [(["monotq", "comet"], "native"), (["alope"], "roman")]
    assert Path("metrics/audit.md").read_text() == render_audit_markdown(findings)


def test_audit_files_detects_no_break_space_shortcut_in_raw_indicmt_eval(public_data):
    files = sorted(public_data.glob("AI4Bharat/IndicMT-Eval/Dataset/Indic MT Eval/*_test.jsonl"))
    mqm_records = [record for record in audit_files(files)["shortcuts"] if record["label"] == "mqm"]
    leaks = [record for record in mqm_records if record["found"] and "U+00A0" in record["cue"]]
    assert [record["text"] for record in leaks] == ["raw"] * 5
