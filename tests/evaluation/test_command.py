import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from typer.testing import CliRunner

from indicqe.cli import app
from indicqe.evaluation.ratings import MAX_METRICS, read_ratings
from indicqe.utils.errors import IndicQEError


@pytest.fixture
def table():
    rng = np.random.default_rng(0)
    human = rng.normal(size=60).round(2)
    return pd.DataFrame(
        {
            "source": [f"sentence {index // 3}" for index in range(60)],
            "mt": [f"वाक्य {index}" for index in range(60)],
            "lang": ["hi"] * 30 + ["Tamil"] * 30,
            "system": ["a", "b", "c"] * 20,
            "human": human,
            "good": (human + rng.normal(0, 0.2, 60)).round(3),
            "errors": rng.random(60).round(3),
        }
    )


def invoke_evaluate(*arguments):
    return CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def test_evaluate_command_writes_statistics_and_prints_significance(table, tmp_path):
    table.to_csv(tmp_path / "mine.csv")
    result = invoke_evaluate(
        tmp_path / "mine.csv", "--lower-is-better", "errors", "-o", tmp_path / "out"
    )
    [comparison] = [line.split() for line in result.stdout.splitlines() if " better " in line]
    assert comparison[:3] == ["good", "errors", "better"]
    results = pd.read_csv(tmp_path / "out" / "results.csv")
    assert set(results["system"]) == {"good", "errors"}
    assert (set(results["label"]), results["statistic"].nunique()) == ({"human"}, 7)
    value = results.set_index(["system", "lang", "statistic"])["value"]["errors", "ta", "kendall"]
    expected = stats.kendalltau(-table["errors"][30:], table["human"][30:]).statistic
    assert value == pytest.approx(expected, abs=1e-4)
    signatures = json.loads((tmp_path / "out" / "signatures.json").read_bytes())
    assert signatures["testsets"]["mine"]["rows"] == 60


@pytest.mark.parametrize("options", [{}, {"sep": "\t"}, {"sep": ";", "decimal": ","}])
def test_read_ratings_accepts_csv_without_text_columns(table, tmp_path, options):
    textless_table = table.assign(source=np.arange(60) // 3).rename(columns={"source": "item"})
    path = tmp_path / "bare.csv"
    path.write_text(
        "Scores of May\n\n" + textless_table.drop(columns="mt").to_csv(index=False, **options)
    )
    ratings = read_ratings([path], source="item", higher_is_better=["errors"])
    assert {name: list(scores) for name, scores in ratings.scores.items()} == {
        name: list(table[name]) for name in ("good", "errors")
    }
    assert ratings.rows["source"].nunique() == 20


def test_read_ratings_accepts_workbook_without_text_columns(table, tmp_path):
    table[["human", "good"]].to_excel(tmp_path / "bare.xlsx", index=False, startrow=2)
    assert read_ratings([tmp_path / "bare.xlsx"]).scores["good"].tolist() == table["good"].tolist()


def test_evaluate_command_warns_when_table_has_no_source_column(table, tmp_path):
    table[["human", "good"]].to_csv(tmp_path / "two.csv", index=False)
    result = invoke_evaluate(tmp_path / "two.csv")
    assert f"{stats.kendalltau(table['good'], table['human']).statistic:.3f} [" in result.stdout
    assert "--source" in result.stderr


def test_read_ratings_treats_score_column_of_score_output_as_metric(table, tmp_path):
    rated_table = table.drop(columns=["good", "errors"]).rename(columns={"human": "input_score"})
    files = [tmp_path / name for name in ("ratings.csv", "one.jsonl", "two.jsonl")]
    rated_table.rename(columns={"input_score": "score"}).to_csv(files[0], index=False)
    for path, column in zip(files[1:], ("good", "errors"), strict=True):
        scored_table = rated_table.assign(score=table[column], flags=[[]] * 60, spans=[[]] * 60)
        scored_table.to_json(path, orient="records", lines=True)
    single_file, multi_file = read_ratings(files[1:2]), read_ratings(files)
    assert (list(single_file.labels.values()), list(single_file.scores)) == (
        ["input_score"],
        ["score"],
    )
    assert (list(multi_file.labels.values()), list(multi_file.scores)) == (
        ["score"],
        ["one", "two"],
    )
    assert multi_file.scores["two"].tolist() == table["errors"].tolist()

    scored_table.drop(columns="input_score").iloc[::-1].to_json(
        files[2], orient="records", lines=True
    )
    with pytest.raises(IndicQEError, match="no column of human scores"):
        read_ratings(files[2:])
    with pytest.raises(IndicQEError, match=r"two.jsonl, row 1: column 'source' is not as in"):
        read_ratings(files)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("human,m\n1,2\n2,n/a\n3,4\n", "row 3: column 'm': 'n/a' is not a number"),
        ("human,m\n1,2\n2\n", "row 3: the header has 2 columns and this row has 1"),
        ("id,human,m\na,1,2\nb,2,3\nTotal,3,5\n", "row 4: a row of totals"),
        ("mine,theirs\n1,2\n", "no column of human scores.*'mine', 'theirs' with --human"),
        ("src,human\na,1\n", "no column of metric scores"),
        ("human,m\n1,50%\n2,60\n", "row 3: column 'm': '60' has no % sign"),
        ("1,2\nhuman,m\n3,4\n", "row 1: this looks like data"),
        ("", "no rows of data"),
    ],
)
def test_read_ratings_rejects_invalid_table_with_cause(tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(IndicQEError, match=message):
        read_ratings([tmp_path / "bad.csv"])


def test_read_ratings_rejects_too_many_metrics(tmp_path):
    path = tmp_path / "wide.csv"
    metrics = {f"metric{index}": [1, 2] for index in range(MAX_METRICS + 1)}
    pd.DataFrame({"human": [1, 2], **metrics}).to_csv(path, index=False)
    with pytest.raises(
        IndicQEError, match=r"wide\.csv: 101 metric columns exceed the limit of 100"
    ):
        read_ratings([path])


def test_evaluate_command_reports_missing_score_and_escapes_metric_names(table, tmp_path):
    name = "=[red]1\x1b[2J"
    table[name] = table["good"].where(table.index != 4)
    table.to_csv(tmp_path / "results.csv", index=False)
    result = invoke_evaluate(tmp_path / "results.csv", "-o", tmp_path / "out")
    assert "1 of 30 rows have no score" in " ".join(result.stdout.split())
    assert ("=[red]1" in result.stdout, "\x1b" in result.stdout) == (True, False)
    assert f"'{name}" in set(pd.read_csv(tmp_path / "out" / "comparisons.csv")["b"])
    with pytest.raises(IndicQEError, match="also an input"):
        invoke_evaluate(tmp_path / "results.csv", "-o", tmp_path)


def test_read_ratings_orients_error_measures_and_requires_direction_of_mqm_points(tmp_path):
    path = tmp_path / "points.csv"
    path.write_text("mqm,comet,TER\n0,0.9,10\n5,0.5,40\n25,0.1,90\n")
    with pytest.raises(IndicQEError, match="'mqm' ranges from 0 to 25; use --lower-is-better"):
        read_ratings([path])
    penalties = read_ratings([path], lower_is_better=["mqm"])
    assert penalties.rows["human 0"].tolist() == [0, -5, -25]
    assert penalties.scores["TER"].tolist() == [-10, -40, -90]
    scores = read_ratings([path], higher_is_better=["mqm", "ter"])
    assert scores.rows["human 0"].tolist() == [0, 5, 25]
    assert scores.scores["TER"].tolist() == [10, 40, 90]


def test_read_ratings_reads_or_reports_every_column_with_numbers(tmp_path, capsys):
    path = tmp_path / "mixed.csv"
    path.write_text(
        "human,percent,sparse,failed,units,note\n"
        "1,50%,None,n/a,3/5,fine\n2,7.5 %,None,n/a,4/5,poor\nNone,0,0.5,0.5,5/5,fine\n"
    )
    scores = read_ratings([path]).scores
    np.testing.assert_equal(scores, {"percent": [0.5, 0.075, 0], "sparse": [np.nan, np.nan, 0.5]})
    assert [line.split("'")[1] for line in capsys.readouterr().err.splitlines()] == [
        "failed",
        "units",
    ]


def test_row_blank_on_both_sides_is_left_out_of_evaluation(table, tmp_path):
    table.loc[0, ["source", "mt", "good"]] = ["", "", np.nan]
    table.drop(columns="errors").to_csv(tmp_path / "blank.csv")
    results = read_ratings([tmp_path / "blank.csv"]).evaluate().results
    assert results["n"].max() == 59 and results["value"].notna().all()
