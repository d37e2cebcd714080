"""`indicqe translit`: a filter from stdin to stdout."""

__lazy_modules__ = ["indicqe.transliteration"]

import sys
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from indicqe.transliteration import transliterate, validate_script
from indicqe.utils.errors import IndicQEError

MAX_LINE_BYTES = 10_000_000


class TargetScript(StrEnum):
    DEVANAGARI = "devanagari"
    ROMAN = "roman"


def transliterate_stdin(
    lang: Annotated[str, typer.Option(help="Language of the text: kn, kan, kan_Knda or Kannada.")],
    to: Annotated[
        TargetScript, typer.Option(case_sensitive=False, help="Script; roman is ISO 15919.")
    ],
) -> None:
    """Write UTF-8 text from stdin in Devanagari or roman letters, line for line."""
    validate_script(lang, to.value)
    if sys.stdin is None:
        raise IndicQEError("stdin is closed; pipe the text into `indicqe translit`")
    # As bytes, only a line feed ends a line, and the locale does not affect the encoding.
    lines = iter(partial(sys.stdin.buffer.readline, MAX_LINE_BYTES + 1), b"")
    for line_number, line in enumerate(lines, 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise IndicQEError(f"longer than the limit of {MAX_LINE_BYTES:,} bytes")
            text = line.decode("utf-8-sig")
            validate_script(lang, to.value, text)
        except (IndicQEError, UnicodeDecodeError) as error:
            cause = error if isinstance(error, IndicQEError) else "not UTF-8 text"
            raise IndicQEError(f"stdin, line {line_number}: {cause}") from None
        sys.stdout.buffer.write(transliterate(text, lang, to.value).encode())
        sys.stdout.buffer.flush()
