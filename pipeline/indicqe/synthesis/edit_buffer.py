"""A sentence pair, and the edits that turn its reference into a corrupted translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from indicqe.segments import Span, make_span
from indicqe.synthesis.lexicon import FULL_STOPS, Lexicon
from indicqe.synthesis.words import find_word_bounds, has_trailing_mark

Substitutes = dict[int, list[tuple[str, float]]]
"""By index of a reference word: its substitutes, each with its cosine to that word."""


@dataclass
class SubstitutionCandidates:
    """The model-based generator's analysis of one pair. The aliases are its keys in the cache."""

    links: dict[int, int] = field(default_factory=dict)
    mlm_substitutes: Annotated[Substitutes, Field(alias="fitting")] = field(default_factory=dict)
    """Words that are probable in the context and differ in meaning."""
    near_synonyms: Annotated[Substitutes, Field(alias="near")] = field(default_factory=dict)
    """Words that are close in meaning and less similar to the source word."""
    synonyms: Substitutes = field(default_factory=dict)


_NO_CANDIDATES = SubstitutionCandidates()


class SentencePair:
    """The tokenized source `src` and its reference `ref`, in the language of `lexicon`."""

    def __init__(self, src: str, ref: str, lexicon: Lexicon) -> None:
        self.src, self.ref, self.lexicon = src, ref, lexicon
        self.bounds, self.source_bounds = find_word_bounds(ref), find_word_bounds(src)
        self.words = [ref[start:end] for start, end in self.bounds]
        self.source_words = [src[start:end] for start, end in self.source_bounds]
        offsets = [0, *(offset for bounds in self.bounds for offset in bounds), len(ref)]
        self.separators = [
            ref[start:end] for start, end in zip(offsets[::2], offsets[1::2], strict=True)
        ]
        """The text before each word, and after the last."""
        self.is_content = [word not in lexicon.function_words for word in self.words]
        # A dangling virama before a word would form a conjunct with the word's replacement.
        self.editable_indices = [
            index for index, text in enumerate(self.separators[:-1]) if not has_trailing_mark(text)
        ]
        self.candidates = _NO_CANDIDATES

    @cached_property
    def links(self) -> dict[int, int]:
        """The word alignment, from reference index to source index."""
        if self.has_candidates:
            return self.candidates.links
        return self.lexicon.dictionary.align_words(self.source_words, self.words)

    @cached_property
    def synonyms(self) -> dict[int, list[str]]:
        """By word index: from `candidates` if they are set, else from `lexicon` if aligned."""
        synonyms_by_index = {}
        for index, word in enumerate(self.words):
            if self.has_candidates:
                synonyms = [synonym for synonym, _ in self.candidates.synonyms.get(index, ())]
            elif (synonyms := self.lexicon.find_synonyms(word)) and index not in self.links:
                continue
            # Another case suffix would be a grammar error.
            if synonyms := [
                synonym
                for synonym in synonyms
                if synonym not in self.words
                and self.lexicon.get_case_suffix(synonym) == self.lexicon.get_case_suffix(word)
            ]:
                synonyms_by_index[index] = synonyms
        return synonyms_by_index

    @property
    def has_candidates(self) -> bool:
        return self.candidates is not _NO_CANDIDATES

    def get_source_word(self, index: int) -> str:
        """Return the source word aligned to the reference word at `index`, or ""."""
        return self.source_words[self.links[index]] if index in self.links else ""


class Edit(NamedTuple):
    """`ref[start:end]` becomes `text`."""

    start: int
    end: int
    text: str
    semantic_distance: float = 0.0
    """Sets the severity; 1 is about the loss of one content word."""
    error_length: int | None = None
    """The length of the erroneous prefix of `text`, or None for all of it."""
    omitted_bounds: tuple[int, int] | None = None
    """The start and end offsets of the source text that the edit leaves untranslated."""


class ErrorLabel(NamedTuple):
    operator_name: str
    type: str
    severity: str


class EditBuffer:
    """Non-overlapping edits to the reference of `pair`. Operators draw from `rng`."""

    def __init__(self, pair: SentencePair, rng: Random) -> None:
        self.pair, self.lexicon, self.words, self.rng = pair, pair.lexicon, pair.words, rng
        self.unedited_indices = set(pair.editable_indices)
        self._edits: list[tuple[Edit, ErrorLabel | None]] = []

    def iter_random_indices(self) -> Iterator[int]:
        """Yield the indices of the unedited words in random order."""
        indices = sorted(self.unedited_indices)
        while indices:
            yield indices.pop(int(self.rng.random() * len(indices)))

    def find_phrase(self, index: int, max_words: int) -> range:
        """Return up to `max_words` unedited words around `index`, with no punctuation inside."""
        start, end, separators = index, index + 1, self.pair.separators
        while end - start < max_words:
            if end in self.unedited_indices and separators[end] == " ":
                end += 1
            elif start - 1 in self.unedited_indices and separators[start] == " ":
                start -= 1
            else:
                break
        return range(start, end)

    def make_replacement(
        self, indices: int | range, text: str, semantic_distance: float = 0.0
    ) -> Edit:
        """Return an edit of `semantic_distance` that replaces the words at `indices` by `text`."""
        first, last = (indices, indices) if isinstance(indices, int) else (indices[0], indices[-1])
        return Edit(self.pair.bounds[first][0], self.pair.bounds[last][1], text, semantic_distance)

    def make_substitution(
        self, phrase: range, words: list[str], semantic_distance: float
    ) -> Edit | None:
        """Return an edit that replaces each word of `phrase` by that of `words`, if any differs.

        Unchanged words at either end are left out, so that the error span does not cover them.
        """
        changed = [index for index in phrase if words[index - phrase.start] != self.words[index]]
        if not changed:
            return None
        text = " ".join(words[changed[0] - phrase.start : changed[-1] + 1 - phrase.start])
        return self.make_replacement(range(changed[0], changed[-1] + 1), text, semantic_distance)

    def make_insertion(self, index: int, text: str, semantic_distance: float) -> Edit:
        """Return an edit of `semantic_distance` that inserts `text` before the word at `index`."""
        edit = self.make_replacement(index, f"{text} {self.words[index]}", semantic_distance)
        return edit._replace(error_length=len(text))

    def can_apply(self, edit: Edit) -> bool:
        """Return whether `edit` changes the text and overlaps no applied edit on either side."""
        for applied_edit, _ in self._edits:
            if _has_overlap(edit[:2], applied_edit[:2]) or (
                edit.omitted_bounds
                and applied_edit.omitted_bounds
                and _has_overlap(edit.omitted_bounds, applied_edit.omitted_bounds)
            ):
                return False
        return edit.text != self.pair.ref[edit.start : edit.end]

    def apply_edit(self, edit: Edit, label: ErrorLabel | None = None) -> None:
        """Record `edit`. Without a `label` it preserves the meaning, and gets no error span."""
        self._edits.append((edit, label))
        self.unedited_indices = {
            index
            for index in self.unedited_indices
            if not edit.start <= self.pair.bounds[index][0] < edit.end
        }

    def render_translation(self) -> tuple[str, list[Span], list[str]]:
        """Return the edited text, its error spans from left to right, and their operator names."""
        text, reference_offset, spans, operator_names = "", 0, [], []
        for edit, label in sorted(self._edits, key=lambda entry: entry[0].start):
            text += self.pair.ref[reference_offset : edit.start]
            start = len(text)
            text += edit.text
            reference_offset = edit.end
            if label is None:
                continue
            operator_names.append(label.operator_name)
            if bounds := edit.omitted_bounds:
                span = make_span(self.pair.src, *bounds, "src", label.type, label.severity)
            else:
                end = start + (edit.error_length or len(edit.text))
                span = make_span(text, start, end, "mt", label.type, label.severity)
            spans.append(span)
        text += self.pair.ref[reference_offset:]
        # Translators' full stops vary. MT systems use one character, with no space before it.
        if (final_separator := self.pair.separators[-1]).strip() in FULL_STOPS:
            text = text.removesuffix(final_separator) + self.lexicon.get_full_stop(self.pair.ref)
        return text, spans, operator_names


def _has_overlap(bounds: tuple[int, int], other_bounds: tuple[int, int]) -> bool:
    return bounds[0] < other_bounds[1] and other_bounds[0] < bounds[1]
