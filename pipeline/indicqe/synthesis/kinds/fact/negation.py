"""Operators that add or remove a negation."""

from functools import cache
from random import Random

import regex

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import OTHER_SIDE, SIDES, Edit, Token
from indicqe.synthesis.kinds.fact.pair import Pair
from indicqe.synthesis.kinds.fact.word_lists import Rule, load_verb_forms, read_data_file

# Removing these negations, or adding one to these sentences, may leave the meaning unchanged.
_NON_ASSERTION = regex.compile(r"(?i)\?|\b(?:not (?:only|just|merely)|whether|or not|no doubt)\b")
_IMPLICIT_NEGATION = regex.compile(
    r"(?i)\b(?:un(?!der|i[ot]|iq|iv)\w{4,}|\w+less|without|fail\w*|lack\w*|refus\w+|den[yi]\w*"
    r"|impossible|hardly|rarely|yet|until)\b"
)
_SUBORDINATION = regex.compile(r"[,;:\"“]|\b(?:and|that|which|who|when|if|but|because|said|as)\b")
_DO_SUPPORT = regex.compile(r"\b(do|does|did)(?: not|n['’]t) (\w+)")
_SUBJECT = regex.compile(r"(?:\b(?:[Hh]e|[Ss]he|[Tt]hey|[Ww]e|I|[Ii]t|who|also)|\p{Lu}\p{Ll}+) $")
_FORM_INDEX_BY_AUXILIARY = {"do": 0, "does": 1, "did": 2}
_HELD_OUT_WORDING_PROBABILITY = 0.6
_RARE_WORDING_PROBABILITY = 0.25
# A longer or shorter translation may have a main verb that the source lacks, such as "he said".
_MAX_LITERAL_LENGTH_RATIO = 1.15


def add_negation(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Negate `side` of a pair that has no negation."""
    if any(pair.get_analysis(_find_negations).values()) or not pair.get_analysis(_is_assertion):
        return []
    if _IMPLICIT_NEGATION.search(pair.texts["src"]):
        return []
    edits = _apply_rules(pair, side, pair.resources.word_lists[side].negating_rules)
    if pair.resources.langs[side] == "en":
        edits += _negate_main_verbs(pair, side)
        return [_vary_wording(pair, rng.choice(edits), rng)] if edits else []
    return [rng.choice(edits)] if edits else []


def remove_negation(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Remove a negation from `side`, and mark the negation of the other side if it has only one."""
    negations, other_side = pair.get_analysis(_find_negations), OTHER_SIDE[side]
    has_rules = pair.resources.word_lists[other_side].negation_pattern is not None
    if not negations[side] or (has_rules and not negations[other_side]):
        return []
    edits = _remove_do_support(pair, side) if pair.resources.langs[side] == "en" else []
    edits = edits or _apply_rules(pair, side, pair.resources.word_lists[side].affirming_rules)
    if not edits or not pair.get_analysis(_is_assertion):
        return []
    marks = [word.mark_error() for word in negations[other_side]]
    return [rng.choice(edits), *(marks if len(marks) == 1 else ())]


def add_negation_consistently(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Negate both sides of a pair with one clause, where the scope cannot differ."""
    if _SUBORDINATION.search(pair.texts["src"]) or pair.resources.langs["src"] != "en":
        return []
    if not pair.resources.has_plausible_lengths(
        pair.texts["src"], pair.texts["mt"], _MAX_LITERAL_LENGTH_RATIO
    ):
        return []
    edits = [edit for each_side in SIDES for edit in add_negation(pair, each_side, rng)]
    return edits if len(edits) == len(SIDES) else []


def remove_negation_consistently(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Remove the only negation of each side."""
    if any(len(words) != 1 for words in pair.get_analysis(_find_negations).values()):
        return []
    edits = [edit for each_side in SIDES for edit in remove_negation(pair, each_side, rng)[:1]]
    return edits if len(edits) == len(SIDES) else []


def _is_assertion(pair: Pair) -> bool:
    return not _NON_ASSERTION.search(pair.texts["src"])


def _find_negations(pair: Pair) -> dict[Side, list[Token]]:
    negations = {}
    for side in SIDES:
        if pattern := pair.resources.word_lists[side].negation_pattern:
            matches = pattern.finditer(pair.texts[side])
            negations[side] = [_expand_to_words(pair, side, *match.span()) for match in matches]
        else:
            induced_words = pair.resources.lexicon.negations if side == "mt" else ()
            negations[side] = [word for word in pair.words[side] if word.text in induced_words]
    return negations


def _expand_to_words(pair: Pair, side: Side, start: int, end: int) -> Token:
    """Return `start:end` extended over the words that it overlaps or touches."""
    words = [word for word in pair.words[side] if word.start <= end and start <= word.end]
    if words:
        start, end = min(start, words[0].start), max(end, words[-1].end)
    return pair.make_token(side, start, end)


def _apply_rules(pair: Pair, side: Side, rules: list[Rule]) -> list[Edit]:
    """Return one edit for each match of `rules`. Of overlapping matches, the first rule's wins."""
    text = pair.texts[side]
    edits: list[Edit] = []
    for pattern, replacement in rules:
        for match in pattern.finditer(text):
            _, start, end, _ = token = _expand_to_words(pair, side, *match.span())
            new_text = text[start : match.start()] + match.expand(replacement)
            new_text += text[match.end() : end]
            if new_text and all(end <= edit.start or edit.end <= start for edit in edits):
                edits.append(token.replace_text(new_text))
    return edits


@cache
def _build_finite_verbs() -> dict[str, tuple[str, str]]:
    """Map each third-person and past form of an English verb to its auxiliary and base form."""
    return {
        forms[index]: (auxiliary, base)
        for base, forms in load_verb_forms().items()
        for auxiliary, index in (("does", 1), ("did", 2))
        if forms[index] != base and base not in ("have", "do")
    }


def _negate_main_verbs(pair: Pair, side: Side) -> list[Edit]:
    text, edits = pair.texts[side], []
    for word in pair.words[side]:
        if word.text in _build_finite_verbs() and not text.startswith(" by ", word.end):
            auxiliary, base = _build_finite_verbs()[word.text]
            subject = _SUBJECT.search(text, max(0, word.start - 20), word.start)
            # After a capitalised word, a form in -s is more often a plural noun.
            if subject and (auxiliary == "did" or subject[0].lower() in ("he ", "she ", "it ")):
                edits.append(word.replace_text(f"{auxiliary} not {base}"))
    return edits


def _remove_do_support(pair: Pair, side: Side) -> list[Edit]:
    return [
        Edit(side, *match.span(), forms[_FORM_INDEX_BY_AUXILIARY[match[1]]])
        for match in _DO_SUPPORT.finditer(pair.texts[side])
        if (forms := load_verb_forms().get(match[2]))
    ]


def _vary_wording(pair: Pair, edit: Edit, rng: Random) -> Edit:
    """Sometimes reword the "not" of the English `edit`, with a wording of the current split."""
    resources = pair.resources
    probability = _HELD_OUT_WORDING_PROBABILITY if resources.held_out else _RARE_WORDING_PROBABILITY
    if rng.random() >= probability:
        return edit
    texts = [
        regex.sub(pattern, wording, edit.text)
        for pattern, wording in read_data_file("en")["negation"]["wordings"]
        if resources.is_in_split(wording) and regex.search(pattern, edit.text)
    ]
    return edit._replace(text=rng.choice(texts)) if texts else edit
