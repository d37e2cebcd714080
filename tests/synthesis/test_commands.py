"""`indicqe synth`, and the profile, synthesize and realism stages."""

import json
import runpy
from pathlib import Path

import pandas as pd
import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.corpora.public import load_corpus
from indicqe.segments import make_span, make_table, read_table, write_table
from indicqe.synthesis.exports import write_comet_csv, write_word_tags
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[2]
PARALLEL_CORPUS = load_corpus("sample-seed", Path()).table
TRAIN_ROWS = load_corpus("sample-train", Path()).table
KANNADA_PAIRS = PARALLEL_CORPUS[PARALLEL_CORPUS["lang"] == "kn"]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT)
    Path("a.en").write_text("\n".join([*KANNADA_PAIRS["src"], "Bad pair.", ""]), encoding="utf-8")
    Path("a.kn").write_text(
        "\n".join([*KANNADA_PAIRS["ref"], "Not Kannada.", ""]), encoding="utf-8"
    )


def run_synth(*options):
    arguments = ["synth", "--lang", "Kannada", "-s", "a.en", "-r", "a.kn", "--rows", "80", *options]
    arguments[1:1] = ["--generator", "plain"]
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_synth_writes_same_rows_in_each_format():
    result = run_synth("-o", "out.jsonl")
    assert f"wrong script: 1 (the first is line {len(KANNADA_PAIRS) + 1})" in result.output
    rows = pd.read_json("out.jsonl", lines=True, precise_float=True)
    assert len(rows) == 80 and set(rows["src"]) == set(KANNADA_PAIRS["src"])

    run_synth("-o", "out.csv")
    comet_rows = pd.read_csv("out.csv", keep_default_na=False)
    assert comet_rows.to_numpy().tolist() == rows[["src", "mt", "mqm"]].to_numpy().tolist()
    assert list(comet_rows) == ["src", "mt", "score"]

    run_synth("-o", "tags", "--format", "tags")
    tags = Path("tags/synthetic.tags").read_text(encoding="utf-8").splitlines()
    has_mt_span = [any(span["side"] == "mt" for span in spans) for spans in rows["spans"]]
    assert ["BAD" in line for line in tags] == has_mt_span


def test_synth_mixes_kinds_and_writes_originals():
    run_synth("-o", "out.jsonl", "--mix", "mqm=3, fact")
    rows = pd.read_json("out.jsonl", lines=True)
    assert rows["system"].str.startswith("fact:").sum() == 20
    assert set(rows["original_src"]) >= set(KANNADA_PAIRS["src"]) and rows["original_mt"].all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.en"], "also an input"),
        (["-o", "out.txt"], "ending in .jsonl"),
        (["-o", "a.en", "--format", "tags"], "go into a folder"),
        (["-o", "out.csv", "--format", "cometref"], "no row has a reference"),
        (["-o", "out.jsonl", "--lang", "ta"], "no usable pair from en into ta"),
        (["-o", "out.jsonl", "--rows", "10000001"], "the limit is 10,000,000"),
        (["-o", "out.jsonl", "--blunt-share", "nan"], "from 0 to 1"),
        *(
            (["-o", "out.jsonl", "--mix", mix], "expected KIND=WEIGHT")
            for mix in ("language=1", "mqm=-1", "mqm=0", "mqm=nan", "mqm=", "mqm,mqm")
        ),
    ],
)
def test_synth_rejects_invalid_options_without_writing(options, message):
    contents_before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(IndicQEError, match=message):
        run_synth(*options)
    assert {path: path.read_bytes() for path in Path().iterdir()} == contents_before


def test_exports_write_expected_tags_and_csv():
    src, mt = "Go home, now.", "घर, जाओ।"
    spans = [
        make_span(src, 9, 12, "src", "omission", "low"),
        make_span(mt, 4, 7, "mt", "grammar", "low"),
    ]
    row = {"src": src, "mt": mt, "mqm": 0.92, "spans": spans}
    table = make_table([row, {**row, "ref": "अब घर जाइए।"}])
    write_word_tags([table[:1]], Path("tags"))
    assert {path.suffix: path.read_text(encoding="utf-8") for path in Path("tags").iterdir()} == {
        ".src": "Go home , now .\n",
        ".source_tags": "OK OK OK BAD OK\n",
        ".mt": "घर , जाओ ।\n",
        ".tags": "OK OK BAD OK\n",
    }
    assert write_comet_csv([table], Path("out.csv"), with_reference=True) == 1
    assert pd.read_csv("out.csv").to_dict("records") == [
        {"src": src, "mt": mt, "ref": "अब घर जाइए।", "score": 0.92}
    ]


def run_stages(train=TRAIN_ROWS, parallel_corpus=PARALLEL_CORPUS, unseen=(), mix=None, **overrides):
    params = YAML(typ="safe").load(ROOT / "params.yaml") | {"preset": "sample", **overrides}
    params["presets"]["sample"]["synthesis"] |= {"generator": "plain", "mix": mix or {"mqm": 1}}
    params["presets"]["sample"]["synthesis"]["balance"] = "equal"
    params["presets"]["sample"]["data"]["unseen"] += unseen
    YAML().dump(params, Path("params.yaml"))
    for name, table in (
        ("prepared/train", train),
        ("prepared/seed", parallel_corpus),
        ("prepared/text", make_table()),
        ("prepared/machine", make_table()),
        ("seed-pairs", parallel_corpus),
    ):
        write_table(table, Path(f"artifacts/{name}.parquet"))
    for stage in ("profile", "synthesize", "realism"):
        runpy.run_module(f"stages.{stage}")["main"]()
    return [
        json.loads(Path(f"metrics/{name}.json").read_bytes()) for name in ("profiles", "realism")
    ]


def test_stages_write_profiles_and_report_for_sample():
    profiles, report = run_stages(
        parallel_corpus=PARALLEL_CORPUS.assign(src=PARALLEL_CORPUS["src"] + " <b>|"),
        mix={"mqm": 3, "fact": 1},
        synth_scale="2x",
        relatives={"mai": {"hi": 1}},
    )
    assert profiles["targets"]["mai"]["types"] == profiles["fitted"]["hi"]["types"]
    assert list(profiles["targets"]["kn"]["mix"]) == ["ml", "ta"]
    rows = read_table(Path("artifacts/synthetic.parquet"))
    assert rows["system"].str.startswith("fact:").any()
    rows = rows[rows["system"].str.startswith("plain:")]
    assert report["rows"] == len(rows) > 0 and report["undefined"] == {}
    assert sum(use["errors"] for use in report["operators"].values()) == sum(
        map(len, rows["spans"])
    )
    assert 0 < report["classifier"]["auc"]["characters"]["with errors"] < 1
    markdown = Path("metrics/realism.md").read_text(encoding="utf-8")
    assert r"\<b\>\|" in markdown and "<b>" not in markdown


def test_realism_report_explains_undefined_sections_at_zero_scale():
    _, report = run_stages(synth_scale="0x")
    assert read_table(Path("artifacts/synthetic.parquet")).empty
    assert report["classifier"] is None and "no synthetic rows" in report["undefined"]["classifier"]
    assert "Undefined: there are no synthetic rows" in Path("metrics/realism.md").read_text("utf-8")


def test_profile_stage_falls_back_to_packaged_profiles_without_unseen_languages():
    profiles, report = run_stages(train=TRAIN_ROWS.assign(spans=None), unseen=["hi"])
    assert "shipped" in profiles["fitted_on"]
    assert list(profiles["fitted"]) == ["gu", "ml", "mr", "ta"]
    assert list(profiles["targets"]["mai"]["mix"]) == ["gu", "mr"]
    assert "no training language has 10 sources" in report["undefined"]["classifier"]
