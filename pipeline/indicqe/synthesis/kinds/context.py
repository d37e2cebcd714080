"""The inputs and the output of the generator of each kind of synthetic pair."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from random import Random

import pandas as pd

from indicqe.config.params import SynthesisSettings
from indicqe.languages import LANGUAGES
from indicqe.mqm import compute_mqm_score
from indicqe.segments import Span, make_table
from indicqe.synthesis.kinds.word_frequencies import WordFrequencies, is_contact_sentence
from indicqe.synthesis.lexicon import Lexicon, sort_by_digest
from indicqe.text import make_source_key


@dataclass(frozen=True)
class SynthesisContext:
    """Normalised segment tables, each with the rows of all languages."""

    pairs: pd.DataFrame
    """The sentence pairs to corrupt."""
    parallel_corpus: pd.DataFrame
    """The pairs from which vocabulary and translations into related languages are taken."""
    settings: SynthesisSettings
    text: pd.DataFrame = field(default_factory=make_table)
    """Monolingual sentences, in the column `ref`."""
    machine_translations: pd.DataFrame = field(default_factory=make_table)
    """Unrated output of weak MT systems, with references."""
    held_out: bool = False
    """Whether the rows are for evaluation. They then use names, word lists and wordings that no
    training row has, and each has exactly one error."""
    priority_languages: frozenset[str] = frozenset()
    """The languages that get a larger share of the rows under `balance: text`."""
    _lexicons: dict[str, Lexicon] = field(default_factory=dict, init=False, repr=False)
    _translations: dict[str, dict[str, list[str]]] = field(
        default_factory=dict, init=False, repr=False
    )
    _frequencies: dict[str, WordFrequencies] = field(default_factory=dict, init=False, repr=False)
    _selected_pairs: dict[str, pd.DataFrame] = field(default_factory=dict, init=False, repr=False)

    def select_pairs(self, lang: str) -> pd.DataFrame:
        """Return the distinct `pairs` that have both texts and are in `lang`, sorted by digest."""
        if lang not in self._selected_pairs:
            pairs = sort_by_digest(_select_complete_pairs(self.pairs, lang))
            self._selected_pairs[lang] = self.drop_contact_sentences(pairs, lang)
        return self._selected_pairs[lang]

    def drop_contact_sentences(self, table: pd.DataFrame, lang: str) -> pd.DataFrame:
        """Return the rows of `lang` in `table` whose `ref` is not in its contact language."""
        table, contact_lang = table[table["lang"] == lang], LANGUAGES[lang].contact_language
        if not contact_lang or LANGUAGES[lang].script != LANGUAGES[contact_lang].script:
            return table
        own, contact = map(self.get_word_frequencies, (lang, contact_lang))
        return table.loc[[not is_contact_sentence(ref, own, contact) for ref in table["ref"]]]

    def get_word_frequencies(self, lang: str) -> WordFrequencies:
        """Return the word frequencies of the parallel and monolingual text of `lang`."""
        if lang not in self._frequencies:
            text = self.text.loc[self.text["lang"] == lang, "ref"]
            sentences = set(chain(self._select_corpus(lang)["ref"], text))
            self._frequencies[lang] = WordFrequencies(sentences)
        return self._frequencies[lang]

    def get_lexicon(self, lang: str) -> Lexicon:
        """Return the lexicon of `lang`, which all kinds share so that it is induced once."""
        if lang not in self._lexicons:
            lexicon = self._lexicons[lang] = Lexicon(lang, self._select_corpus(lang))
            contact_lang = LANGUAGES[lang].contact_language
            if contact_lang and self.get_lexicon(contact_lang).references:
                lexicon.contact_lexicon = self.get_lexicon(contact_lang)
        return self._lexicons[lang]

    def get_translations(self, lang: str) -> dict[str, list[str]]:
        """Return the translations into `lang` of each source, by its `make_source_key`."""
        if lang not in self._translations:
            corpus = sort_by_digest(self._select_corpus(lang))
            translations = self._translations[lang] = {}
            for src, ref in zip(corpus["src"].tolist(), corpus["ref"].tolist(), strict=True):
                if key := make_source_key(src):
                    translations.setdefault(key, []).append(ref)
        return self._translations[lang]

    def _select_corpus(self, lang: str) -> pd.DataFrame:
        return pd.concat(
            _select_complete_pairs(table, lang) for table in (self.pairs, self.parallel_corpus)
        )


def _select_complete_pairs(table: pd.DataFrame, lang: str) -> pd.DataFrame:
    return table[(table["lang"] == lang) & (table["src"] != "") & (table["ref"] != "")]


@dataclass(frozen=True)
class SyntheticRow:
    """A translation `mt` of `src` that is no better than `original_mt` of `original_src`.

    All texts are normalised.
    """

    src: str
    mt: str
    original_src: str
    original_mt: str
    spans: list[Span] | None
    """The errors of `mt`: [] after only harmless edits, and None if they are not located."""
    operators: tuple[str, ...]
    """The name of each edit, such as `negation`."""
    src_lang: str = "en"
    ref: str = ""
    """A correct translation of `src` that is worded differently from `original_mt`, if any."""
    has_single_error: bool = False
    """Whether all `spans` mark the same error, such as a wrong word and its source word."""

    def compute_score(self) -> float:
        """Return the MQM score of `mt`, or NaN if its errors are not located."""
        if self.spans is None:
            return math.nan
        return compute_mqm_score(self.spans[:1] if self.has_single_error else self.spans)


type RowGenerator = Callable[[str, SynthesisContext, Random], Iterator[SyntheticRow]]
"""Yields the rows of one language code indefinitely, using all of its text before repeating any.
It yields nothing if the kind does not apply to the language, and may end if `held_out` is set."""
