"""A decoder that repeats itself."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_finding
from indicqe.scoring.checks.words import mask_codes
from indicqe.text import Range

_MIN_REPEATED_FRACTION = 0.15
_MIN_DOUBLED_FRACTION = 0.4
# Two sentences of a source may have one translation, but then the text does not grow.
_MIN_DOUBLED_LENGTH_RATIO = 1.3
# A translator may repeat a word more often than the source does, up to twice as often.
_MAX_REPETITION_RATIO = 2
_MIN_SOURCE_REPETITIONS = 1.8
_REPEATED_SUBSTRING = regex.compile(r"(\p{L}[\p{L}\p{M}]{0,11}?|\p{M})\1{7,}")
_MAX_WORD_CHARS = 30
_TOKEN = regex.compile(r"\S+")
_PUNCTUATION = ".,;:!?।॥۔،؟\"'“”‘’()-…"


class _Run(NamedTuple):
    """The words up to the index `end`, of which the last `length` repeat those `period` before."""

    end: int
    length: int
    period: int

    @property
    def repetition_count(self) -> float:
        return 1 + self.length / self.period


def check_repetition(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Find a repetition in `mt` that `src` does not account for."""
    if repeated_range := _find_repeated_substring(src, mt) or _find_repeated_words(src, mt):
        return [make_finding(Flag.REPETITION, mt, *repeated_range, "mt", "addition", "very_high")]
    return []


def _find_repeated_substring(src: str, mt: str) -> Range | None:
    if max(map(len, mt.split()), default=0) <= _MAX_WORD_CHARS or _REPEATED_SUBSTRING.search(src):
        return None
    match = _REPEATED_SUBSTRING.search(mask_codes(mt))
    return match.span() if match else None


def _find_repeated_words(src: str, mt: str) -> Range | None:
    """Find a word that occurs 4 times in a row, a phrase 3 times, or the text twice."""
    words = _split_words(mt)
    if len(words) - len(set(words)) < 3:
        return None
    may_be_doubled = len(mt) >= _MIN_DOUBLED_LENGTH_RATIO * len(src)
    loops = [run for run in _iter_runs(words) if _is_loop(run, len(words), may_be_doubled)]
    if not loops:
        return None
    loop = max(loops, key=lambda run: run.length)
    src_words = _split_words(src.replace("-", " "))
    src_count = max((run.repetition_count for run in _iter_runs(src_words)), default=1)
    max_count = _MAX_REPETITION_RATIO * src_count
    if src_count >= _MIN_SOURCE_REPETITIONS and loop.repetition_count <= max_count:
        return None
    tokens = list(_TOKEN.finditer(mt))
    return tokens[loop.end - loop.length + 1].start(), tokens[loop.end].end()


def _split_words(text: str) -> list[str]:
    return [token.strip(_PUNCTUATION) for token in text.casefold().split()]


def _is_loop(run: _Run, word_count: int, may_be_doubled: bool) -> bool:
    fraction = run.length / word_count
    return (run.length >= max(3, 2 * run.period) and fraction >= _MIN_REPEATED_FRACTION) or (
        may_be_doubled and run.length >= run.period >= 4 and fraction >= _MIN_DOUBLED_FRACTION
    )


def _iter_runs(words: Sequence[str]) -> Iterator[_Run]:
    """Yield the periodic run that ends at each of `words`, where there is one."""
    last_index_by_bigram: dict[tuple[str, str], int] = {}
    period = length = 0
    for index in range(1, len(words)):
        bigram = (words[index - 1], words[index])
        if period and words[index] == words[index - period]:
            length += 1
        elif words[index] == words[index - 1]:
            period, length = 1, 1
        else:
            period, length = index - last_index_by_bigram.get(bigram, index), 2
        last_index_by_bigram[bigram] = index
        if period:
            yield _Run(index, length, period)
