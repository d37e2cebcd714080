"""Operators that produce non-words."""

from indicqe.synthesis.edit_buffer import Edit, EditBuffer
from indicqe.synthesis.words import split_graphemes
from indicqe.text import normalise

# Unicode's Brahmic blocks have the same layout, so Devanagari tables serve them all.
_BRAHMIC_CODE_POINTS = range(0x900, 0xD80)
_BLOCK_SIZE = 0x80
_CONFUSABLE_VOWELS = ("िी", "ुू", "ॆे", "ॊो", "ेै", "ोौ", "इई", "उऊ")
_CONFUSABLE_STOPS = ("कखग", "चछज", "टठड", "तथद", "तट", "दध", "पफ", "बभव")
_CONFUSION_SETS = (*_CONFUSABLE_VOWELS, *_CONFUSABLE_STOPS, "नणऩ", "रऱ", "लळऴ", "शषस")
_DELETABLE_MARKS = "ंा्"


def _list_confusable_letters(letter: str) -> list[str]:
    """Return the misspellings of `letter` in its script, with "" for a deletion."""
    if ord(letter) not in _BRAHMIC_CODE_POINTS:
        return []
    block_offset = (ord(letter) - _BRAHMIC_CODE_POINTS.start) // _BLOCK_SIZE * _BLOCK_SIZE
    devanagari_letter = chr(ord(letter) - block_offset)
    substitutes = [
        chr(ord(substitute) + block_offset)
        for confusion_set in _CONFUSION_SETS
        if devanagari_letter in confusion_set
        for substitute in confusion_set
        if substitute != devanagari_letter
    ]
    return substitutes + [""] * (devanagari_letter in _DELETABLE_MARKS)


def _sample_rare_word_index(buffer: EditBuffer) -> int | None:
    """Select the rarer of two random long words, since systems misspell names and terms most."""
    word_counts, indices = buffer.lexicon.word_counts, []
    for index in buffer.iter_random_indices():
        word = buffer.words[index]
        if len(split_graphemes(word)) > 2 and word[0].isalpha() and not word.isascii():
            indices.append(index)
            if len(indices) == 2:
                break
    return min(indices, key=lambda index: word_counts.get(buffer.words[index], 0), default=None)


def misspell_word(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Replace or delete a letter or grapheme in one word of `buffer`, for any `word_count`."""
    if (index := _sample_rare_word_index(buffer)) is None:
        return None
    word, lexicon = buffer.words[index], buffer.lexicon
    misspellings = [
        word[:offset] + substitute + word[offset + 1 :]
        for offset, letter in enumerate(word)
        for substitute in _list_confusable_letters(letter)
        if not substitute or substitute in lexicon.alphabet
    ]
    graphemes = split_graphemes(word)
    del graphemes[buffer.rng.randrange(1, len(graphemes) - 1)]
    misspellings.append("".join(graphemes))
    text = normalise(buffer.rng.choice(misspellings))
    if text in lexicon.word_counts:
        return None
    return buffer.make_replacement(index, text, 0.2 + abs(len(word) - len(text)) / len(word))


def splice_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Join a prefix of one word of `buffer` to a random word's suffix, for any `word_count`.

    This imitates a subword decoding error.
    """
    lexicon = buffer.lexicon
    random_words = lexicon.sample_content_words(buffer.pair.ref, 1, buffer.rng)
    if (index := _sample_rare_word_index(buffer)) is None or not random_words:
        return None
    graphemes = split_graphemes(buffer.words[index])
    random_graphemes = split_graphemes(random_words[0])
    prefix_length = buffer.rng.randrange(1, len(graphemes) - 1)
    suffix = random_graphemes[prefix_length - len(graphemes) :][-3:]
    text = normalise("".join(graphemes[:prefix_length] + suffix))
    return None if text in lexicon.word_counts else buffer.make_replacement(index, text, 1.0)
