"""Files that could be read as something other than what their author sees."""

import gzip
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.readers import lines, read_aligned, read_corpus, read_lines
from indicqe.corpora.readers.direction import infer_lower_is_better
from indicqe.scoring.inputs import iter_file_chunks, iter_table_chunks
from indicqe.utils.errors import IndicQEError


def get_pairs(table):
    return table[["src", "mt"]].to_numpy().tolist()


INVALID_FILES = {
    "uneven.csv": ("src,mt,note\nYes,हाँ\nNo, thanks,जी नहीं\n", "row 3: this row has 3 cells"),
    "uneven-first.csv": ("src,mt,note\nNo, thanks,नहीं\nYes,हाँ\nGo,जाओ\n", "row 2: this row has 3"),
    "even.csv": ("src,mt,note\nYes,हाँ,ok\nNo, thanks,जी नहीं\n", "row 3: the source seems"),
    "danda.csv": ("src|mt|note\nYes|हाँ\nGo. Now.|जाओ| अभी\n", "row 3: this row has 3 cells"),
    "late.tsv": ("Save\tसहेजें\nEnglish\tHindi\nOpen\tखोलें\n", "row 1: .*header is in row 2"),
    "late-latin.tsv": ("OK\tOK\n\nEnglish\tHindi\nOpen\tखोलें\n", "row 1: .*header is in row 3"),
    "late-roles.csv": ("Save,सहेजें\nSource,Translation\nOpen,खोलें\n", "row 1: .*looks like data"),
    "lost.csv": ("src,mt\nOK,OK\nOpen it.,??? ?????\nUse UPI,UPI ?? ???\n", "row 3: .*were lost"),
    "lost-source.csv": ("src,mt\n????,Open\n", "row 2: column 'src': the letters were lost"),
    "garbled.csv": ("src,mt\nLotus," + "कमल".encode().decode("cp1252"), "row 2: .*garbled"),
    "no-bom.tsv": ("src\tmt\na\tक\n".encode("utf-16-le"), "row [12]: a NUL byte"),
    "cut.tsv": ("src\tmt\na\tक\n".encode("utf-16")[:-1], "ends inside a UTF-16 character"),
    "huge.csv": ("src,mt\na," + "b" * 10**6, "row 2: a cell is over the limit of [^;]*$"),
    "text.csv.gz": ("src,mt\na,b\n", "not readable as gzip"),
    "cut.csv.gz": (gzip.compress(b"src,mt\na,b\n")[:-9], "not readable as gzip"),
    "rows.xlsx.gz": ("", ".xlsx.gz is not read"),
    "rows.tar.gz": ("", ".tar.gz is not read"),
}


@pytest.mark.parametrize("name", INVALID_FILES)
def test_corpus_and_scoring_readers_reject_file_with_cause(write_file, name):
    content, message = INVALID_FILES[name]
    path = write_file(name, content)
    with pytest.raises(IndicQEError, match=f"{name}.*{message}"):
        read_corpus(path, lang="hi")
    with pytest.raises(IndicQEError, match=f"{name}.*{message}"):
        list(iter_table_chunks(path, "hi", "en"))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("src,mt,note\nYes,हाँ\nGo,जाओ\n", [["Yes", "हाँ"], ["Go", "जाओ"]]),
        ("src,mt,note\nEnglish,Hindi,Score\n", [["English", "Hindi"]]),
        ("src,mt\nYes,हाँ\nGo,???\nNo,???\n", [["Yes", "हाँ"], ["Go", "???"], ["No", "???"]]),
        ("src,mt\nWhat???,क्या???\n", [["What???", "क्या???"]]),
    ],
)
def test_similar_valid_file_is_read(write_file, content, expected):
    assert get_pairs(read_corpus(write_file("valid.csv", content))) == expected


def test_skipping_bad_rows_keeps_rows_of_usual_width(write_file):
    path = write_file("skip.csv", INVALID_FILES["uneven-first.csv"][0])
    assert read_corpus(path, on_bad_row=lambda _: None)["src"].tolist() == ["Yes", "Go"]


def test_metadata_rows_above_header_are_reported(write_file, capsys):
    path = write_file("title.csv", "Release 4\nProject,Monsoon\nsrc,mt\nYes,हाँ\n")
    assert get_pairs(read_corpus(path)) == [["Yes", "हाँ"]]
    assert "above it are left out: 2." in capsys.readouterr().err


def test_lost_letters_in_aligned_file_name_that_file(write_file):
    src, good = write_file("a.en", "Open\nSave\n"), write_file("good.hi", "खोलें\nसहेजें\n")
    lost = write_file("lost.hi", "?????\n??????\n")
    with pytest.raises(IndicQEError, match=r"lost\.hi, row 1: the letters were lost"):
        list(iter_file_chunks(src, [good, lost], [], "hi", "en"))
    with pytest.raises(IndicQEError, match=r"lost\.hi, row 1: .*the letters were lost"):
        read_aligned({"src": src, "ref": lost}, lang="hi")


@given(
    st.lists(st.text("aक\u2028\u0a0d😀 ", min_size=1), min_size=1, max_size=4),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]),
    st.booleans(),
)
def test_read_lines_is_independent_of_encoding_and_gzip(write_file, texts, encoding, is_gzipped):
    content = ("\ufeff" + "\r\n".join(texts)).encode(encoding)
    path = write_file("a.gz", gzip.compress(content)) if is_gzipped else write_file("a", content)
    assert read_lines(path) == texts


def test_gzip_over_unpacked_limit_is_rejected(write_file, monkeypatch):
    monkeypatch.setattr(lines, "MAX_UNPACKED_BYTES", 1000)
    path = write_file("big.csv.gz", gzip.compress(b"src,mt\n" + b"a,b\n" * 250))
    for read in (read_corpus, read_lines):
        with pytest.raises(IndicQEError, match="limit of 1,000 bytes when unpacked"):
            read(path)


def test_none_is_unrated_and_left_out_where_ratings_are_required(write_file, capsys):
    path = write_file("none.csv", "src,mt,score\nNone,None,None\nb,ख,85%\n")
    table = read_corpus(path)
    assert get_pairs(table)[0] == ["None", "None"]
    np.testing.assert_equal(table["score"].to_numpy(), [np.nan, 0.85])
    assert read_corpus(path, require=("src", "label"))["id"].tolist() == ["none:3"]
    assert "1 rows are rated None" in capsys.readouterr().err


def test_aligned_hter_file_is_negated(write_file):
    files = {"src": write_file("h.en", "a\nb\n"), "mt": write_file("h.hi", "क\nख\n")}
    for name, expected in (("h.hter", [0, -0.5]), ("errors.da", [0, 0.5])):
        table = read_aligned(files | {"score": write_file(name, "0\n0.5\n")}, lang="hi")
        assert table["score"].tolist() == expected


@pytest.mark.parametrize(
    ("column", "values", "expected"),
    [
        ("HTER", [0, 0.4], True),
        ("mqmPenalty", [0, 5], True),
        ("MetricX-24", [1, 9], True),
        ("edit_distance", [1, 9], True),
        ("ter", [0, -40], False),
        ("1-ter", [1, 0.6], False),
        ("neg_ter", [1, 0.6], False),
        ("rater_mean", [1, 5], False),
        ("mqm", [0, 1], False),
        ("mqm", [0, -25], False),
        ("mqm", [70, 100], False),
    ],
)
def test_infer_lower_is_better_uses_name_and_values(column, values, expected):
    assert infer_lower_is_better(Path("a.csv"), column, np.array(values)) is expected


@pytest.mark.parametrize(
    ("content", "lang", "expected"),
    [
        ("src,mt\na,b\n", "snd_Deva", ["Deva"]),
        ("en-GB,sat_Olck\na,b\n", None, ["Olck"]),
        ("src,mt,lang\na,b,pa-Guru-IN\na,b,ur-PK\na,b,sd\n", "snd_Deva", ["Guru", "", "Deva"]),
        ("src,mt,lp\na,b,eng_Latn-snd_Arab\na,b,en-GB-bn-BD\n", "snd_Deva", ["Arab", ""]),
    ],
)
def test_script_suffix_reaches_rows_to_score(write_file, content, lang, expected):
    [chunk] = iter_table_chunks(write_file("script.csv", content), lang, "en")
    assert chunk.rows["script"].tolist() == expected
