"""The model-written word lists and negation rules in `data/`, and their held-out split.

In a list, spaces separate entries, `_` is a space within an entry, `/` separates the two members of
a pair, and `|` separates the forms of one word. `data/en.yaml` describes each key.
"""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple
from zlib import crc32

import regex
from ruamel.yaml import YAML

from indicqe.synthesis.kinds.fact.inflection import inflect_noun, inflect_verb

NUMBER_VALUES = (*range(2, 13), 15, 20, 30, 40, 50)
"""The values of the entries of `numbers`."""
_HELD_OUT_MODULUS = 5
_LETTER = r"[\p{L}\p{M}\u200c\u200d'’-]"
# `<` and `>` in a rule are word boundaries, and `¶` is the end of a clause.
_RULE_MACROS = {"<": f"(?<!{_LETTER})", ">": f"(?!{_LETTER})", "¶": r"(?=[\"”’']?[.,;:!।|৷۔]|$)"}
_RULE_MACRO = regex.compile(r"(?<!\(\?)<|>|¶")

type Rule = tuple[regex.Pattern[str], str]


class Antonym(NamedTuple):
    text: str
    split_key: str
    """The key that assigns the pair to a split."""
    is_verb: bool = False


@dataclass(frozen=True)
class WordLists:
    """The lists of one language; all are empty if it has no data file."""

    negation_pattern: regex.Pattern[str] | None
    negating_rules: list[Rule]
    affirming_rules: list[Rule]
    classes: dict[str, list[list[str]]]
    """The forms of each member of each closed class, in the same order in all languages."""
    antonyms: dict[str, list[Antonym]]
    synonyms: dict[str, list[str]]
    conjunctions: list[str]


def is_held_out(key: str) -> bool:
    """Return whether `key` is in the fifth of all strings that only evaluation rows use."""
    return crc32(key.encode()) % _HELD_OUT_MODULUS == 0


def make_antonym_key(word: str, antonym: str) -> str:
    """Return a key that is the same in both directions and for all inflections."""
    return "/".join(sorted((word[:2], antonym[:2])))


@cache
def load_word_lists(lang: str) -> WordLists:
    data = read_data_file(lang)
    negation = data.get("negation", {})
    negating_rules = [_compile_rule(*rule) for rule in negation.get("add", ())]
    affirming_rules = [_compile_rule(*rule) for rule in negation.get("remove", ())]
    for affirmative, negative in split_pairs(negation.get("endings", "")):
        negating_rules.append(_compile_rule(f"{affirmative}¶", negative.lstrip("<")))
        affirming_rules.append(_compile_rule(f"{negative}>", affirmative.lstrip("<")))
    synonyms = defaultdict(list)
    for word, synonym in split_pairs(data.get("synonyms", "")):
        synonyms[word].append(synonym)
        synonyms[synonym].append(word)
    return WordLists(
        negation_pattern=_compile_rule(negation["pattern"], "")[0] if negation else None,
        negating_rules=negating_rules,
        affirming_rules=affirming_rules,
        classes={
            name: [entry.split("|") for entry in entries.split()]
            for name, entries in data.get("classes", {}).items()
        },
        antonyms=_build_antonyms(lang, data),
        synonyms=dict(synonyms),
        conjunctions=data.get("conjunctions", "").split(),
    )


@cache
def read_data_file(lang: str) -> dict[str, Any]:
    path = files(__package__) / "data" / f"{lang}.yaml"
    text = path.read_text(encoding="utf-8") if path.is_file() else "{}"
    return dict(YAML(typ="safe").load(unicodedata.normalize("NFC", text)))


def split_pairs(text: str) -> list[list[str]]:
    return [entry.replace("_", " ").split("/") for entry in text.split()]


@cache
def load_verb_forms() -> dict[str, tuple[str, ...]]:
    """Return the base form, third person, past, participle and gerund of listed English verbs."""
    data = read_data_file("en")
    irregular_forms = {base: forms for base, *forms in split_pairs(data["irregular_verbs"])}
    verbs = [verb for pair in split_pairs(data["antonym_verbs"]) for verb in pair]
    verbs += [*data["regular_verbs"].split(), *irregular_forms]
    return {verb: inflect_verb(verb, irregular_forms.get(verb)) for verb in verbs}


def _compile_rule(pattern: str, replacement: str) -> Rule:
    return regex.compile(
        _RULE_MACRO.sub(lambda match: _RULE_MACROS[match[0]], pattern)
    ), replacement


def _build_antonyms(lang: str, data: dict[str, Any]) -> dict[str, list[Antonym]]:
    antonyms: dict[str, list[Antonym]] = defaultdict(list)
    for list_name, inflect in (
        ("antonyms", lambda word: (word,)),
        ("antonym_nouns", inflect_noun),
        ("antonym_verbs", lambda word: load_verb_forms()[word]),
    ):
        for left, right in split_pairs(data.get(list_name, "")):
            key = "/".join(sorted((left, right))) if lang == "en" else make_antonym_key(left, right)
            for word, antonym in dict.fromkeys(zip(inflect(left), inflect(right), strict=True)):
                antonyms[word].append(Antonym(antonym, key, list_name == "antonym_verbs"))
                antonyms[antonym].append(Antonym(word, key, list_name == "antonym_verbs"))
    return dict(antonyms)
