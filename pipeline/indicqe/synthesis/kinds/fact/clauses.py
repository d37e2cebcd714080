"""Operators that delete or insert a clause, and the removal of final punctuation."""

from functools import cache
from itertools import pairwise
from random import Random

import regex

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import OTHER_SIDE, SIDES, Edit, Token
from indicqe.synthesis.kinds.fact.pair import Pair
from indicqe.synthesis.kinds.fact.word_lists import load_word_lists
from indicqe.synthesis.lexicon import FULL_STOPS

_MIN_CLAUSE_WORDS, _MIN_REMAINING_WORDS = 3, 5
_MIN_CLAUSE_SHARE, _MAX_CLAUSE_SHARE = 0.18, 0.6
_MAX_LENGTH_SHARE_DIFFERENCE = 0.15
_MIN_LINKS = 2
_MAX_INSERTED_CHARACTERS = 90
_MAX_ATTEMPTS = 20
_PAIRED_PUNCTUATION = regex.compile(r'["“”()\[\]]')


def delete_clause(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Delete a clause from `side`, and mark its translation."""
    if not (candidates := pair.get_analysis(_align_clauses)):
        return []
    clauses = rng.choice(candidates)
    clause, words = clauses[side], pair.words[side]
    if clause.start == words[0].start:
        next_word = next(word for word in words if word.start >= clause.end)
        text = next_word.text[0].upper() + next_word.text[1:]
        edit = Edit(side, clause.start, next_word.end, text, is_marked=False)
    else:
        start = max(word.end for word in words if word.end <= clause.start)
        edit = Edit(side, start, clause.end, "", is_marked=False)
    if _PAIRED_PUNCTUATION.search(pair.texts[side], edit.start, edit.end):
        return []
    return [edit, clauses[OTHER_SIDE[side]].mark_error()]


def insert_clause(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Append a clause or a short sentence of another pair to `side`."""
    return [edit for edit in insert_clause_consistently(pair, side, rng) if edit.side == side]


def insert_clause_consistently(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Append a clause or a short sentence of another pair to both sides."""
    if not all(text.endswith(FULL_STOPS) for text in pair.texts.values()):
        return []
    for other in rng.choices(pair.resources.pairs, k=_MAX_ATTEMPTS):
        if other.texts["src"] == pair.texts["src"]:
            continue
        clauses = [c for c in other.get_analysis(_align_clauses) if c["src"].start > 0]
        if clauses:
            texts = {each_side: clause.text for each_side, clause in rng.choice(clauses).items()}
            separator, offset = ", ", -1
        else:
            texts, separator, offset = other.texts, " ", 0
        if len(texts["src"]) <= _MAX_INSERTED_CHARACTERS and " " in texts["src"]:
            ends = {each_side: len(pair.texts[each_side]) + offset for each_side in SIDES}
            return [
                edit
                for s, end in ends.items()
                for edit in (Edit(s, end, end, separator, False), Edit(s, end, end, texts[s]))
            ]
    return []


def drop_final_stop(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    text = pair.texts[side]
    return [Edit(side, len(text) - 1, len(text), "")] if text.endswith(FULL_STOPS) else []


@cache
def _compile_boundary_pattern(lang: str) -> regex.Pattern[str]:
    conjunctions = load_word_lists(lang).conjunctions
    return regex.compile(r"[,;:،।۔] |(?<=\w{4})\. | (?=\L<words> )", words=conjunctions or [","])


def _split_clauses(pair: Pair, side: Side) -> list[list[Token]]:
    text = pair.texts[side]
    matches = _compile_boundary_pattern(pair.resources.langs[side]).finditer(text)
    bounds = [0, *(match.end() for match in matches), len(text)]
    words = pair.words[side]
    clauses = ([w for w in words if start <= w.start < end] for start, end in pairwise(bounds))
    return [clause for clause in clauses if clause]


def _align_clauses(pair: Pair) -> list[dict[Side, Token]]:
    """Return the clauses of similar length whose words are aligned mostly with each other."""
    clauses = {
        side: [words for words in _split_clauses(pair, side) if _is_deletable(pair, words)]
        for side in SIDES
    }
    results = []
    for source in clauses["src"]:
        for target in clauses["mt"]:
            words = {*source, *target}
            links = [pair.links[word] in words for word in words if word in pair.links]
            link_count = sum(links) // 2
            share_difference = abs(_compute_share(pair, source) - _compute_share(pair, target))
            if (
                link_count >= max(_MIN_LINKS, 2 * links.count(False))
                and share_difference <= _MAX_LENGTH_SHARE_DIFFERENCE
            ):
                tokens = [
                    pair.make_token(c[0].side, c[0].start, c[-1].end) for c in (source, target)
                ]
                results.append({token.side: token for token in tokens})
    return results


def _compute_share(pair: Pair, words: list[Token]) -> float:
    return (words[-1].end - words[0].start) / len(pair.texts[words[0].side])


def _is_deletable(pair: Pair, words: list[Token]) -> bool:
    remaining_count = len(pair.words[words[0].side]) - len(words)
    has_enough_words = len(words) >= _MIN_CLAUSE_WORDS and remaining_count >= _MIN_REMAINING_WORDS
    return (
        has_enough_words and _MIN_CLAUSE_SHARE <= _compute_share(pair, words) <= _MAX_CLAUSE_SHARE
    )
