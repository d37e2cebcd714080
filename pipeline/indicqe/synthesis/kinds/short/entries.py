"""Correct short pairs: from the phrase list, the seed pairs and the induced dictionary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex
from ruamel.yaml import YAML

from indicqe.synthesis.edit_buffer import SentencePair
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.kinds.fact import word_lists
from indicqe.synthesis.lexicon import FULL_STOPS, Lexicon, sort_by_digest
from indicqe.synthesis.words import WORD_PATTERN, convert_to_ascii_digits, has_same_stem
from indicqe.text import make_source_key, normalise

_PHRASE_DIRECTORY = Path(__file__).with_name("phrases")
_MAX_WORDS = 5
_MIN_WORD_COUNT, _MIN_WORD_DICE, _MAX_RUNNER_UP_RATIO = 4, 0.45, 0.65
_MIN_LINK_DICE = 0.35
_MAX_ALIGNED_PAIRS = 5_000
_FINAL_PUNCTUATION = "".join(FULL_STOPS) + "?؟!:;,॥ "
_CONNECTIVES = frozenset({"of", "and", "the"})
_WORD_SEQUENCE = regex.compile(rf"{WORD_PATTERN.pattern}(?:,? {WORD_PATTERN.pattern})*")


class Entry(NamedTuple):
    """A correct translation `mt` of the English `src`, both without final punctuation."""

    src: str
    mt: str
    is_question: bool = False


class Entries(NamedTuple):
    """The entries of one language and split, by origin."""

    listed_phrases: list[Entry]
    seed_pairs: list[Entry]
    induced_words: list[Entry]
    induced_phrases: list[Entry]


def collect_entries(lexicon: Lexicon, context: SynthesisContext) -> Entries:
    """Return the entries of `lexicon.lang` in the split that `context.held_out` selects."""
    pairs = context.select_pairs(lexicon.lang)
    pairs = pairs[pairs["src_lang"].isin(["en", ""])]
    short_pairs = pairs[pairs["src"].str.count(" ") < _MAX_WORDS]
    aligned_pairs = sort_by_digest(pairs).head(_MAX_ALIGNED_PAIRS)
    source_keys: set[str] = set()

    def select_entries(texts: Iterable[tuple[str, str]]) -> list[Entry]:
        entries = []
        for src, mt in texts:
            entry = _make_entry(src, mt)
            key = make_source_key(src)
            if key not in source_keys and _is_valid(entry) and is_held_out(src) == context.held_out:
                source_keys.add(key)
                entries.append(entry)
        return entries

    return Entries(
        select_entries(read_phrases(lexicon.lang).items()),
        select_entries(sorted(zip(short_pairs["src"], short_pairs["ref"], strict=True))),
        select_entries(_induce_words(lexicon) if len(pairs) else ()),
        select_entries(
            phrase
            for src, ref in zip(aligned_pairs["src"], aligned_pairs["ref"], strict=True)
            for phrase in _extract_phrases(SentencePair(src, ref, lexicon))
        ),
    )


@cache
def read_phrases(lang: str) -> dict[str, str]:
    """Return the phrase list of `lang`, from English to normalised translation; {} if none."""
    path = _PHRASE_DIRECTORY / f"{lang}.yaml"
    phrases = YAML(typ="safe").load(path) if path.exists() else {}
    return {src: normalise(mt) for src, mt in phrases.items()}


@cache
def read_opposites() -> dict[str, str]:
    """Return the symmetric mapping between the source keys of opposite listed phrases."""
    pairs = YAML(typ="safe").load(_PHRASE_DIRECTORY.with_name("opposites.yaml"))
    opposites = {make_source_key(src): make_source_key(other) for src, other in pairs.items()}
    return opposites | {other: key for key, other in opposites.items()}


def is_held_out(src: str) -> bool:
    """Return whether `src` is for evaluation, in all languages. Opposites are in one split."""
    key = make_source_key(src)
    return word_lists.is_held_out(min(key, read_opposites().get(key, key)))


def _make_entry(src: str, mt: str) -> Entry:
    return Entry(src.rstrip(_FINAL_PUNCTUATION), mt.rstrip(_FINAL_PUNCTUATION), src.endswith("?"))


def _is_valid(entry: Entry) -> bool:
    """False for a copied source, inner punctuation, and a length that suggests misalignment."""
    return (
        not entry.mt.isascii()
        and entry.mt.count(" ") <= entry.src.count(" ") + 3
        and all(_WORD_SEQUENCE.fullmatch(text) for text in (entry.src, entry.mt))
    )


def _induce_words(lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield the word pairs that are each other's best translation by a margin.

    The margin excludes the parts of a collocation, such as "prime" for "prime minister".
    """
    dictionary = lexicon.dictionary
    spelling_counts = Counter(
        word for source in lexicon.sources for word in WORD_PATTERN.findall(source)[1:]
    )
    spellings = {word.lower(): word for word, _ in reversed(spelling_counts.most_common())}
    for source_word, scores in dictionary.scores_by_source.items():
        word, score = next(iter(scores.items()))
        if score < _MIN_WORD_DICE or lexicon.word_counts.get(word, 0) < _MIN_WORD_COUNT:
            continue
        competing_scores = [
            dice
            for best_word, alternatives in (
                (word, scores),
                (source_word, dictionary.scores_by_target[word]),
            )
            for alternative, dice in alternatives.items()
            if not has_same_stem(best_word, alternative)
        ]
        if (
            max(competing_scores, default=0) < _MAX_RUNNER_UP_RATIO * score
            and dictionary.get_gloss(word) == source_word
            and _is_content_pair(source_word, word, lexicon)
        ):
            yield spellings.get(source_word, source_word), lexicon.find_base_form(word)


def _is_content_pair(source_word: str, word: str, lexicon: Lexicon) -> bool:
    return (
        len(source_word) > 2
        and source_word.isalpha()
        and source_word not in lexicon.source_function_words
        and word not in lexicon.function_words
    )


def _extract_phrases(pair: SentencePair) -> Iterator[tuple[str, str]]:
    """Yield the phrases of `pair` whose content words all have reliable links to each other."""
    lexicon, links = pair.lexicon, {}
    for index, source_index in pair.links.items():
        word, source_word = pair.words[index], pair.source_words[source_index].lower()
        score = lexicon.dictionary.scores_by_target.get(word, {}).get(source_word, 0)
        is_reliable = (
            score >= _MIN_LINK_DICE and lexicon.word_counts.get(word, 0) >= _MIN_WORD_COUNT
        )
        is_number = word.isdecimal() and convert_to_ascii_digits(word) == source_word
        if is_number or (is_reliable and _is_content_pair(source_word, word, lexicon)):
            links[index] = source_index
    for start in links:
        source_indices, has_gap = [links[start]], False
        for end in range(start + 1, min(start + _MAX_WORDS, len(pair.words))):
            if pair.separators[end] != " ":
                break
            if end not in links:
                if has_gap or pair.is_content[end]:
                    break
                has_gap = True
                continue
            source_indices.append(links[end])
            first, last = min(source_indices), max(source_indices)
            unlinked_words = {
                pair.source_words[index]
                for index in range(first, last)
                if index not in source_indices
            }
            # A postposition or conjunction must have a counterpart in the source.
            is_complete = unlinked_words <= _CONNECTIVES and has_gap <= bool(unlinked_words)
            if is_complete and last - first < _MAX_WORDS:
                yield (
                    pair.src[pair.source_bounds[first][0] : pair.source_bounds[last][1]],
                    " ".join([*pair.words[start:end], lexicon.find_base_form(pair.words[end])]),
                )
