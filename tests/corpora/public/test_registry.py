import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.public import CORPORA, find_corpus, load_corpus
from indicqe.corpora.public.wmt import convert_tags_to_spans
from indicqe.mqm import ERROR_TYPES, SEVERITIES, UNKNOWN_SEVERITY
from indicqe.text import make_source_key
from indicqe.utils.errors import IndicQEError

DOCS_PAGE = (Path(__file__).parents[3] / "docs" / "corpora.md").read_text(encoding="utf-8")
load_cached = cache(load_corpus)


def get_documented_counts(name):
    """Return the released and rejected row counts of the corpus `name` in docs/corpora.md."""
    match = regex.search(rf"^\| `{name}` \|[^|]*\| ([\d,]+) \|(?: (\d+) \|)?", DOCS_PAGE, regex.M)
    return int(match[1].replace(",", "")), int(match[2] or 0)


@pytest.mark.parametrize("name", CORPORA)
def test_load_corpus_matches_documented_counts_and_has_valid_spans(name, request):
    corpus = CORPORA[name]
    loaded_corpus = load_cached(
        name, request.getfixturevalue("public_data") if corpus.files else Path()
    )
    table = loaded_corpus.table
    assert (len(loaded_corpus.raw), len(loaded_corpus.rejected_rows)) == get_documented_counts(name)
    assert sorted([*table["id"], *loaded_corpus.rejected_rows["id"]]) == sorted(
        set(loaded_corpus.raw["id"])
    )
    assert set(table["lang"]) == set(corpus.languages)
    assert set(table["origin"]) == {name}
    assert table["da"].notna().any() == corpus.rated
    assert (table["mt"] != "").all() == (corpus.content in ("rated", "machine"))
    assert corpus.citation in DOCS_PAGE or corpus.model_written
    for row in (*loaded_corpus.raw.itertuples(), *table.itertuples()):
        for span in row.spans or ():
            assert span["text"] == getattr(row, span["side"])[span["start"] : span["end"]]
            assert span["type"] in ERROR_TYPES
            assert span["severity"] in (*SEVERITIES, UNKNOWN_SEVERITY)


def test_find_corpus_lists_corpora_for_unknown_name():
    with pytest.raises(IndicQEError, match=r"'flores'.*flores-dev, flores-devtest"):
        find_corpus("flores")


def test_load_corpus_names_missing_file(tmp_path):
    with pytest.raises(IndicQEError, match=r"bpcc needs .*val\.eng_Latn"):
        load_corpus("bpcc", tmp_path)


@pytest.mark.skipif(sys.version_info < (3, 15), reason="lazy imports need Python 3.15")
def test_registry_does_not_import_pandas():
    script = "import sys, indicqe.corpora.public; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_load_corpus_filters_languages_without_changing_ids():
    all_rows = load_corpus("sample-train", Path()).table
    tamil_rows = load_corpus("sample-train", Path(), ["ta", "or"]).table
    assert tamil_rows["id"].tolist() == all_rows.loc[all_rows["lang"] == "ta", "id"].tolist()
    assert load_corpus("sample-train", Path(), ["or"]).table.empty


def test_sample_markup_becomes_spans_and_mqm_score():
    row = load_corpus("sample-zero-shot", Path(), ["mai"]).table.iloc[2]
    assert row["mt"] == "ट्रेन दू दिन पहिने चलि रहल अछि।"
    assert [(span["text"], span["side"], span["severity"]) for span in row["spans"]] == [
        ("दिन", "mt", "high"),
        ("पहिने", "mt", "very_high"),
        ("to Delhi", "src", "medium"),
    ]
    assert row["mqm"] == (25 - 4 - 5 - 2) / 25


@given(st.lists(st.tuples(st.text("कखग", min_size=1), st.booleans()), min_size=1, max_size=8))
def test_convert_tags_to_spans_covers_exactly_bad_words(tagged_words):
    words = [word for word, _ in tagged_words]
    tags = ["BAD" if is_bad else "OK" for _, is_bad in tagged_words]
    spans = convert_tags_to_spans(
        " ".join(words) + ".", [*words, ".", "<EOS>"], [*tags, "OK", "BAD"]
    )
    covered_words = [word for span in spans for word in span["text"].split()]
    assert covered_words == [word for word, is_bad in tagged_words if is_bad]


def test_convert_tags_to_spans_returns_none_on_length_mismatch():
    assert convert_tags_to_spans("a b", ["a", "b"], ["BAD"]) is None


def test_wmt23_hallucinations_have_span_and_no_score(public_data):
    table = load_cached("wmt23-test", public_data).table
    hallucinations = table[table["da"].isna()]
    assert hallucinations.groupby("lang").size().tolist() == [75, 74, 86, 75, 75]
    assert hallucinations.index.equals(table.index[table["spans"].notna()])
    assert {span["type"] for spans in hallucinations["spans"] for span in spans} == {
        "non_translation"
    }


def test_mlqe_pe_translates_into_english(public_data):
    table = load_cached("mlqe-pe-train", public_data).table
    assert table.groupby("src_lang").size().to_dict() == {"et": 7000, "ne": 7000, "si": 7000}


@pytest.mark.parametrize("split", ["train", "dev", "test", "zero-shot"])
def test_indicmt_repair_changes_only_spacing_and_unifies_spellings(public_data, split):
    loaded_corpus = load_cached(f"indicmt-{split}", public_data)
    table = loaded_corpus.table.set_index("id")
    raw = loaded_corpus.raw.set_index("id").loc[table.index]
    assert ["".join(mt.split()) for mt in table["mt"]] == ["".join(mt.split()) for mt in raw["mt"]]
    assert table[["mqm", "da"]].equals(raw[["mqm", "da"]])
    assert not (table["src"] + table["mt"]).str.contains("\xa0").any()
    assert table["src"].nunique() == table["src"].map(make_source_key).nunique()
    assert (table["ref"].str.strip().groupby([table["lang"], table["src"]]).nunique() == 1).all()
    assert table["mt"].equals(raw["mt"]) == (split == "zero-shot")
    assert (table["system"] == "").sum() == (384 if split == "test" else 0)
