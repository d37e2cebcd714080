"""A translation that is much shorter or much longer than its source."""

import regex

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_failure
from indicqe.scoring.checks.words import mask_codes

# Ratios of translation to source characters. The median is 0.96 to 1.12 in the parallel corpora.
_MIN_LENGTH_RATIO = 0.45
_MIN_LENGTH_RATIO_MID_SENTENCE = 0.8
_MAX_LENGTH_RATIO = 2.5
_MAX_EXTRA_CHARS = 50
_CHARS_PER_SPELLED_DIGIT = 8
# A translation that is shorter by fewer characters than this is never flagged.
_LENGTH_TOLERANCE = 20
# Assamese and Odia are often typed with a homoglyph instead of the danda.
_ENDS_SENTENCE = regex.compile(r"(?:[.!?।॥۔؟|…৷᱾꯫]| [lI])\W*$")
_LONG_NAME = regex.compile(
    r"(?<!\w)\p{Lu}\p{Ll}++(?: (?:(?:of|and|for|the) ){0,2}\p{Lu}\p{Ll}++){2,5}"
)
_NUMBER_WORD = regex.compile(
    r"(?i)\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|"
    r"hundred|thousand|lakh|crore|million|billion|per ?cent)\b(?: and\b|-| )?"
)
_DIGIT = regex.compile(r"\d")


def check_length(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find an `mt` that is truncated or overlong for `src`."""
    ends_mid_sentence = _ENDS_SENTENCE.search(src[-12:]) and not _ENDS_SENTENCE.search(mt[-12:])
    min_ratio = _MIN_LENGTH_RATIO_MID_SENTENCE if ends_mid_sentence else _MIN_LENGTH_RATIO
    if _is_too_short(len(mt), len(src), min_ratio) and _is_too_short(
        _count_characters(mt), _count_characters(_abbreviate_text(src, mt)), min_ratio
    ):
        return [make_failure(Flag.TRUNCATED, src, "src", "omission")]
    max_length = _MAX_LENGTH_RATIO * len(src) + _MAX_EXTRA_CHARS
    if len(mt) > max_length + _CHARS_PER_SPELLED_DIGIT * len(_DIGIT.findall(src)):
        return [make_failure(Flag.OVERLONG, mt, "mt", "addition")]
    return []


def _is_too_short(mt_length: int, src_length: int, min_ratio: float) -> bool:
    return mt_length < min(min_ratio * src_length, src_length - _LENGTH_TOLERANCE)


def _count_characters(text: str) -> int:
    """Lost markup and addresses are not a truncation, and have checks of their own."""
    return len(" ".join(mask_codes(text).split()))


def _abbreviate_text(src: str, mt: str) -> str:
    """Return `src` as short as a correct `mt` may make it: with acronyms, and with digits."""
    if _ENDS_SENTENCE.search(mt[-12:]) or not _ENDS_SENTENCE.search(src[-12:]):
        src = _LONG_NAME.sub(lambda name: "x" * (len(name[0]) // 3), src)
    return _NUMBER_WORD.sub("", src) if _DIGIT.search(mt) else src
