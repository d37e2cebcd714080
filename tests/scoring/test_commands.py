import io
import json
import shutil
import subprocess
import sys
import unicodedata
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from rich.console import Console
from toy import make_toy_rows
from typer.testing import CliRunner

import indicqe
from indicqe.cli import app
from indicqe.corpora.readers import read_corpus
from indicqe.models.ensemble import Ensemble
from indicqe.scoring.terminal import show_rows
from indicqe.segments import MAX_SEGMENT_CHARS, write_jsonl
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.utils.errors import IndicQEError

pytestmark = pytest.mark.filterwarnings("ignore:Unrelated translations")

SOURCES = [f"a lotus {number}" for number in range(6)]
GOOD = [f"कमल कमल कमल {number}" for number in range(6)]
BAD = [f"झझझ झझझ झझझ {number}" for number in range(6)]


@pytest.fixture(scope="module")
def models_directory(train, tmp_path_factory):
    directory = tmp_path_factory.mktemp("models")
    for architecture in ("kiwi", "cometref"):
        save_ensemble(train(architecture, epochs=3), directory / architecture, {})
    return directory


@pytest.fixture
def run_command(models_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, lines in {"src": SOURCES, "good": GOOD, "bad": BAD, "short": GOOD[:4]}.items():
        Path(name).write_text("".join(f"{text}\n" for text in lines), encoding="utf-8")

    def invoke_command(command_line, architecture="kiwi"):
        command, *options = command_line.split()
        arguments = [command, "-m", str(models_directory / architecture), *options]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return invoke_command


def parse_jsonl(text):
    return [json.loads(record) for record in text.splitlines()]


def read_jsonl(name):
    return parse_jsonl(Path(name).read_text(encoding="utf-8"))


def test_score_command_and_api_compare_multiple_systems(run_command, models_directory):
    result = run_command("score --lang Hindi -s src -t bad good -o out.jsonl --summary means.json")
    rows, summary = read_jsonl("out.jsonl"), json.loads(Path("means.json").read_text())
    assert [(row["line"], row["system"]) for row in rows[:3]] == [
        (1, "bad"),
        (1, "good"),
        (2, "bad"),
    ]
    [difference] = summary["differences"]
    assert (difference["a"], difference["b"], difference["verdict"]) == ("good", "bad", "better")
    assert summary["systems"][0]["mean"] == pytest.approx(
        np.mean([row["score"] for row in rows[1::2]])
    )
    assert "better" in result.stdout and summary["signature"] in result.stdout

    model = indicqe.load(models_directory / "kiwi")
    segments = model.score(SOURCES, BAD, lang="hin_Deva")
    assert [segment.score for segment in segments] == pytest.approx(
        [row["score"] for row in rows[::2]], abs=1e-5
    )
    assert segments[0].spans == rows[0]["spans"] != []
    api_difference = model.compare(SOURCES, {"bad": BAD, "good": GOOD}, lang="hi").differences[0]
    assert api_difference.p == pytest.approx(difference["p"], rel=0.01)


@pytest.mark.parametrize("suffix", ["tsv", "jsonl", "parquet", "xlsx"])
def test_score_preserves_rows_and_columns_across_chunks(run_command, monkeypatch, suffix):
    for module in ("raw_table", "records"):
        monkeypatch.setattr(f"indicqe.corpora.readers.{module}.BATCH_ROWS", 2)
    texts = {"source": SOURCES[:5], "hypothesis": [*GOOD[:2], "", "", SOURCES[4]], "target": "कमल"}
    extra_columns = {
        "score": "n/a",
        "human_score": "7",
        "input_score": "x",
        "spans": "[",
        "id": "007",
    }
    table = pd.DataFrame(texts | extra_columns | {"category": "c", "severity": "s", "lp": "en-hi"})
    {
        "tsv": lambda path: table.to_csv(path, sep="\t", index=False),
        "jsonl": lambda path: table.to_json(path, orient="records", lines=True),
        "parquet": table.to_parquet,
        "xlsx": lambda path: table.to_excel(path, index=False),
    }[suffix](f"in.{suffix}")
    rows = pd.DataFrame(parse_jsonl(run_command(f"score in.{suffix}").stdout))
    assert rows["flags"].tolist() == [[], [], ["empty"], ["empty"], ["copied"]]
    assert rows["score"].iloc[2:].max() < 0.1 < rows["score"].iloc[:2].min()
    expected_table = table.rename(columns={"score": "input_input_score", "spans": "input_spans"})
    assert rows.drop(columns=["row", "score", "flags", "spans"]).equals(expected_table)


def test_score_raw_equals_ensemble_prediction(run_command, models_directory):
    Path("good").write_text("\n".join([*GOOD[:5], SOURCES[5]]), encoding="utf-8")
    rows = pd.DataFrame(parse_jsonl(run_command("score --lang hi -s src -t good --raw").stdout))
    expected = load_ensemble(models_directory / "kiwi").predict(rows.assign(ref=""))
    np.testing.assert_allclose(rows["score"], expected, atol=1e-6)
    assert not rows["flags"].map(len).any()


def test_score_maps_spans_of_long_paragraph_to_unnormalised_text(models_directory):
    model = indicqe.load(models_directory / "kiwi")
    src = " ".join(f"A lotus grows here {number}." for number in range(40))
    prefix = " ".join(f"कमल कमल \u095b कमल कमल {number}।" for number in range(39))
    good, bad = f"{prefix} कमल कमल कमल, और कमल 39।", f"{prefix} झझझ झझझ झझझ, और झझझ 39।"
    unnormalised = "\u200b " + unicodedata.normalize("NFD", bad).replace(" ", "\u00a0\n")
    first, second, third = model.score(
        [src, src, f" {src}\t"], [good, bad, unnormalised], lang="hi"
    )
    assert first.flags == second.flags == [] and first.score > second.score
    assert third.score == pytest.approx(second.score, abs=1e-5)
    span = third.spans[-1]
    assert "झझझ" in span["text"] == unnormalised[span["start"] : span["end"]]
    assert span["text"].split() == second.spans[-1]["text"].split()
    assert unnormalised[span["end"] :].split() == ["39।"]


def test_score_warns_about_language_without_ratings(run_command, models_directory):
    assert "never saw Marathi" in run_command("score --lang mr -s src -t good").stderr
    assert "never saw" not in run_command("score --lang hi -s src -t good").stderr
    with pytest.warns(UserWarning, match="never saw Marathi"):
        indicqe.load(models_directory / "kiwi").score([], [], lang="mr")


def test_score_flags_blank_reference_and_returns_null(run_command):
    Path("ref").write_text("कमल\n" * 5 + " \n", encoding="utf-8")
    rows = parse_jsonl(run_command("score --lang hi -s src -t good -r ref", "cometref").stdout)
    assert (rows[5]["score"], rows[5]["flags"]) == (None, ["no_reference"])
    assert rows[4]["score"] > 0 and rows[4]["spans"] == []


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("score --lang hi -s src -t good short", "good has 6 lines, short has 4 lines"),
        ("score --lang hi -s src -t long", "long, row 6: over the limit of 50,000"),
        ("score -s src -t good", "--lang"),
        ("score --lang hi -s src -t good good", "good is given twice"),
        ("score --lang hi -s src -t good -o out.jsonl", "needs references"),
        ("score --lang hi in.jsonl -o in.jsonl", "also an input"),
        ("score --lang hi in.jsonl -o out.jsonl", "no mt column"),
        ("score --lang hi -s src -t good --accepted out.jsonl", "need --threshold"),
        ("score --lang hi -s src -t good --threshold 1.5", "--threshold is 1.5"),
        ("score --lang hi -s src -t good --threshold 0.5 --raw", "excludes --raw"),
        ("threshold --lang hi rated.jsonl --precision 90", "--precision is 90"),
        ("rerank --lang hi -s src -t good -n 2", "src has 6 lines and good has 6"),
        ("rerank --lang hi -s src -t good", "--candidates"),
        ("threshold --lang hi rated.jsonl", "da ranges from 70 to 70; set --good"),
        ("threshold --lang hi rated.jsonl --good 0.8", "da ranges from 70 to 70"),
        ("threshold --lang hi rated.jsonl --label adequacy", "no human ratings.*src, mt, da"),
        ("rerank --lang hi merged.csv", "merged.csv, row 3: no source"),
        ("rerank --lang hi -s src -t good bad -o good", "also an input"),
        ("rerank --lang hi -s src -t good bad -o out.csv", "or one for plain text"),
        ("score --lang hi source-language.csv", "row 2: source and target are one language"),
        ("score --lang hi escape.csv", r"the header has src, '\\x1b\[2J', and"),
    ],
)
def test_commands_reject_invalid_input_without_writing_output(run_command, command_line, message):
    Path("long").write_text("\n" * 5 + "x" * (MAX_SEGMENT_CHARS + 1))
    Path("in.jsonl").write_text('{"src": "a"}\n')
    Path("rated.jsonl").write_text('{"src": "a", "mt": "b", "da": 70}\n')
    Path("merged.csv").write_text("src,mt\na,b\n,c\n")
    Path("source-language.csv").write_text("src,mt,language\na,b,English\n")
    Path("escape.csv").write_text("src,\x1b[2J\na,b\n")
    with pytest.raises(IndicQEError, match=message):
        run_command(command_line, "cometref")
    assert not list(Path().glob("*out.jsonl"))


def test_show_rows_highlights_spans_and_escapes_control_codes():
    console = Console(file=io.StringIO(), force_terminal=True, no_color=False)
    rows = pd.DataFrame([{"src": "[bold]a", "mt": "\x1b[2J झझझ", "system": "\x1b]0;x"}])
    span = {"start": 5, "end": 8, "side": "mt", "severity": "high"}
    show_rows(console, rows, pd.DataFrame([{"score": 0.5, "flags": [], "spans": [span]}]))
    output = console.file.getvalue()
    assert "\x1b[4;31mझझझ\x1b[0m" in output and "[bold]a" in output
    assert "\x1b[2J" not in output and "\x1b]" not in output


def test_rerank_reads_files_n_best_lists_and_tables(run_command):
    run_command("rerank --lang hi -s src -t bad src good -o best.hi")
    assert Path("best.hi").read_text(encoding="utf-8").splitlines() == GOOD
    n_best_blocks = [f"{bad}\n{good}\n\n" for bad, good in zip(BAD, GOOD, strict=True)]
    Path("nbest").write_text("".join(n_best_blocks), encoding="utf-8")
    run_command("rerank --lang hi -s src -t nbest -n 3 -o best.jsonl")
    assert [
        (row["mt"], row["rank"]) for row in parse_jsonl(run_command("score best.jsonl").stdout)
    ] == [(mt, 2) for mt in GOOD]

    table = pd.DataFrame({"src": SOURCES * 2, "mt": BAD + GOOD, "id": range(12), "score": -1})
    for rows in (table, table.assign(src="a lotus", id=[*range(6)] * 2)):
        rows.to_csv("in.csv", index=False)
        chosen = parse_jsonl(run_command("rerank --lang hi in.csv").stdout)
        assert [(row["mt"], row["input_score"]) for row in chosen] == [(mt, "-1") for mt in GOOD]


def test_rerank_mbr_score_is_mean_over_unflagged_candidates(run_command, models_directory):
    candidates = [BAD[0], GOOD[0], GOOD[0], "कमल झझझ"]
    pd.DataFrame({"src": "a lotus", "mt": ["a lotus", "", *candidates]}).to_csv("in.csv")
    [chosen] = parse_jsonl(run_command("rerank --lang hi in.csv", "cometref").stdout)
    model = indicqe.load(models_directory / "cometref")
    means = [
        np.mean(
            [
                segment.score
                for segment in model.score(["a lotus"] * 4, [mt] * 4, candidates, lang="hi")
            ]
        )
        for mt in candidates
    ]
    assert chosen["score"] == pytest.approx(max(means), abs=1e-5)
    best_indices = model.rerank(["a lotus"] * 2, [["", ""], candidates], lang="hi")
    assert best_indices == [0, np.argmax(means)]


def test_threshold_statistics_match_accepted_rows(run_command):
    sources = [
        f"a lotus {first}{second}" for first in "bcdfghjklm" for second in "abcdefghijklmnopqrst"
    ]
    rated = make_toy_rows("rated", 200).assign(src=sources)
    write_jsonl([rated], Path("rated.jsonl"))
    options = "rated.jsonl --good 0.4 --precision 0.8"
    chosen = json.loads(run_command(f"threshold {options} --json").stdout)["chosen"]
    assert (
        f"--threshold {chosen['threshold']:.4f} lets" in run_command(f"threshold {options}").stdout
    )
    run_command(
        f"score rated.jsonl --threshold {chosen['threshold']} --accepted y.jsonl --rejected n.jsonl"
    )
    accepted, rejected = read_jsonl("y.jsonl"), read_jsonl("n.jsonl")
    assert sorted(row["id"] for row in accepted + rejected) == sorted(rated["id"])
    assert len(accepted) / 200 == chosen["share"]
    assert np.mean([row["mqm"] >= 0.4 for row in accepted]) == chosen["precision"] > 0.8


def test_threshold_uses_only_human_rating_column(run_command):
    rated = make_toy_rows("rated", 40)[["src", "mt", "mqm"]].assign(lang="hi")
    rated.loc[0, "mqm"] = np.nan
    rated[1:].to_csv("plain.csv", index=False)
    rated.assign(category="news", severity="high").to_csv("notes.csv", index=False)
    rated.rename(columns={"mqm": "Adequacy"}).assign(score=1).to_csv("custom.csv", index=False)
    rated.rename(columns={"mqm": "score"}).to_csv("score.csv", index=False)
    run_command("score score.csv -o scored.jsonl")
    pd.read_json("scored.jsonl", lines=True).to_csv("scored.csv", index=False)
    expected = run_command("threshold plain.csv --good 0.5 --json").stdout
    for table in ("notes.csv", "custom.csv --label adequacy", "scored.jsonl", "scored.csv"):
        assert run_command(f"threshold {table} --good 0.5 --json").stdout == expected

    run_command("score --lang hi -s src -t good bad -o unrated.jsonl")
    with pytest.raises(IndicQEError, match="no human ratings"):
        run_command("threshold unrated.jsonl --good 0.5")
    assert read_corpus(Path("unrated.jsonl"))[["score", "spans"]].isna().all(axis=None)


def test_jsonl_output_escapes_control_codes_and_line_separators(run_command):
    mt = "कमल\u2028\x85\x9b2J\x1b[2J"
    Path("in.jsonl").write_text(json.dumps({"src": "a lotus", "mt": mt, "ref": "कमल"}))
    for command in ("rerank", "score"):
        result = run_command(f"{command} --lang hi in.jsonl")
        assert (
            result.stdout.rstrip("\n").isprintable() and parse_jsonl(result.stdout)[0]["mt"] == mt
        )
    assert "does not read the references" in result.stderr


def test_score_under_torchrun_prints_each_row_once(run_command, models_directory):
    command_line = "score --lang hi -s src -t bad good"
    torchrun = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    program = ["--nproc-per-node=2", "--no-python", Path(sys.executable).with_name("indicqe")]
    command = [
        sys.executable,
        *torchrun,
        *program,
        *command_line.split(),
        "--model",
        models_directory / "kiwi",
    ]
    distributed_rows = parse_jsonl(subprocess.run(command, capture_output=True, check=True).stdout)
    single_process_rows = parse_jsonl(run_command(command_line).stdout)
    assert [row["score"] for row in distributed_rows] == pytest.approx(
        [row["score"] for row in single_process_rows], abs=1e-5
    )


@pytest.mark.parametrize("dev_kendall", [0.0, -0.2])
@pytest.mark.parametrize("architecture", ["kiwi", "cometref"])
def test_model_without_positive_dev_kendall_runs_only_raw(
    run_command, models_directory, architecture, dev_kendall
):
    directory = shutil.copytree(models_directory / architecture, Path("unlearned").resolve())
    config = json.loads((directory / "indicqe.json").read_bytes())
    config["history"]["dev_by_language"] = {"dev en-hi": dev_kendall}
    (directory / "indicqe.json").write_text(json.dumps(config))
    rated = pd.DataFrame({"src": SOURCES, "mt": GOOD, "ref": GOOD, "mqm": 1.0})
    rated.to_csv("rated.csv", index=False)
    model = indicqe.load(directory)
    calls = [
        partial(run_command, "score --lang hi rated.csv -o out.jsonl", directory),
        partial(run_command, "rerank --lang hi -s src -t good bad -o out.jsonl", directory),
        partial(run_command, "threshold --lang hi rated.csv", directory),
        partial(model.score, SOURCES, BAD, GOOD, lang="hi"),
        partial(model.compare, SOURCES, {"good": GOOD, "bad": BAD}, GOOD, lang="hi"),
        partial(model.rerank, SOURCES, zip(GOOD, BAD, strict=True), lang="hi"),
    ]
    for call in calls:
        with pytest.raises(IndicQEError, match=f"did not learn: .* is {dev_kendall:.3f}.*--raw"):
            call()
    assert not Path("out.jsonl").exists()
    raw = run_command("score --lang hi rated.csv --raw", directory).stdout
    assert raw == run_command("score --lang hi rated.csv --raw", architecture).stdout != ""


@pytest.mark.parametrize("arguments", ["score -s src -t good", "rerank -s src -t good bad"])
def test_device_option_reaches_the_model(run_command, arguments):
    with pytest.raises(IndicQEError, match="device is cuda:99, but torch"):
        run_command(f"{arguments} --lang hi --device cuda:99")


def test_load_uses_the_device_argument(models_directory):
    with pytest.raises(IndicQEError, match="device is cuda:99, but torch"):
        indicqe.load(models_directory / "kiwi", device="cuda:99")


@pytest.mark.parametrize(
    ("candidates", "message"),
    [
        ([GOOD], "sources has 2 texts and candidates has 1"),
        ([GOOD, []], r"candidates\[1\] is empty"),
    ],
)
def test_model_rerank_rejects_source_without_candidates(models_directory, candidates, message):
    with pytest.raises(IndicQEError, match=message):
        indicqe.load(models_directory / "kiwi").rerank(SOURCES[:2], candidates, lang="hi")


def test_each_row_gets_its_best_reference_in_files_tables_and_api(run_command, models_directory):
    first, second = [*GOOD[:3], *BAD[3:5], ""], [*BAD[:3], *GOOD[3:]]
    for name, texts in (("first", first), ("second", second)):
        Path(name).write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    model = indicqe.load(models_directory / "cometref")

    def score_with_api(references):
        return [segment.score for segment in model.score(SOURCES, GOOD, references, lang="hi")]

    expected = np.fmax(score_with_api(first), score_with_api(second))
    assert not np.allclose(expected, score_with_api(second), atol=1e-4)
    assert score_with_api(zip(first, second, strict=True)) == pytest.approx(expected, abs=1e-5)
    pd.DataFrame({"src": SOURCES, "mt": GOOD, "ref1": first, "Reference 2": second}).to_csv(
        "in.csv"
    )
    files = "-s src -t good"
    for arguments in (f"{files} -r first -r second", f"{files} -r second first", "in.csv"):
        result = run_command(f"score --lang hi {arguments} -o out.jsonl", "cometref")
        scores = [row["score"] for row in read_jsonl("out.jsonl")]
        assert scores == pytest.approx(expected, abs=1e-5) and "|refs:2" in result.stdout


def test_optional_references_reach_the_model_and_the_signature(run_command, monkeypatch):
    seen_references, predict_rows = set(), Ensemble.predict_rows

    def record_references(self, rows, *arguments):
        seen_references.update(rows["ref"])
        return predict_rows(self, rows.assign(ref=""), *arguments)

    monkeypatch.setattr(Ensemble, "uses_reference", True)
    monkeypatch.setattr(Ensemble, "predict_rows", record_references)
    pd.DataFrame({"src": SOURCES, "mt": GOOD, "ref": BAD, "mqm": 1}).to_csv("in.csv")
    assert "|refs:0" in run_command("score --lang hi -s src -t good").output
    for command in ("score", "rerank", "threshold"):
        seen_references.clear()
        output = run_command(f"{command} --lang hi in.csv").output
        assert seen_references == set(BAD)
        assert "|refs:1" in output and "does not read" not in output


def test_row_blank_on_both_sides_keeps_its_position_without_score(run_command):
    for name, texts in (("src", SOURCES), ("good", GOOD), ("bad", BAD)):
        Path(name).write_text("\n".join([texts[0], "", *texts[1:]]), encoding="utf-8")
    options = "--threshold 0 -o out.jsonl --summary means.json"
    result = run_command(f"score --lang hi -s src -t good {options}")
    scores = [row["score"] for row in read_jsonl("out.jsonl")]
    [system] = json.loads(Path("means.json").read_text())["systems"]
    assert scores.pop(1) is None and "accepted: 6 of 6 rows" in result.stdout
    assert (system["rows"], system["mean"]) == (6, pytest.approx(np.mean(scores)))
    for architecture in ("kiwi", "cometref"):
        chosen = parse_jsonl(
            run_command("rerank --lang hi -s src -t bad good", architecture).stdout
        )
        assert [row["score"] is None for row in chosen] == [False, True, *[False] * 5]


def test_threshold_gives_same_result_for_scores_and_error_measures(run_command):
    rated = make_toy_rows("rated", 40)[["src", "mt", "mqm"]].assign(lang="hi")
    rated["mqm"] = (rated["mqm"] * 8).round() / 8
    rated.assign(hter=1 - rated["mqm"]).to_csv("scores.csv")
    rated.assign(mqm=25 * (1 - rated["mqm"])).to_csv("points.csv")
    expected = run_command("threshold scores.csv --good 0.5 --json").stdout
    for options in (
        "scores.csv --label hter --good 0.5",
        "points.csv --lower-is-better --good 12.5",
    ):
        assert run_command(f"threshold {options} --json").stdout == expected
    with pytest.raises(IndicQEError, match="--lower-is-better if it holds penalty points"):
        run_command("threshold points.csv --good 5")


def test_glossary_and_script_reach_the_checks(run_command, models_directory):
    Path("terms.csv").write_text("source,target\nlotus,पंकज\n", encoding="utf-8")
    pd.DataFrame({"src": SOURCES, "mt": GOOD, "mqm": 1}).to_csv("in.csv")
    for command in ("score", "rerank"):
        rows = parse_jsonl(run_command(f"{command} --lang hi in.csv --glossary terms.csv").stdout)
        assert rows[0]["flags"] == ["wrong_term"]
    result = run_command("threshold --lang hi in.csv --glossary terms.csv --json")
    assert json.loads(result.stdout)["candidates"] == []
    model = indicqe.load(models_directory / "kiwi")
    assert model.score(SOURCES, GOOD, lang="hi", glossary="terms.csv")[0].flags == ["wrong_term"]
    for lang, expected in (("snd_Deva", False), ("sd-Arab-PK", True)):
        for arguments in ("score in.csv", "score -s src -t good", "rerank -s src -t good -n 1"):
            rows = parse_jsonl(run_command(f"{arguments} --lang {lang}").stdout)
            assert ("wrong_script" in rows[0]["flags"]) is expected


def test_empty_csv_rows_change_only_row_numbers(run_command):
    lines = [f"{src},{mt}\n" for src, mt in zip(SOURCES[:2], GOOD[:2], strict=True)]
    Path("clean.csv").write_text("src,mt\n" + "".join(lines), encoding="utf-8")
    Path("gaps.csv").write_text("src,mt\n" + ",\n\n".join(lines), encoding="utf-8")
    clean, gaps = (
        parse_jsonl(run_command(f"score --lang hi {name}.csv").stdout) for name in ("clean", "gaps")
    )
    assert [row.pop("row") for row in clean + gaps] == [2, 3, 2, 5]
    assert clean == gaps


def test_threshold_accepts_only_unedited_translations_by_default(run_command):
    table = pd.DataFrame({"src": SOURCES * 2, "mt": GOOD + BAD, "pe": GOOD * 2})
    table.to_csv("edits.csv", index=False)
    result = run_command("threshold --lang hi edits.csv")
    assert "50% of 12 rows are good: hter of 0 or less" in result.stdout
