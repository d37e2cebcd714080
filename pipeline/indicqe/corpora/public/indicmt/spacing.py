"""Restore the spaces that the export dropped at span boundaries.

A boundary without a space is either that corruption or a span over part of a word, such as a
suffix. Boundaries are only candidates: a lexicon of unlabelled text decides, and only spaces ever
change.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise

import regex

from indicqe.corpora.public.indicmt.lexicon import WORD, Lexicon

# Most boundaries without a space are corrupted. Chosen by inspecting splits in the training files.
_SPLIT_ODDS = 2.0

_ALWAYS_SPACED = regex.compile(
    r"""
      (?<=[,;:!?।.]) \p{L}                 # a word after punctuation
    | (?<=[\p{L}\p{M}][,;!?।.]?) \d        # a number after a word
    | (?<=[\p{L}\p{M}\d,]) [(\[“‘\p{Sc}]   # an opening bracket, quote or currency sign
    """,
    regex.VERBOSE,
)
_AFTER_NUMBER_OR_BRACKET = regex.compile(r"(?<=[\d)\]”])(?!\p{Latin})")
# More frequent after a span than elsewhere, so it is removed from every row, with or without spans.
_SPACE_BEFORE_PUNCTUATION = regex.compile(r"""(?<=[^\s,.।])\s+(?=[,.।](?:[\s"”]|$))""")


def restore_spaces(text: str, boundaries: Collection[int], lexicon: Lexicon) -> str:
    """Return `text` with a space at each offset in `boundaries` that separates words in `lexicon`.

    Spaces before a comma, a full stop or a danda are removed.
    """
    break_offsets = {
        offset for offset in boundaries if _is_punctuation_break(text, offset, lexicon)
    }
    break_offsets.update(_iter_word_breaks(text, boundaries, lexicon))
    split_offsets = [0, *sorted(break_offsets), len(text)]
    spaced_text = " ".join(text[start:end] for start, end in pairwise(split_offsets))
    return _SPACE_BEFORE_PUNCTUATION.sub("", spaced_text)


def _is_punctuation_break(text: str, offset: int, lexicon: Lexicon) -> bool:
    if not 0 < offset < len(text) or text[offset - 1].isspace():
        return False
    if text[offset] in "\"'":
        is_opening_quote = text.count(text[offset], 0, offset) % 2 == 0
        return (
            is_opening_quote
            and text[offset + 1 : offset + 2].isalpha()
            and text[offset] in text[offset + 1 :]
        )
    follows_closing_quote = (
        text[offset - 1] in "\"'" and text.count(text[offset - 1], 0, offset) % 2 == 0
    )
    if follows_closing_quote or _AFTER_NUMBER_OR_BRACKET.match(text, offset):
        word = WORD.match(text, offset)
        if word and text[offset].isalpha():
            return not lexicon.is_suffix(word[0])
    return bool(_ALWAYS_SPACED.match(text, offset))


def _iter_word_breaks(text: str, boundaries: Collection[int], lexicon: Lexicon) -> Iterator[int]:
    for match in WORD.finditer(text):
        inner_boundaries = [
            offset
            for offset in boundaries
            if match.start() < offset < match.end() and text[offset].isalpha()
        ]
        if inner_boundaries:
            split_offsets = [match.start(), *sorted(inner_boundaries), match.end()]
            offset = match.start()
            fragments = [text[start:end] for start, end in pairwise(split_offsets)]
            for word in lexicon.segment_words(fragments, _SPLIT_ODDS)[:-1]:
                offset += len(word)
                yield offset
