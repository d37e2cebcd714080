"""Transliteration of single words between languages' scripts, and loanword detection."""

from difflib import SequenceMatcher
from functools import lru_cache

from indicqe.synthesis.english import is_phonetic_match
from indicqe.synthesis.loanwords import spell_loanword
from indicqe.text import normalise
from indicqe.transliteration import convert_from_devanagari, transliterate, validate_script
from indicqe.utils.errors import IndicQEError

_MAX_CACHED_WORDS = 2**16
_MIN_LOANWORD_SIMILARITY = 0.6


@lru_cache(_MAX_CACHED_WORDS)
def transliterate_word(word: str, from_lang: str, to_lang: str) -> str:
    """Return `word` of `from_lang` in the script of `to_lang`, or "" if either has no mapping."""
    try:
        if from_lang == "en":
            return normalise(spell_loanword(word, to_lang))
        validate_script(from_lang, "devanagari", word)
        devanagari = transliterate(word, from_lang, "devanagari")
        return normalise(convert_from_devanagari(devanagari, to_lang))
    except IndicQEError:
        return ""


def is_full_loanword(word: str, lang: str, english_word: str) -> bool:
    """Return whether `word` of `lang` is a spelling of all of `english_word`.

    Consonants alone would match "wife" with पत्नी, so the letters must also be similar.
    """
    similarity = SequenceMatcher(None, word, transliterate_word(english_word, "en", lang)).ratio()
    return similarity >= _MIN_LOANWORD_SIMILARITY and is_phonetic_match(
        english_word, transliterate_word(word, lang, "hi")
    )


def is_loanword(word: str, lang: str, english_word: str) -> bool:
    """Return whether `word` of `lang` starts with the first three consonants of `english_word`.

    A prefix suffices, since loanwords are often shortened or inflected.
    """
    return is_phonetic_match(english_word, transliterate_word(word, lang, "hi"), max_consonants=3)
