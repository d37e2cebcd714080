"""Spelling-insensitive keys and stems of words, for looking up numbers, units and terms."""

import re
import unicodedata

from indicqe.text import CHILLUS

INDIC_LETTERS = (
    r"\u0610-\u061a\u0620-\u065f\u066e-\u06d3\u06d5-\u06ed\u06fa-\u06ff\u0750-\u077f"
    + "".join(
        rf"\u{block:04x}-\u{block + 0x63:04x}\u{block + 0x70:04x}-\u{block + 0x7F:04x}"
        for block in range(0x900, 0xD80, 0x80)
    )
    + r"\u0d81-\u0ddf\u1c5a-\u1c7d\uabc0-\uabea\uabec\uabed\u200c\u200d\u02bc"
)
"""The body of a regex character class: the letters and marks of the languages' scripts."""

_DEVANAGARI_VARIANTS = {
    **dict(zip("ीूईऊॆॊऎऒॉॅऑँशषऩऱऴळण", "िुइउेोएओोेओंससनरललन", strict=True)),
    **dict(zip("\u0958\u0959\u095a\u095b\u095c\u095d\u095e\u095f", "कखगजडढफय", strict=True)),
    "़": "",
}
# The Brahmic blocks of Unicode are parallel, so one offset maps a letter to Devanagari.
_LETTERS = str.maketrans(
    {
        chr(block + offset): _DEVANAGARI_VARIANTS.get(chr(0x900 + offset), chr(0x900 + offset))
        for block in range(0x900, 0xD80, 0x80)
        for offset in range(0x64)
    }
    | dict(zip("ৰৱৎୱੰكيىهۀۃں", "रवतवंکییہہہن", strict=True))
    | dict.fromkeys("\u200c\u200dੱ॰\u02bc" + "".join(map(chr, range(0x64B, 0x660))), "")
)
_CHILLUS = str.maketrans({chillu: letters for letters, chillu in CHILLUS.items()})
_NASAL_CLUSTER = re.compile("[ङञन]्(?=[क-घच-झट-ढत-ध])|म्(?=[प-भ])")
# Vowel signs, virama, anusvara and visarga; Tamil -m; final vowels in Arabic script.
_ENDING = re.compile("(?<=..)(?:म्|[ा-्]?[ंः]|[ा-्]|[आइए]ं?|[اہیے])$")


def fold_word(word: str) -> str:
    """Return a key of `word` that ignores case, Brahmic script, vowel length and nasal spelling."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFC", word.casefold()).translate(_CHILLUS)
    return _NASAL_CLUSTER.sub("ं", letters.translate(_LETTERS))


def get_stem(key: str) -> str:
    """Return the `fold_word` result `key` without the ending that a suffix may replace."""
    return _ENDING.sub("", key)
