import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.public import CORPORA, load_corpus
from indicqe.corpora.public.indicmt.lexicon import Lexicon
from indicqe.corpora.public.indicmt.spacing import restore_spaces
from indicqe.corpora.public.indicmt.spans import recover_spans
from indicqe.segments import make_span
from indicqe.text import move_span

MARATHI = [
    "ती शाळा मोठी आहे. मुले शाळेत जातात. गाव लहान आहे आणि घर मोठे आहे.",
    "गावात बाजार आहे. बाजारात लोक येतात. शहर दूर आहे. शहरात लोक राहतात.",
    "गावापासून शहरापासून बाजारापासून रस्ता जातो. गावकरी शहरकरी बाजारकरी 1990 करी",
]
LEXICON = Lexicon(MARATHI * 3)


def make_error(text, offset, error_type="Fluency_Grammar", severity="Very High"):
    return {
        "span_text": text,
        "span_start_offset": offset,
        "span_type": error_type,
        "span_severity": severity,
    }


def recover_locations(errors, mt, src="", is_corrupted=False):
    spans = recover_spans(errors, src, mt, is_corrupted=is_corrupted)
    return [(span["side"], span["start"], span["text"]) for span in spans]


@pytest.mark.parametrize(
    ("segmented_text", "expected"),
    [
        ("शाळा|मोठी|आहे|.", "शाळा मोठी आहे."),
        ("शाळा|करी|येतात", "शाळाकरी येतात"),
        ("बाज|ारात", "बाजारात"),
        ("आहे,|आणि|(गाव|)", "आहे, आणि (गाव)"),
        ("30|लोक 1990|करी 2.4|GHz 1,|000", "30 लोक 1990करी 2.4GHz 1,000"),
        ('गाव|"|लहान|"|आहे', 'गाव "लहान" आहे'),
        ("शाळामोठी आहे ।", "शाळामोठी आहे।"),
    ],
)
def test_restore_spaces_splits_words_but_not_suffixes(segmented_text, expected):
    fragments = segmented_text.split("|")
    boundaries = {len("".join(fragments[:count])) for count in range(1, len(fragments))}
    assert restore_spaces("".join(fragments), boundaries, LEXICON) == expected


@given(st.text('शाळगवहे ,."(1a', min_size=1, max_size=30), st.data())
def test_span_keeps_its_characters_through_repair(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    highlighted = text[start : data.draw(st.integers(start + 1, len(text)))]
    (span,) = recover_spans([make_error(highlighted, 0)], "", text, is_corrupted=True)
    assert "".join(highlighted.split()) in "".join(span["text"].split())
    repaired = restore_spaces(text, {span["start"], span["end"]}, LEXICON)
    assert "".join(repaired.split()) == "".join(text.split())
    assert "".join(move_span(span, text, repaired)["text"].split()) == "".join(span["text"].split())


def test_recover_spans_selects_occurrence_nearest_to_offset():
    assert recover_locations([make_error("no", 4)], "no a b c d no e") == [("mt", 11, "no")]


def test_recover_spans_assigns_repeated_errors_to_successive_occurrences():
    assert [
        start for _, start, _ in recover_locations([make_error("no", 0)] * 3, "no a no b no")
    ] == [0, 5, 10]


def test_recover_spans_prefers_no_break_spaces_to_offset_in_corrupted_file():
    assert recover_locations([make_error("no", 1)], "a no b c\xa0no\xa0d", is_corrupted=True) == [
        ("mt", 9, "no")
    ]


def test_recover_spans_extends_span_over_vowel_sign():
    assert recover_locations([make_error("शाळ", 1)], "ती शाळा") == [("mt", 3, "शाळा")]


def test_recover_spans_puts_omission_in_source_and_leaves_unlocated_error_empty():
    errors = [
        make_error("M16", 1, "Accuracy_Omission"),
        make_error("gone", None, "Default", "Default"),
    ]
    assert recover_spans(errors, "an M16", "M16", is_corrupted=False) == [
        make_span("an M16", 3, 6, "src", "omission", "very_high"),
        make_span("", 0, 0, "mt", "other", "unknown"),
    ]


@pytest.fixture
def load_records(tmp_path):
    """Load records as the Marathi training file, in the directory layout of the release."""

    def load(*overrides):
        paths = [tmp_path / path for path in CORPORA["indicmt-train"].get_paths("mr")]
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(MARATHI), encoding="utf-8")
        paths[2].write_text("The school is big.\nThere is a market.\nA road.\n", encoding="utf-8")
        columns = ",".join(f"Error{number}_Type,Error{number}_Severity" for number in range(1, 6))
        paths[1].write_text(
            f"Translation,model,{columns}\n"
            "ती\xa0शाळामोठी आहे.,NLLB,Fluency_Grammar,Very High,Style_Awkward,Low\n",
            encoding="utf-8",
        )
        record = {
            "src": "The\xa0schoolis big.",
            "ref": MARATHI[0],
            "translation": "ती\xa0शाळामोठी आहे.",
            "mqm_norm_score": "0.76",
            "da_norm_score": "0.8",
            "completion": [make_error("शाळा", 1)],
        }
        paths[0].write_text("".join(json.dumps(record | override) + "\n" for override in overrides))
        return load_corpus("indicmt-train", tmp_path, ["mr"])

    return load


def test_load_corpus_repairs_row_and_adds_system_and_unhighlighted_error(load_records):
    corpus = load_records({})
    row = corpus.table.iloc[0]
    assert (row["src"], row["mt"]) == ("The school is big.", "ती शाळा मोठी आहे.")
    assert [(span["type"], span["text"]) for span in row["spans"]] == [
        ("grammar", "शाळा"),
        ("style", ""),
    ]
    assert row["system"] == "NLLB"
    assert corpus.repaired_ids == {"indicmt-train/Mar_train.jsonl:1"}
    assert corpus.raw["mt"].tolist() == ["ती\xa0शाळामोठी आहे."]


def test_load_corpus_restores_wrong_source_or_reference_from_flores(load_records):
    table = load_records({"src": "Very High"}, {"ref": MARATHI[1]}).table
    assert table[["src", "ref"]].to_numpy().tolist() == [["The school is big.", MARATHI[0]]] * 2


def test_load_corpus_rejects_corrupt_rows_with_reason(load_records):
    corpus = load_records({"translation": ""}, {"da_norm_score": "1.44"}, {"src": "x", "ref": "y"})
    assert corpus.table.empty
    assert corpus.rejected_rows["reason"].tolist() == [
        "empty row",
        "DA score above 1",
        "source and reference match no FLORES sentence",
    ]


def test_low_score_without_errors_has_null_spans(load_records):
    no_errors = {"translation": "गाव", "completion": []}
    table = load_records(no_errors, no_errors | {"mqm_norm_score": "1"}).table
    assert table["spans"].tolist() == [None, []]
