"""Mistranslation and terminology operators."""

from indicqe.synthesis.edit_buffer import Edit, EditBuffer, Substitutes
from indicqe.synthesis.kinds.fact.word_lists import load_word_lists
from indicqe.synthesis.names import sample_other_name
from indicqe.synthesis.severity import CRITICAL_DISTANCE


def substitute_random_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` words of `buffer` by random content words."""
    for index in buffer.iter_random_indices():
        if buffer.pair.is_content[index]:
            phrase = buffer.find_phrase(index, word_count)
            words = buffer.lexicon.sample_content_words(buffer.pair.ref, len(phrase), buffer.rng)
            return buffer.make_substitution(phrase, words, len(phrase)) if words else None
    return None


def substitute_mlm_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` words of `buffer` by the masked language model's predictions."""
    return _substitute_words(buffer, word_count, buffer.pair.candidates.mlm_substitutes)


def substitute_near_synonyms(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace up to `word_count` words of `buffer` by near-synonyms."""
    return _substitute_words(buffer, word_count, buffer.pair.candidates.near_synonyms)


def _substitute_words(buffer: EditBuffer, word_count: int, substitutes: Substitutes) -> Edit | None:
    for index in buffer.iter_random_indices():
        if substitutes.get(index):
            phrase = buffer.find_phrase(index, word_count)
            replacements = [
                buffer.rng.choice(substitutes.get(position) or [(buffer.words[position], 1)])
                for position in phrase
            ]
            words = [word for word, _ in replacements]
            distance = sum(1.5 * (1 - cosine) for _, cosine in replacements)
            return buffer.make_substitution(phrase, words, distance)
    return None


def change_digit(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace one digit in `buffer` by another of the same script, for any `word_count`."""
    for index in buffer.iter_random_indices():
        word = buffer.words[index]
        if offsets := [offset for offset, character in enumerate(word) if character.isdecimal()]:
            offset = buffer.rng.choice(offsets)
            old_value = int(word[offset])
            new_value = buffer.rng.choice([value for value in range(1, 10) if value != old_value])
            digit = chr(ord(word[offset]) - old_value + new_value)
            text = word[:offset] + digit + word[offset + 1 :]
            return buffer.make_replacement(index, text, CRITICAL_DISTANCE)
    return None


def substitute_proper_noun(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace one proper noun in `buffer` by another from the corpus, for any `word_count`."""
    for index in buffer.iter_random_indices():
        if name := sample_other_name(buffer.pair, index, buffer.rng):
            return buffer.make_replacement(index, name, CRITICAL_DISTANCE)
    return None


def flip_polarity(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Delete a negation from `buffer`, or insert one beside its last word, for any `word_count`.

    The span of a deletion is an adjacent word.
    """
    negations, words = buffer.lexicon.negations, buffer.words
    source_pattern = load_word_lists("en").negation_pattern
    is_source_negative = bool(source_pattern and source_pattern.search(buffer.pair.src))
    for index in buffer.iter_random_indices() if is_source_negative else ():
        if words[index] in negations and len(phrase := buffer.find_phrase(index, 2)) == 2:
            adjacent_word = words[sum(phrase) - index]
            return buffer.make_replacement(phrase, adjacent_word, CRITICAL_DISTANCE)
    index = len(words) - 1
    is_affirmative = not is_source_negative and set(negations).isdisjoint(words)
    if not (negations and is_affirmative and index > 1 and index in buffer.unedited_indices):
        return None
    if buffer.lexicon.has_postverbal_negation:
        return buffer.make_replacement(index, f"{words[index]} {negations[0]}", CRITICAL_DISTANCE)
    return buffer.make_insertion(index, negations[0], CRITICAL_DISTANCE)
