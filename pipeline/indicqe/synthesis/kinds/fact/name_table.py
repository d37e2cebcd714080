"""English proper names and their spellings in the target language, induced from parallel text."""

__lazy_modules__ = ["simplemma.strategies"]

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import isqrt

from simplemma.strategies import DefaultDictionaryFactory

from indicqe.segments import Side
from indicqe.synthesis.english import compute_phonetic_key, transliterate_english
from indicqe.synthesis.kinds.fact.word_lists import WordLists, read_data_file
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.words import WORD_PATTERN

_PLACE_PREPOSITIONS = frozenset(("in", "from", "at", "across", "near"))
_DEMONYM_ENDINGS = ("ian", "ese", "ish", "ican", "pean", "ians", "icans")
_MIN_PLACE_SHARE = 0.2
_MIN_SPELLING_SHARE = 0.15
_MIN_TRANSLATION_DICE = 0.6
_MIN_TRANSLATION_COUNT = 5
_get_target_key = lru_cache(2**17)(compute_phonetic_key)


@lru_cache(2**15)
def _get_english_key(name: str) -> str:
    return compute_phonetic_key(transliterate_english(name))


@cache
def _load_english_dictionary() -> Mapping[str, str]:
    return DefaultDictionaryFactory().get_dictionary("en")


def _is_common_word(word: str) -> bool:
    """Return whether the dictionary has `word` only in lower case: Conclave, but not China."""
    dictionary = _load_english_dictionary()
    return dictionary.get(word.lower(), "").islower() and word not in dictionary


class NameTable:
    """A name is a capitalised word that is never lower-case in the corpus, nor a common word."""

    def __init__(
        self,
        lexicon: Lexicon,
        word_counts: Mapping[Side, Counter[str]],
        english_lists: WordLists,
        is_in_split: Callable[[str], bool],
    ) -> None:
        self._word_counts = word_counts
        self._common_words = {
            *(form for members in english_lists.classes.values() for m in members for form in m),
            *(word.lower() for word in read_data_file("en")["titles"].split()),
            *english_lists.antonyms,
        }
        spelling_counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._preceding_words: dict[str, list[str]] = defaultdict(list)
        for source, targets in zip(lexicon.sources, lexicon.tokenized_references, strict=True):
            for previous, word in pairwise(WORD_PATTERN.findall(source)):
                if self.is_name(name := strip_possessive(word)):
                    self._preceding_words[name].append(previous.lower())
                    spelling_counts[name].update(self.find_transliterations(name, targets))
        self.spellings: dict[str, str] = {}
        """The uninflected target spelling of each name that has one."""
        for name, counts in spelling_counts.items():
            is_transliterated = counts.total() >= _MIN_SPELLING_SHARE * word_counts["src"][name]
            spelling = _choose_base_form(counts) if is_transliterated else ""
            if spelling := spelling or self._find_translation(name, lexicon):
                self.spellings[name] = spelling
        self.substitutes: dict[str, list[str]] = defaultdict(list)
        """By category, the names that may be inserted."""
        for name in filter(is_in_split, self.spellings):
            # Frequent names are more plausible, and more often spelled and classified correctly.
            weight = isqrt(len(self._preceding_words[name]))
            self.substitutes[self.get_category(name)] += [name] * weight

    def is_name(self, word: str) -> bool:
        lower_case = word.lower()
        if len(word) < 3 or not (word.istitle() and word.isalpha()):
            return False
        forms = (lower_case, f"{lower_case}s", lower_case.removesuffix("s"))
        counts = self._word_counts["src"]
        if any(form in counts or form in self._common_words for form in forms):
            return False
        return not _is_common_word(word)

    def is_known_name(self, word: str) -> bool:
        """Return whether `word` is a name that also occurs after the first word of a sentence."""
        return word in self._preceding_words

    def get_category(self, name: str) -> str:
        if name.endswith(_DEMONYM_ENDINGS):
            return "demonym"
        preceding_words = self._preceding_words.get(name, [])
        place_count = sum(word in _PLACE_PREPOSITIONS for word in preceding_words)
        if place_count > _MIN_PLACE_SHARE * len(preceding_words):
            return "place"
        return "thing" if 2 * preceding_words.count("the") > len(preceding_words) else "person"

    def find_transliterations(self, name: str, words: Iterable[str]) -> list[str]:
        """Return the `words` with the consonants of `name` that are not much more frequent."""
        key, counts = _get_english_key(name), self._word_counts["mt"]
        # Many common words have the two consonants of a short name.
        max_count = self._word_counts["src"][name] + 1
        max_count *= 2 if len(key) > 2 else 1
        return [
            word
            for word in words
            if len(key) > 1
            and _get_target_key(word) == key
            and counts[word] <= max_count
            and len(word) <= len(name) + 4
        ]

    def _find_translation(self, name: str, lexicon: Lexicon) -> str:
        """Return the word for a name that is not transliterated, such as India, or ""."""
        if self._word_counts["src"][name] < _MIN_TRANSLATION_COUNT:
            return ""
        scores = lexicon.dictionary.scores_by_source.get(name.lower(), {})
        words = lexicon.dictionary.find_translations(name.lower())
        return words[0] if words and scores[words[0]] >= _MIN_TRANSLATION_DICE else ""


def strip_possessive(word: str) -> str:
    return word.removesuffix("'s").removesuffix("’s")


def _choose_base_form(counts: Counter[str]) -> str:
    """Return the shortest prefix in `counts` of its most frequent spelling, or "" if empty."""
    most_frequent = max(counts, key=counts.__getitem__, default="")
    return min(filter(most_frequent.startswith, counts), key=len, default="")
