"""Letter tables: those of indic-transliteration, extended with the letters that they lack.

The library is called with one letter at a time. On whole words it parses a Tamil `²` as aspiration,
writes joiners as `{}`, and provides no alignment between input and output.
"""

import unicodedata

from indic_transliteration import sanscript

# First code point and scheme of each script. The `bengali` scheme reads ব as va, and the plain
# `tamil` one voices and aspirates every stop.
BLOCKS = {
    "Beng": (0x980, "assamese"),
    "Guru": (0xA00, "gurmukhi"),
    "Gujr": (0xA80, "gujarati"),
    "Orya": (0xB00, "oriya"),
    "Taml": (0xB80, "tamil_superscripted"),
    "Telu": (0xC00, "telugu"),
    "Knda": (0xC80, "kannada"),
    "Mlym": (0xD00, "malayalam"),
    "Sinh": (0xD80, "sinhala"),
}


def parse_mapping(text: str) -> dict[str, str]:
    """Parse `text`, written as `from:to from:to …`, in NFC. An empty `to` deletes the letter."""
    return dict(pair.split(":") for pair in unicodedata.normalize("NFC", text).split())


# Letters that the schemes lack. Where a script has several for one Devanagari letter, the
# library's comes first, and then these in order; the reverse mapping uses the first.
_EXTRA_TO_DEVANAGARI = parse_mapping("""
    র:र ়:़ ৎ:त् ৗ:ौ ৷:। ৽:॰ ঀ:ॐ ৼ:ं
    ਼:़ ੲ:अ ੳ:अ ੵ:्य
    ઍ:ऍ ઑ:ऑ ૉ:ॉ ઼:़ ૰:॰ ૹ:ज़
    ଼:़ ୱ:व ୖ:ै ୗ:ौ
    ஂ:ं ஃ:ः ௗ:ौ
    ఼:़ ౘ:च़ ౙ:ज़ ౚ:ऱ ఀ:ँ ఄ:ं \u0c5c:श्री
    ಼:़ ಀ:ँ ೱ:ः ೲ:ः \u0cdc:श्री
    ൗ:ौ ൺ:ण् ൻ:न् ർ:र् ൽ:ल् ൾ:ळ् ൿ:क् ൔ:म् ൕ:य् ൖ:ऴ् ൎ:र् ഩ:ऩ ഺ:ट ൟ:ई ഀ:ं ഄ:ं ഻:् ഼:्
    ඇ:ऍ ඈ:ऍ ෑ:ॅ ෆ:फ़ ඟ:ँग ඦ:ँज ඬ:ँड ඳ:ँद ඹ:ँब ඁ:ँ
""") | {"ୟ": "य"}  # Odia's standard y, not a variant of it as in Bengali

# ISO 15919 where it has the letter. It has no Kashmiri vowels, which take an umlaut here.
_EXTRA_TO_ROMAN = parse_mapping("""
    ।:. ॥:.. ॰:. ॲ:ê ऄ:e ऀ:m̐ ॎ:e ॕ:ê ॱ:. ॽ:ʔ ढ़:ṛh ॸ:ḍ ॹ:ž ॺ:y
    ॻ:g̈ ॼ:j̈ ॾ:d̤ ॿ:b̤ ॳ:ö ऺ:ö ॴ:ȫ ऻ:ȫ ॶ:ü ॖ:ü ॷ:ǖ ॗ:ǖ ॵ:ɔ ॏ:ɔ ़: ॑: ॒: ॓: ॔:
""")


def _list_block_letters(block_start: int) -> list[str]:
    """Includes unassigned code points, so the tables are independent of the Unicode version."""
    return [
        unicodedata.normalize("NFC", chr(code_point))
        for code_point in range(block_start, block_start + 128)
    ]


def _build_devanagari_table(block_start: int, scheme: str) -> dict[str, str]:
    table, letters = {}, _list_block_letters(block_start)
    for letter in letters:
        if letter.isdecimal():
            table[letter] = chr(ord("०") + int(letter))
        elif len(letter) == 1 and letter not in _EXTRA_TO_DEVANAGARI:
            transliterated = sanscript.transliterate(letter, scheme, sanscript.DEVANAGARI)
            if transliterated != letter:
                table[letter] = unicodedata.normalize("NFC", transliterated)
    return table | {old: new for old, new in _EXTRA_TO_DEVANAGARI.items() if old in letters}


def _build_roman_table() -> dict[str, str]:
    """Consonants are mapped without their inherent vowel."""
    iso = sanscript.SCHEMES[sanscript.ISO]
    groups = ("vowels", "vowel_marks", "yogavaahas", "virama", "consonants", "extra_consonants")
    table = {
        unicodedata.normalize("NFC", letter): unicodedata.normalize("NFC", transliterated)
        for group in (*groups, "symbols")
        for letter, transliterated in iso[group].items()
    }
    return {
        letter: table[letter] for letter in _list_block_letters(0x900) if letter in table
    } | _EXTRA_TO_ROMAN


TO_DEVANAGARI = {script: _build_devanagari_table(*block) for script, block in BLOCKS.items()}
TO_ROMAN = _build_roman_table()
