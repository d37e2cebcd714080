"""Rows of short pairs, in varied letter case, punctuation and digits."""

from collections.abc import Iterator
from itertools import chain, cycle
from math import sqrt
from random import Random
from string import capwords
from typing import NamedTuple

from indicqe.segments import make_span
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.synthesis.kinds.short.entries import Entry, collect_entries
from indicqe.synthesis.kinds.short.errors import UNRELATED, Corrupter, Corruption
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.words import convert_to_ascii_digits

_HARMLESS_RATE = 0.25
_RESTYLE_PROBABILITY = 0.5
_SAME_PUNCTUATION_PROBABILITY = 0.75
_ARABIC_FULL_STOP = "۔"


class _Style(NamedTuple):
    """A spelling of an entry's source, and the matching choices for its translation."""

    src: str
    final_punctuation: str
    has_ascii_digits: bool

    def format_translation(self, mt: str) -> str:
        """Return `mt` in this style. Its character offsets are unchanged."""
        digits_mt = convert_to_ascii_digits(mt) if self.has_ascii_digits else mt
        return digits_mt + self.final_punctuation


def generate_rows(lang: str, context: SynthesisContext, rng: Random) -> Iterator[SyntheticRow]:
    """Yield short rows of `lang` indefinitely, or one per entry if `context.held_out`.

    Each origin of entries is used in full before it repeats. Its weight is the square root of its
    size, so that thousands of induced phrases do not displace the phrase list.
    """
    lexicon = context.get_lexicon(lang)
    entries = collect_entries(lexicon, context)
    corrupter = Corrupter(entries, lexicon, rng)
    if context.held_out:
        all_entries = list(chain.from_iterable(entries))
        for entry in rng.sample(all_entries, len(all_entries)):
            if corruption := corrupter.corrupt_entry(entry):
                style = _sample_style(entry, lexicon, rng)
                yield _make_row(entry, style, style, corruption)
        return
    # If every entry were related to every other, all rows would be harmless.
    if not any(map(corrupter.corrupt_entry, chain.from_iterable(entries))):
        return
    streams = [cycle(rng.sample(group, len(group))) for group in entries]
    weights = [sqrt(len(group)) for group in entries]
    while True:
        entry = next(rng.choices(streams, weights)[0])
        original_style = style = _sample_style(entry, lexicon, rng)
        if rng.random() < _HARMLESS_RATE:
            while style[:2] == original_style[:2]:
                style = _sample_style(entry, lexicon, rng)
            yield _make_row(entry, original_style, style, None)
        elif corruption := corrupter.corrupt_entry(entry):
            # Otherwise a change of style would imply that a row is harmless.
            if rng.random() < _RESTYLE_PROBABILITY:
                style = _sample_style(entry, lexicon, rng)
            yield _make_row(entry, original_style, style, corruption)


def _sample_style(entry: Entry, lexicon: Lexicon, rng: Random) -> _Style:
    src = entry.src
    spellings = [src[0].upper() + src[1:], src.lower(), capwords(src), src.upper()]
    full_stop = lexicon.get_full_stop(entry.mt)
    if entry.is_question:
        marks = [("?", "؟" if full_stop == _ARABIC_FULL_STOP else "?"), ("", "")]
        weights = [4, 1]
    else:
        marks, weights = [(".", full_stop), ("", ""), ("!", "!")], [4, 5, 1]
    (source_mark, mark), (_, independent_mark) = rng.choices(marks, weights, k=2)
    return _Style(
        rng.choices(spellings, [12, 4, 3, 1])[0] + source_mark,
        mark if rng.random() < _SAME_PUNCTUATION_PROBABILITY else independent_mark,
        has_ascii_digits=rng.random() < 0.5,
    )


def _make_row(
    entry: Entry, original_style: _Style, style: _Style, corruption: Corruption | None
) -> SyntheticRow:
    original = (original_style.src, original_style.format_translation(entry.mt))
    mt = style.format_translation((corruption or entry).mt)
    if corruption is None:
        return SyntheticRow(style.src, mt, *original, [], ("harmless",))
    operator_name, _, start, end = corruption
    if operator_name == UNRELATED:
        span = make_span(mt, 0, len(mt), "mt", "non_translation", "very_high")
    else:
        span = make_span(mt, start, end, "mt", "mistranslation", "very_high")
    return SyntheticRow(style.src, mt, *original, [span], (operator_name,))
