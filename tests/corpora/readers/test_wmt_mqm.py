import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.readers import read_corpus
from indicqe.segments import write_jsonl
from indicqe.utils.errors import IndicQEError

HEADER = "system\tdoc\tseg_id\trater\tsource\ttarget\tcategory\tseverity\tcomment"
SRC, MT = "Open the red door.", "लाल खिड़की खोलो।"
TAGGED_MT = "लाल <v>खिड़की</v> खोलो।"


def make_row(category, severity, *, mt=MT, src=SRC, rater="r1", system="A", segment="1"):
    return "\t".join((system, "doc", segment, rater, src, mt, category, severity))


@pytest.fixture(scope="module")
def read_rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("mqm") / "mqm.tsv"

    def read_rows(*rows, **options):
        path.write_text("\n".join((HEADER, *rows)), encoding="utf-8")
        return read_corpus(path, lang="hi", require=("src", "mt", "label"), **options)

    return read_rows


def summarise_spans(spans):
    return [(span["side"], span["text"], span["type"], span["severity"]) for span in spans]


def test_error_rows_merge_into_one_row_that_round_trips_through_jsonl(read_rows, tmp_path):
    table = read_rows(
        make_row("Accuracy/Mistranslation", "Major", mt=TAGGED_MT),
        make_row("No-error", "No-error", system="B"),
        make_row("Accuracy/Omission", "minor", src="Open the <v>red </v>door."),
        make_row("Fluency/Punctuation", "Minor", mt=" लाल  खिड़की खोलो<v>।</v>"),
        make_row("Style/Awkward", "Neutral", mt=TAGGED_MT),
        make_row("Found", "HOTW-test", mt="a planted error"),
    )
    assert table[["id", "src", "mt", "system", "mqm"]].to_numpy().tolist() == [
        ["mqm:2", SRC, MT, "A", (25 - 5 - 1 - 0.5) / 25],
        ["mqm:3", SRC, MT, "B", 1.0],
    ]
    assert summarise_spans(table["spans"][0]) == [
        ("mt", "खिड़की", "mistranslation", "very_high"),
        ("src", "red", "omission", "low"),
        ("mt", "।", "spelling", "very_low"),
    ]
    assert table["spans"][1] == []
    write_jsonl([table], tmp_path / "again.jsonl")
    assert read_corpus(tmp_path / "again.jsonl").equals(table)


@pytest.mark.parametrize("severity", ["Major", "Minor"])
@pytest.mark.parametrize("category", ["Accuracy/Creative Reinterpretation", "reinterpretation"])
def test_creative_reinterpretation_has_no_penalty_or_span(read_rows, category, severity):
    table = read_rows(
        make_row(category, severity, mt=TAGGED_MT),
        make_row(category, severity, mt=TAGGED_MT, system="B"),
        make_row("Fluency/Grammar", "Minor", mt=TAGGED_MT, system="B"),
    )
    assert table["mqm"].tolist() == [1.0, 24 / 25]
    assert list(map(summarise_spans, table["spans"])) == [[], [("mt", "खिड़की", "grammar", "low")]]


def test_rater_scores_are_averaged(read_rows):
    table = read_rows(
        make_row("Accuracy/Mistranslation", "Major", mt=TAGGED_MT, rater="r1"),
        make_row("No-error", "No-error", rater="r2"),
        make_row("Terminology/Inappropriate for context", "Minor", mt=TAGGED_MT, rater="r3"),
    )
    assert table["mqm"].tolist() == pytest.approx([(0.8 + 1 + 0.96) / 3])
    assert summarise_spans(table["spans"][0]) == [("mt", "खिड़की", "terminology", "low")]


@pytest.mark.parametrize(
    ("category", "error_type", "mqm"),
    [
        ("Non-translation!", "non_translation", 0.0),
        ("Source error", "source_error", 1.0),
        ("Source issue", "source_error", 1.0),
        ("Source", "source_error", 1.0),
        ("Accuracy/Source language fragment", "untranslated", 0.8),
        ("Accuracy/Untranslated text", "untranslated", 0.8),
        ("Fluency/Character encoding", "encoding", 0.8),
        ("Fluency/Inconsistency", "grammar", 0.8),
        ("Locale convention/Date format", "other", 0.8),
    ],
)
def test_error_with_unclosed_tag_is_penalised(read_rows, category, error_type, mqm):
    [result] = read_rows(make_row(category, "Major", mt="<v>" + MT)).itertuples()
    [span] = result.spans
    assert (result.mt, result.mqm, span["type"], span["text"]) == (MT, mqm, error_type, "")


@pytest.mark.parametrize(
    ("bad_row", "cause"),
    [
        (make_row("Other", "Awful"), "severity 'Awful'"),
        (make_row("Other", "Major", mt="और"), "in row 2"),
    ],
)
def test_bad_row_drops_its_whole_translation(read_rows, bad_row, cause):
    rows = (make_row("Other", "Minor"), bad_row, make_row("Other", "Minor", segment="2"))
    with pytest.raises(IndicQEError, match=f"row 3: .*{cause}"):
        read_rows(*rows)
    assert read_rows(*rows, on_bad_row=lambda message: None)["id"].tolist() == ["mqm:4"]


@given(st.text("कि a<>", max_size=6), st.text("कि a", min_size=1, max_size=6), st.text("क a"))
def test_span_covers_tagged_text(read_rows, prefix, span_text, suffix):
    [result] = read_rows(
        make_row("Other", "Minor", mt=f"{prefix}<v>{span_text}</v>{suffix}")
    ).itertuples()
    [span] = result.spans
    assert result.mt == prefix + span_text + suffix
    assert span["text"] == result.mt[span["start"] : span["end"]] == span_text.strip()
