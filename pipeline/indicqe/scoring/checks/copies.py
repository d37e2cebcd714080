"""A source that was left untranslated."""

from collections.abc import Sequence

import regex

from indicqe.languages import get_scripts
from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_failure
from indicqe.scoring.checks.grammatical_words import fold_spelling, get_distinctive_words
from indicqe.scoring.checks.names import NAME_PARTICLES, is_name_or_code
from indicqe.scoring.checks.words import (
    compute_foreign_fraction,
    extract_plain_words,
    get_target_scripts,
    has_capital,
    mask_ranges,
)
from indicqe.text import make_source_key

# Languages of one script share names and short phrases, but hardly any sentence.
_MAX_SHARED_WORDS = 5
_MAX_SHARED_SENTENCE_WORDS = 2
_ENDS_SENTENCE = regex.compile(r"[.!?।॥۔؟]\W{0,3}$")


def check_copy(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find an `mt` that equals `src` apart from case and punctuation, and should not."""
    if not is_copy(src, mt) or may_stay_untranslated(src, context):
        return []
    return [make_failure(Flag.COPIED, mt, "mt", "untranslated")]


def is_copy(src: str, mt: str) -> bool:
    """Return whether `mt` is `src`, apart from case and punctuation."""
    src_words, mt_words = extract_plain_words(src), extract_plain_words(mt)
    # The first word decides nearly every row, at a fraction of the cost.
    if src_words and mt_words and src_words[0][0].casefold() != mt_words[0][0].casefold():
        return False
    return make_source_key(src) == make_source_key(mt)


def may_stay_untranslated(src: str, context: CheckContext) -> bool:
    """Return whether `src` is also a correct translation of itself."""
    words = extract_plain_words(_mask_kept_terms(src, context))
    if not words:
        return True
    is_sentence = bool(_ENDS_SENTENCE.search(src[-4:]))
    letters = " ".join(words)
    if compute_foreign_fraction(letters, get_target_scripts(context)) <= 0.5:
        is_in_source_script = compute_foreign_fraction(letters, get_scripts(context.src_lang)) < 0.5
        return not is_in_source_script or _is_shared_phrase(words, is_sentence, context)
    return compute_foreign_fraction(letters, ("Latn",)) == 0 and is_name_or_code(words, is_sentence)


def _mask_kept_terms(src: str, context: CheckContext) -> str:
    """Return `src` without the glossary terms that an unchanged copy satisfies."""
    if context.glossary is None:
        return src
    all_terms, translated_terms = (
        set(context.glossary.find_missing_terms(src, mt, context.src_lang, context.lang))
        for mt in ("", src)
    )
    return mask_ranges(src, all_terms - translated_terms)


def _is_shared_phrase(words: Sequence[str], is_sentence: bool, context: CheckContext) -> bool:
    """Return whether `words` may be the same in two languages that have one script."""
    if len(words) > (_MAX_SHARED_SENTENCE_WORDS if is_sentence else _MAX_SHARED_WORDS):
        return False
    if get_scripts(context.src_lang) == ("Latn",):
        return all(has_capital(word) or word in NAME_PARTICLES for word in words)
    return get_distinctive_words(context.src_lang, context.lang).isdisjoint(
        map(fold_spelling, words)
    )
