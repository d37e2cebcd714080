"""An English phrase that was left in an otherwise translated sentence."""

import regex

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_finding
from indicqe.scoring.checks.names import NAME_PARTICLES, is_english_word
from indicqe.scoring.checks.words import (
    FUNCTION_WORDS,
    extract_plain_words,
    get_target_scripts,
    mask_codes,
)

# A name, a title or a term has fewer lower-case words, or no function word among them.
_MIN_LOWER_CASE_WORDS = 3
_LATIN_RUN = regex.compile(r"[A-Za-z]++(?:(?:,? |['’-])[A-Za-z]++)*+")
_OPENING_MARKS = frozenset("\"'“‘«([")


def check_untranslated(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find the phrases of `src` in `mt`, except those in quotation marks or brackets."""
    if context.src_lang != "en" or "Latn" in get_target_scripts(context):
        return []
    runs = [run for run in _LATIN_RUN.finditer(mask_codes(mt)) if _is_phrase(run[0])]
    if not runs or all(word.isascii() for word in extract_plain_words(mt)):
        return []
    src_words = {word for run in _LATIN_RUN.findall(src.lower()) for word in _split_words(run)}
    return [
        make_finding(Flag.UNTRANSLATED, mt, *run.span(), "mt", "untranslated")
        for run in runs
        if mt[run.start() - 1 : run.start()] not in _OPENING_MARKS
        and src_words.issuperset(_split_words(run[0].lower()))
    ]


def _split_words(run: str) -> list[str]:
    return run.replace(",", "").split()


def _is_phrase(run: str) -> bool:
    words = _split_words(run)
    lower_case_words = [word for word in words if word.islower()]
    return (
        len(lower_case_words) >= _MIN_LOWER_CASE_WORDS
        and not FUNCTION_WORDS.isdisjoint(lower_case_words)
        and sum(word not in NAME_PARTICLES for word in lower_case_words) > 1
        and sum(map(is_english_word, lower_case_words)) >= _MIN_LOWER_CASE_WORDS
    )
