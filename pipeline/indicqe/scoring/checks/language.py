"""A translation in a related language that shares the requested language's script."""

from indicqe.scoring.checks.copies import is_copy
from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_failure
from indicqe.scoring.checks.grammatical_words import (
    RELATED_LANGUAGES,
    fold_spelling,
    get_distinctive_words,
)
from indicqe.scoring.checks.words import extract_plain_words

# A quoted title may have a few foreign words. A foreign sentence has them throughout.
_MAX_WORDS_PER_FOREIGN_WORD = 20
_MIN_FOREIGN_TO_OWN_RATIO = 3


def check_language(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find an `mt` whose grammatical words are mostly those of a related language."""
    if context.lang not in RELATED_LANGUAGES:
        return []
    words = [fold_spelling(word) for word in extract_plain_words(mt)]
    for other_lang in RELATED_LANGUAGES[context.lang]:
        foreign_words = get_distinctive_words(other_lang, context.lang)
        if other_lang != context.src_lang and not foreign_words.isdisjoint(words):
            # A source that quotes the other language may be quoted in turn.
            foreign_words -= set(map(fold_spelling, extract_plain_words(src)))
        foreign_count = sum(map(foreign_words.__contains__, words))
        if not foreign_count or foreign_count * _MAX_WORDS_PER_FOREIGN_WORD < len(words):
            continue
        own_count = sum(map(get_distinctive_words(context.lang, other_lang).__contains__, words))
        if foreign_count >= _MIN_FOREIGN_TO_OWN_RATIO * own_count and not is_copy(src, mt):
            return [make_failure(Flag.WRONG_LANGUAGE, mt, "mt", "wrong_language")]
    return []
