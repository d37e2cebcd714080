"""Each language's spelling of English loanwords, as rules on their Devanagari transcription.

The transcription follows Hindi: ऐ is the vowel of "cat", the inherent vowel is that of "cup", and a
final consonant has no virama. In other languages the same letters have other sounds.
"""

import regex

from indicqe.synthesis.english import transliterate_english
from indicqe.transliteration import convert_from_devanagari
from indicqe.transliteration.letters import parse_mapping
from indicqe.transliteration.rules import Rule, apply_rules, make_regex_rule, make_table_rule

_CONSONANT = "[क-ह]"
_LONG_O = regex.compile(r"oa|ow|o[^aeiou](?:e[sdr]?|[ao]l?|ing)$|o(?:ld|st|r(?!$))")
_LONG_E = regex.compile(r"a[iy]|ei|a[^aeiou](?:e[sd]?|ing)$|ation|able$")


def _make_letter_rule(mapping: str) -> Rule:
    return make_table_rule(parse_mapping(mapping))


_SHORT_O = (make_regex_rule("ो(?!$)", "ॉ"), make_regex_rule("^ओ", "ऑ"))
_SHORT_E = (_make_letter_rule("े:ॆ ए:ऎ"),)
# Only these clusters have conjuncts in the northern scripts.
_SPLIT_CLUSTERS = make_regex_rule(
    "(?<![रसनमल])्(?![रयव]|(?<=[कगपफब]्)ल|(?<=[कपफ]्)ट|(?<=[कपटड]्)स)", ""
)
_NORTHERN = (
    _SPLIT_CLUSTERS,
    _make_letter_rule("ॉं:ां ियान:ियन"),
    make_regex_rule("ि$", "ी"),
    make_regex_rule("इ$", "ई"),
)
_FINAL_VIRAMA = make_regex_rule(f"(?<={_CONSONANT})$", "्")
_CAT_VOWEL_AS_YA = (make_regex_rule("(?<!्)रै", "रा"), _make_letter_rule("ै:्या"))
# In the eastern languages the inherent vowel is that of "hot", and vowel length is not written.
_EASTERN = (
    make_regex_rule(f"(?<={_CONSONANT})(?<!श(?=न|ंस))(?={_CONSONANT}|ं)", "ा"),
    _SPLIT_CLUSTERS,
    _make_letter_rule("अ:आ ऑ:अ ॉ: ी:ि ू:ु ई:इ ऊ:उ"),
    make_regex_rule("ंग$", "ं"),
    _make_letter_rule("्यु:िउ ंच:ञ्च ंज:ञ्ज ंस:न्स ंश:नश"),
    make_regex_rule("^यु", "इउ"),
    make_regex_rule("^य", "इय"),
    make_regex_rule("(?<!्)य", "य़"),
)
_RETROFLEX_CLUSTERS = _make_letter_rule("ंट:ण्ट ंड:ण्ड स्ट:ष्ट")
_DENTAL_NASAL = make_regex_rule("ं(?=[टडसथ])", "न्")
_DRAVIDIAN = (
    _make_letter_rule("ाइ:ै आइ:ऐ ाउ:ौ आउ:औ ंस:न्स ियान:ियन"),
    make_regex_rule("ी$", "ि"),
    # Only a word's first vowel is an independent letter. The others follow a glide.
    *(
        make_regex_rule(f"(?<=.){vowel}", f"य{sign}")
        for vowel, sign in parse_mapping("अ: आ:ा इ:ि ई:ी उ:ु ऊ:ू ऎ:ॆ ए:े ऐ:ै ऑ:ॉ ओ:ो औ:ौ").items()
    ),
    _FINAL_VIRAMA,
)
_CAT_VOWEL_AS_A = _make_letter_rule("ै:ा ऐ:आ")
_CAT_VOWEL_AS_E = _make_letter_rule("ै:े ऐ:ए")
_TELUGU_KANNADA = (*_DRAVIDIAN, make_regex_rule("म्(?=[पब])", "ं"), _make_letter_rule("शन:षन"))

_RULES: dict[str, tuple[Rule, ...]] = {
    "as": (
        *_EASTERN,
        _CAT_VOWEL_AS_E,
        _RETROFLEX_CLUSTERS,
        make_regex_rule("(?<!्)स(?!्)", "छ"),
    ),
    "bn": (
        *_EASTERN,
        *_CAT_VOWEL_AS_YA,
        _DENTAL_NASAL,
        # Bengali has no letter for w.
        _make_letter_rule("ऐ:अ्या ्वि:ुइ वि:उइ वु:उ ्व्या:ोय़ा व्या:ओय़ा ्व:ोय़ व:ओय़"),
    ),
    "gu": (*_NORTHERN, _CAT_VOWEL_AS_E, _DENTAL_NASAL, _make_letter_rule("ॉ:ो ऑ:ओ")),
    "kn": (*_CAT_VOWEL_AS_YA, _CAT_VOWEL_AS_A, *_TELUGU_KANNADA),
    "ml": (
        _CAT_VOWEL_AS_A,
        *_DRAVIDIAN,
        _make_letter_rule("ॉ:ो ऑ:ओ श:ष ंक:ङ्क ंच:ञ्च ंज:ञ्च ंट:न्ऱ ंड:ൻड म्ब:ंब"),
        make_regex_rule("र्ट(?!्र)", "ർട്ട"),
        make_regex_rule("(?<!^|[कपफ]्)ट(?!्र)", "ऱ्ऱ"),
        make_regex_rule("(?<!्)र(?!्)", "ऱ"),
        make_regex_rule("(?<=[^्])क(?=[^्])", "क्क"),
        make_regex_rule("ल्(?=[^लयव])", "ൽ"),
        make_regex_rule("न्(?=[^नऱय])", "ൻ"),
    ),
    "mr": (*_NORTHERN, _make_letter_rule("ै:ॅ ऐ:ॲ")),
    "ne": (*_NORTHERN, *_CAT_VOWEL_AS_YA, _DENTAL_NASAL, _make_letter_rule("ऐ:ए ॉ: ऑ:अ ंग:ङ")),
    "or": (
        *_EASTERN,
        *_CAT_VOWEL_AS_YA,
        _RETROFLEX_CLUSTERS,
        _FINAL_VIRAMA,
        _make_letter_rule("ऐ:आ व:ୱ य़:ୟ"),
    ),
    "pa": (
        *_NORTHERN,
        _make_letter_rule("्यू:िऊ िया:ीआ म्प:ंप म्ब:ंब"),
        make_regex_rule("्(?!र)", ""),
    ),
    "ta": (
        _CAT_VOWEL_AS_A,
        *_DRAVIDIAN,
        make_regex_rule("(?<=^[कगपबट])्(?=[रल])", "ि"),
        make_regex_rule("(?<=^[कगपब]ि)ल", "ळ"),
        make_regex_rule("^स(?!्)", "च"),
        make_regex_rule("(?<=[^्ं])([कटप])(?=[^्])", r"\1्\1"),
        _make_letter_rule("श:ष"),
    ),
    "te": (_CAT_VOWEL_AS_A, *_TELUGU_KANNADA),
}
_RULES["kok"] = _RULES["mr"]
_SHORT_E_LANGUAGES = frozenset({"kn", "ml", "ta", "te"})
# In these languages व stands for w or b, and v has another spelling.
_V_SPELLINGS = {"as": "भ", "bn": "भ", "kok": "व्ह", "mr": "व्ह", "ne": "भ", "or": "भ"}


def spell_loanword(english_word: str, lang: str) -> str:
    """Return `english_word` in the script and loanword orthography of `lang`.

    Raises:
        IndicQEError: If the script of `lang` has no mapping from Devanagari.
    """
    word = english_word.lower()
    text = transliterate_english(word)
    if not _LONG_O.search(word):
        text = apply_rules(_SHORT_O, text)
    if lang in _SHORT_E_LANGUAGES and not _LONG_E.search(word):
        text = apply_rules(_SHORT_E, text)
    if "v" in word:
        text = text.replace("व", _V_SPELLINGS.get(lang, "व"))
    return convert_from_devanagari(apply_rules(_RULES.get(lang, _NORTHERN), text), lang)
