"""HTER and word tags from post-edits."""

import random
from pathlib import Path

import pytest
from sacrebleu import TER

from indicqe.corpora.readers import read_corpus
from indicqe.corpora.readers.hter import compare_post_edit
from indicqe.evaluation.ratings import read_ratings
from indicqe.scoring.ratings import read_rated_rows
from indicqe.utils.errors import IndicQEError

EDITS = "src,mt,pe\nOne.,क ख ग घ,क च ग घ\nTwo.,क ख,क ख\nThree.,क ख ग,च\n"


@pytest.fixture
def write_csv(tmp_path):
    def write_text(text):
        Path(tmp_path, "a.csv").write_text(text, encoding="utf-8")
        return tmp_path / "a.csv"

    return write_text


def add_columns(header, *rows):
    lines = zip(EDITS.splitlines(), (header, *rows), strict=True)
    return "".join(f"{line},{cells}\n" for line, cells in lines)


def test_hter_equals_sacrebleu_and_untagged_words_are_in_post_edit():
    generator = random.Random(0)
    for _ in range(200):
        mt, pe = (
            " ".join(generator.choices("कखगघAa", k=generator.randint(minimum, 9)))
            for minimum in (0, 1)
        )
        hter, spans = compare_post_edit(mt, pe)
        assert hter == pytest.approx(min(TER().sentence_score(mt, [pe]).score / 100, 1))
        for span in reversed(spans):
            assert mt[span["start"] : span["end"]] == span["text"] != ""
            mt = mt[: span["start"]] + mt[span["end"] :]
        remaining_words = iter(pe.lower().split())
        assert all(word in remaining_words for word in mt.lower().split())


def test_hter_ignores_normal_form_and_limits_length():
    assert compare_post_edit("\u095eाइल  \u200b", "फ\u093cाइल") == (0, [])
    with pytest.raises(ValueError, match="500 words"):
        compare_post_edit("क " * 501, "ख")


def test_post_edits_give_score_and_spans_and_never_reference(write_csv):
    path = write_csv(add_columns("ref", "क च ग घ", "छ", ""))
    table = read_corpus(path, lang="hi", require=("src", "mt", "label"))
    assert table["score"].tolist() == [-0.25, 0, -1]
    assert [[span["text"] for span in spans] for spans in table["spans"]] == [["ख"], [], ["क ख ग"]]
    assert table["ref"].tolist() == ["", "छ", ""]
    assert read_rated_rows(path, None, "hi", "en")[0]["ref"].tolist() == ["", "छ", ""]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("src,Hindi,HTER\nOne.,क,12\nTwo.,ख,None\n", [-12]),
        (add_columns("hter", 0.1, 0.2, 0.3), [-0.1, -0.2, -0.3]),
        (add_columns("hter,score", "0,1", "0,2", "0,3"), [1, 2, 3]),
        (add_columns("score,flags,errors", "1,,", "1,,", "1,empty,"), [-0.25, 0, -1]),
    ],
)
def test_label_precedence(write_csv, text, expected):
    table = read_corpus(write_csv(text), require=("src", "mt", "label"))
    assert table["score"].tolist() == expected


def test_blank_post_edit_is_unrated(write_csv):
    path = write_csv(EDITS + "Four.,क,\n")
    assert read_corpus(path)["score"].isna().tolist() == [False, False, False, True]
    with pytest.raises(IndicQEError, match="row 5: no post-edit"):
        read_corpus(path, require=["label"])


def test_threshold_and_evaluate_use_hter_without_other_ratings(write_csv):
    path = write_csv(add_columns("score,flags,row,input_row", *["0.5,[],1,2"] * 3))
    _, ratings = read_rated_rows(path, None, "hi", "en")
    assert (ratings.name, ratings.tolist()) == ("hter", [0.25, 0, 1])
    result = read_ratings([path])
    assert (list(result.labels.values()), list(result.scores)) == (["hter"], ["score"])
    assert result.rows["human 0"].tolist() == [-0.25, 0, -1]

    path = write_csv(add_columns("da,comet", "1,1", "2,2", "3,3"))
    assert read_rated_rows(path, None, "hi", "en")[1].name == "da"
    assert read_rated_rows(path, "hter", "hi", "en")[1].tolist() == [0.25, 0, 1]
    assert list(read_ratings([path]).scores) == ["comet"]
    assert read_ratings([path], human=["hter"]).rows["human 0"].tolist() == [-0.25, 0, -1]
