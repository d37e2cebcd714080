"""English inflection, and the transfer of a suffix between words of any language."""

import re
from collections.abc import Container, Sequence

from indicqe.synthesis.words import has_trailing_mark

_DOUBLING_VERB = re.compile(r"[^aeiou]+[aeiou][bdgmnpt]|admit|permit|omit|begin|forget|forbid")
_CONSONANT_Y = re.compile(r"(?<=[^aeiou])y$")
_MIN_UNATTESTED_STEM_LENGTH = 4
_MAX_SUFFIX_LENGTH = 9


def inflect_noun(word: str) -> tuple[str, str]:
    """Return the singular and the regular plural of the English `word`."""
    stem = _CONSONANT_Y.sub("ie", word)
    return word, stem + ("es" if stem.endswith(("s", "sh", "ch", "x", "o")) else "s")


def inflect_verb(word: str, past_forms: Sequence[str] | None) -> tuple[str, ...]:
    """Return the five forms of the English `word`; `past_forms` is None for a regular verb."""
    stem = word + word[-1] if _DOUBLING_VERB.fullmatch(word) else word
    past = _CONSONANT_Y.sub("i", stem).removesuffix("e") + "ed"
    gerund = re.sub("(?<=[^e])e$", "", re.sub("ie$", "y", stem)) + "ing"
    past_forms = past_forms or [past]
    return *inflect_noun(word), past_forms[0], past_forms[-1], gerund


def is_inflection(word: str, base: str) -> bool:
    """Return whether `word` is `base` plus a suffix, which may replace its final vowel sign."""
    return word.startswith(_get_stem(base)) and len(word) <= len(base) + _MAX_SUFFIX_LENGTH


def transfer_suffix(word: str, base: str, new_base: str, vocabulary: Container[str]) -> str:
    """Return `new_base` with the suffix that `word` adds to `base`, or "" if it may be ill-formed.

    A form that is not in `vocabulary` requires that the two bases have the same kind of ending.
    """
    if word == base:
        return new_base
    stem, new_stem = _get_stem(base), _get_stem(new_base)
    has_same_ending = base[len(stem) :] == new_base[len(new_stem) :]
    if word.startswith(base):
        form = new_base + word[len(base) :]
    elif has_same_ending and word.startswith(stem):
        form = new_stem + word[len(stem) :]
    else:
        return ""
    is_regular = has_same_ending and len(stem) >= _MIN_UNATTESTED_STEM_LENGTH
    return form if is_regular or form in vocabulary else ""


def _get_stem(base: str) -> str:
    return base[:-1] if len(base) > 3 and has_trailing_mark(base) else base
