"""The output formats of `indicqe score`, its failure conditions and its tables for papers."""

import csv
import json
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import lxml.html
import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.corpora.readers import read_corpus
from indicqe.scoring.systems import ScoreAccumulator
from indicqe.scoring.writers.cells import GRADES, get_grade, split_into_runs
from indicqe.segments import make_span
from indicqe.serialization.directory import save_ensemble
from indicqe.utils.errors import IndicQEError

ROWS = [
    {"id": "007", "src": "a lotus", "mt": "कमल कमल", "lang": "hi", "score": "-0.5"},
    {"id": "=1+1", "src": "Pay 25 now", "mt": "😀 कमल 52 कमल", "lang": "hi", "score": "1"},
    {"id": "c", "src": "<r>a</r>", "mt": '<script>"कमल"\x00\t\n</script>', "lang": "hi"},
    {"id": "d", "src": "Firefox is open", "mt": "Firefox کھلا ہے", "lang": "ur", "late": [1]},
    {"id": "e", "src": "the same old text", "mt": "the same old text", "lang": "hi"},
    {"id": "f", "src": "", "mt": "", "lang": "hi"},
]
VISIBLE_MT = [row["mt"].replace("\x00", "␀") for row in ROWS]


@pytest.fixture(scope="module")
def model_directory(train, tmp_path_factory):
    directory = tmp_path_factory.mktemp("outputs") / "model"
    save_ensemble(train("kiwi", epochs=1), directory, {})
    return directory


@pytest.fixture
def run_score(model_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("indicqe.corpora.readers.records.BATCH_ROWS", 2)

    def invoke_score(options, rows=ROWS):
        Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        arguments = ["score", "-m", str(model_directory), "in.jsonl", *options.split()]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return invoke_score


def read_jsonl(name):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


@pytest.mark.parametrize(("suffix", "dialect"), [("csv", "excel"), ("TSV", "excel-tab")])
def test_delimited_output_matches_jsonl_and_escapes_formulas(run_score, suffix, dialect):
    result = run_score(f"-o out.{suffix} --threshold 1 --rejected out.jsonl")
    assert "Cells escaped for spreadsheets: 2" in result.stderr
    assert Path(f"out.{suffix}").read_bytes().startswith(b"\xef\xbb\xbfrow")
    with Path(f"out.{suffix}").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, dialect=dialect))
    assert [row["mt"] for row in rows] == VISIBLE_MT
    assert [(row["id"], row["input_score"]) for row in rows[:2]] == [
        ("007", "-0.5"),
        ("'=1+1", "1"),
    ]
    assert [row["late"] for row in rows] == ["", "", "", "[1]", "", ""]
    for row, expected in zip(rows, read_jsonl("out.jsonl"), strict=True):
        for name in ("score", "flags", "spans", "accepted"):
            assert json.loads(row[name] or "null") == expected[name]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_model_score_in_output_is_not_read_back_as_human_label(run_score, suffix):
    run_score(f"-o out.{suffix}", ROWS[:2])
    table = read_corpus(Path(f"out.{suffix}"))
    assert table["score"].tolist() == [-0.5, 1] and table["mt"].tolist() == VISIBLE_MT[:2]


def test_workbook_marks_errors_on_both_sides_and_has_no_formula(run_score):
    rows = [*ROWS, {"src": "Open %s now", "mt": "कमल कमल", "lang": "hi", "errors": 10**17}]
    run_score("-o out.xlsx --threshold 1 --rejected out.jsonl", rows)
    xml = ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")
    assert not ElementTree.fromstring(xml).findall(".//{*}f")
    sheet = openpyxl.load_workbook("out.xlsx", rich_text=True).active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:L8")
    header, *values = (row[1:] for row in sheet.values)
    assert header[4:] == (
        *("input_score", "late", "input_errors", "score", "flags", "errors", "accepted"),
    )
    assert [row[0] for row in values[:2]] == ["007", "=1+1"] and values[6][6] == str(10**17)
    assert [str(row[2] or "") for row in values[:6]] == VISIBLE_MT
    assert str(values[2][1]) == "<r>a</r>" and sheet["D5"].alignment.readingOrder == 2
    expected_scores = [row["score"] for row in read_jsonl("out.jsonl")]
    assert [row[7] for row in values] == pytest.approx(expected_scores)
    assert "wrong_number" in values[1][8] and ": 52" in values[1][9]
    for cell, error in ((values[1][2], "52"), (values[6][1], "%s")):
        assert error in "".join(block.text for block in cell if block.font.u)
    assert not values[6][1][0].font.u
    assert sheet["D6"].font.u or all(block.font.u for block in values[4][2])


@pytest.mark.parametrize(
    ("options", "extra_cells", "message"),
    [
        ("-o out.xlsx", {"note": "😀" * 16_384}, "note in row 3 exceeds Excel's limit"),
        ("--threshold 0 --rejected out.xlsx", None, "Excel's limit of 3 rows"),
        ("-o out.parquet", {}, "one of .jsonl, .*.html"),
        ("--summary out.csv", {}, "ending in .jsonl"),
        ("--fail-on copy", {}, "'copy' is not a flag; .*copied"),
        ("--fail-on wrong_term", {}, "needs --glossary"),
        ("--fail-on empty --raw", {}, "excludes --raw"),
        ("--fail-under 80", {}, "--fail-under is 80"),
        ("--fail-under nan", {}, "--fail-under is nan"),
    ],
)
def test_invalid_request_is_rejected_before_model_is_loaded(
    run_score, monkeypatch, options, extra_cells, message
):
    monkeypatch.setattr("indicqe.scoring.run.load_scorer", None)
    monkeypatch.setattr("indicqe.scoring.writers.layout.MAX_WORKBOOK_ROWS", 3)
    with pytest.raises(IndicQEError, match=message):
        run_score(options, ROWS if extra_cells is None else [*ROWS[:2], ROWS[0] | extra_cells])
    assert not list(Path().glob("out.*"))


def test_page_lists_worst_rows_first_as_literal_text(run_score, monkeypatch):
    run_score("-o all.html --threshold 1 --rejected out.jsonl --accepted none.html")
    scores = [row["score"] for row in read_jsonl("out.jsonl")]
    order = [*np.argsort(scores[:5], kind="stable"), 5]
    page = lxml.html.parse("all.html")
    assert not page.xpath("//script | //*[@src or @href]")
    translations = page.xpath("//article/p[2]")
    assert [text.text_content() for text in translations] == [VISIBLE_MT[index] for index in order]
    assert [text.get("dir") == "rtl" for text in translations] == [index == 3 for index in order]
    assert "52" in page.xpath("//*[@id='row-2']/p[2]/mark[@class='major']/text()")
    assert "mistranslation (very high)" in page.xpath("//*[@id='row-2']//li//text()")
    assert "0 of 0 rows" in Path("none.html").read_text("utf-8")

    monkeypatch.setattr("indicqe.scoring.writers.page.MAX_PAGE_ROWS", 2)
    run_score("-o two.html")
    assert "2 of 6 rows" in Path("two.html").read_text("utf-8")
    row_ids = lxml.html.parse("two.html").xpath("//article/@id")
    assert row_ids == [f"row-{index + 1}" for index in order[:2]]


@given(st.text("aक😀 ", max_size=8), st.data())
def test_runs_cover_text_and_have_highest_grade_of_overlapping_spans(text, data):
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    fields = st.tuples(offsets, st.sampled_from(["src", "mt"]), st.sampled_from(["low", "high"]))
    spans = [
        make_span(text, *bounds, side, "other", severity)
        for bounds, side, severity in data.draw(st.lists(fields, max_size=4))
    ]
    runs = split_into_runs(text, spans, "mt")
    assert "".join(run.text for run in runs) == text and all(run.text for run in runs)
    for offset, grade in enumerate(run.grade for run in runs for _ in run.text):
        grades = [
            get_grade(span)
            for span in spans
            if span["side"] == "mt" and span["start"] <= offset < span["end"]
        ]
        assert grade == max(["", *grades], key=GRADES.index)


def test_failure_conditions_set_exit_status_after_writing_outputs(run_score):
    assert run_score("--fail-on looping --fail-under 0").exit_code == 0
    result = run_score("-o out.jsonl --fail-on copied --fail-on wrong_number")
    assert result.exit_code == 3 and len(read_jsonl("out.jsonl")) == len(ROWS)
    assert "row 2 (id '=1+1', source 'Pay 25 now'): wrong_number" in result.stderr
    assert "row 5 (id 'e'" in result.stderr and result.stderr.count("failed") == 2

    systems = {"good": ROWS[0], "copy": ROWS[4], "blank": ROWS[5]}
    result = run_score("--fail-under 0.1", [row | {"system": key} for key, row in systems.items()])
    assert result.exit_code == 3 and result.stderr.count("failed") == 2
    assert "system 'copy' has a mean of 0.0" in result.stderr
    assert "system 'blank' has no scored row" in result.stderr
    assert "--fail-on: 2 more rows" in run_score("--fail-on any", [ROWS[4]] * 22).stderr


def make_system_rows(error_rates, row_count, seed=0):
    rng = np.random.default_rng(seed)
    words = np.array([first + second for first in "कखगघचछजझ" for second in "ािीुे"])
    rows = []
    for index in range(row_count):
        reference = rng.choice(words, rng.integers(5, 15))
        for system, error_rate in error_rates.items():
            is_wrong = rng.random(len(reference)) < error_rate
            translation = np.where(is_wrong, rng.choice(words, len(reference)), reference)
            texts = {"mt": " ".join(translation) + "।", "ref": " ".join(reference) + "।"}
            rows.append({"src": f"a lotus {index}", "system": system, "lang": "hi", **texts})
    return rows


def summarise_rows(rows):
    table, accumulator = pd.DataFrame(rows).assign(src_lang="en"), ScoreAccumulator()
    for start, end in pairwise([0, 7, len(table)]):
        chunk = table[start:end]
        accumulator.add(chunk, pd.DataFrame({"score": 0.5, "flags": [[]] * len(chunk)}))
    return accumulator.summarise("", [])


def test_string_metrics_equal_sacrebleu_and_its_bootstrap_interval():
    rows = make_system_rows({"a": 0.2, "b": 0.4}, 300)
    for index, row in enumerate(rows):
        row["ref_2"] = " " if index % 3 else row["mt"][3:]
    extra_rows = [rows[0] | {"ref": "", "ref_2": "", "system": name} for name in ("a", "c")]
    summary = summarise_rows([*rows, *extra_rows])
    metrics = [CHRF(word_order=2), BLEU(tokenize="intl")]
    for result, metric in zip(summary.string_metrics, metrics, strict=True):
        references = [[row[name].strip() or None for row in rows[::2]] for name in ("ref", "ref_2")]
        translations = [row["mt"] for row in rows[::2]]
        first, _, unreferenced = result.systems
        assert first.score == pytest.approx(metric.corpus_score(translations, references).score)
        assert result.signature == str(metric.get_signature()) and "nrefs:var" in result.signature
        margin = metric.corpus_score(translations, references, n_bootstrap=500)._ci
        assert first.high - first.score == pytest.approx(margin, rel=0.2)
        assert (first.rows, unreferenced.rows) == (300, 0) and np.isnan(unreferenced.score)
        assert [pair.verdict for pair in result.differences] == ["better", *["cannot tell"] * 2]


def test_string_metric_differences_are_paired():
    rows = make_system_rows({"a": 0.4}, 40)
    unpunctuated_rows = [row | {"system": "b", "mt": row["mt"][:-1]} for row in rows]
    equal_rows = [row | {"system": "c"} for row in rows]
    for result in summarise_rows([*rows, *unpunctuated_rows, *equal_rows]).string_metrics:
        assert result.systems[0].low < result.systems[1].high
        assert result.differences[0].p < 0.001
        assert (result.differences[1].difference, result.differences[1].p) == (0, 1)


@pytest.mark.parametrize(("table_format", "star"), [("markdown", r"\*"), ("latex", "{*}")])
def test_paper_table_has_string_metrics_for_reference_free_model(run_score, table_format, star):
    rows = make_system_rows({"ours_1": 0.1, "theirs": 0.6}, 8)
    output = run_score(f"--format {table_format} --summary summary.json", rows).stdout
    assert output.startswith(("### Systems, en-hi", r"\begin{table}")) and "lotus" not in output
    assert "tok:intl" in output and "nw:2" in output and "chrF++ (p)" in output
    for metric in json.loads(Path("summary.json").read_text())["string_metrics"]:
        scores = {result["system"]: result["score"] for result in metric["systems"]}
        assert f" {scores['ours_1']:.1f} " in output and f" {scores['theirs']:.1f}{star} " in output


def test_text_summary_has_string_metrics_beside_mean(run_score):
    rows = make_system_rows({"ours": 0.1, "theirs": 0.6}, 8)
    output = run_score("-o out.jsonl", rows).stdout
    header, *lines = output.splitlines()
    assert header.split()[-3:] == ["chrF++", "BLEU", "flags"] and "BLEU (p)" in output
    translations, references = ([row[name] for row in rows[::2]] for name in ("mt", "ref"))
    bleu = BLEU(tokenize="intl").corpus_score(translations, [references]).score
    assert f" {bleu:.1f} " in next(line for line in lines if "ours" in line)
