"""What a check receives and returns."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from indicqe.segments import Side, Span, make_span

if TYPE_CHECKING:
    from indicqe.scoring.checks.glossary import Glossary


class Flag(StrEnum):
    """A fault of a translation, or a reason why it has no score. The values appear in outputs."""

    EMPTY = "empty"
    COPIED = "copied"
    WRONG_SCRIPT = "wrong_script"
    WRONG_LANGUAGE = "wrong_language"
    REPETITION = "looping"
    TRUNCATED = "cut_off"
    OVERLONG = "overlong"
    UNRELATED = "unrelated"
    OMITTED_SENTENCE = "omitted_sentence"
    ADDED_SENTENCE = "added_sentence"
    UNTRANSLATED = "untranslated"
    WRONG_PLACEHOLDER = "wrong_placeholder"
    UNKNOWN_TOKEN = "unknown_token"
    WRONG_ADDRESS = "wrong_address"
    WRONG_NUMBER = "wrong_number"
    WRONG_TERM = "wrong_term"
    BLANK = "blank"
    NO_SOURCE = "no_source"
    NO_REFERENCE = "no_reference"
    UNREADABLE_SCRIPT = "unreadable_script"
    UNPARSEABLE = "unparseable"


# A failed sentence's score is scaled rather than zeroed, so that failures can still be ranked.
FAILURE_SCORE_FACTOR = 0.1
SCORE_FACTORS: dict[Flag, float] = {
    **dict.fromkeys((Flag.EMPTY, Flag.NO_SOURCE, Flag.OMITTED_SENTENCE, Flag.ADDED_SENTENCE), 0.0),
    **dict.fromkeys(
        (
            *(Flag.COPIED, Flag.WRONG_SCRIPT, Flag.WRONG_LANGUAGE, Flag.REPETITION),
            *(Flag.TRUNCATED, Flag.OVERLONG, Flag.UNRELATED),
        ),
        FAILURE_SCORE_FACTOR,
    ),
}
"""The flags that make a sentence worthless. Any other finding subtracts its MQM penalty."""


class Finding(NamedTuple):
    """One error. Findings whose spans overlap are charged once."""

    flag: Flag
    span: Span

    @property
    def is_failure(self) -> bool:
        return self.flag in SCORE_FACTORS


@dataclass(frozen=True)
class CheckContext:
    """What a check knows about a row besides its texts."""

    lang: str
    src_lang: str = "en"
    script: str = ""
    """The ISO 15924 code of the requested script; empty accepts every script of `lang`."""
    glossary: "Glossary | None" = None


def make_finding(
    flag: Flag, text: str, start: int, end: int, side: Side, error_type: str, severity: str = "high"
) -> Finding:
    """Return a finding over `text[start:end]`, where `text` is the checked text of `side`."""
    return Finding(flag, make_span(text, start, end, side, error_type, severity))


def make_failure(flag: Flag, text: str, side: Side, error_type: str, start: int = 0) -> Finding:
    """Return a finding of the highest severity, from `start` to the end of `text`."""
    return make_finding(flag, text, start, len(text), side, error_type, "very_high")
