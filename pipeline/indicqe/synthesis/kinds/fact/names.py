"""Operators that replace or exchange proper names."""

from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

import regex

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import SIDES, Edit, Token
from indicqe.synthesis.kinds.fact.inflection import is_inflection, transfer_suffix
from indicqe.synthesis.kinds.fact.name_table import strip_possessive
from indicqe.synthesis.kinds.fact.pair import Pair

_MAX_ATTEMPTS = 12
_LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}{2,}")
_CAPITALISED_BEFORE = regex.compile(r"(?r)\b(?!(?:The|In|On|But|And|When)\b)\p{Lu}\w*\.? $")
_CAPITALISED_AFTER = regex.compile(r" \p{Lu}")
_SYMMETRIC_RELATION = regex.compile(r"\b(?:and|or|nor|with|versus|vs|as well as|between)\b")


class _Name(NamedTuple):
    source: Token
    target: Token | None
    spelling: str
    """The uninflected form of `target`."""


def replace_name(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    edits = replace_name_consistently(pair, side, rng, is_target_required=side == "mt")
    return [
        edit if edit.side == side else pair.make_token(*edit[:3]).mark_error()
        for edit in edits
        if edit.side == side or edit.is_marked
    ]


def replace_name_consistently(
    pair: Pair, side: Side, rng: Random, is_target_required: bool = True
) -> list[Edit]:
    """Replace one name by the same new name on both sides."""
    names = [
        name for name in pair.get_analysis(_find_names) if name.target or not is_target_required
    ]
    if not names:
        return []
    name, table = rng.choice(names), pair.resources.names
    substitutes = table.substitutes.get(table.get_category(name.source.text))
    for substitute in rng.choices(substitutes, k=_MAX_ATTEMPTS) if substitutes else ():
        if substitute[:4] in pair.texts["src"] or table.spellings[substitute] in pair.texts["mt"]:
            continue
        edits = pair.replace_word(name.source, substitute)
        if not is_target_required:
            return edits + ([name.target.mark_error()] if name.target else [])
        if target_edits := _replace_target(pair, name, table.spellings[substitute]):
            return edits + target_edits
    return []


def swap_names(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Exchange two names of one category that have different roles in the source."""
    if not (candidates := pair.get_analysis(_find_swappable_names)):
        return []
    first, second = rng.choice(candidates)
    if side == "src":
        marks = [name.target.mark_error() for name in (first, second) if name.target]
        first_edits = pair.replace_word(first.source, second.source.text)
        return [*first_edits, *pair.replace_word(second.source, first.source.text), *marks]
    edits = _replace_target(pair, first, second.spelling)
    edits += _replace_target(pair, second, first.spelling)
    marks = [first.source.mark_error(), second.source.mark_error()]
    return edits + marks if len(edits) == len(SIDES) else []


def _replace_target(pair: Pair, name: _Name, spelling: str) -> list[Edit]:
    if name.target is None or not spelling:
        return []
    vocabulary = pair.resources.word_counts["mt"]
    form = transfer_suffix(name.target.text, name.spelling, spelling, vocabulary)
    return [name.target.replace_text(form)] if form and form != name.target.text else []


def _find_names(pair: Pair) -> list[_Name]:
    """Return the names that occur once in an English source."""
    if pair.resources.langs["src"] != "en":
        return []
    table, names = pair.resources.names, []
    for index, word in enumerate(pair.words["src"]):
        text = strip_possessive(word.text)
        if not table.is_name(text) or pair.texts["src"].count(text) > 1:
            continue
        spelling, words = table.spellings.get(text, ""), pair.words["mt"]
        targets = [target for target in words if spelling and is_inflection(target.text, spelling)]
        if not targets and (not spelling or table.find_transliterations(text, [spelling])):
            spellings = table.find_transliterations(text, (target.text for target in words))
            targets = [target for target in words if target.text in spellings]
            spelling = spellings[0] if spellings else ""
        if index or table.is_known_name(text) or (targets and len(spelling) > 4):
            source = pair.make_token("src", word.start, word.start + len(text))
            target = targets[0] if len(targets) == 1 else None
            names.append(_Name(source, target, spelling if target else ""))
    return names


def _find_full_names(pair: Pair) -> list[_Name]:
    """Return the runs of adjacent names, without those in a longer name such as North Korea."""
    runs: list[list[_Name]] = []
    for name in pair.get_analysis(_find_names):
        if runs and runs[-1][-1].source.end + 1 == name.source.start:
            runs[-1].append(name)
        else:
            runs.append([name])
    text, full_names = pair.texts["src"], []
    for run in runs:
        source = pair.make_token("src", run[0].source.start, run[-1].source.end)
        if _CAPITALISED_BEFORE.search(text, 0, source.start) or _CAPITALISED_AFTER.match(
            text, source.end
        ):
            continue
        targets = [name.target for name in run if name.target]
        if len(targets) == len(run) and all(a.end + 1 == b.start for a, b in pairwise(targets)):
            target = pair.make_token("mt", targets[0].start, targets[-1].end)
            spelling = target.text.removesuffix(targets[-1].text) + run[-1].spelling
            full_names.append(_Name(source, target, spelling))
        else:
            full_names.append(_Name(source, None, ""))
    return full_names


def _find_swappable_names(pair: Pair) -> list[tuple[_Name, _Name]]:
    candidates = []
    for first, second in combinations(_find_full_names(pair), 2):
        between = pair.texts["src"][first.source.end : second.source.start]
        last_words = (name.source.text.split()[-1] for name in (first, second))
        categories = set(map(pair.resources.names.get_category, last_words))
        is_symmetric = _SYMMETRIC_RELATION.search(between) or not _LOWER_CASE_WORD.search(between)
        if not is_symmetric and len(categories) == 1:
            candidates.append((first, second))
    return candidates
