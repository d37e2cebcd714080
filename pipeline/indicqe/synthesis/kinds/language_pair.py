"""The words of a related language that are wrong in a target language."""

from itertools import pairwise

import regex

from indicqe.languages import LANGUAGES, get_scripts
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.kinds.substitution import make_spelling_key
from indicqe.synthesis.lexicon import FULL_STOPS
from indicqe.synthesis.names import is_known_name
from indicqe.synthesis.scripts import is_loanword, transliterate_word
from indicqe.synthesis.words import WORD_PATTERN
from indicqe.text import make_source_key

_SCRIPT_SAMPLE_SIZE = 200
# A word's absence from the target language's text is evidence only if, at its frequency in the
# related language, it would have occurred this many times.
_MIN_EXPECTED_COUNT = 3
_MIN_DICTIONARY_DICE = 0.3
_MIN_FOREIGN_WORDS_PER_SENTENCE = 2


def detect_script(text: str, lang: str) -> str:
    """Return the script of `lang` that has the most characters in `text`.

    The default script counts double, so that it is chosen for a corpus that is evenly mixed.
    """
    if len(scripts := get_scripts(lang)) == 1:
        return scripts[0]
    counts = {script: len(regex.findall(rf"\p{{Script={script}}}", text)) for script in scripts}
    counts[scripts[0]] *= 2
    return max(counts, key=counts.__getitem__)


def detect_corpus_script(lang: str, context: SynthesisContext) -> str:
    """Return the script of most of the parallel text of `lang` in `context`."""
    return detect_script(" ".join(context.get_lexicon(lang).references[:_SCRIPT_SAMPLE_SIZE]), lang)


class LanguagePair:
    """The target language `lang` and the language `related_lang`, with their text in `context`."""

    def __init__(self, lang: str, related_lang: str, context: SynthesisContext) -> None:
        self._context = context
        self._frequencies, self._related_frequencies = map(
            context.get_word_frequencies, (lang, related_lang)
        )
        self._lexicon, self._related_lexicon = map(context.get_lexicon, (lang, related_lang))
        self.lang, self.related_lang = lang, related_lang
        self._script = detect_corpus_script(lang, context)
        self._related_script = detect_corpus_script(related_lang, context)

    def find_related_translation(self, src: str) -> str:
        """Return the related language's translation of `src`, or ""."""
        translations = self._context.get_translations(self.related_lang)
        for text in translations.get(make_source_key(src), ()):
            if detect_script(text, self.related_lang) == self._related_script:
                return text
        return ""

    def make_related_sentence(self, src: str, ref: str) -> str:
        """Return a translation of `src` in the wrong language, in the script of `ref`, or ""."""
        text = self.find_related_translation(src)
        words = {word: self._convert_word(word) for word in WORD_PATTERN.findall(text)}
        ref_keys = set(map(make_spelling_key, WORD_PATTERN.findall(ref)))
        foreign_count = sum(
            word[0].isalpha() and not word.isascii() and self._is_foreign_word(word, ref_keys)
            for word in words
        )
        if foreign_count < _MIN_FOREIGN_WORDS_PER_SENTENCE or not all(words.values()):
            return ""
        text = WORD_PATTERN.sub(lambda match: words[match[0]], text)
        # Otherwise the full stop alone would distinguish Marathi from Hindi.
        if text.endswith(FULL_STOPS) and ref.endswith(FULL_STOPS):
            return text[:-1] + ref[-1]
        return text

    def find_substitutes(self, src: str, words: list[str]) -> dict[int, str]:
        """Map indices of `words`, a translation of `src`, to wrong words of the related language.

        They are from the parallel translation if there is one, and else from the dictionary.
        """
        source_words = WORD_PATTERN.findall(src)
        links = self._lexicon.dictionary.align_words(source_words, words)
        if translation := self.find_related_translation(src):
            substitutes = self._align_translation(source_words, words, links, translation)
        else:
            substitutes = {
                index: self._translate_word(source_words[source_index].lower())
                for index, source_index in links.items()
            }
        ref_keys = set(map(make_spelling_key, words))
        return {
            index: self._convert_word(word)
            for index, word in sorted(substitutes.items())
            if self._is_wrong_word(word, ref_keys)
            and not (index in links and self._is_name_or_loanword(word, source_words, links[index]))
        }

    def _align_translation(
        self, source_words: list[str], words: list[str], links: dict[int, int], translation: str
    ) -> dict[int, str]:
        """Link `words` to those of `translation` through the source words that both translate."""
        related_words = WORD_PATTERN.findall(translation)
        related_links = self._related_lexicon.dictionary.align_words(source_words, related_words)
        index_by_source = {source_index: index for index, source_index in related_links.items()}
        pivot_links = {
            index: index_by_source[source_index]
            for index, source_index in links.items()
            if source_index in index_by_source
        }
        # Postpositions and auxiliaries have no source word, but follow a word that has.
        for previous, index in pairwise(range(len(words))):
            if previous in pivot_links and index not in pivot_links:
                next_index = pivot_links[previous] + 1
                if (
                    next_index < len(related_words)
                    and words[index] in self._lexicon.function_words
                    and related_words[next_index] in self._related_lexicon.function_words
                ):
                    pivot_links[index] = next_index
        return {index: related_words[related_index] for index, related_index in pivot_links.items()}

    def _translate_word(self, source_word: str) -> str:
        dictionary = self._related_lexicon.dictionary
        for word in dictionary.find_translations(source_word)[:1]:
            if dictionary.scores_by_source[source_word][word] >= _MIN_DICTIONARY_DICE:
                return word
        return ""

    def _is_name_or_loanword(self, word: str, source_words: list[str], index: int) -> bool:
        source_word = source_words[index]
        is_name = source_word[0].isupper() and (
            index > 0 or is_known_name(source_word, self._lexicon)
        )
        return is_name or is_loanword(word, self.related_lang, source_word)

    def _is_wrong_word(self, word: str, ref_keys: set[str]) -> bool:
        count = self._related_lexicon.word_counts.get(word, 0)
        frequency = self._related_frequencies.get_frequency(word)
        expected_count = frequency * self._frequencies.token_count
        return min(count, expected_count) >= _MIN_EXPECTED_COUNT and self._is_foreign_word(
            word, ref_keys
        )

    def _is_foreign_word(self, word: str, ref_keys: set[str]) -> bool:
        """Return whether `word` is far rarer in `lang`, and not among the reference's words."""
        converted = self._convert_word(word)
        frequency = self._related_frequencies.get_frequency(word)
        return (
            converted != ""
            and make_spelling_key(converted) not in ref_keys
            and self._frequencies.is_foreign_word(converted, frequency)
        )

    def _convert_word(self, word: str) -> str:
        """Return `word` of the related language in the target's script, or "" if it has no map."""
        if self._script == self._related_script or word.isascii():
            return word
        if self._script != LANGUAGES[self.lang].script or self._related_script == "Arab":
            return ""
        return transliterate_word(word, self.related_lang, self.lang)
