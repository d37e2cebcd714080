"""Checks that need no model. Each is one module and one entry in a registry below.

A check receives normalised texts in their native scripts, and returns findings with offsets into
them. The thresholds were set on rated training rows and on the parallel corpora.
"""

from collections.abc import Callable, Iterable

from indicqe.scoring.checks.addresses import check_addresses
from indicqe.scoring.checks.copies import check_copy
from indicqe.scoring.checks.empty import check_empty
from indicqe.scoring.checks.findings import CheckContext, Finding
from indicqe.scoring.checks.glossary import check_glossary
from indicqe.scoring.checks.language import check_language
from indicqe.scoring.checks.length import check_length
from indicqe.scoring.checks.numbers import check_numbers
from indicqe.scoring.checks.placeholders import check_placeholders
from indicqe.scoring.checks.repetition import check_repetition
from indicqe.scoring.checks.script import check_script
from indicqe.scoring.checks.untranslated import check_untranslated

type Check = Callable[[str, str, CheckContext], Iterable[Finding]]
"""Takes the source, the translation and their context."""

SENTENCE_CHECKS: tuple[Check, ...] = (
    check_copy,
    check_script,
    check_language,
    check_repetition,
    check_length,
    check_untranslated,
)
"""Run on the whole row and, if it does not fail them, on each of its aligned sentence pairs."""
ROW_CHECKS: tuple[Check, ...] = (check_placeholders, check_addresses, check_numbers, check_glossary)
"""Run once on the whole row, because a token may move to another sentence."""


def run_checks(checks: Iterable[Check], src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return the findings of `checks` for `mt`, a translation of `src`."""
    return [finding for check in checks for finding in check(src, mt, context)]


def check_sentence(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return the findings of `SENTENCE_CHECKS`, or only that `src` or `mt` is empty."""
    return check_empty(src, mt, context) or run_checks(SENTENCE_CHECKS, src, mt, context)
