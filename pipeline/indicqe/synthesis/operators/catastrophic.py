"""Catastrophic errors. An operator returns the whole translation, or None if it does not apply."""

from collections.abc import Callable
from random import Random

from indicqe.synthesis.edit_buffer import SentencePair


def make_empty_translation(pair: SentencePair, rng: Random) -> str | None:
    """Return the empty string for any `pair`, without drawing from `rng`."""
    return ""


def copy_source(pair: SentencePair, rng: Random) -> str | None:
    """Return the source of `pair`, without drawing from `rng`."""
    return pair.src


def truncate_reference(pair: SentencePair, rng: Random) -> str | None:
    """Return a prefix of the reference of `pair`, drawn from `rng`, of at most a third."""
    max_words = len(pair.words) // 3
    return pair.ref[: pair.bounds[rng.randrange(max_words)][1]] if max_words else None


def repeat_ngram(pair: SentencePair, rng: Random) -> str | None:
    """Return a prefix of the reference of `pair`, drawn from `rng`, whose last n-gram repeats."""
    if len(pair.words) < 4:
        return None
    end = rng.randint(1, len(pair.words) // 2)
    ngram = pair.words[max(0, end - rng.randint(1, 3)) : end]
    return " ".join([pair.ref[: pair.bounds[end - 1][1]], *ngram * rng.randint(4, 10)])


def sample_unrelated_reference(pair: SentencePair, rng: Random) -> str | None:
    """Return a reference drawn from `rng`, unless its source is that of `pair`."""
    lexicon = pair.lexicon
    if not lexicon.references:
        return None
    index = rng.randrange(len(lexicon.references))
    return lexicon.references[index] if lexicon.sources[index] != pair.src else None


def select_contact_reference(pair: SentencePair, rng: Random) -> str | None:
    """Return the contact language's reference for `pair`, or else one drawn from `rng`."""
    contact_lexicon = pair.lexicon.contact_lexicon
    if contact_lexicon is None:
        return None
    if pair.src in contact_lexicon.sources:
        return contact_lexicon.references[contact_lexicon.sources.index(pair.src)]
    return rng.choice(contact_lexicon.references) if contact_lexicon.references else None


# The keys are written to the `system` column and the realism report.
CATASTROPHIC_OPERATORS: dict[str, Callable[[SentencePair, Random], str | None]] = {
    "empty": make_empty_translation,
    "copied_source": copy_source,
    "cut_off": truncate_reference,
    "looping": repeat_ngram,
    "unrelated": sample_unrelated_reference,
    "wrong_language": select_contact_reference,
}
