"""Glossary terms of a source whose required translation is missing."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import regex

from indicqe.languages import get_scripts
from indicqe.scoring.checks.addresses import mask_placeholders_and_addresses
from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_finding
from indicqe.scoring.checks.glossary.reader import Entry, Row, read_entries
from indicqe.scoring.checks.glossary.term_index import Term, TermIndex, split_words
from indicqe.text import replace_lookalikes

_INFINITIVE_ENDING = regex.compile(r"(?<=\w{3})(?:ना|ਣਾ|ਨਾ|نا|णे|વું)$")


class _LanguagePairTerms:
    """The `entries` for translations from `src_lang` into `lang`, indexed for searching."""

    def __init__(self, entries: Iterator[Entry], src_lang: str, lang: str) -> None:
        self.targets_by_source: dict[Term, set[Term]] = defaultdict(set)
        for entry in entries:
            for source in entry.sources:
                targets = entry.targets or (source,)
                # "Apple" is not "apple", and "IT" is not "it".
                is_name = targets == (source,) and source != source.lower()
                is_case_sensitive = is_name or (source.isupper() and len(source) <= 4)
                text = replace_lookalikes(source if is_case_sensitive else source.lower(), src_lang)
                self.targets_by_source[Term.from_text(text, is_case_sensitive)].update(
                    Term.from_text(form)
                    for target in targets
                    for form in _list_forms(replace_lookalikes(target, lang))
                )
        self.sources = TermIndex(set(self.targets_by_source), src_lang, is_lenient=False)
        self.targets = TermIndex(set().union(*self.targets_by_source.values()), lang, True)


class Glossary:
    """Required translations of terms. `read_glossary` builds one from a file."""

    def __init__(self, entries: list[Entry | Row]) -> None:
        self._entries = entries
        self._terms_by_language_pair: dict[tuple[str, str], _LanguagePairTerms] = {}
        self.digest = hashlib.sha256(repr(entries).encode()).hexdigest()[:8]

    def find_missing_terms(
        self, src: str, mt: str, src_lang: str, lang: str
    ) -> list[tuple[int, int]]:
        """Return the range in `src` of each term of which `mt` has no required translation.

        Of overlapping terms, the leftmost and then the longest counts. Each is reported once.
        """
        if (src_lang, lang) not in self._terms_by_language_pair:
            self._terms_by_language_pair[src_lang, lang] = _LanguagePairTerms(
                self._iter_entries(src_lang, lang), src_lang, lang
            )
        terms = self._terms_by_language_pair[src_lang, lang]
        ranges = _find_longest_terms(src, terms.sources)
        if not ranges:
            return []
        words = [match[0] for match in split_words(mt)]
        targets = {
            term for index in range(len(words)) for term in terms.targets.iter_matches(words, index)
        }
        return [
            term_range
            for sources, term_range in ranges.items()
            if all(targets.isdisjoint(terms.targets_by_source[source]) for source in sources)
        ]

    def _iter_entries(self, src_lang: str, lang: str) -> Iterator[Entry]:
        scripts = "".join(rf"\p{{Script={script}}}" for script in (*get_scripts(lang), "Latn"))
        other_script = regex.compile(rf"(?=\p{{L}})[^{scripts}\p{{Script=Common}}]")
        for entry in self._entries:
            if isinstance(entry, Row):
                terms = dict(entry.terms_by_language)
                if src_lang in terms and lang in terms:
                    yield Entry(src_lang, lang, terms[src_lang], terms[lang])
            elif entry.src_lang in ("", src_lang) and (
                entry.lang == lang
                # Without a language, a target term is for the languages that use its script.
                or not (
                    entry.lang or (entry.targets and all(map(other_script.search, entry.targets)))
                )
            ):
                yield entry


def read_glossary(path: Path) -> Glossary:
    """Read the glossary in the table file `path`. Raises IndicQEError if it is invalid."""
    return Glossary(read_entries(Path(path)))


def check_glossary(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return a finding for each term of `src` that `mt` does not translate as the glossary says."""
    if context.glossary is None:
        return []
    masked_src, masked_mt = mask_placeholders_and_addresses(src, mt)
    return [
        make_finding(Flag.WRONG_TERM, src, start, end, "src", "terminology")
        for start, end in context.glossary.find_missing_terms(
            masked_src, masked_mt, context.src_lang, context.lang
        )
    ]


def _list_forms(target: str) -> set[str]:
    """Return `target`, its spelling as one compound word, and its stem if it is an infinitive."""
    return {target, target.replace(" ", "").replace("-", ""), _INFINITIVE_ENDING.sub("", target)}


def _find_longest_terms(text: str, index: TermIndex) -> dict[frozenset[Term], tuple[int, int]]:
    """Return the first range of each term in `text`. Terms for the same words share a key."""
    matches = split_words(text)
    words = [match[0] for match in matches]
    ranges: dict[frozenset[Term], tuple[int, int]] = {}
    start = 0
    while start < len(words):
        terms = list(index.iter_matches(words, start))
        word_count = max((len(term.words) for term in terms), default=1)
        if terms:
            longest = frozenset(term for term in terms if len(term.words) == word_count)
            end = matches[start + word_count - 1].end()
            ranges.setdefault(longest, (matches[start].start(), end))
        start += word_count
    return ranges
