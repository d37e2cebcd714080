"""A translation in another script than the one requested."""

from indicqe.scoring.checks.copies import is_copy, may_stay_untranslated
from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_failure
from indicqe.scoring.checks.names import NAME_PARTICLES
from indicqe.scoring.checks.words import (
    FUNCTION_WORDS,
    compute_foreign_fraction,
    extract_plain_words,
    get_target_scripts,
    has_capital,
)

_MIN_FOREIGN_WORDS = 4


def check_script(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find an `mt` that is mostly in another script, not counting what it keeps from `src`."""
    if _is_in_wrong_script(src, mt, context) and not is_copy(src, mt):
        return [make_failure(Flag.WRONG_SCRIPT, mt, "mt", "wrong_language")]
    return []


def _is_in_wrong_script(src: str, mt: str, context: CheckContext) -> bool:
    scripts, words = get_target_scripts(context), extract_plain_words(mt)
    if compute_foreign_fraction(" ".join(words), scripts) <= 0.5:
        return False
    native_words = [word for word in words if compute_foreign_fraction(word, scripts) <= 0.5]
    src_words = extract_plain_words(src)
    if not native_words:
        is_kept = {word.casefold() for word in words} <= {word.casefold() for word in src_words}
        return not (is_kept and may_stay_untranslated(src, context))
    # Terms and commands stay in Latin letters too, but only a sentence has function words.
    is_sentence = any(word in FUNCTION_WORDS - NAME_PARTICLES for word in words)
    kept_words = NAME_PARTICLES | {
        word.casefold()
        for word in src_words
        if has_capital(word) or (word.isascii() and not is_sentence)
    }
    other_words = [word for word in words if word.casefold() not in kept_words]
    return (
        len(other_words) - len(native_words) >= _MIN_FOREIGN_WORDS
        and compute_foreign_fraction(" ".join(other_words), scripts) > 0.5
    )
