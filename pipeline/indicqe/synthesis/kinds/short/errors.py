"""The errors of a short translation: an unrelated one, an opposite, or one wrong word."""

from random import Random
from typing import NamedTuple

from indicqe.synthesis.kinds.short.entries import Entries, Entry, read_opposites
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.words import WORD_PATTERN, find_word_bounds, get_script_name, has_same_stem
from indicqe.text import make_source_key

UNRELATED = "unrelated"
_OPPOSITE_PROBABILITY = 0.4
_WRONG_WORD_PROBABILITY = 0.5
_MAX_ATTEMPTS = 20


class Corruption(NamedTuple):
    """A wrong translation `mt`, without final punctuation, whose error is `mt[start:end]`."""

    operator_name: str
    mt: str
    start: int
    end: int


class Corrupter:
    """Makes errors from the text of `entries`, so that every wrong text also occurs as correct."""

    def __init__(self, entries: Entries, lexicon: Lexicon, rng: Random) -> None:
        self._lexicon, self._rng = lexicon, rng
        self._groups = [group for group in entries if group]
        self._words = [
            entry for group in entries for entry in group if " " not in entry.src + entry.mt
        ]
        self._phrase_by_key = {
            make_source_key(entry.src): entry for entry in entries.listed_phrases
        }

    def corrupt_entry(self, entry: Entry) -> Corruption | None:
        """Return a wrong translation of `entry`, or None if no other entry is unrelated to it."""
        opposite = self._phrase_by_key.get(read_opposites().get(make_source_key(entry.src), ""))
        if opposite and self._rng.random() < _OPPOSITE_PROBABILITY:
            return Corruption("opposite", opposite.mt, *_find_changed_bounds(entry.mt, opposite.mt))
        has_several_words = " " in entry.src and " " in entry.mt
        if (
            has_several_words
            and self._rng.random() < _WRONG_WORD_PROBABILITY
            and (word := self._sample_unrelated(entry, self._words))
        ):
            start, end = self._select_content_word(entry)
            mt = entry.mt[:start] + word.mt + entry.mt[end:]
            return Corruption("wrong_word", mt, start, start + len(word.mt))
        for group in self._rng.sample(self._groups, len(self._groups)):
            if other := self._sample_unrelated(entry, group):
                return Corruption(UNRELATED, other.mt, 0, len(other.mt))
        return None

    def _sample_unrelated(self, entry: Entry, candidates: list[Entry]) -> Entry | None:
        opposite_key = read_opposites().get(make_source_key(entry.src))
        for _ in range(_MAX_ATTEMPTS if candidates else 0):
            other = self._rng.choice(candidates)
            if not (
                make_source_key(other.src) == opposite_key
                or get_script_name(other.mt) != get_script_name(entry.mt)
                or _has_common_stem(entry.src.lower(), other.src.lower())
                or _has_common_stem(entry.mt, other.mt)
            ):
                return other
        return None

    def _select_content_word(self, entry: Entry) -> tuple[int, int]:
        """Return the bounds of an aligned content word of `entry.mt`, or else of its longest."""
        bounds = find_word_bounds(entry.mt)
        words = [entry.mt[start:end] for start, end in bounds]
        links = self._lexicon.dictionary.align_words(WORD_PATTERN.findall(entry.src), words)
        indices = [index for index in links if words[index] not in self._lexicon.function_words]
        return bounds[self._rng.choice(indices or [words.index(max(words, key=len))])]


def _has_common_stem(text: str, other_text: str) -> bool:
    return any(has_same_stem(word, other) for word in text.split() for other in other_text.split())


def _find_changed_bounds(old_text: str, new_text: str) -> tuple[int, int]:
    """Return the bounds of the words of `new_text` that `old_text` lacks, or else of all of it."""
    old_words = WORD_PATTERN.findall(old_text)
    bounds = [
        match.span() for match in WORD_PATTERN.finditer(new_text) if match[0] not in old_words
    ]
    return (bounds[0][0], bounds[-1][1]) if bounds else (0, len(new_text))
