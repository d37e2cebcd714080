"""Transliteration of Brahmi scripts to Devanagari or ISO 15919, with offset mapping."""

from indicqe.transliteration.borrowing import convert_from_devanagari
from indicqe.transliteration.offsets import OffsetMap
from indicqe.transliteration.sentences import offset_map, transliterate, validate_script
from indicqe.transliteration.tables import transliterate_table

__all__ = [
    "OffsetMap",
    "convert_from_devanagari",
    "offset_map",
    "transliterate",
    "transliterate_table",
    "validate_script",
]
