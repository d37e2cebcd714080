"""Word tokenization that excludes surrounding punctuation and never splits a grapheme."""

from unicodedata import category, name

import regex

JOINERS = frozenset("\u200c\u200d")
_ALPHANUMERIC_RUN = r"[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}\u200c\u200d]*"
WORD_PATTERN = regex.compile(rf"{_ALPHANUMERIC_RUN}(?:[-'’.,:/]{_ALPHANUMERIC_RUN})*")


def find_word_bounds(text: str) -> list[tuple[int, int]]:
    """Return the start and end offsets of each word in `text`."""
    return [match.span() for match in WORD_PATTERN.finditer(text)]


def split_graphemes(word: str) -> list[str]:
    """Return the extended grapheme clusters of `word`."""
    return regex.findall(r"\X", word)


def has_trailing_mark(text: str) -> bool:
    """Return whether `text` ends in a combining mark or a zero-width joiner or non-joiner."""
    return bool(text) and (category(text[-1])[0] == "M" or text[-1] in JOINERS)


def get_suffix(word: str) -> str:
    """Return the inflection of `word`: two characters if it is long, else any final vowel sign."""
    if len(word) > 7:
        return word[-2:]
    return "" if word[-1].isalpha() else word[-1]


def has_same_stem(word: str, other_word: str) -> bool:
    """Return whether `word` and `other_word` have a common prefix of over half the shorter one."""
    prefix_length = max(2, min(len(word), len(other_word), 8) // 2 + 1)
    return word[:prefix_length] == other_word[:prefix_length]


def get_script_name(text: str) -> str:
    """Return the script of the first non-ASCII letter of `text`, such as BENGALI, or ""."""
    letter = next((char for char in text if char.isalpha() and not char.isascii()), None)
    return name(letter, "").partition(" ")[0] if letter else ""


def convert_to_ascii_digits(text: str) -> str:
    """Return `text` with the decimal digits of every script as ASCII digits."""
    return "".join(str(int(char)) if char.isdecimal() else char for char in text)
