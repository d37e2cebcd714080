"""Errors that the user can correct, printed as a message instead of a traceback."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from indicqe.utils.process import STANDARD_OUTPUT, unwind_on_termination, wrap_standard_output

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class IndicQEError(Exception):
    """Invalid input, an invalid setting or a failed run. The message names location and cause."""


def escape_control_codes(message: str) -> str:
    """Return `message` with control codes escaped, since it may quote user input."""
    return _CONTROL_CODE.sub(lambda match: f"\\x{ord(match[0]):02x}", message)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Run a command or a stage, and end it with status 1 and a message on an expected error.

    Only for a program's entry point: it handles SIGTERM and replaces `sys.stdout` meanwhile.
    """
    try:
        with unwind_on_termination(), wrap_standard_output():
            yield
    except (IndicQEError, OSError) as error:
        if isinstance(error, BrokenPipeError) and error.filename == STANDARD_OUTPUT:
            sys.exit(1)  # The reader closed the pipe, as `head` does.
        sys.exit(escape_control_codes(f"error: {_format_error(error)}"))


def _format_error(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None and error.filename2 is None:
        return f"{error.filename}: {error.strerror}"
    return str(error)
