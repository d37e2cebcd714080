"""A sentence pair with its lazily computed analysis, and the resources of its language pair."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import chain
from random import Random
from statistics import median
from typing import Any

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import SIDES, Edit, Token
from indicqe.synthesis.kinds.fact.name_table import NameTable
from indicqe.synthesis.kinds.fact.word_lists import is_held_out, load_word_lists
from indicqe.synthesis.lexicon import Lexicon
from indicqe.synthesis.words import WORD_PATTERN

_MAX_LENGTH_RATIO = 1.6
_LENGTH_SMOOTHING = 15
_MIN_RELIABLE_DICE = 0.3
_ENDING_LENGTH = 2


class Resources:
    """The word lists and induced vocabulary of `src_lang` and of the language of `lexicon`."""

    def __init__(self, src_lang: str, lexicon: Lexicon, held_out: bool) -> None:
        self.langs: dict[Side, str] = {"src": src_lang, "mt": lexicon.lang}
        self.word_lists = {side: load_word_lists(self.langs[side]) for side in SIDES}
        self.lexicon = lexicon
        self.held_out = held_out
        self.pairs: list[Pair] = []
        """The pairs to corrupt, from which added clauses are also taken."""

    def is_in_split(self, key: str) -> bool:
        """Return whether the name, antonym pair or wording `key` may be used."""
        return is_held_out(key) == self.held_out

    def has_plausible_lengths(
        self, src: str, mt: str, max_ratio: float = _MAX_LENGTH_RATIO
    ) -> bool:
        """Return False if the lengths of `src` and `mt` suggest that they are misaligned."""
        ratio = (len(mt) + _LENGTH_SMOOTHING) / (len(src) * self._length_ratio + _LENGTH_SMOOTHING)
        return 1 / max_ratio < ratio < max_ratio

    @cached_property
    def _length_ratio(self) -> float:
        pairs = zip(self.lexicon.sources, self.lexicon.references, strict=True)
        return median([len(ref) / len(src) for src, ref in pairs] or [1.0])

    @cached_property
    def word_counts(self) -> dict[Side, Counter[str]]:
        """Case-sensitive counts."""
        return {
            "src": Counter(chain.from_iterable(map(WORD_PATTERN.findall, self.lexicon.sources))),
            "mt": Counter(chain.from_iterable(self.lexicon.tokenized_references)),
        }

    @cached_property
    def names(self) -> NameTable:
        return NameTable(self.lexicon, self.word_counts, self.word_lists["src"], self.is_in_split)

    @cached_property
    def content_words(self) -> dict[tuple[Side, str], list[str]]:
        """Words with a reliable translation, by side and by ending, a proxy for word class."""
        words: dict[tuple[Side, str], list[str]] = defaultdict(list)
        for target, scores in self.lexicon.dictionary.scores_by_target.items():
            source, score = next(iter(scores.items()))
            if score >= _MIN_RELIABLE_DICE and self.is_content_word(source):
                words["src", source[-_ENDING_LENGTH:]].append(source)
                words["mt", target[-_ENDING_LENGTH:]].append(target)
        return dict(words)

    def is_content_word(self, source_word: str) -> bool:
        is_common_word = source_word in self.word_counts["src"] and not source_word[0].isupper()
        is_function_word = source_word in self.lexicon.source_function_words
        return is_common_word and len(source_word) > 3 and not is_function_word

    def list_similar_words(self, token: Token) -> list[str]:
        """Return the content words with the side and the ending of `token`."""
        return self.content_words.get((token.side, token.text[-_ENDING_LENGTH:]), [])


class Pair:
    def __init__(self, src: str, mt: str, resources: Resources) -> None:
        self.texts: dict[Side, str] = {"src": src, "mt": mt}
        self.resources = resources
        self._analyses: dict[Callable[..., Any], Any] = {}

    def get_analysis[T](self, analyse: "Callable[[Pair], T]") -> T:
        """Return `analyse(self)`, which is computed once."""
        if analyse not in self._analyses:
            self._analyses[analyse] = analyse(self)
        result: T = self._analyses[analyse]
        return result

    def make_token(self, side: Side, start: int, end: int) -> Token:
        return Token(side, start, end, self.texts[side][start:end])

    @cached_property
    def words(self) -> dict[Side, list[Token]]:
        return {
            side: [Token(side, *match.span(), match[0]) for match in WORD_PATTERN.finditer(text)]
            for side, text in self.texts.items()
        }

    @cached_property
    def links(self) -> dict[Token, Token]:
        """The word alignment, in both directions."""
        sources, targets = self.words["src"], self.words["mt"]
        indices = self.resources.lexicon.dictionary.align_words(
            [word.text for word in sources], [word.text for word in targets]
        )
        links = {targets[target]: sources[source] for target, source in indices.items()}
        return links | {source: target for target, source in links.items()}

    def find_counterpart(self, word: Token) -> Token | None:
        """Return the word of the other side that reliably translates `word`, if any."""
        if (counterpart := self.links.get(word)) is None:
            return None
        source, target = (word, counterpart) if word.side == "src" else (counterpart, word)
        scores = self.resources.lexicon.dictionary.scores_by_target.get(target.text, {})
        return counterpart if scores.get(source.text.lower(), 0) >= _MIN_RELIABLE_DICE else None

    def replace_word(self, word: Token, text: str) -> list[Edit]:
        """Return the edits that replace `word` by `text` and keep an English article correct."""
        edits = [word.replace_text(text)]
        article = self.texts[word.side][: word.start].removesuffix(" ").rpartition(" ")[2]
        if self.resources.langs[word.side] == "en" and article.lower() in ("a", "an"):
            new_article = article[0] + ("n" if text[0].lower() in "aeiou" else "")
            start = word.start - len(article) - 1
            edits.append(Edit(word.side, start, word.start - 1, new_article, is_marked=False))
        return edits


type Operator = Callable[[Pair, Side, Random], list[Edit]]
"""Returns edits of the given side and marks on the other, or [] if it does not apply."""
