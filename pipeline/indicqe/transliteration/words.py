"""Transliteration of one word, in one or more Brahmi scripts, to Devanagari or ISO 15919.

The word is segmented into signs: a consonant with its nukta and virama, a vowel, a nasal mark.
Boundaries are written as `/` and every rule preserves them, which aligns input and output signs.
"""

import unicodedata
from functools import lru_cache, partial
from typing import NamedTuple

import regex

from indicqe.transliteration.letters import TO_DEVANAGARI, TO_ROMAN, parse_mapping
from indicqe.transliteration.rules import (
    CONSONANT,
    VOWEL,
    VOWEL_SIGN,
    Rule,
    apply_rules,
    make_regex_rule,
    make_table_rule,
)

_JOINERS = "\u200c\u200d"
WORD = f"[\u0900-\u0dff{_JOINERS}]+"
_WORD_CACHE_SIZE = 2**16
_MAX_CACHED_WORD_LENGTH = 48

# Whatever NFC would compose or reorder stays within one sign, up to Unicode's stream-safe limit of
# 30 marks: sorting them takes quadratic time.
_COMBINING = rf"\P{{ccc=0}}{_JOINERS}"
_SIGN = regex.compile(
    rf"[{VOWEL}{VOWEL_SIGN}ੲੳ][{VOWEL_SIGN}{_COMBINING}]{{0,30}}|.[{_COMBINING}]{{0,30}}"
)
_NON_DEVANAGARI = regex.compile("[\u0980-\u0dff]")

_NFC: Rule = partial(unicodedata.normalize, "NFC")
# Vowels typed as a bearer and a sign, which look the same as the single letter.
_JOIN_VOWELS = make_table_rule(
    parse_mapping("""
        अा:आ अि:इ अी:ई अु:उ अू:ऊ अे:ए अै:ऐ अो:ओ अौ:औ अॅ:ऍ अॉ:ऑ आॅ:ऑ आे:ओ आै:औ एे:ऐ एॅ:ऍ
        ाे:ो ाै:ौ ाॅ:ॉ ॆॆ:ै इौ:ई उौ:ऊ ऒा:ओ ््:्
    """)
)
_DEVANAGARI_RULES = (
    make_regex_rule(f"[{_JOINERS}]", ""),
    _NFC,
    # As the second of a conjunct, Bengali ব is Sanskrit's v, except in mb, bb and rb.
    make_regex_rule("(?<=[^মবরৰ]্/)ব", "ৱ"),
    # Gurmukhi's addak doubles the next consonant, without its aspiration: ਅੱਖ is akkha.
    make_regex_rule(f"ੱ(?=/({CONSONANT}਼?))", r"\1੍ੱ"),
    make_table_rule(parse_mapping("ਖ੍ੱ:ਕ੍ ਘ੍ੱ:ਗ੍ ਛ੍ੱ:ਚ੍ ਝ੍ੱ:ਜ੍ ਠ੍ੱ:ਟ੍ ਢ੍ੱ:ਡ੍ ਥ੍ੱ:ਤ੍ ਧ੍ੱ:ਦ੍ ਫ੍ੱ:ਪ੍ ਭ੍ੱ:ਬ੍")),
    make_table_rule(
        {letter: new for table in TO_DEVANAGARI.values() for letter, new in table.items()}
        | parse_mapping("ਸ਼:श ਲ਼:ळ ஃ/ப:/फ़ ஃ/ஜ:/ज़")
    ),
    # Marks with no Devanagari equivalent: a stray addak or length mark, tone and Vedic signs.
    make_regex_rule(r"(?V1)[\p{M}&&[\u0980-\u0dff]]", ""),
    _JOIN_VOWELS,
    _NFC,
)
_ROMAN_RULES = (
    make_regex_rule(f"{CONSONANT}़*+(?!/*[{VOWEL_SIGN}्])", r"\g<0>a"),
    make_table_rule(TO_ROMAN),
)


class TransliteratedWord(NamedTuple):
    """A word in its new script, and the lengths of its aligned units in the input and output."""

    text: str
    old_lengths: tuple[int, ...]
    new_lengths: tuple[int, ...]


def _transliterate_uncached(word: str, script: str) -> TransliteratedWord:
    rules: tuple[Rule, ...]
    if script == "roman" and word.strip(_JOINERS):
        rules = _DEVANAGARI_RULES + _ROMAN_RULES
    elif _NON_DEVANAGARI.search(word):
        rules = _DEVANAGARI_RULES
    else:
        # Devanagari keeps its own joiners (Marathi's र्‍), and so does an emoji.
        rules = (_NFC,)
    signs = _SIGN.findall(word)
    output_signs = apply_rules(rules, "/".join(signs)).split("/")
    text = "".join(output_signs)
    if text == word:
        return TransliteratedWord(text, (1,) * len(word), (1,) * len(word))
    return TransliteratedWord(text, tuple(map(len, signs)), tuple(map(len, output_signs)))


_transliterate_cached = lru_cache(_WORD_CACHE_SIZE)(_transliterate_uncached)


def transliterate_word(word: str, script: str) -> TransliteratedWord:
    """Transliterate `word`, a match of `WORD`, to `script`: `devanagari` or `roman`."""
    return (
        _transliterate_cached if len(word) <= _MAX_CACHED_WORD_LENGTH else _transliterate_uncached
    )(word, script)
