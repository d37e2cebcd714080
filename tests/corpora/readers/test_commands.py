"""`indicqe convert` and the import_corpus stage."""

import json
import runpy
import sys
from pathlib import Path

import pytest
from ruamel.yaml import YAML
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.segments import read_table
from indicqe.utils.errors import IndicQEError

ROOT = Path(__file__).parents[3]
FILES = {
    "rated.csv": "src,mt,score\nOpen it.,खोलो\u2028।,0.1\nClose it.,,-2\n",
    "half.csv": "src,mt,score\nOpen it.,खोलो।,\nClose it.,बंद करो।,good\n",
    "pairs.tsv": "source\ttranslation\nOpen it.\tଖୋଲ।\n",
    "unnamed.csv": "src,output\nOpen it.,खोलो।\n",
    "a.en": "Open it.\n",
    "a.or": "ଖୋଲ।\n",
    "a.da": "71,5\n",
}


@pytest.fixture(autouse=True)
def input_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def run_convert(arguments):
    result = CliRunner().invoke(app, ["convert", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in Path(arguments.split()[-1]).read_bytes().splitlines()]


def test_convert_is_idempotent():
    rows = run_convert("rated.csv --lang hin -o one.jsonl")
    assert [(row["id"], row["lang"], row["mt"], row["score"]) for row in rows] == [
        ("rated:2", "hi", "खोलो\u2028।", 0.1),
        ("rated:3", "hi", "", -2),
    ]
    run_convert("one.jsonl -o two.jsonl")
    assert Path("one.jsonl").read_bytes() == Path("two.jsonl").read_bytes()
    with pytest.raises(IndicQEError, match="also an input"):
        run_convert("one.jsonl -o ./one.jsonl")


def test_convert_reads_aligned_files():
    [row] = run_convert("-s a.en -r a.or --lang Odia -o out.jsonl")
    assert (row["src"], row["mt"], row["ref"], row["lang"]) == ("Open it.", "", "ଖୋଲ।", "or")


def test_convert_skips_bad_rows_on_request():
    assert [row["id"] for row in run_convert("half.csv --skip-bad-rows -o out.jsonl")] == ["half:2"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("half.csv -o out.jsonl", "row 3"),
        ("unnamed.csv -o out.jsonl", "no translations"),
        ("absent.csv -o out.jsonl", "no such file"),
        ("rated.csv -s a.en -o out.jsonl", "either a table"),
        ("-s a.en -o out.jsonl", "either a table"),
        ("rated.csv -o out.csv", "output is JSONL"),
    ],
)
def test_failed_convert_writes_no_file(arguments, message):
    with pytest.raises(IndicQEError, match=message):
        run_convert(arguments)
    assert sorted(path.name for path in Path().iterdir()) == sorted(FILES)


@pytest.fixture
def import_corpus(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    monkeypatch.setattr(sys, "argv", ["import_corpus", "mine"])

    def run_stage(**corpus):
        yaml = YAML(typ="safe")
        params = yaml.load(ROOT / "params.yaml") | {"corpora": {"mine": corpus}}
        yaml.dump(params, Path("params.yaml"))
        runpy.run_path(str(ROOT / "stages/import_corpus.py"), run_name="__main__")
        return read_table(Path("artifacts/raw/own/mine.parquet"))

    return run_stage


def test_import_corpus_reads_parallel_translations_as_references(import_corpus):
    [row] = import_corpus(use="seed", lang="Odia", path="pairs.tsv").itertuples()
    assert (row.id, row.origin, row.lang, row.mt, row.ref) == ("mine:2", "mine", "or", "", "ଖୋଲ।")


def test_import_corpus_reads_ratings_from_aligned_files(import_corpus):
    files = {"src": "a.en", "mt": "a.or", "score": "a.da"}
    [row] = import_corpus(use="test", lang="or", path=".", files=files).itertuples()
    assert (row.id, row.mt, row.score) == ("mine:1", "ଖୋଲ।", 71.5)


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({"use": "seed", "path": "rated.csv"}, "rated.csv: no ref column"),
        ({"use": "train", "path": "pairs.tsv"}, "pairs.tsv: no label column"),
        ({"use": "train", "path": "half.csv"}, "half.csv, row 2: no rating"),
        ({"use": "dev", "path": "rated.csv", "lang": None}, "no lang or lp column"),
        ({"use": "seed", "path": "."}, "needs `files`"),
        ({"use": "seed", "path": ".", "files": {"src": "a.en", "mt": "a.or"}}, "files lacks ref"),
    ],
)
def test_import_corpus_exits_if_use_lacks_required_column(import_corpus, corpus, message):
    with pytest.raises(SystemExit, match=message):
        import_corpus(**{"lang": "hi", **corpus})


def test_convert_rejects_repeated_path_option():
    arguments = "convert -s a.en -r a.or --ref a.or --lang or -o out.jsonl"
    result = CliRunner().invoke(app, arguments.split())
    assert result.exit_code == 2 and "takes one path" in result.stderr


@pytest.mark.parametrize("use", ["train", "dev", "test"])
def test_import_corpus_and_convert_read_aligned_post_edits(import_corpus, use):
    Path("a.pe").write_text("ଏହା ଖୋଲ।\n", encoding="utf-8")
    files = {"src": "a.en", "mt": "a.or", "pe": "a.pe"}
    [row] = import_corpus(use=use, lang="or", path=".", files=files).itertuples()
    assert (row.score, row.spans, row.ref) == (-0.5, [], "")
    assert run_convert("-s a.en -t a.or --pe a.pe -o out.jsonl")[0]["score"] == -0.5
