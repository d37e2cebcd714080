"""Conversion of Devanagari text to another language's script and loanword orthography."""

import unicodedata
from functools import cache

from indicqe.languages import find_language
from indicqe.transliteration.letters import TO_DEVANAGARI, parse_mapping
from indicqe.transliteration.rules import (
    CONSONANT,
    VOWEL,
    VOWEL_SIGN,
    Rule,
    apply_rules,
    make_regex_rule,
    make_table_rule,
)
from indicqe.utils.errors import IndicQEError

# The closest more common letter to each that some language lacks. Applied recursively.
_FALLBACK_LETTERS = parse_mapping("""
    ऎ:ए ऒ:ओ ॆ:े ॊ:ो ऄ:ए ॲ:ऍ ऍ:ए ॅ:े ऑ:आ ॉ:ा ऋ:रि ृ:्रि ॠ:ऋ ॄ:ृ ऌ:लि ॢ:्लि ॡ:ऌ ॣ:ॢ
    ऩ:न ऱ:र ऴ:ळ ळ:ल श:ष ष:श ़: ँ:ं ऀ:ं ः: ऽ: ॐ:ओं ।:. ॥:। ॰:.
    ख:क ग:क घ:क छ:च झ:ज ठ:ट ड:ट ढ:ट थ:त द:त ध:त फ:प ब:प भ:प
    ॻ:ग ॼ:ज ॾ:ड ॿ:ब ॸ:ड ॹ:ज ॺ:य ॳ:अ ॴ:आ ॵ:औ ॶ:उ ॷ:ऊ ऺ: ऻ:ा ॏ:ौ ॖ:ु ॗ:ू ॎ:े ॕ:े
    ॑: ॒: ॓: ॔: ॱ:. ॽ: ०:0 १:1 २:2 ३:3 ४:4 ५:5 ६:6 ७:7 ८:8 ९:9
""")
_DIGITS = "०१२३४५६७८९"
_SANSKRIT = "ऋृशषःखगघछझठडढथदधफबभ"
_NORTHERN = f"{_SANSKRIT}ँ।॥{_DIGITS}"
_SOUTHERN = f"{_SANSKRIT}ऎऒॆॊळ"
# Which of those letters each language uses. Unlisted languages default to Hindi's.
_HINDI = f"{_NORTHERN}ऑॉ़ऽॐ॰"
_LETTERS_IN_USE = {
    "as": f"{_NORTHERN}़",
    "bn": f"{_NORTHERN}़",
    "gu": f"{_SANSKRIT}ळऑॉ{_DIGITS}",
    "kn": _SOUTHERN,
    "kok": f"{_SANSKRIT}ळऱँॲऍॅऑॉॐ{_DIGITS}",
    "ml": f"{_SOUTHERN}ऱऴ",
    "mr": f"{_SANSKRIT}ळऱँॲऍॅऑॉॐ{_DIGITS}",
    "ne": f"{_NORTHERN}ॐ",
    "or": f"ळ{_NORTHERN}़",
    "pa": "शखगघछझठडढथदधफबभ़।॥",
    "sa": f"{_NORTHERN}ॠॄऌॢळऽॐ",
    "si": f"{_SOUTHERN}ऍॅँ",
    "ta": "षऎऒॆॊळऩऱऴ",
    "te": _SOUTHERN,
}


def _make_nukta_rule(consonants: str) -> Rule:
    return make_regex_rule(rf"(?<![{consonants}])\p{{InSC=Nukta}}", "")


_AFTER_VOWEL = f"(?<=[{CONSONANT}{VOWEL}{VOWEL_SIGN}])"
_WORD_END = r"(?![\p{L}\p{M}])"
_EASTERN_RULES = (
    _make_nukta_rule("ডঢয"),
    make_regex_rule(f"{_AFTER_VOWEL}য(?![়্ো])", "য়"),
    make_regex_rule("ত্(?![তথনবৱমযরৰ])", "ৎ"),
)
# Orthographic rules, applied after conversion to the language's script.
_SPELLING_RULES: dict[str, tuple[Rule, ...]] = {
    "as": (*_EASTERN_RULES, make_regex_rule("(?<=[^ৰ]্)ৱ", "ব")),
    "bn": (*_EASTERN_RULES, make_table_rule(parse_mapping("ৰ:র ৱ:ব"))),
    "ml": (
        make_regex_rule(f"ര്(?!യ)|റ്(?={CONSONANT})(?!റ)", "ർ"),
        *(
            make_regex_rule(f"(?<!്){consonant}്{_WORD_END}", chillu)
            for consonant, chillu in parse_mapping("ന:ൻ ണ:ൺ ല:ൽ").items()
        ),
        make_regex_rule("(?<!്)ള്(?!ള)", "ൾ"),
        make_regex_rule(f"മ്{_WORD_END}", "ം"),
        make_regex_rule("ൌ", "ൗ"),
    ),
    "or": (
        _make_nukta_rule("ଡଢ"),
        make_regex_rule(f"(?:{_AFTER_VOWEL}|(?<=[^ର]୍))ଯ", "ୟ"),
        make_regex_rule("(?<=[^ର]୍)ଵ", "ୱ"),
        make_regex_rule("ଵ", "ବ"),
    ),
    "pa": (
        _make_nukta_rule("ਸਖਗਜਫਡਢ"),
        make_table_rule(parse_mapping("श:ਸ਼ ਡ਼:ੜ ਢ਼:ੜ੍ਹ")),
        make_regex_rule(rf"({CONSONANT}਼?)੍(?=\1)|ਕ੍(?=ਖ)|ਗ੍(?=ਘ)|ਚ੍(?=ਛ)|ਜ੍(?=ਝ)", "ੱ"),
        make_regex_rule("ਟ੍(?=ਠ)|ਡ੍(?=ਢ)|ਤ੍(?=ਥ)|ਦ੍(?=ਧ)|ਪ੍(?=ਫ)|ਬ੍(?=ਭ)", "ੱ"),
        # Only three consonants have subjoined forms, and short vowels take the tippi.
        make_regex_rule("੍(?![ਰਵਹ])", ""),
        make_regex_rule(f"(?<=[{CONSONANT}਼ਅਇਿੁੂ])(?:ਂ|ੱ(?=[ਨਮ]))", "ੰ"),
    ),
    "si": (
        make_table_rule(parse_mapping("ඁග:ඟ ඁඩ:ඬ ඁද:ඳ ඁබ:ඹ ඁ:ං")),
        make_regex_rule("(?<=[^ර]්)(?=[යර])", "\u200d"),
    ),
    "ta": (
        make_table_rule(parse_mapping("ஂக:ங்க ஂச:ஞ்ச ஂஜ:ஞ்ஜ ஂட:ண்ட ஂத:ந்த ஂ:ம்")),
        make_regex_rule(r"(?<=[\p{L}\p{M}])ந(?!்த)", "ன"),
    ),
}


def convert_from_devanagari(text: str, lang: str) -> str:
    """Convert Devanagari `text` to the default script of `lang`, with only letters that it uses."""
    return apply_rules(_build_rules(lang), unicodedata.normalize("NFC", text))


@cache
def _build_rules(lang: str) -> tuple[Rule, ...]:
    language = find_language(lang)
    if language.script != "Deva" and language.script not in TO_DEVANAGARI:
        raise IndicQEError(f"Devanagari cannot be transliterated to the script of {language.name}")
    letters_in_use = _LETTERS_IN_USE.get(language.code, _HINDI)

    def apply_fallbacks(letters: str) -> str:
        return "".join(
            letter
            if letter in letters_in_use or letter not in _FALLBACK_LETTERS
            else apply_fallbacks(_FALLBACK_LETTERS[letter])
            for letter in letters
        )

    rules = [make_table_rule({letter: apply_fallbacks(letter) for letter in _FALLBACK_LETTERS})]
    if language.script != "Deva":
        letters = reversed(TO_DEVANAGARI[language.script].items())
        from_devanagari = {
            devanagari: native
            for native, devanagari in letters
            if len(devanagari) == 1 and devanagari != "।"
        }
        rules += [
            make_regex_rule("(?<=[\u0900-\u097f])[\u200c\u200d]+", ""),
            make_table_rule(from_devanagari),
        ]
    return (*rules, *_SPELLING_RULES.get(language.code, ()))
