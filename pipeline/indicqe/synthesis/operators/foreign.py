"""Operators that substitute words of the source language or of the contact language."""

from indicqe.languages import LANGUAGES
from indicqe.synthesis.edit_buffer import Edit, EditBuffer
from indicqe.synthesis.scripts import is_full_loanword, is_loanword, transliterate_word

# Interference from a contact language is rarer when its script differs.
_CROSS_SCRIPT_PROBABILITY = 0.15


def _find_aligned_phrase(buffer: EditBuffer, index: int, max_words: int) -> tuple[range, list[str]]:
    """Return content words around `index`, and the Latin-script source words aligned to them."""
    pair = buffer.pair
    if pair.get_source_word(index).lower() in buffer.lexicon.source_function_words:
        return range(0), []
    for phrase in (buffer.find_phrase(index, max_words), range(index, index + 1)):
        if all(
            pair.is_content[position] and _is_latin_word(pair.get_source_word(position))
            for position in phrase
        ):
            source_indices = sorted({pair.links[position] for position in phrase})
            return phrase, [pair.source_words[source_index] for source_index in source_indices]
    return range(0), []


def _is_latin_word(word: str) -> bool:
    return len(word) > 3 and word.isascii() and word.isalpha()


def copy_source_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` words of `buffer` by their aligned source words."""
    for index in buffer.iter_random_indices():
        phrase, source_words = _find_aligned_phrase(buffer, index, word_count)
        if source_words and not buffer.words[index].isascii():
            distance = sum(0.5 if word.istitle() else 1 for word in source_words)
            return buffer.make_replacement(phrase, " ".join(source_words), distance)
    return None


def transliterate_source_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` native words of `buffer` by their transliterated source words."""
    lang, dictionary = buffer.lexicon.lang, buffer.lexicon.dictionary
    for index in buffer.iter_random_indices():
        phrase, source_words = _find_aligned_phrase(buffer, index, word_count)
        if not source_words or is_loanword(
            buffer.words[index], lang, buffer.pair.get_source_word(index)
        ):
            continue
        words, distance = [], 0.0
        for source_word in source_words:
            # An attested loanword is spelled more accurately, and is a smaller error.
            translations = dictionary.find_translations(source_word.lower())
            loanwords = [word for word in translations if is_full_loanword(word, lang, source_word)]
            words.append(loanwords[0] if loanwords else transliterate_word(source_word, "en", lang))
            distance += 0.25 if loanwords else 0.6
        if all(words):
            return buffer.make_replacement(phrase, " ".join(words), distance)
    return None


def substitute_contact_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` words of `buffer` by the contact language's words.

    Examples are Hindi words in Maithili, and Bengali words in Assamese.
    """
    lexicon, contact_lexicon = buffer.lexicon, buffer.lexicon.contact_lexicon
    if contact_lexicon is None:
        return None
    is_same_script = LANGUAGES[lexicon.lang].script == LANGUAGES[contact_lexicon.lang].script
    if not is_same_script and buffer.rng.random() > _CROSS_SCRIPT_PROBABILITY:
        return None

    def find_contact_word(index: int) -> str:
        source_word = buffer.pair.get_source_word(index).lower()
        for word in contact_lexicon.dictionary.find_translations(source_word)[:1]:
            contact_count = contact_lexicon.word_counts.get(word, 0)
            if not is_same_script:
                word = transliterate_word(word, contact_lexicon.lang, lexicon.lang)
            # A word that is also frequent in the target language is not an error.
            is_rare = 20 * lexicon.word_counts.get(word, 0) < contact_count
            if word and is_rare and word != buffer.words[index]:
                return word
        return ""

    for index in buffer.iter_random_indices():
        if find_contact_word(index):
            phrase = buffer.find_phrase(index, word_count)
            words = [find_contact_word(position) or buffer.words[position] for position in phrase]
            distance = sum(0.7 for position in phrase if find_contact_word(position))
            return buffer.make_substitution(phrase, words, distance)
    return None
