"""The proper names of a `SentencePair`, by the name table of the `fact` kind."""

from random import Random
from weakref import WeakKeyDictionary

from indicqe.synthesis.edit_buffer import SentencePair
from indicqe.synthesis.kinds.fact.inflection import transfer_suffix
from indicqe.synthesis.kinds.fact.name_table import NameTable, strip_possessive
from indicqe.synthesis.kinds.fact.pair import Resources
from indicqe.synthesis.lexicon import Lexicon

_TABLES: WeakKeyDictionary[Lexicon, NameTable] = WeakKeyDictionary()
_MAX_ATTEMPTS = 8


def _get_name_table(lexicon: Lexicon) -> NameTable:
    if lexicon not in _TABLES:
        _TABLES[lexicon] = Resources("en", lexicon, held_out=False).names
    return _TABLES[lexicon]


def is_known_name(word: str, lexicon: Lexicon) -> bool:
    """Return whether the English `word` is a proper name in the corpus of `lexicon`."""
    return _get_name_table(lexicon).is_known_name(strip_possessive(word))


def is_name_index(pair: SentencePair, index: int) -> bool:
    """Return whether the reference word of `pair` at `index` is aligned to a proper name."""
    return is_known_name(pair.get_source_word(index), pair.lexicon)


def sample_other_name(pair: SentencePair, index: int, rng: Random) -> str:
    """Return another person or place for the name at `index` of `pair`, inflected alike, or ""."""
    table = _get_name_table(pair.lexicon)
    name = strip_possessive(pair.get_source_word(index))
    category, spelling = table.get_category(name), table.spellings.get(name)
    substitutes = table.substitutes.get(category) if category in ("person", "place") else None
    if not spelling or not substitutes:
        return ""
    for other_name in rng.choices(substitutes, k=_MAX_ATTEMPTS):
        other_spelling = table.spellings[other_name]
        if (
            other_name[:4] not in pair.src
            and table.find_transliterations(other_name, [other_spelling])
            and (
                form := transfer_suffix(
                    pair.words[index], spelling, other_spelling, pair.lexicon.word_counts
                )
            )
        ):
            return form
    return ""
