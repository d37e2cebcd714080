"""The words of a text that a translator is expected to translate, and their scripts."""

from collections.abc import Collection
from functools import cache, lru_cache

import regex

from indicqe.languages import get_scripts
from indicqe.scoring.checks.addresses import find_addresses
from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.checks.placeholders_parser import parse_tokens
from indicqe.text import Range

WORD = regex.compile(r"[\p{L}\p{M}][\p{L}\p{M}\u200c\u200d]*+(?:['’]\p{Latin}++)?")
_CODE_CHARACTER = regex.compile(r"[#_`\d]|\.\w")
# Inline code, hashtags, identifiers, and codes such as H5N1. Lookbehinds keep the search linear.
_CODE = regex.compile(
    r"`[^`]{1,200}+`"
    r"|(?<![!-~])(?=[!-~]*?(?:#\w|\w_\w|\w\.\w\w))[!-~]++"
    r"|(?<![A-Za-z0-9])(?=[A-Za-z]*+\d)[A-Za-z0-9]++",
    regex.ASCII,
)

FUNCTION_WORDS = frozenset(
    """a an the this that these those and or but if as of to in on at by for from with without
    into about after before is are was were be been has have had do does did not no will would can
    cannot could should must may i you he she it we they me my your his her its our their us them
    what when where who which why how all any please""".split()  # noqa: SIM905
)


@lru_cache(maxsize=1024)
def mask_codes(text: str) -> str:
    """Return `text` with spaces in place of markup, placeholders, addresses and codes."""
    text = mask_ranges(text, [(token.start, token.end) for token in parse_tokens(text)])
    text = mask_ranges(text, [(token.start, token.end) for token in find_addresses(text)])
    if _CODE_CHARACTER.search(text):
        return _CODE.sub(lambda match: " " * len(match[0]), text)
    return text


def mask_ranges(text: str, ranges: Collection[Range]) -> str:
    """Return `text` with spaces in `ranges`."""
    if not ranges:
        return text
    characters = list(text)
    for start, end in ranges:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


@lru_cache(maxsize=1024)
def extract_plain_words(text: str) -> tuple[str, ...]:
    """Return the words of `mask_codes(text)`."""
    return tuple(WORD.findall(mask_codes(text)))


def has_capital(word: str) -> bool:
    """Return whether `word` has an upper-case letter."""
    return word != word.lower()


def get_target_scripts(context: CheckContext) -> tuple[str, ...]:
    """Return the scripts that `context` accepts for a translation."""
    return (context.script,) if context.script else get_scripts(context.lang)


def compute_foreign_fraction(text: str, scripts: tuple[str, ...]) -> float:
    """Return the fraction of the letters of `text` that are outside `scripts`, or 0 if none."""
    foreign_count = sum(map(len, _compile_foreign_letter_pattern(scripts).findall(text)))
    return foreign_count and foreign_count / sum(map(len, WORD.findall(text)))


@cache
def _compile_foreign_letter_pattern(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    classes = "".join(rf"\p{{Script={script}}}" for script in (*scripts, "Inherited", "Common"))
    return regex.compile(rf"[[\p{{L}}\p{{M}}]--[{classes}]]+", regex.VERSION1)
