"""Lexical resources induced from a parallel corpus, so that a new language needs no rules."""

from collections import Counter, defaultdict
from functools import cache, cached_property
from itertools import accumulate, chain, pairwise
from math import sqrt
from random import Random
from sys import intern

import numpy as np
import pandas as pd
import regex

from indicqe.languages import get_scripts
from indicqe.synthesis.dictionary import Dictionary
from indicqe.synthesis.paradigms import Paradigms, list_stem_splits
from indicqe.synthesis.words import (
    JOINERS,
    WORD_PATTERN,
    get_script_name,
    get_suffix,
    has_same_stem,
)

FULL_STOPS = (".", "।", "|", "৷", "۔", "᱾", "꯫")
_MAX_CORPUS_PAIRS = 20_000
_MAX_PAIR_CHARACTERS = 2_000
_FREQUENT_WORD_COUNT = 80
# Spelling variants differ in joiners, hyphens, nuktas, the addak, and candrabindu or anusvara.
# The Bengali nukta is not optional.
_OPTIONAL_MARKS = str.maketrans("ँ", "ं", "\u200c\u200d-\u093c\u0a3c\u0a71")
# Typing errors: a nukta that follows no consonant, or a repeated vowel sign or virama.
_ILL_FORMED = regex.compile(
    r"(?<!\p{InSC=Consonant})\p{InSC=Nukta}|([\p{InSC=Vowel_Dependent}\p{InSC=Virama}])\1"
)
_MAX_VARIANT_COUNT_RATIO = 5


def sort_by_digest(pairs: pd.DataFrame) -> pd.DataFrame:
    """Return the distinct `pairs` sorted by a hash of their text, whatever the input order."""
    digests = pd.util.hash_pandas_object(pairs[["src", "ref"]], index=False).to_numpy()
    return pairs.iloc[np.unique(digests, return_index=True)[1]]


class Lexicon:
    """The vocabulary and morphology of `lang`, each part induced from `corpus` on first use.

    `contact_lexicon` is that of the language whose words MT systems substitute for those of `lang`.
    """

    def __init__(
        self, lang: str, corpus: pd.DataFrame, contact_lexicon: "Lexicon | None" = None
    ) -> None:
        self.lang, self.contact_lexicon = lang, contact_lexicon
        corpus = corpus[(corpus["src"].str.len() + corpus["ref"].str.len()) < _MAX_PAIR_CHARACTERS]
        corpus = sort_by_digest(corpus).head(_MAX_CORPUS_PAIRS)
        self.sources: list[str] = corpus["src"].tolist()
        self.references: list[str] = corpus["ref"].tolist()
        # Memoized per instance, since `@cache` on a method would keep every instance alive.
        self.find_inflections = cache(self._find_inflections)
        self.find_synonyms = cache(self._find_synonyms)
        self.find_spelling_variants = cache(self._find_spelling_variants)

    @cached_property
    def tokenized_references(self) -> list[list[str]]:
        return [_tokenize(reference) for reference in self.references]

    @cached_property
    def word_counts(self) -> dict[str, int]:
        """Counts of the well-formed words in the language's script, in descending order."""
        letters = "".join(rf"\p{{Script={script}}}" for script in get_scripts(self.lang))
        pattern = regex.compile(rf"(?!.*\d)[{letters}\u200c\u200d'’-]+")
        counts = Counter(chain.from_iterable(self.tokenized_references))
        return {
            word: count
            for word, count in counts.most_common()
            if pattern.fullmatch(word) and not _ILL_FORMED.search(word)
        }

    def get_full_stop(self, text: str) -> str:
        """Return the most frequent full stop of the references in the script of `text`."""
        script_name = get_script_name(text)
        counts = self._final_character_counts
        return max(FULL_STOPS, key=lambda full_stop: counts[script_name, full_stop])

    @cached_property
    def _final_character_counts(self) -> Counter[tuple[str, str]]:
        return Counter((get_script_name(text), text[-1:]) for text in self.references)

    @cached_property
    def alphabet(self) -> set[str]:
        return set("".join(self.word_counts))

    @cached_property
    def dictionary(self) -> Dictionary:
        tokenized_sources = [_tokenize(source.lower()) for source in self.sources]
        return Dictionary(tokenized_sources, self.tokenized_references)

    @cached_property
    def function_words(self) -> dict[str, None]:
        """Frequent short words that translate no long source word: postpositions, auxiliaries."""
        words = []
        for word in list(self.word_counts)[:_FREQUENT_WORD_COUNT]:
            gloss = self.dictionary.get_gloss(word)
            is_content = len(gloss) > 4 and self.dictionary.scores_by_target[word][gloss] > 0.3
            if self.word_counts[word] > 2 and len(word) < 7 and not is_content:
                words.append(word)
        return dict.fromkeys(word for word in words if word not in self.negations)

    @cached_property
    def content_words(self) -> list[str]:
        """In descending frequency, without spelling variants that contain a joiner."""
        return [
            word
            for word in self.word_counts
            if word not in self.function_words
            and (JOINERS.isdisjoint(word) or not self.find_spelling_variants(word))
        ]

    def sample_content_words(self, text: str, word_count: int, rng: Random) -> list[str]:
        """Return `word_count` content words in the script of `text`, or [] if there are none.

        A word's weight is the square root of its count: uniform sampling gives mostly rare words.
        """
        words, weights = self._content_words_by_script.get(get_script_name(text), ([], []))
        return rng.choices(words, cum_weights=weights, k=word_count) if words else []

    @cached_property
    def _content_words_by_script(self) -> dict[str, tuple[list[str], list[float]]]:
        groups = defaultdict(list)
        for word in self.content_words:
            groups[get_script_name(word)].append(word)
        return {
            script_name: (words, list(accumulate(sqrt(self.word_counts[word]) for word in words)))
            for script_name, words in groups.items()
        }

    @cached_property
    def source_function_words(self) -> set[str]:
        counts = Counter(
            word for source in self.sources for word in WORD_PATTERN.findall(source.lower())
        )
        top_counts = counts.most_common(2 * _FREQUENT_WORD_COUNT)
        return {word for word, count in top_counts if count > 10 and len(word) < 6}

    @cached_property
    def negations(self) -> list[str]:
        """Words that mostly translate "not". A language that negates by suffix has none."""
        scores = self.dictionary.scores_by_source.get("not", {})
        return [word for word in self.dictionary.find_translations("not") if scores[word] > 0.25]

    @cached_property
    def has_postverbal_negation(self) -> bool:
        """Whether the main negation ends more sentences than it precedes the last word of."""
        final_count, penultimate_count = (
            sum(
                words[index] in self.negations[:1]
                for words in self.tokenized_references
                if words[1:]
            )
            for index in (-1, -2)
        )
        return final_count > penultimate_count

    @cached_property
    def confusion_sets(self) -> dict[str, list[str]]:
        """For each function word, the function words with the most similar adjacent words."""
        words = list(self.function_words)
        if len(words) < 2:
            return {}
        context_counts: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0] * len(words))
        index_by_word = {word: index for index, word in enumerate(words)}
        for sentence in self.tokenized_references:
            for left, right in pairwise(["", *sentence, ""]):
                if right in index_by_word:
                    context_counts["after", left][index_by_word[right]] += 1
                if left in index_by_word:
                    context_counts["before", right][index_by_word[left]] += 1
        vectors = np.sqrt(np.array(list(context_counts.values())))  # (contexts, words)
        vectors /= np.linalg.norm(vectors, axis=0)
        nearest_indices = np.argsort(-(vectors.T @ vectors).round(6), kind="stable")[:, :5]
        return {
            word: [words[index] for index in row if not self._is_equivalent(word, words[index])]
            for word, row in zip(words, nearest_indices, strict=True)
        }

    def _is_equivalent(self, word: str, other_word: str) -> bool:
        """True for two words for "and", but false for two inflections of the word for "of"."""
        get_gloss = self.dictionary.get_gloss
        is_synonym = word[0] != other_word[0] and get_gloss(word) == get_gloss(other_word) != ""
        return is_synonym or other_word in (word, *self.find_spelling_variants(word))

    @cached_property
    def preceding_words(self) -> dict[str, list[str]]:
        """For each word, the content words that directly precede it in the corpus."""
        preceding_words = defaultdict(list)
        for sentence in self.tokenized_references:
            for left, right in pairwise(sentence):
                if left in self.word_counts and left not in self.function_words:
                    preceding_words[right].append(left)
        return dict(preceding_words)

    def find_base_form(self, word: str) -> str:
        """Return the shortest prefix of `word` that is a word with its gloss: no case suffix."""
        gloss = self.dictionary.get_gloss(word)
        stems = (stem for stem, _ in list_stem_splits(word))
        return next(
            (stem for stem in stems if self.dictionary.get_gloss(stem) == gloss != ""), word
        )

    def get_case_suffix(self, word: str) -> str:
        """Return what `word` adds to its base form."""
        return word.removeprefix(self.find_base_form(word))

    def is_common_spelling(self, word: str) -> bool:
        """Return whether `word` is frequent enough beside its variants not to be a typing error."""
        count = self.word_counts[word]
        variant_counts = map(self.word_counts.__getitem__, self.find_spelling_variants(word))
        return count > 1 and _MAX_VARIANT_COUNT_RATIO * count >= max(variant_counts, default=0)

    def _find_spelling_variants(self, word: str) -> list[str]:
        """Return the other attested spellings of `word`."""
        spellings = self._spelling_groups.get(word.translate(_OPTIONAL_MARKS), ())
        return [spelling for spelling in spellings if spelling != word]

    @cached_property
    def _spelling_groups(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for word in self.word_counts:
            groups[word.translate(_OPTIONAL_MARKS)].append(word)
        return {key: group for key, group in groups.items() if len(group) > 1}

    def _find_inflections(self, word: str) -> list[str]:
        """Return the other inflections of `word`, without its spelling variants."""
        variants = self.find_spelling_variants(word)
        return [form for form in self._paradigms.find_forms(word) if form not in variants]

    @cached_property
    def _paradigms(self) -> Paradigms:
        return Paradigms(self.word_counts)

    def _find_synonyms(self, word: str) -> list[str]:
        """Return the words with the gloss and suffix of `word` that rarely co-occur with it."""
        gloss = self.dictionary.get_gloss(word)
        if len(gloss) < 4 or word in self.function_words or self.word_counts.get(word, 0) < 6:
            return []
        scores = self.dictionary.scores_by_source[gloss]
        return [
            candidate
            for candidate in self.dictionary.find_translations(gloss)
            if min(scores[word], scores[candidate]) > 0.3
            and self.word_counts.get(candidate, 0) >= 6
            and not has_same_stem(word, candidate)
            and get_suffix(word) == get_suffix(candidate)
            and self.dictionary.compute_overlap(word, candidate) < 0.1
        ]


def _tokenize(text: str) -> list[str]:
    """The words are interned, so that memory grows with the vocabulary."""
    return list(map(intern, WORD_PATTERN.findall(text)))
