"""Grammar and style operators: inflection, function words and word order."""

from indicqe.synthesis.edit_buffer import Edit, EditBuffer


def change_inflection(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Reinflect one word of `buffer`, for any `word_count`."""
    for index in buffer.iter_random_indices():
        word = buffer.words[index]
        if forms := buffer.lexicon.find_inflections(word):
            form = buffer.rng.choice(forms)
            return buffer.make_replacement(index, form, 0.4 + 0.1 * abs(len(form) - len(word)))
    return None


def substitute_function_word(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace one function word of `buffer` by a confusable one, for any `word_count`."""
    for index in buffer.iter_random_indices():
        if confusion_set := buffer.lexicon.confusion_sets.get(buffer.words[index]):
            return buffer.make_replacement(index, buffer.rng.choice(confusion_set), 0.6)
    return None


def delete_function_word(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Delete a function word of `buffer`. For any `word_count`, the span is the previous word."""
    pair = buffer.pair
    for index in buffer.iter_random_indices():
        if (
            not pair.is_content[index]
            and index - 1 in buffer.unedited_indices
            and pair.separators[index] == " "
        ):
            return buffer.make_replacement(range(index - 1, index + 1), pair.words[index - 1], 0.4)
    return None


def reorder_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Rotate a phrase of `buffer` that has up to `word_count` words, and at least two."""
    for index in buffer.iter_random_indices():
        phrase = buffer.find_phrase(index, max(word_count, 2))
        if len(phrase) > 1:
            words = buffer.words[phrase.start : phrase.stop]
            pivot = buffer.rng.randrange(1, len(words))
            text = " ".join(words[pivot:] + words[:pivot])
            return buffer.make_replacement(phrase, text, 0.25 * len(words))
    return None
