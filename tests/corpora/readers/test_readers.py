import csv
import gzip
import io
import json
import tarfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.readers import raw_table, read_aligned, read_corpus, read_lines, read_sheet
from indicqe.segments import COLUMNS
from indicqe.utils.errors import IndicQEError

ROWS = [["It rained, briefly.", "थोड़ी बारिश हुई।", 0.5], ["NA", "null", -1.25]]
CSV = 'src,mt,score\n"It rained, briefly.",थोड़ी बारिश हुई।,0.5\nNA,null,-1.25\n'
TSV = "src\tmt\tscore\nIt rained, briefly.\tथोड़ी बारिश हुई।\t0.5\nNA\tnull\t-1.25\n"
JSONL = "".join(
    json.dumps(dict(zip(("src", "mt", "score"), row, strict=True))) + "\n" for row in ROWS
)


def get_values(table, *columns):
    return table[list(columns or ("src", "mt", "score"))].to_numpy().tolist()


def make_workbook(**sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        worksheet = workbook.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    workbook.save(file)
    return file.getvalue()


EQUIVALENT_FILES = {
    "plain.csv": CSV,
    "plain.tsv": TSV,
    "plain.jsonl": JSONL,
    "bom.csv": "\ufeff" + CSV,
    "bom.jsonl": "\ufeff" + JSONL.replace("\n", "\r\n\r\n"),
    "crlf.TSV": TSV.replace("\n", "\r\n"),
    "unicode.txt": TSV.replace("\n", "\r\n").encode("utf-16"),
    "packed.tsv.gz": gzip.compress(TSV.encode(), mtime=0),
    "packed.jsonl.gz": gzip.compress(JSONL.encode(), mtime=0),
    "cr.csv": CSV.replace("\n", "\r"),
    "spaced.tsv": TSV.replace("src\tmt\tscore", " Source Text\tHYPOTHESIS \tScore"),
    "wmt.tsv": TSV.replace("src\tmt\tscore", "original\ttranslation\tz_mean"),
    "semicolons.csv": TSV.replace("\t", ";").replace("0.5", "0,5").replace("-1.25", "-1,250"),
    "title.csv": "Monsoon ratings\nSource,English\nTarget,Hindi\n\n" + CSV,
    "blank-rows.csv": CSV.replace("\nNA", "\n\n,,\n  \nNA") + "\n",
    "joined.csv": CSV.replace("\nNA", "\n\ufeffsrc,mt,score\nNA"),
    "padded.csv": 'src, mt, score\n"It rained, briefly.", थोड़ी बारिश हुई।, 0.5\nNA, null, −1.25',
    "short.tsv": TSV.replace("score", "score\tcomment").replace("0.5", "0.5\t\t"),
    "plain.parquet": pd.DataFrame(ROWS, columns=["src", "mt", "score"]).to_parquet(),
    "notes.xlsx": make_workbook(
        notes=[["Source", "a newspaper"]],
        data=[["Ratings"], [], [None, "src", "mt", "score"], *([None, *row] for row in ROWS)],
    ),
}


@pytest.mark.parametrize("name", EQUIVALENT_FILES)
def test_read_corpus_gives_same_rows_for_every_serialisation(write_file, name):
    table = read_corpus(write_file(name, EQUIVALENT_FILES[name]), lang="Hindi")
    assert list(table) == COLUMNS
    assert get_values(table) == ROWS
    assert get_values(table, "lang", "src_lang") == [["hi", "en"]] * 2


INVALID_FILES = {
    "words.csv": (CSV.replace("-1.25", "good"), "row 3: column 'score': 'good' is not a number"),
    "infinite.csv": (CSV.replace("-1.25", "1e999"), "row 3: column 'score'"),
    "thousands.tsv": (TSV.replace("-1.25", "1,250"), "row 3: .*thousands comma"),
    "latin.csv": (b"src,mt\na,b\ncaf\xe9,c\n", "row 3: byte 0xe9 .*UTF-8"),
    "no-source.csv": ("mt,ref\na,b\n", "no src column; the header has mt, ref"),
    "no-header.tsv": ("Hello\tनमस्ते\n", "no header"),
    "twice.csv": ("src,Source,mt\na,b,c\n", "'src' and 'Source' both mean src"),
    "comma.csv": ("src,mt,ref\nWell, yes,हाँ,\n", "row 2: the header has 3 columns .* 4"),
    "cut.tsv": (TSV + "only a source\n", "row 4: the header has 3 columns .* 1"),
    "open-quote.csv": (CSV + '"a,b,1\nc,d,2\n', "row 4: .*must close"),
    "totals.csv": (CSV + "Total,,-0.75\n", "row 4: a row of totals"),
    "penalty.csv": ("src,mt,mqm\na,b,-5\n", r"row 2: column 'mqm': mqm must be in \[0, 1\]"),
    "german.csv": ("src,mt,lp\na,b,en-de\n", "row 2: column 'lp': unknown language"),
    "long.csv": ("src,mt\na," + "b" * 50_001, "row 2: column 'mt': over the limit"),
    "header.csv": ("src,mt\n", "no rows"),
    "empty.jsonl": ("", "no rows"),
    "broken.jsonl": (JSONL + '{"src": "a"\n', "row 3: not JSON"),
    "surrogate.jsonl": ('{"src": "\\ud83d"}\n', "row 1: not JSON"),
    "list.jsonl": ('{"src": ["a"]}\n', "row 1: column 'src': .* is not text"),
    "typo.jsonl": (JSONL + '{"src": "a", "tm": "b"}\n', "row 3: no 'mt' key"),
    "span.jsonl": (
        '{"src": "a", "mt": "b", "spans": '
        '[{"start": 0, "end": 2, "type": "style", "severity": "low"}]}',
        "row 1: column 'spans': 0 to 2 is not a range",
    ),
    "text.xlsx": (CSV, "not readable as an xlsx"),
    "text.parquet": (CSV, "not readable as Parquet"),
    "two.xlsx": (make_workbook(hi=[["src", "mt"]], ta=[["src", "mt"]]), "sheets hi, ta"),
    "old.xls": (CSV, ".xls is not read"),
}


@pytest.mark.parametrize("name", INVALID_FILES)
def test_read_corpus_error_names_file_row_and_cause(write_file, name):
    content, message = INVALID_FILES[name]
    with pytest.raises(IndicQEError, match=f"{name}.*{message}"):
        read_corpus(write_file(name, content))


def test_read_corpus_rejects_file_over_row_limit(write_file, monkeypatch):
    monkeypatch.setattr(raw_table, "MAX_ROWS", 1)
    with pytest.raises(IndicQEError, match="limit of 1 rows"):
        read_corpus(write_file("big.csv", CSV))


@pytest.mark.parametrize(
    "rows",
    [
        [['"Wait', "रुको"], ["for me", "मेरे लिए"], ['here"', "यहाँ"]],
        [["Wait", '"रुको'], ['here"', "यहाँ"]],
        [['"', '"'], ["a\u2028b\x85c", "d\x0ce"]],
        [['"Wait."', '"रुको।"'], ['"Well, no."', "नहीं"]],
    ],
)
def test_unquoted_tsv_keeps_quote_marks_as_text(write_file, rows):
    path = write_file(
        "quotes.tsv", "".join("\t".join(row) + "\n" for row in [["src", "mt"], *rows])
    )
    assert get_values(read_corpus(path), "src", "mt") == rows


@pytest.mark.parametrize(
    ("line", "expected"),
    [('"Wait\tरुको"\t1', ['"Wait', 'रुको"', 1]), ('"a\tb"\tc\t1', ["a\tb", "c", 1])],
)
def test_tsv_row_without_trailing_column_is_quoted_only_if_complete(write_file, line, expected):
    path = write_file("short.tsv", f"src\tmt\tscore\tnote\tcomment\n{line}\n")
    assert get_values(read_corpus(path)) == [expected]


def test_excel_tsv_is_parsed_as_quoted(write_file):
    path = write_file("excel.tsv", "src\tmt\n" + '"Well, no."\tनहीं\n' * 3)
    assert get_values(read_corpus(path), "src", "mt") == [["Well, no.", "नहीं"]] * 3


def make_rows_strategy(alphabet):
    cell = st.text(alphabet, min_size=1, max_size=6).filter(str.strip)
    return st.lists(st.lists(cell, min_size=2, max_size=2), min_size=1, max_size=4)


@given(make_rows_strategy('aक ",;\n\r\u2028'), st.sampled_from(",;\t"))
def test_read_corpus_round_trips_csv_writer_output(write_file, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["src", "mt"], *rows])
    assert get_values(read_corpus(write_file("any.csv", text.getvalue())), "src", "mt") == rows


@given(
    make_rows_strategy('aक ",\u2028'),
    st.sampled_from(["src\tmt\tscore\n", "src\tmt\tscore\tnote\n"]),
)
def test_quote_marks_do_not_shift_rows_of_unquoted_tsv(write_file, rows, header):
    lines = [f"{src}\t{mt}\t{index}\n" for index, (src, mt) in enumerate(rows)]
    table = read_corpus(write_file("any.tsv", header + "".join(lines)))
    assert table["score"].tolist() == list(range(len(rows)))


@given(
    st.sampled_from(sorted(EQUIVALENT_FILES)),
    st.floats(0, 1),
    st.binary(max_size=3),
    st.integers(0, 3),
)
def test_corrupt_file_is_read_or_raises_error_with_file_name(
    write_file, name, relative_position, inserted_bytes, deleted_count
):
    content = write_file(name, EQUIVALENT_FILES[name]).read_bytes()
    offset = int(relative_position * len(content))
    try:
        assert (
            list(
                read_corpus(
                    write_file(
                        name, content[:offset] + inserted_bytes + content[offset + deleted_count :]
                    )
                )
            )
            == COLUMNS
        )
    except IndicQEError as error:
        assert name in str(error)


def test_ids_contain_row_number(write_file):
    path = write_file("rows.csv", 'A title\nsrc,mt,note\n"a\nb",c,first\n\nd,e,second\n')
    assert get_values(read_corpus(path), "id", "origin") == [["rows:3", "rows"], ["rows:6", "rows"]]
    assert read_sheet(path).cells["note"].to_dict() == {3: "first", 6: "second"}


def test_file_ids_are_preserved_if_unique_and_origin_is_unset(write_file):
    path = write_file("ids.csv", "id,src,mt\n007,a,b\n008,c,d\n")
    assert read_corpus(path)["id"].tolist() == ["007", "008"]
    assert read_corpus(path, origin="mine")["id"].tolist() == ["mine:2", "mine:3"]
    path = write_file("ids.csv", "id,src,mt\n7,a,b\n7,a,d\n")
    assert read_corpus(path)["id"].tolist() == ["ids:2", "ids:3"]


def test_on_bad_row_receives_invalid_rows_which_are_skipped(write_file):
    messages = []
    table = read_corpus(
        write_file("mixed.csv", CSV + "a,b\nc,d,high\ne,f,\n"), on_bad_row=messages.append
    )
    assert table["src"].tolist() == ["It rained, briefly.", "NA", "e"]
    assert table["score"].isna().tolist() == [False, False, True]
    assert [message.split(", ")[1][:5] for message in messages] == ["row 4", "row 5"]


def test_row_language_overrides_default(write_file):
    path = write_file("pairs.csv", "src,mt,lp\na,b,ne-en\na,b,eng_Latn-tam_Taml\na,b,hi-IN\na,b,\n")
    expected = [["ne", "en"], ["en", "ta"], ["en", "hi"], ["en", "mr"]]
    assert get_values(read_corpus(path, lang="mar"), "src_lang", "lang") == expected
    assert read_corpus(path)["lang"].tolist() == ["en", "ta", "hi", ""]
    with pytest.raises(IndicQEError, match="row 5: no language"):
        read_corpus(path, require=("src", "lang"))
    with pytest.raises(IndicQEError, match="both English"):
        read_corpus(write_file("into-english.csv", CSV), lang="en")


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("a.csv", "Odia,English\nx,s", {}, ["", "x", "or"]),
        ("a.csv", "en,or,hi\ns,x,y", {"lang": "hi"}, ["", "y", "hi"]),
        ("a.csv", "en,or,mt\ns,x,y", {}, ["y", "x", "or"]),
        ("a.csv", "en,or,score\ns,x,1", {}, ["x", "", "or"]),
        ("a.csv", "source,target\ns,x", {}, ["x", "", ""]),
        ("a.csv", "source,target\ns,x", {"require": ("ref",)}, ["", "x", ""]),
        ("a.csv", "source,target,hypothesis,sd\ns,x,y,0.1", {}, ["y", "x", ""]),
        ("a.jsonl", '{"translation": {"en": "s", "or": "x"}}', {}, ["", "x", "or"]),
        (
            "a.parquet",
            pd.DataFrame({"translation": [{"en": "s", "or": "x"}]}).to_parquet(),
            {},
            ["", "x", "or"],
        ),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_read_corpus_resolves_target_column_to_mt_or_ref(
    write_file, name, content, options, expected
):
    table = read_corpus(write_file(name, content), **options)
    assert get_values(table, "src", "mt", "ref", "lang") == [["s", *expected]]


@pytest.mark.parametrize(("header", "lang"), [("en,or,hi", None), ("en,or,note", "hi")])
def test_read_corpus_raises_on_ambiguous_language_columns(write_file, header, lang):
    with pytest.raises(IndicQEError, match="it has columns for or"):
        read_corpus(write_file("many.csv", f"{header}\na,b,c\n"), lang=lang)


def test_read_xlsx_keeps_numbers_and_formula_like_cells_as_text(write_file):
    path = write_file(
        "odd.xlsx", make_workbook(data=[["src", "mt"], [2024, "=बराबर"], [], ["a", None]])
    )
    assert get_values(read_corpus(path), "id", "src", "mt") == [
        ["odd:2", "2024", "=बराबर"],
        ["odd:4", "a", ""],
    ]


def test_read_aligned_keeps_every_line(write_file):
    src = write_file("a.en", "\ufeffNA\r\n\r\none\u2028two\rthree\r\n\r\n")
    assert read_lines(src) == ["NA", "", "one\u2028two\rthree", ""]
    table = read_aligned({"src": src, "mt": write_file("a.hi", 'क\n\n"ख')}, lang="hin_Deva")
    assert get_values(table, "id", "mt", "lang") == [
        ["a:1", "क", "hi"],
        ["a:2", "", "hi"],
        ["a:3", '"ख', "hi"],
    ]


def test_read_aligned_error_names_offending_file(write_file):
    files = {"src": write_file("b.en", "a\nb\n"), "mt": write_file("b.hi", "क\nख\nग\n")}
    with pytest.raises(IndicQEError, match=r"b\.en has 2 lines, .*b\.hi has 3 lines"):
        read_aligned(files, lang="hi")
    files |= {"mt": write_file("b.hi", "क\nख\n"), "score": write_file("b.da", "1\nfine\n")}
    with pytest.raises(IndicQEError, match=r"b\.da, row 2: .*not a number"):
        read_aligned(files, lang="hi")


def test_read_corpus_reads_released_public_files(public_data, write_file):
    archive = public_data / "sheffieldnlp/mlqe-pe/data/direct-assessments/train/ne-en-train.tar.gz"
    with tarfile.open(archive) as tar:
        name = next(name for name in tar.getnames() if name.endswith("train.neen.df.short.tsv"))
        unquoted_path = write_file("neen.tsv", tar.extractfile(name).read())
    assert read_corpus(unquoted_path)["score"].count() == 7000
    quoted_paths = (public_data / "surrey-nlp/LLM4MT_eval/raw_data/en-mr").glob("*.tsv")
    assert sum(read_corpus(path)["score"].count() for path in quoted_paths) == 5197

    messages = []
    path = public_data / "AI4Bharat/IndicMT-Eval/Dataset/Indic MT Eval/Guj_train.jsonl"
    table = read_corpus(path, require=("src", "mt", "ref", "mqm", "da"), on_bad_row=messages.append)
    assert (len(table), table["mqm"].count(), table["da"].count(), len(messages)) == (1000,) * 3 + (
        1,
    )
