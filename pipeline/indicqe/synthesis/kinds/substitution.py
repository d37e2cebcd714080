"""Substitution of words in a translation, shared by the `replaced` and `language` kinds."""

import unicodedata
from collections.abc import Iterable

from indicqe.segments import Span, make_span

# Spellings of one word differ in joiners, hyphens, nuktas, viramas, the addak, candrabindu or
# anusvara, and the Assamese or Bengali form of a letter.
_SPELLING_FOLDS = str.maketrans(
    "ँঁৰৱ", "ंংরব", "\u200c\u200d-\u093c\u09bc\u0a3c\u0b3c\u094d\u09cd\u0a71"
)


def make_spelling_key(word: str) -> str:
    """Return a key that is equal for near-identical spellings of `word`."""
    return unicodedata.normalize("NFD", word).translate(_SPELLING_FOLDS)


def apply_substitutions(
    text: str, substitutions: Iterable[tuple[int, int, str]], error_type: str, severity: str
) -> tuple[str, list[Span]]:
    """Return `text` after `substitutions`, and a span of `error_type` and `severity` over each.

    A substitution is a start offset, an end offset and the new text. They must not overlap.
    """
    result, position, spans = "", 0, []
    for start, end, replacement in sorted(substitutions):
        result += text[position:start] + replacement
        span_start = len(result) - len(replacement)
        spans.append(make_span(result, span_start, len(result), "mt", error_type, severity))
        position = end
    return result + text[position:], spans
