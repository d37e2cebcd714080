"""Operators on numbers in digits, and on closed classes: number words, dates and units."""

from collections.abc import Collection
from functools import cache
from random import Random
from typing import NamedTuple
from unicodedata import decimal

import regex

from indicqe.languages import LANGUAGES
from indicqe.segments import Side
from indicqe.synthesis.kinds.fact.edits import OTHER_SIDE, SIDES, Edit, Token
from indicqe.synthesis.kinds.fact.inflection import is_inflection, transfer_suffix
from indicqe.synthesis.kinds.fact.pair import Pair
from indicqe.synthesis.kinds.fact.word_lists import NUMBER_VALUES, load_word_lists
from indicqe.synthesis.words import convert_to_ascii_digits

NUMBER_CLASSES = ("numbers", "ordinals", "scales", "weekdays", "months")
UNIT_CLASSES = ("durations", "lengths", "amounts", "currencies")
_CAPITALISED_CLASSES = ("weekdays", "months")
_NUMBER = regex.compile(r"(?<![\d\p{Latin}])\d{1,12}(?:[.,:]\d{1,12}){0,4}(?!\d)")
_ORDINAL_SUFFIX = regex.compile(r"(?:st|nd|rd|th)\b")
_INVALID_TIME = regex.compile(r":[6-9]|(?:[3-9]\d|2[4-9]):")
_YEAR = regex.compile(r"1[5-9]\d\d|20\d\d")
_QUANTITY = regex.compile(
    r"(?i)(?:\d|\b(?:few|several|many|per|every|last|next|one|\w+[il]lion)) ?$"
)
_ZERO_BY_SCRIPT = dict(
    zip(["Deva", "Beng", "Guru", "Gujr", "Orya", "Knda", "Arab", "Olck"], "०০੦૦୦೦۰᱐", strict=True)
)


class _Member(NamedTuple):
    """An occurrence of the member `index` of a closed class, inflected from `base`."""

    word: Token
    class_name: str
    member_index: int
    base: str


def change_digits(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Change a number on `side` that the other side also has."""
    edits = change_digits_consistently(pair, side, rng)
    return [e if e.side == side else pair.make_token(*e[:3]).mark_error() for e in edits]


def change_digits_consistently(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    if not (numbers := pair.get_analysis(_find_shared_numbers)):
        return []
    tokens = rng.choice(numbers)
    digits = _perturb_digits(_get_digits(tokens[0].text), rng)
    edits = [_write_digits(pair, token, digits) for token in tokens]
    return (
        [] if any(_INVALID_TIME.search(convert_to_ascii_digits(e.text)) for e in edits) else edits
    )


def convert_digit_script(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Convert all digits of `side` from ASCII to the language's own, or the reverse."""
    tokens = pair.get_analysis(_find_numbers)[side]
    zero = _ZERO_BY_SCRIPT.get(LANGUAGES[pair.resources.langs[side]].script)
    if not tokens or zero is None:
        return []
    zero = zero if tokens[0].text.isascii() else "0"
    return [token.replace_text(_convert_digits(token.text, zero)) for token in tokens]


def respell_number(pair: Pair, side: Side, rng: Random) -> list[Edit]:
    """Write a number of `side` in words instead of digits, or the reverse."""
    words, edits = pair.resources.word_lists[side].classes.get("numbers"), []
    for token in pair.get_analysis(_find_numbers)[side] if words else ():
        is_value = token.text.isdecimal() and int(token.text) in NUMBER_VALUES
        if words and is_value and token in pair.words[side]:
            edits.append(token.replace_text(words[NUMBER_VALUES.index(int(token.text))][0]))
    for members in pair.get_analysis(_find_members):
        member = members.get(side)
        if member and member.class_name == "numbers" and member.word.text.lower() == member.base:
            edits.append(member.word.replace_text(str(NUMBER_VALUES[member.member_index])))
    return [rng.choice(edits)] if edits else []


def replace_member(
    class_names: Collection[str], pair: Pair, side: Side, rng: Random, is_consistent: bool = False
) -> list[Edit]:
    """Replace a member of one of `class_names` by another, on both sides if `is_consistent`."""
    edited_sides = SIDES if is_consistent else (side,)
    candidates = [
        members
        for members in pair.get_analysis(_find_members)
        if members["src"].class_name in class_names and all(s in members for s in edited_sides)
    ]
    if not candidates:
        return []
    members = rng.choice(candidates)
    _, class_name, old_index, _ = members["src"]
    indices = list(range(len(pair.resources.word_lists["src"].classes[class_name])))
    indices.remove(old_index)
    rng.shuffle(indices)
    for index in indices:
        edits = [_write_member(pair, members[each_side], index) for each_side in edited_sides]
        if all(edits):
            marks = [m.word.mark_error() for s, m in members.items() if s not in edited_sides]
            return [edit for side_edits in edits for edit in side_edits] + marks
    return []


def _write_member(pair: Pair, member: _Member, index: int) -> list[Edit]:
    side = member.word.side
    entries = pair.resources.word_lists[side].classes[member.class_name]
    form_index = min(entries[member.member_index].index(member.base), len(entries[index]) - 1)
    vocabulary = pair.resources.word_counts[side]
    word = member.word.text.lower()
    text = transfer_suffix(word, member.base, entries[index][form_index], vocabulary)
    return pair.replace_word(member.word, text) if text and text != word else []


@cache
def _build_member_index(lang: str) -> dict[str, tuple[str, int]]:
    return {
        form: (class_name, index)
        for class_name, entries in load_word_lists(lang).classes.items()
        for index, forms in enumerate(entries)
        for form in forms
    }


def _find_members(pair: Pair) -> list[dict[Side, _Member]]:
    """Return each class member that occurs once in the source, with its translation if found."""
    member_by_form = _build_member_index(pair.resources.langs["src"])
    words = [word for word in pair.words["src"] if word.text.lower() in member_by_form]
    keys = [member_by_form[word.text.lower()] for word in words]
    results = []
    for word, (class_name, index) in zip(words, keys, strict=True):
        if keys.count((class_name, index)) > 1 or not _is_literal_use(pair, word, class_name):
            continue
        members: dict[Side, _Member] = {"src": _Member(word, class_name, index, word.text.lower())}
        entries = pair.resources.word_lists["mt"].classes.get(class_name)
        targets = [
            _Member(target, class_name, index, base)
            for target in pair.words["mt"]
            if entries and (base := _find_base(target.text.lower(), entries[index]))
        ]
        exact_targets = [member for member in targets if member.word.text == member.base]
        if len(matches := exact_targets or targets) == 1:
            members["mt"] = matches[0]
        # Only in English are the homographs known, so another source needs the translation.
        if "mt" in members or pair.resources.langs["src"] == "en":
            results.append(members)
    return results


def _find_base(word: str, forms: list[str]) -> str:
    """Return the one of `forms` that `word` inflects, preferring the longest prefix, or ""."""
    bases = [form for form in forms if is_inflection(word, form)]
    return max(bases, key=lambda base: (word.startswith(base), len(base)), default="")


def _is_literal_use(pair: Pair, word: Token, class_name: str) -> bool:
    """Return False for English homographs such as "may", "march" and the ordinal "second"."""
    if pair.resources.langs["src"] != "en":
        return True
    if class_name in _CAPITALISED_CLASSES:
        return word.text.istitle() and (word.start > 0 or word.text != "May")
    if class_name in UNIT_CLASSES:
        before = pair.texts["src"][max(0, word.start - 12) : word.start]
        member = _build_member_index("en").get(before.rstrip().rpartition(" ")[2].lower(), ("", 0))
        return bool(_QUANTITY.search(before)) or member[0] in ("numbers", "scales")
    return True


def _find_numbers(pair: Pair) -> dict[Side, list[Token]]:
    return {
        side: [Token(side, *match.span(), match[0]) for match in _NUMBER.finditer(text)]
        for side, text in pair.texts.items()
    }


def _find_shared_numbers(pair: Pair) -> list[tuple[Token, Token]]:
    """Return the source and target token of each number that occurs once on each side."""
    tokens_by_digits: dict[str, list[Token]] = {}
    for tokens in pair.get_analysis(_find_numbers).values():
        for token in tokens:
            tokens_by_digits.setdefault(_get_digits(token.text), []).append(token)
    return [
        (tokens[0], tokens[1])
        for tokens in tokens_by_digits.values()
        if len(tokens) == len(SIDES) and tokens[1].side == OTHER_SIDE[tokens[0].side]
    ]


def _get_digits(text: str) -> str:
    return convert_to_ascii_digits("".join(filter(str.isdecimal, text)))


def _convert_digits(text: str, zero: str) -> str:
    return "".join(chr(ord(zero) + decimal(c)) if c.isdecimal() else c for c in text)


def _perturb_digits(digits: str, rng: Random) -> str:
    """Return other `digits`: one is replaced, two are transposed, or the last is added or lost."""
    if _YEAR.fullmatch(digits) and rng.random() < 0.85:
        return str(int(digits) + rng.choice((-1, 1)) * rng.choice((1, 2, 3, 4, 5, 7, 10, 20, 100)))
    while True:
        index = rng.randrange(len(digits.rstrip("0")) or 1)
        replaced = digits[:index] + str(rng.randrange(10)) + digits[index + 1 :]
        transposed = digits[:index] + digits[index : index + 2][::-1] + digits[index + 2 :]
        candidates = (replaced, transposed, f"{digits}0", digits[:-1])
        [result] = rng.choices(candidates, weights=(14, 3, 1, 1))
        if result and result[0] != "0" and int(result) != int(digits):
            return result


def _write_digits(pair: Pair, token: Token, digits: str) -> Edit:
    """Return the edit that writes `digits` in the script and with the separators of `token`."""
    if len(digits) == len(_get_digits(token.text)):
        remaining = iter(digits)
        digits = "".join(next(remaining) if c.isdecimal() else c for c in token.text)
    text = _convert_digits(digits, chr(ord(token.text[0]) - decimal(token.text[0])))
    if suffix := _ORDINAL_SUFFIX.match(pair.texts[token.side], token.end):
        last_digit = "" if digits[-2:-1] == "1" else digits[-1]
        text += {"1": "st", "2": "nd", "3": "rd"}.get(last_digit, "th")
        return Edit(token.side, token.start, suffix.end(), text)
    return token.replace_text(text)
