from datetime import date, datetime, time, timedelta
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.corpora.readers import read_corpus, read_sheet, workbook_limits
from indicqe.corpora.readers.number_format import format_cell
from indicqe.utils.errors import IndicQEError

LAKH_CODE = r"[>=10000000]##\,##\,##\,##0;[>=100000]##\,##\,##0;##,##0"
MOMENT = datetime(2024, 1, 5, 14, 7, 9)


@pytest.mark.parametrize(
    ("value", "code", "expected"),
    [
        (0.5, "0%", "50%"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (2.5, "0", "3"),
        (2.5, "0.00", "2.50"),
        (0.5, "#.##", ".5"),
        (-0.001, "0.00", "0.00"),
        (0.1 + 0.2, "General", "0.3"),
        (9876543210, "General", "9876543210"),
        (9876543210, "00000\\-00000", "98765-43210"),
        (-3, "@", "-3"),
        (1234567.5, "[$₹-4009]\\ #,##0.00", "₹ 1,234,567.50"),
        (1234567, LAKH_CODE, "12,34,567"),
        (1234, LAKH_CODE, "1,234"),
        (-1234, "#,##0_);[Red](#,##0)", "(1,234)"),
        (0, '0;-0;"nil"', "nil"),
        (2500, '0.0,"K"', "2.5K"),
        (2.5, 'General" ml"', "2.5 ml"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (True, "General", "TRUE"),
        (MOMENT, "dd/mm/yyyy", "05/01/2024"),
        (MOMENT, "mm-dd-yy", "2024-01-05"),
        (MOMENT, "[$-F800]dddd\\,\\ mmmm\\ d\\,\\ yyyy", "Friday, January 5, 2024"),
        (MOMENT, "d-mmm-yy h:mm AM/PM;@", "5-Jan-24 2:07 PM"),
        (time(0, 3, 4), "mm:ss", "03:04"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)
def test_format_cell_matches_spreadsheet_display(value, code, expected):
    assert format_cell(value, code) == expected


@given(st.integers(-(10**12), 10**12))
def test_format_cell_equals_python_formatting_of_integers(number):
    assert format_cell(number, "#,##0.00") == f"{number:,.2f}"
    assert format_cell(abs(number), "00000") == f"{abs(number):05}"


def test_text_columns_are_displayed_values_and_scores_are_exact(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["src", "mt", "id", "score", "comet", "ticket", "due"])
    workbook.active.append([0.5, date(2024, 1, 5), 7, 0.756, 0.756, 7, date(2024, 1, 5)])
    codes = ["0%", "d mmm yyyy", "000", "0%", "0.0", "000", "dd/mm/yy"]
    for cell, code in zip(workbook.active[2], codes, strict=True):
        cell.number_format = code
    workbook.save(tmp_path / "a.xlsx")
    expected = ["50%", "5 Jan 2024", "007", "0.756", "0.756", "007", "05/01/24"]
    assert read_sheet(tmp_path / "a.xlsx").cells.loc[2].tolist() == expected


def test_unread_sheet_is_reported_unless_empty(tmp_path, capsys):
    workbook = openpyxl.Workbook()
    workbook.active.append(["src", "mt"])
    workbook.active.append(["Open", "खोलें"])
    workbook.create_sheet("Batch 2")["A40"] = "Save"
    workbook.create_sheet("Unused")
    workbook.save(tmp_path / "a.xlsx")
    assert read_corpus(tmp_path / "a.xlsx")["src"].tolist() == ["Open"]
    [note] = capsys.readouterr().err.splitlines()
    assert "Sheet 'Batch 2' is left out" in note


@pytest.mark.parametrize(
    ("rows_xml", "message"),
    [
        ('<row r="2000000000"/>', "1,048,576 rows"),
        ("<row>" + "<c><v>1</v></c>" * 16_385 + "</row>", "16,384 columns"),
        ("<row><c/><c/></row>" * 600, "1,000 empty cells"),
        ("<row><c><v>" + "1" * 10**6 + "</v></c></row>", "500,000 bytes in a cell"),
        (" " * 2 * 10**6, "2,000,000 bytes when unpacked"),
    ],
    ids=["rows", "columns", "empty", "cell", "unpacked"],
)
def test_workbook_over_limit_is_rejected_before_parsing(tmp_path, monkeypatch, rows_xml, message):
    monkeypatch.setattr(workbook_limits, "MAX_EMPTY_CELLS", 1000)
    monkeypatch.setattr(workbook_limits, "MAX_UNPACKED_BYTES", 2 * 10**6)
    with ZipFile(tmp_path / "a.xlsx", "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/logo.png", b"\x89PNG")
        archive.writestr("xl/worksheets/sheet1.xml", f"<sheetData>{rows_xml}</sheetData>")
    with pytest.raises(IndicQEError, match=f"a.xlsx: over a workbook's limit of {message}"):
        read_corpus(tmp_path / "a.xlsx")
