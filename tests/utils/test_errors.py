import pytest

from indicqe.utils.errors import IndicQEError, exit_on_error
from indicqe.utils.progress import log_message


def test_log_and_error_messages_escape_control_codes(capsys):
    log_message("a\x1b[2J\nb")
    assert capsys.readouterr().err == "a\\x1b[2J\nb\n"
    with pytest.raises(SystemExit, match=r"^error: \\x9b2J.csv$"), exit_on_error():
        raise IndicQEError("\x9b2J.csv")
