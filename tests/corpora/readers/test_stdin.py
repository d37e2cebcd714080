"""Standard input, and the row numbers that trace an output row to its input."""

import gzip
import io
import sys
from pathlib import Path

import pandas as pd
import pytest

from indicqe.corpora.readers import read_corpus
from indicqe.scoring.inputs import iter_file_chunks, iter_table_chunks
from indicqe.utils.errors import IndicQEError

ROWS = pd.DataFrame({"src": ["Open it.", "", "Close it."], "mt": ["खोलो।", "", "बंद करो।"]})
WRITERS = {
    "csv": lambda file: ROWS.to_csv(file, index=False),
    "tsv.gz": lambda file: file.write(gzip.compress(ROWS.to_csv(sep="\t", index=False).encode())),
    "xlsx": lambda file: ROWS.to_excel(file, index=False, engine="openpyxl"),
    "jsonl": lambda file: file.write(ROWS.to_json(orient="records", lines=True).encode()),
    "parquet": ROWS.to_parquet,
}


@pytest.fixture
def set_stdin(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize("name", WRITERS)
def test_stdin_is_read_twice_with_row_numbers(name, set_stdin):
    file = io.BytesIO()
    WRITERS[name](file)
    set_stdin(file.getvalue())
    expected = {1: "खोलो।", 2: "", 3: "बंद करो।"}
    if name not in ("jsonl", "parquet"):
        expected = {2: "खोलो।", 4: "बंद करो।"}
    for _ in range(2):
        [chunk] = iter_table_chunks(Path("-"), "hi", "en")
        assert dict(zip(chunk.input_columns["row"], chunk.rows["mt"], strict=True)) == expected


def test_input_row_columns_are_renamed(set_stdin):
    set_stdin("row,input_row,src,mt\n7,8,Open it.,खोलो।\n".encode())
    [chunk] = iter_table_chunks(Path("-"), "hi", "en")
    assert chunk.input_columns.iloc[0, :3].to_dict() == {
        "row": 2,
        "input_row": "7",
        "input_input_row": "8",
    }


def test_one_aligned_file_may_be_stdin(set_stdin, tmp_path):
    set_stdin("खोलो।\n".encode())
    (tmp_path / "a.en").write_text("Open it.\n")
    [chunk] = iter_file_chunks(tmp_path / "a.en", [Path("-")], [], "hi", "en")
    assert chunk.rows["mt"].tolist() == ["खोलो।"]
    with pytest.raises(IndicQEError, match="only one of the files"):
        list(iter_file_chunks(Path("-"), [Path("-")], [], "hi", "en"))


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "<stdin>: no rows of data"), (b'{"src": "a"}\n[\n', "<stdin>, row 2: not JSON")],
)
def test_errors_name_stdin(data, message, set_stdin):
    set_stdin(data)
    with pytest.raises(IndicQEError, match=message):
        read_corpus(Path("-"))
