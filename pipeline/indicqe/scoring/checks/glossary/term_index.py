"""Find the occurrences of many terms in a text, in any inflected form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from indicqe.scoring.checks.word_forms import INDIC_LETTERS, fold_word, get_stem

# A change of script ends a word, so that "Googleने" has the word "Google". Each punctuation mark
# is a token too, which makes "C++" a term and keeps a term from spanning a comma.
_TOKEN = re.compile(rf"[A-Za-zÀ-ÖØ-öø-ɏ]++|[{INDIC_LETTERS}]++|\d++|[^\s\-‐‑_]")
_MAX_WORD_LENGTH = 60
_CACHE_SIZE = 50_000

_ENGLISH_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ices", "ex")),
    *(("ices", "ix"), ("ses", "sis"), ("men", "man"), ("children", "child"), ("people", "person")),
    *(("teeth", "tooth"), ("feet", "foot"), ("mice", "mouse"), ("eria", "erion")),
)
_ENGLISH_VERB_FORMS = (("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_DOUBLED_CONSONANT = re.compile(r"(?<=([b-z]))\1(?:ed|ing)$")

# The suffixes below are spelled as `fold_word` leaves them, and are model-written.
# These languages write case markers as separate words, so their endings are few.
_ANALYTIC_LANGUAGES = ("hi", "ur", "pa", "doi")
_NOUN_ENDING = re.compile(
    "[ािु]?(?:[ेो]ं?|ां|[यव][ाेो]ं?|[एओआ]ं?)(?:ने|को|से|में|क[ािे])?|ون|یان|یون|ین|ے|ات|ؤن|ئین|ائین|اؤن"
)
_VERB_ENDING = re.compile("[ािे]?(?:[नत]?[ािे]ं?|ि?[यए][ाे]?ं?(?:ग[ािे])?|कर|इ)?|[نت]?[ایے]")
_CASE_SUFFIX = re.compile(
    "[ािुेो्]?ं?(?:्?[यव][ािुे]?ं?)?"
    "(?:$|[तलनसरक]$|[चनलकतटसरम][ािुेो्]|[एओइ]|गुल|बोर|खन|हरु|मध्य|मां|मान|थि|सा[ठथ]|वर|[कग]ल|द[ल्ि]|ओं)"
)
# Tamil plurals change the last consonant of the stem.
_PLURAL_SANDHI = re.compile("[रट](?=्कल)")


def split_words(text: str) -> list[re.Match[str]]:
    """Return the words and punctuation marks of `text`."""
    return list(_TOKEN.finditer(text))


@dataclass(frozen=True, slots=True)
class Term:
    words: tuple[str, ...]
    is_case_sensitive: bool = False

    @classmethod
    def from_text(cls, text: str, is_case_sensitive: bool = False) -> "Term":
        return cls(tuple(_TOKEN.findall(text)), is_case_sensitive)


@dataclass(slots=True)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    terms: list[Term] = field(default_factory=list)


class TermIndex:
    """A trie of `terms` in `language`, by the stems of their words.

    With `is_lenient`, doubtful inflections match too. That suits translations, where a missed
    match would be a false flag, but not sources, where a wrong match would.
    """

    def __init__(self, terms: set[Term], language: str, is_lenient: bool) -> None:
        self._language, self._is_lenient = language, is_lenient
        self._root = _Node()
        self._stems: set[str] = set()
        for term in terms:
            node = self._root
            for word in term.words:
                stem = _get_word_stem(word)
                self._stems.add(stem)
                node = node.children.get(stem) or node.children.setdefault(stem, _Node())
            node.terms.append(term)
        self._find_stems = lru_cache(_CACHE_SIZE)(self._compute_stems)

    def iter_matches(self, words: list[str], start: int) -> Iterator[Term]:
        """Yield the terms that begin at `words[start]`."""
        nodes = [self._root]
        for index in range(start, len(words)):
            stems = self._find_stems(words[index])
            nodes = [
                node.children[stem] for node in nodes for stem in stems if stem in node.children
            ]
            if not nodes:
                return
            for node in nodes:
                for term in node.terms:
                    pairs = zip(words[start : index + 1], term.words, strict=True)
                    if all(self._is_form(*pair, term.is_case_sensitive) for pair in pairs):
                        yield term

    def _compute_stems(self, word: str) -> frozenset[str]:
        """Return the stems in the trie that `word` may be a form of."""
        key = fold_word(word[:_MAX_WORD_LENGTH])
        if key.isascii():
            return frozenset(self._stems.intersection(self._list_english_lemmas(key)))
        return frozenset(
            self._stems.intersection(
                form[:length]
                for form in {key, self._undo_sandhi(key)}
                for length in range(1, len(form) + 1)
            )
        )

    def _undo_sandhi(self, key: str) -> str:
        return _PLURAL_SANDHI.sub("ल", key) if self._language == "ta" else key

    def _list_english_lemmas(self, key: str) -> list[str]:
        rules = _ENGLISH_PLURALS + (_ENGLISH_VERB_FORMS if self._is_lenient else ())
        lemmas = [key.removesuffix(ending) + base for ending, base in rules if key.endswith(ending)]
        if self._is_lenient:
            lemmas += [_DOUBLED_CONSONANT.sub("", key), f"{key}s"]
        return [key, *(lemma for lemma in lemmas if len(lemma) > 1)]

    def _is_form(self, word: str, term_word: str, is_case_sensitive: bool) -> bool:
        """Return whether `word`, which has the stem of `term_word`, is a form of it."""
        if term_word.isascii():
            return not is_case_sensitive or word.startswith(term_word)
        key, term_key = fold_word(word), fold_word(term_word)
        stem = _get_word_stem(term_word)
        suffix = key[len(stem) :]
        if key == term_key:
            return True
        if self._language in _ANALYTIC_LANGUAGES:
            return bool(
                _NOUN_ENDING.fullmatch(suffix)
                or (self._is_lenient and len(stem) > 2 and _VERB_ENDING.fullmatch(suffix))
            )
        is_long = len(stem) >= (3 if self._is_lenient else 5)
        return is_long or bool(suffix and _CASE_SUFFIX.match(suffix))


@lru_cache(_CACHE_SIZE)
def _get_word_stem(word: str) -> str:
    return get_stem(fold_word(word[:_MAX_WORD_LENGTH]))
