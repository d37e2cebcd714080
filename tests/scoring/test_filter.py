import gzip
from pathlib import Path

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from indicqe.cli.filter import filter_pairs
from indicqe.scoring import filter as filter_module
from indicqe.scoring.scorer import Scorer
from indicqe.serialization.directory import save_ensemble
from indicqe.utils.errors import IndicQEError

pytestmark = pytest.mark.filterwarnings("ignore:Unrelated translations")

GOOD, BAD = "कमल कमल कमल", "झझझ झझझ झझझ"
PAIRS = [
    ("a lotus 0", f"{BAD} 0"),
    (' "a  lotus" 1 ', f'"{GOOD}"\u00a01 '),
    ("", ""),
    ("a lotus 3", ""),
    ("a lotus 4", f"{BAD} 4"),
    ("a lotus\u20285", f"{GOOD} 5"),
]
SOURCES, TARGETS = zip(*PAIRS, strict=True)
FILES = "-s in.en.gz -t in.hi"


def encode_lines(lines, terminator="\n"):
    return "".join(line + terminator for line in lines).encode()


@pytest.fixture(scope="module")
def model_directory(train, tmp_path_factory):
    directory = tmp_path_factory.mktemp("filter") / "model"
    save_ensemble(train("kiwi", epochs=3), directory, {})
    return directory


@pytest.fixture
def run_command(model_directory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(filter_module, "BATCH_ROWS", 4)
    Path("in.en.gz").write_bytes(gzip.compress(encode_lines(SOURCES)))
    Path("in.hi").write_bytes(encode_lines(TARGETS, "\r\n"))
    app = typer.Typer()
    app.command()(filter_pairs)

    def invoke_command(options):
        arguments = ["-m", str(model_directory), "--lang", "Hindi", *options.split()]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return invoke_command


@pytest.mark.parametrize("keep", ["2", "33.3%"])
def test_best_lines_are_written_unchanged_in_input_order(run_command, keep):
    result = run_command(f"{FILES} --keep {keep} -o out/kept.v1")
    assert Path("out/kept.v1.en").read_bytes() == encode_lines([SOURCES[1], SOURCES[5]])
    assert Path("out/kept.v1.hi").read_bytes() == encode_lines([TARGETS[1], TARGETS[5]])
    assert result.stdout.splitlines()[:4] == [
        "kept: 2 of 6 pairs (33.3%), in out/kept.v1.en and out/kept.v1.hi",
        "dropped as failures: 1 (empty 1)",
        "dropped without a score: 1 (blank 1)",
        "dropped by rank: 2",
    ]


def test_failed_and_unscored_rows_never_fill_the_quota(run_command):
    result = run_command(f"{FILES} --keep 100% -o kept")
    assert Path("kept.hi").read_bytes() == encode_lines(TARGETS[:2] + TARGETS[4:])
    assert "--keep requests 6 pairs, but only 4" in result.stdout


@pytest.mark.parametrize(
    ("header", "step"), [([], 1), (["source\ttarget"], 1), (["Hindi\tEnglish"], -1)]
)
def test_tsv_keeps_its_header_and_column_order(run_command, header, step):
    lines = ["\t".join(pair[::step]) for pair in PAIRS]
    Path("in.tsv").write_bytes(encode_lines([*header, *lines, ""]))
    run_command("in.tsv --keep 2 -o kept")
    assert Path("kept.tsv").read_bytes() == encode_lines([*header, lines[1], lines[5]])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-s in.en.gz -t short.hi --keep 1 -o kept", "differ in length from row 6"),
        ("-s in.en.gz -t missing.hi --keep 1 -o kept", "missing.hi: No such file"),
        ("-s in.en.gz --keep 1 -o kept", "give either"),
        (f"{FILES} --keep 1 -o in", "in.hi is also an input"),
        (f"{FILES} --keep 1 -o .", "is a directory"),
        ("wide.tsv --keep 1 -o wide.tsv", "wide.tsv is also an input"),
        ("wide.tsv --keep 1 -o kept", "wide.tsv, row 2: expected 2 .* found 3"),
        ("header.tsv --keep 1 -o kept", "header.tsv: no rows of data"),
        ("header.tsv --src-lang ta --keep 1 -o kept", "no column for the source language ta"),
        *(
            (f"{FILES} --keep={keep} -o kept", "--keep is")
            for keep in ("0", "0%", "0.5", "101%", "-1", "half")
        ),
    ],
)
def test_invalid_input_is_rejected_before_model_loads(run_command, monkeypatch, options, message):
    monkeypatch.setattr(filter_module, "load_scorer", None)
    Path("short.hi").write_bytes(encode_lines(TARGETS[:5]))
    Path("wide.tsv").write_bytes(encode_lines([f"a lotus\t{GOOD}", f"a\tlotus\t{GOOD}"]))
    Path("header.tsv").write_bytes(encode_lines(["en\thi"]))
    with pytest.raises(IndicQEError, match=message):
        run_command(options)
    assert not list(Path().glob("kept*"))


def test_input_modified_during_scoring_leaves_old_outputs(run_command, monkeypatch):
    def score_and_modify_input(scorer, rows, words):
        if len(rows) < filter_module.BATCH_ROWS:
            Path("in.hi").write_bytes(encode_lines(TARGETS[::-1]))
        return rows.assign(score=np.ones(len(rows)), flags=[[] for _ in rows.index])

    monkeypatch.setattr(Scorer, "score", score_and_modify_input)
    Path("kept.en").write_text("old\n")
    with pytest.raises(IndicQEError, match="changed during scoring"):
        run_command(f"{FILES} --keep 2 -o kept")
    assert Path("kept.en").read_text() == "old\n"
    assert sorted(path.name for path in Path().iterdir()) == ["in.en.gz", "in.hi", "kept.en"]
