"""Omission and addition operators."""

from indicqe.synthesis.edit_buffer import Edit, EditBuffer, SentencePair

_EMPTY_BOUNDS = (0, 0)
_ADDED_WORD_DISTANCE = 0.6


def omit_phrase(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Delete about `word_count` words of `buffer`. The span covers the aligned source words."""
    pair = buffer.pair
    # A corpus of a few pairs gives no alignment, and the error then has an empty span.
    is_aligned = any(pair.is_content[index] for index in pair.links)
    for index in buffer.iter_random_indices():
        if not pair.is_content[index] or (is_aligned and index not in pair.links):
            continue
        for max_words in range(min(word_count, len(buffer.words) // 2), 0, -1):
            phrase = _include_postposition(buffer, buffer.find_phrase(index, max_words))
            deleted_bounds = _find_deletion_bounds(pair, phrase)
            omitted_bounds = _find_source_bounds(pair, phrase) if is_aligned else _EMPTY_BOUNDS
            if deleted_bounds and omitted_bounds:
                distance = sum(pair.is_content[position] for position in phrase)
                return Edit(*deleted_bounds, "", distance, omitted_bounds=omitted_bounds)
    return None


def _include_postposition(buffer: EditBuffer, phrase: range) -> range:
    """Extend `phrase` by the function word that follows it, unless that word ends a clause."""
    pair, end = buffer.pair, phrase.stop
    if end in buffer.unedited_indices and not pair.is_content[end] and pair.is_content[end - 1]:
        return range(phrase.start, end + (pair.separators[end] == pair.separators[end + 1] == " "))
    return phrase


def _find_deletion_bounds(pair: SentencePair, phrase: range) -> tuple[int, int] | None:
    """Return the offsets that delete `phrase` and leave no extra space or punctuation."""
    start, end = pair.bounds[phrase[0]][0], pair.bounds[phrase[-1]][1]
    left, right = pair.separators[phrase.start], pair.separators[phrase.stop]
    if left == " " and right[:1] not in ("'", "’", "%", "-"):
        return start - 1, end
    if (right == " " and left[-1:] in ("", " ")) or (right == ", " and left in ("", ", ")):
        return start, end + len(right)
    return None


def _find_source_bounds(pair: SentencePair, phrase: range) -> tuple[int, int] | None:
    """Return the source offsets aligned to `phrase`, unless another content word aligns inside."""
    content_indices = [index for index in phrase if pair.is_content[index]]
    source_indices = [pair.links[index] for index in content_indices if index in pair.links]
    if 2 * len(source_indices) <= len(content_indices):
        return None
    # A content word that is aligned to "a" or "the" is misaligned.
    source_words = {pair.source_words[index].lower() for index in source_indices}
    if source_words <= pair.lexicon.source_function_words:
        return None
    first, last = min(source_indices), max(source_indices)
    has_external_link = any(
        first <= source_index <= last and index not in phrase and pair.is_content[index]
        for index, source_index in pair.links.items()
    )
    if has_external_link or last - first > 2 * len(phrase):
        return None
    return pair.source_bounds[first][0], pair.source_bounds[last][1]


def insert_random_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Insert `word_count` random content words into `buffer`."""
    words = buffer.lexicon.sample_content_words(buffer.pair.ref, word_count, buffer.rng)
    if not words or (index := next(buffer.iter_random_indices(), None)) is None:
        return None
    return buffer.make_insertion(index, " ".join(words), _ADDED_WORD_DISTANCE * word_count)


def insert_fluent_words(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Insert up to `word_count` words into `buffer`, sampled backwards from the corpus bigrams."""
    preceding_words = buffer.lexicon.preceding_words
    for index in buffer.iter_random_indices():
        ngram = [buffer.words[index]]
        while len(ngram) <= word_count and (choices := preceding_words.get(ngram[0])):
            ngram.insert(0, buffer.rng.choice(choices))
        new_words = ngram[:-1]
        if buffer.pair.is_content[index] and new_words and new_words[-1] not in buffer.words:
            return buffer.make_insertion(
                index, " ".join(new_words), _ADDED_WORD_DISTANCE * len(new_words)
            )
    return None


def repeat_phrase(buffer: EditBuffer, word_count: int) -> Edit | None:
    """Duplicate a phrase of up to `word_count` words of `buffer`."""
    for index in buffer.iter_random_indices():
        if buffer.pair.is_content[index]:
            phrase = buffer.find_phrase(index, word_count)
            text = " ".join(buffer.words[position] for position in phrase)
            edit = buffer.make_replacement(phrase, f"{text} {text}", len(phrase) / 2)
            return edit._replace(error_length=len(text))
    return None
