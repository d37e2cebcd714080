"""Whether a short text in Latin letters is a name, a brand or a code, which may stay as it is.

Capitals alone do not tell: interface strings and headlines have them too. So each word is looked up
in simplemma's English dictionary, which keeps case. The word lists here are model-written.
"""

__lazy_modules__ = ["simplemma.strategies"]

from collections.abc import Mapping, Sequence
from functools import cache

import regex
from simplemma.strategies import DefaultDictionaryFactory

from indicqe.scoring.checks.words import FUNCTION_WORDS, has_capital


def _parse_words(words: str) -> frozenset[str]:
    return frozenset(words.split())


_MAX_NAME_WORDS = 6
_MAX_SYMBOL_LETTERS = 2
_MAX_ACRONYM_LETTERS = 5
NAME_PARTICLES = _parse_words("of the and for de da van von al bin")
# Brands and given names that the dictionary has only as ordinary words.
_BRANDS = _parse_words(
    """adobe android apple chrome chromium edge gnome java kindle meta nest oracle outlook pixel
    reliance rust safari signal slack swift telegram tinder visa windows galaxy ram raj raja rani
    guru ravi anil google amazon twitter excel zoom python china dell amit"""
)
_ACRONYMS = _parse_words("PIN WHO US IT RAM AIDS")
_COMMANDS = _parse_words("git pip curl python docker apt yarn cargo bash")
# Ordinary words that may come before the distinctive word of a name.
_NAME_PREFIXES = _parse_words(
    """new north south east west central united great air bank state reserve national royal times
    lake mount fort port saint sir university institute indian mr mrs ms dr prof
    mahatma swami pandit sardar bill"""
)
_COMPANY_SUFFIXES = _parse_words("inc ltd limited pvt corp co llc llp")
# Words that are translated, although the dictionary capitalises them or lacks them.
_TRANSLATED_WORDS = _parse_words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december internet data
    faq faqs signin login popup dropdown checkbox mon tue wed thu fri feb apr jun jul aug
    sep sept oct nov dec"""
)
# Words that make an interface string of a name, as in "Bluetooth Settings".
_INTERFACE_WORDS = _parse_words(
    """settings options preferences account password error failed required enabled disabled
    address number status details help support update updates file files version name type out
    up down on off"""
)
_DERIVED_WORD = regex.compile(
    r"(?:un|re|pre|auto|sub|super|multi)(\w{4,})|(\w{3,})(?:out|up|off|bar)"
)


@cache
def _load_dictionary() -> Mapping[str, str]:
    """Return the lemma of each English word form."""
    return DefaultDictionaryFactory().get_dictionary("en")


def is_english_word(word: str) -> bool:
    """Return whether `word`, in lower case, is an ordinary English word rather than a name."""
    word = word.lower().replace("’", "'").removesuffix("'s")
    if word in FUNCTION_WORDS or word in _TRANSLATED_WORDS or "'" in word[2:]:
        return True
    if lemma := _load_dictionary().get(word):
        return lemma.islower()
    derived = _DERIVED_WORD.fullmatch(word)
    return bool(derived and _load_dictionary().get(derived[1] or derived[2]))


def is_name_or_code(words: Sequence[str], is_sentence: bool) -> bool:
    """Return whether the English `words`, which `is_sentence` or not, may stay untranslated."""
    if all(map(_is_symbol, words)) or _is_command(words, is_sentence):
        return True
    names = [word for word in words if word not in NAME_PARTICLES and word != "The"]
    if not 0 < len(names) <= _MAX_NAME_WORDS or not all(map(has_capital, names)):
        return False
    keys = [name.lower() for name in names]
    if len(keys) > 1 and keys[-1] in _COMPANY_SUFFIXES:
        return True
    is_distinctive = list(map(_is_distinctive, names))
    if all(is_distinctive):
        return True
    if is_sentence or not any(is_distinctive):
        return False
    ordinary_keys = {key for key, flag in zip(keys, is_distinctive, strict=True) if not flag}
    if ordinary_keys & (_INTERFACE_WORDS | _TRANSLATED_WORDS | FUNCTION_WORDS - NAME_PARTICLES):
        return False
    # A headline has an inflected verb between its nouns; a name ends in its plural, if it has one.
    has_verb = any(_is_inflected(key) for key in keys[1:-1] if key in ordinary_keys)
    return (is_distinctive[0] or keys[0] in _NAME_PREFIXES) and not has_verb


def _is_symbol(word: str) -> bool:
    """Return whether `word` is a unit, an initial or an abbreviation such as `OK`."""
    if len(word) == 1 or word == "OK":
        return True
    lemma = _load_dictionary().get(word.lower(), "")
    is_unit = len(word) <= _MAX_SYMBOL_LETTERS and not regex.search("[aeiou]", word.lower())
    return word.lower() not in FUNCTION_WORDS and (is_unit or (word.islower() and not lemma))


def _is_command(words: Sequence[str], is_sentence: bool) -> bool:
    """Return whether `words` is like `sudo apt install git`: lower case, led by a non-word."""
    return (
        not is_sentence
        and len(words) <= _MAX_NAME_WORDS
        and (words[0] in _COMMANDS or not is_english_word(words[0]))
        and all(word.islower() and word not in FUNCTION_WORDS for word in words)
    )


def _is_distinctive(word: str) -> bool:
    """Return whether `word` is evidence of a name."""
    key, dictionary = word.lower(), _load_dictionary()
    if word in _ACRONYMS:
        return True
    if key in _TRANSLATED_WORDS or (key in FUNCTION_WORDS and len(word) > 1):
        return False
    if word.isupper():
        is_acronym = len(word) <= _MAX_ACRONYM_LETTERS and (
            word in dictionary or not regex.search("[aeiouy]", key)
        )
        return is_acronym or key in _BRANDS or not is_english_word(word)
    if has_capital(word[1:]) or key in _BRANDS or not is_english_word(word):
        return True
    # The dictionary has both "London" and "Travel" in either case, but only one of them inflects.
    inflects = any(f"{key}{suffix}" in dictionary for suffix in ("s", "es", "ed", "ly"))
    return word in dictionary and not (inflects or _is_inflected(key))


def _is_inflected(key: str) -> bool:
    return key.endswith(("s", "ed", "ing")) and _load_dictionary().get(key, key) != key
