"""Rule-based English to Devanagari transliteration. It is approximate, like that of MT systems."""

import re

_CONSONANTS = dict(
    zip("BCDFGHJKLMNPRSTVYZ$+#", [*"बचडफगहजकलमनपरसटवयज", "श", "थ", "द"], strict=True)
)
_VOWELS = {  # the independent letter, and the sign that follows a consonant
    "@": ("अ", ""),
    "A": ("आ", "ा"),
    "I": ("इ", "ि"),
    "!": ("ई", "ी"),
    "U": ("उ", "ु"),
    "W": ("ऊ", "ू"),
    "E": ("ए", "े"),
    "&": ("ऐ", "ै"),
    "O": ("ओ", "ो"),
}
_SILENT_E = "(?=[^aeiouwxy]e[sd]?$)"
# Grapheme to phoneme. At each offset in the word, the first matching rule applies.
_PHONEME_RULES = [
    ("ch(?=[nr])", "K"),
    ("tch|ch", "C"),
    ("[ts]?[ts]ion", "$@N"),
    ("[ct]i(?=a)|sh", "$"),
    ("ture", "C@R"),
    ("(?<=[^aeiou])le(?=s?$)", "@L"),
    ("(?<=[aeiou])th(?=er)", "#"),
    ("th", "+"),
    ("ph", "F"),
    ("ck|cc(?![eiy])", "K"),
    ("qu", "KV"),
    ("wh?", "V"),
    ("x", "KS"),
    ("c(?=[eiy])", "S"),
    ("[cq]", "K"),
    ("d?g(?=e|y)", "J"),
    ("igh|i(?=nd$)", "AI"),
    ("^kn", "N"),
    ("ee|ea|eo(?=p)|ie(?=.)|e?y$", "!"),
    ("oo|ue$|ui(?=[st])|u(?=a)", "W"),
    ("ew", "YW"),
    ("ai|ay|ei|a(?=ble$)(?<!...)", "E"),
    ("oa|ow$|au|aw", "O"),
    ("ous$", "@S"),
    ("ou|ow", "AU"),
    ("i[ao]", "IYA"),
    ("(?<=[td])ed$", "ED"),
    ("(?:(?<=[scgx])|(?<=[cs]h))es$", "ES"),
    ("(?<=...)e(?=[sd]?$)", ""),
    ("[eiu](?=r(?![aeiouy]))|(?<=...)[aeo](?=(?:[lnr]|nt|nce)s?$)", "@"),
    (f"a{_SILENT_E}|a(?=tion)", "E"),
    ("i(?=[vc]es?$)(?<=.....)", "I"),
    (f"[iy]{_SILENT_E}", "AI"),
    ("u(?=[^aeiou][aeiou])", "YW"),
    ("u", "@"),
    ("a(?=r|$)", "A"),
    ("a", "&"),
    ("(?<=.)y(?![aeiou])", "I"),
    *((f"{letter}+", letter.upper()) for letter in "bdefghijklmnoprstvyz"),
]
_RULE_PATTERN = re.compile("|".join(f"({pattern})" for pattern, _ in _PHONEME_RULES))
# Confusable consonants have the same class. Other consonants and vowels have none.
_CONSONANT_GROUPS = (
    "कखगघൿکگقخغ",
    "चछजझसशषچجسشصثزذضظژ",
    "टठडढतथदधৎتٹدڈط",
    "पफबभवৱپبف",
    "नणऩमंङञੰൺൻنمں",
    "रऱृৰർرڑ",
    "लळऴൽൾل",
)
# The Unicode blocks of the Brahmi scripts, from Devanagari to Malayalam, have the same layout.
_BLOCK_OFFSETS = range(0, 0x480, 0x80)
_CONSONANT_CLASSES = {
    chr(ord(letter) + offset): group[0]
    for group in _CONSONANT_GROUPS
    for letter in group
    for offset in (_BLOCK_OFFSETS if "ऀ" <= letter <= "ॿ" else (0,))
}
_REPEATED_LETTER = re.compile(r"(.)\1+")


def transliterate_english(word: str) -> str:
    """Return the English `word` in Devanagari, by its approximate pronunciation."""
    matches = _RULE_PATTERN.finditer(word.lower())
    phonemes = "".join(_PHONEME_RULES[(match.lastindex or 1) - 1][1] for match in matches)
    text = ""
    for left, phoneme, right in zip(f" {phonemes}", phonemes, f"{phonemes[1:]} ", strict=False):
        if phoneme in _VOWELS:
            text += _VOWELS[phoneme][left in _CONSONANTS]
        elif phoneme == "N" and left in _VOWELS and right in "CDGJKST$+":
            text += "ं"
        else:
            text += _CONSONANTS[phoneme] + ("्" if right in _CONSONANTS else "")
    return text


def is_phonetic_match(
    english_word: str, devanagari_word: str, max_consonants: int | None = None
) -> bool:
    """Return whether `devanagari_word` starts with the consonant classes of `english_word`.

    Only the first `max_consonants` classes are compared, or all if it is None.
    """
    prefix = compute_phonetic_key(transliterate_english(english_word))[:max_consonants]
    return bool(prefix) and compute_phonetic_key(devanagari_word).startswith(prefix)


def compute_phonetic_key(word: str) -> str:
    """Return the consonant classes of `word`, which is in a Brahmi script or the Arabic script."""
    classes = "".join(_CONSONANT_CLASSES.get(letter, "") for letter in word)
    return _REPEATED_LETTER.sub(r"\1", classes)
