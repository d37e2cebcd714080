"""Column roles, as the scoring, threshold and evaluation commands resolve them."""

from pathlib import Path

import pandas as pd
import pytest

from indicqe.corpora.readers.raw_table import RawTable
from indicqe.corpora.readers.table import parse_metadata, parse_translations
from indicqe.scoring.ratings import read_rated_rows
from indicqe.segments import MAX_SEGMENT_CHARS
from indicqe.utils.errors import IndicQEError


def make_raw_table(**row):
    return RawTable(Path("rows.csv"), pd.DataFrame(row, index=[2]))


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ({"source": "s", "target": "t"}, ["t", ""]),
        ({"English": "s", "Hindi": "t", "score": "n/a"}, ["t", ""]),
        ({"src": "s", "ref": "r", "target": "t"}, ["t", "r"]),
        # The next batch may have text in these empty columns.
        ({"src": "s", "mt": "", "target": "t"}, ["", "t"]),
        ({"src": "s", "mt": "m", "ref": "", "target": "t"}, ["m", ""]),
    ],
)
def test_parse_translations_resolves_target_from_header_only(row, expected):
    table = parse_translations(make_raw_table(**row), "hi", "en")
    assert table.loc[0, ["mt", "ref"]].tolist() == expected


def test_parse_translations_error_names_the_input_column():
    raw_table = make_raw_table(English="s", Hindi="t" * (MAX_SEGMENT_CHARS + 1))
    with pytest.raises(IndicQEError, match="row 2: column 'Hindi': over the limit"):
        parse_translations(raw_table, None, "en")


def test_parse_metadata_does_not_interpret_a_metric_name_as_a_language():
    table = parse_metadata(make_raw_table(src="s", sd="0.5"), None, "en")
    assert table.loc[0, ["src", "mt", "ref", "lang"]].tolist() == ["s", "", "", ""]


@pytest.mark.parametrize(("label", "expected"), [("fluency", 2), ("Fluency", 1), ("FLUENCY", 1)])
def test_label_option_prefers_the_exact_column_name(tmp_path, label, expected):
    path = tmp_path / "rated.csv"
    path.write_text("src,mt,Fluency,fluency\nOpen it.,खोलो।,1,2\n", encoding="utf-8")
    assert read_rated_rows(path, label, "hi", "en")[1].tolist() == [expected]
