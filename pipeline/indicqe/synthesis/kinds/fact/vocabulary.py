"""Operators that replace a word by an antonym, a synonym or an unrelated word."""

from random import Random

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import OTHER_SIDE, Edit, Token
from indicqe.synthesis.kinds.fact.pair import Pair, Resources
from indicqe.synthesis.kinds.fact.word_lists import (
    Antonym,
    make_antonym_key,
    read_data_file,
    split_pairs,
)
from indicqe.synthesis.words import get_suffix, has_same_stem

_MIN_ANTONYM_DICE = 0.35
_MIN_ANTONYM_COUNT = 4
_MAX_UNLINKED_COUNT = 40
_MIN_STEM_LENGTH = 2
_DETERMINERS = frozenset(("a", "an", "the", "his", "its", "their", "our", "my", "your", "of"))


def replace_by_antonym(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    candidates = pair.get_analysis(_find_antonyms)[side]
    if not candidates:
        return []
    word, antonyms, counterpart = rng.choice(candidates)
    marks = [counterpart.mark_error()] if counterpart else []
    return pair.replace_word(word, rng.choice(antonyms)) + marks


def replace_by_antonym_consistently(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Replace a word and its translation by antonyms that translate each other."""
    antonyms_by_side = pair.get_analysis(_find_antonyms)
    source_antonyms = {word: antonyms for word, antonyms, _ in antonyms_by_side["src"]}
    scores = pair.resources.lexicon.dictionary.scores_by_target
    candidates = [
        pair.replace_word(source, source_antonym) + pair.replace_word(word, antonym)
        for word, antonyms, source in antonyms_by_side["mt"]
        if source is not None
        for antonym in antonyms
        for source_antonym in source_antonyms.get(source, ())
        if source_antonym in scores.get(antonym, ())
    ]
    return rng.choice(candidates) if candidates else []


def replace_by_synonym(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    synonyms = pair.resources.word_lists[side].synonyms
    if not (words := [word for word in pair.words[side] if word.text in synonyms]):
        return []
    word = rng.choice(words)
    return pair.replace_word(word, rng.choice(synonyms[word.text]))


def toggle_contraction(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Contract or expand a phrase of an English `side`."""
    if pair.resources.langs[side] != "en":
        return []
    text, edits = f" {pair.texts[side].lower()} ".replace("’", "'"), []
    for forms in split_pairs(read_data_file("en")["contractions"]):
        for old, new in (forms, forms[::-1]):
            if (start := text.find(f" {old} ")) >= 0:
                edits.append(pair.make_token(side, start, start + len(old)).replace_text(new))
    return [rng.choice(edits)] if edits else []


def replace_content_word(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Replace an aligned content word by an unrelated one with the same ending."""
    resources = pair.resources
    candidates = [
        (source, target)
        for source in pair.words["src"]
        if resources.is_content_word(source.text) and (target := pair.find_counterpart(source))
    ]
    if not candidates:
        return []
    source, target = rng.choice(candidates)
    word, counterpart = (source, target) if side == "src" else (target, source)
    dictionary = resources.lexicon.dictionary
    scores = dictionary.scores_by_target if side == "src" else dictionary.scores_by_source
    translations = scores.get(counterpart.text, {})
    similar_words = resources.list_similar_words(word)
    for text in rng.sample(similar_words, min(len(similar_words), 5)):
        if text not in translations and not has_same_stem(text, word.text):
            return [*pair.replace_word(word, text), counterpart.mark_error()]
    return []


def _find_antonyms(pair: Pair) -> dict[Side, list[tuple[Token, list[str], Token | None]]]:
    """Return each word with antonyms in the current split, those antonyms, and its translation."""
    resources = pair.resources
    results: dict[Side, list[tuple[Token, list[str], Token | None]]] = {"src": [], "mt": []}
    for side, candidates in results.items():
        other_antonyms = resources.word_lists[OTHER_SIDE[side]].antonyms
        for index, word in enumerate(pair.words[side]):
            if word.start > 0 and word.text[0].isupper():
                continue
            link = pair.links.get(word)
            link = link if link and link.text.lower() in other_antonyms else None
            entries = resources.word_lists[side].antonyms.get(word.text.lower(), [])
            if resources.langs[side] != "en":
                if link and not entries:
                    entries = _inflect_listed_antonyms(resources, word)
                elif not link and resources.word_counts[side][word.text] > _MAX_UNLINKED_COUNT:
                    # A frequent word without such a link has another sense, as "above" has "on".
                    entries = []
            elif index and pair.words[side][index - 1].text.lower() in _DETERMINERS:
                entries = [entry for entry in entries if not entry.is_verb]
            counterpart = pair.find_counterpart(word)
            if not entries and side == "mt" and counterpart:
                entries = _induce_antonyms(resources, word.text, counterpart.text)
            # Exchanging a member of "men and women" makes a repetition, not an opposite.
            if entries and not any(f" {antonym}" in pair.texts[side] for antonym, _, _ in entries):
                antonyms = [
                    entry.text for entry in entries if resources.is_in_split(entry.split_key)
                ]
                candidates += [(word, antonyms, link or counterpart)] if antonyms else []
    return results


def _inflect_listed_antonyms(resources: Resources, word: Token) -> list[Antonym]:
    """Return the antonyms of the longest listed prefix of `word`, if attested with its suffix."""
    antonyms, vocabulary = (
        resources.word_lists[word.side].antonyms,
        resources.word_counts[word.side],
    )
    for length in range(len(word.text) - 1, _MIN_STEM_LENGTH - 1, -1):
        if (base := word.text[:length]) in antonyms:
            return [
                antonym._replace(text=form)
                for antonym in antonyms[base]
                if (form := antonym.text + word.text[length:]) in vocabulary
            ]
    return []


def _induce_antonyms(resources: Resources, word: str, source_word: str) -> list[Antonym]:
    """Return the translations of the antonyms of `source_word` that are inflected like `word`."""
    dictionary = resources.lexicon.dictionary
    return [
        Antonym(antonym, make_antonym_key(word, antonym))
        for source_antonym, _, _ in resources.word_lists["src"].antonyms.get(source_word, ())
        for antonym in dictionary.find_translations(source_antonym)[:2]
        if dictionary.scores_by_source[source_antonym][antonym] >= _MIN_ANTONYM_DICE
        and resources.word_counts["mt"][antonym] >= _MIN_ANTONYM_COUNT
        and source_word not in dictionary.scores_by_target[antonym]
        and get_suffix(antonym) == get_suffix(word)
    ]
