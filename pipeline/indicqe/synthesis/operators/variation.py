"""Meaning-preserving edits, so that a difference from the reference does not imply an error."""

from indicqe.synthesis.edit_buffer import EditBuffer
from indicqe.synthesis.words import JOINERS, convert_to_ascii_digits

_SPELLING_VARIANT_PROBABILITY = 0.3


def apply_synonyms(buffer: EditBuffer) -> bool:
    """Replace up to a third of the words of `buffer` by synonyms. Return whether any has one."""
    synonyms, rng = buffer.pair.synonyms, buffer.rng
    max_count = min(len(synonyms), max(1, len(buffer.words) // 3))
    for index in rng.sample(list(synonyms), rng.randint((max_count + 1) // 2, max_count)):
        buffer.apply_edit(buffer.make_replacement(index, rng.choice(synonyms[index])))
    return bool(synonyms)


def apply_spelling_variants(buffer: EditBuffer) -> None:
    """Put attested spelling variants into `buffer`, and the ASCII digits that MT systems prefer."""
    use_ascii_digits = buffer.rng.random() < 0.5
    for index in sorted(buffer.unedited_indices):
        word = buffer.words[index]
        if use_ascii_digits and word.isdecimal() and not word.isascii():
            text = convert_to_ascii_digits(word)
            buffer.apply_edit(buffer.make_replacement(index, text))
        elif buffer.rng.random() < _SPELLING_VARIANT_PROBABILITY:
            # Many joiners in the corpus are typos, so none is introduced.
            variants = [
                variant
                for variant in buffer.lexicon.find_spelling_variants(word)
                if JOINERS.isdisjoint(variant) and buffer.lexicon.is_common_spelling(variant)
            ]
            if variants:
                buffer.apply_edit(buffer.make_replacement(index, buffer.rng.choice(variants)))
