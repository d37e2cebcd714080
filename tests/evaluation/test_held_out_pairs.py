"""The held-out challenge pairs, made from the embedded sample."""

from pathlib import Path

import pytest

from indicqe.corpora.public import load_corpus
from indicqe.evaluation.held_out.kinds import KINDS, SAMPLE_HELD_OUT
from indicqe.evaluation.held_out.pairs import make_held_out_pairs
from indicqe.segments import concat_tables, make_table
from indicqe.text import normalise_table

MAX_PAIRS = 4


@pytest.fixture(scope="module")
def held_out():
    """Hindi and Marathi pairs with the same sources, and their MT output."""
    rows = normalise_table(load_corpus("sample-train", Path()).table)
    rows = rows[rows["lang"].isin(["hi", "mr"])]
    return concat_tables([rows.assign(mt="").drop_duplicates(["lang", "src"]), rows])


@pytest.fixture(scope="module")
def pairs(held_out):
    return make_held_out_pairs(held_out, make_table(), ["mr", "or"], MAX_PAIRS)


def test_each_kind_has_at_most_max_pairs_with_distinct_sources(pairs):
    assert pairs["id"].is_unique
    assert set(zip(pairs["lang"], pairs["origin"], pairs["ref"], strict=True)) == {
        ("mr", SAMPLE_HELD_OUT, "")
    }
    counts = pairs["system"].value_counts()
    assert set(counts.index) <= {"good", *KINDS}
    assert counts.drop("good").max() == MAX_PAIRS
    assert counts[["wrong_language", "weak_mt", "negation"]].tolist() == [MAX_PAIRS] * 3
    original_sources = pairs["src"].where(pairs["system"] == "good").ffill()
    assert not pairs.assign(src=original_sources).duplicated(["system", "src"]).any()
    assert 3 * MAX_PAIRS <= counts["good"] < counts.drop("good").sum()


def test_corrupted_row_follows_its_human_original_and_has_gold_spans(held_out, pairs):
    human_pairs = set(zip(held_out["src"], held_out["ref"], strict=True))
    for row in pairs.itertuples():
        if row.system == "good":
            original = row
            assert row.spans == []
            continue
        assert (row.src == original.src) != (row.mt == original.mt)
        assert (original.src, original.mt) in human_pairs or row.system == "short_string"
        assert bool(row.spans) == (row.system != "weak_mt")
        for span in row.spans or ():
            assert getattr(row, span["side"])[span["start"] : span["end"]] == span["text"] != ""


def test_pairs_depend_on_neither_row_order_nor_other_targets(held_out, pairs):
    shuffled = held_out.sample(frac=1, random_state=0)
    both = make_held_out_pairs(shuffled, make_table(), ["hi", "mr"], MAX_PAIRS)
    assert both[both["lang"] == "mr"].reset_index(drop=True).equals(pairs)


def test_zero_pairs_or_no_text_gives_empty_table(held_out):
    assert make_held_out_pairs(held_out, held_out, ["mr"], 0).empty
    assert make_held_out_pairs(make_table(), held_out, ["mr"], MAX_PAIRS).empty
