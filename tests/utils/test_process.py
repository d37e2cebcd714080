"""How commands and stages end when their standard streams or their disk fail."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

COMMAND = "from indicqe.cli import main; main()"
STAGE = "from indicqe.utils.errors import exit_on_error\nwith exit_on_error():\n    {}"
TRANSLIT = [COMMAND, "translit", "--lang", "hi", "--to", "roman"]
# One program for each way of writing: bytes, typer.echo, rich, and buffered text.
PROGRAMS = {
    "translit": TRANSLIT,
    "cache": [COMMAND, "cache"],
    "help": [COMMAND, "--help"],
    "stage": [STAGE.format("print('result')")],
}


def run_program(arguments, shell_line='exec "$@"', stdout=subprocess.PIPE):
    """Return the exit status and stderr of `python -c ARGUMENTS`, started by `shell_line`."""
    command = ["sh", "-c", shell_line, "sh", sys.executable, "-c", *arguments]
    result = subprocess.run(command, input="भारत\n".encode(), stdout=stdout, stderr=subprocess.PIPE)
    return result.returncode, result.stderr.decode()


@pytest.mark.parametrize("program", PROGRAMS)
def test_closed_stdout_is_reported(program):
    expected = (1, "error: standard output: Bad file descriptor\n")
    assert run_program(PROGRAMS[program], 'exec "$@" >&-') == expected


@pytest.mark.parametrize("program", PROGRAMS)
def test_broken_pipe_exits_silently(program):
    read_end, write_end = os.pipe()
    os.close(read_end)
    with os.fdopen(write_end, "wb") as stdout:
        assert run_program(PROGRAMS[program], stdout=stdout) == (1, "")


def test_closed_stdout_is_no_error_without_output():
    assert run_program([STAGE.format("pass")], 'exec "$@" >&-') == (0, "")


def test_closed_stdin_is_reported():
    status, stderr = run_program(TRANSLIT, 'exec "$@" <&-')
    assert (status, stderr.startswith("error: stdin is closed")) == (1, True)


def test_closed_stderr_is_no_error():
    assert run_program(TRANSLIT, 'exec "$@" 2>&-') == (0, "")


@pytest.mark.parametrize("to_stdout", [True, False])
def test_full_disk_is_reported_with_output_name(tmp_path, to_stdout):
    path = tmp_path / "output"
    write_file = (
        f"import pathlib, indicqe.utils.files as f; f.write_text('x' * 5000, pathlib.{path!r})"
    )
    program = STAGE.format("print('x' * 5000)" if to_stdout else write_file)
    with (tmp_path / "stdout").open("wb") as stdout:
        result = run_program([program], 'ulimit -f 2; exec "$@"', stdout)
    assert result == (1, f"error: {'standard output' if to_stdout else path}: File too large\n")


@pytest.mark.skipif(find_spec("triton") is None, reason="triton is the extension that reports")
def test_exit_prints_python_messages_and_no_leak_report():
    program = (
        "import atexit, sys; atexit.register(lambda: print('last', file=sys.stderr))\n"
        "from indicqe.utils.startup import tune_garbage_collector; tune_garbage_collector()\n"
        "import triton; sys.exit('first')"
    )
    assert run_program([program]) == (1, "first\nlast\n")
