import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from indicqe.cli import app, translit
from indicqe.utils.errors import IndicQEError


def run_translit(stdin, lang="Kannada"):
    return CliRunner().invoke(app, ["translit", "--lang", lang, "--to", "roman"], input=stdin)


def test_translit_writes_one_line_per_input_line():
    result = run_translit("\ufeffಮನೆ\r\n\nಅದು\u2028ಇದು\rx\nಕೊನೆ".encode())
    assert result.stdout_bytes.decode() == "mane\r\n\nadu\u2028idu\rx\nkone"


@pytest.mark.parametrize(
    ("stdin", "lang", "message"),
    [
        (b"ok\n\xff\n", "kn", "stdin, line 2: not UTF-8"),
        (b"x" * 101, "kn", "line 1: longer than"),
        ("\nꯃꯤꯇꯩ\n".encode(), "mni", "line 2: Manipuri"),
        (b"", "ur", "Urdu"),
        (b"", "xx", "unknown language"),
    ],
)
def test_translit_error_names_invalid_input(stdin, lang, message, monkeypatch):
    monkeypatch.setattr(translit, "MAX_LINE_BYTES", 100)
    error = run_translit(stdin, lang).exception
    assert isinstance(error, IndicQEError)
    assert message in str(error)


def test_translit_streams_utf8_lines_in_any_locale():
    command = [sys.executable, "-c", "from indicqe.cli import main; main()", "translit"]
    with subprocess.Popen(
        [*command, "--lang", "ta", "--to", "devanagari"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    ) as process:
        process.stdin.write("கடல்\n".encode())
        process.stdin.flush()
        assert process.stdout.readline().decode() == "कटल्\n"
    assert process.returncode == 0
