"""Inflectional paradigms, induced from the words that have a stem in common."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

_MIN_STEM_LENGTH, _MAX_SUFFIX_LENGTH = 3, 6
_MIN_STEMS_PER_ALTERNATION = 4
_MAX_SUFFIXES_PER_STEM, _MAX_FORMS = 20, 4


class Paradigms:
    """The suffixes of each stem of `words`, which are in descending frequency."""

    def __init__(self, words: Iterable[str]) -> None:
        all_suffixes = defaultdict(list)
        for word in words:
            for stem, suffix in list_stem_splits(word):
                all_suffixes[stem].append(suffix)
        self._suffixes_by_stem = {
            stem: suffixes[:_MAX_SUFFIXES_PER_STEM]
            for stem, suffixes in all_suffixes.items()
            if len(suffixes) > 1
        }
        self._stems_by_suffix: dict[str, set[str]] = defaultdict(set)
        for stem, suffixes in self._suffixes_by_stem.items():
            for suffix in suffixes:
                self._stems_by_suffix[suffix].add(stem)
        self._get_common_stem_count = cache(self._count_common_stems)

    def find_forms(self, word: str) -> list[str]:
        """Return attested forms of the stem of `word` whose suffix alternation is productive."""
        stem_counts: dict[str, int] = {}
        for stem, suffix in list_stem_splits(word):
            for new_suffix in self._suffixes_by_stem.get(stem, ()):
                if new_suffix[:1] != suffix[:1]:
                    stem_counts[stem + new_suffix] = self._get_common_stem_count(suffix, new_suffix)
        forms = sorted(stem_counts, key=stem_counts.__getitem__, reverse=True)[:_MAX_FORMS]
        return [form for form in forms if stem_counts[form] >= _MIN_STEMS_PER_ALTERNATION]

    def _count_common_stems(self, suffix: str, other_suffix: str) -> int:
        return len(self._stems_by_suffix.get(suffix, set()) & self._stems_by_suffix[other_suffix])


def list_stem_splits(word: str) -> list[tuple[str, str]]:
    """Return each stem and suffix that `word` may consist of, shortest stem first."""
    min_length = max(_MIN_STEM_LENGTH, len(word) - _MAX_SUFFIX_LENGTH, (len(word) + 1) // 2)
    return [(word[:length], word[length:]) for length in range(min_length, len(word) + 1)]
