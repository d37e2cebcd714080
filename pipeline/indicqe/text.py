"""Text normalisation, which removes artefacts of typing and export, and span realignment."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache

import pandas as pd
import regex

from indicqe.segments import Span, make_span

# ZWJ and ZWNJ are not here: they are part of how Indic words are spelled.
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
INVISIBLE_RUN = regex.compile(f"[{_INVISIBLE}]+")
_NON_WORD_RUN = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
# The next two artefacts identify the MT system that produced a text, and so leak its rating.
SPACE_BEFORE_STOP = regex.compile(r" (?=[,.;:!?।॥]+(?: |$))")
# Before Unicode 5.1, a Malayalam chillu was written as consonant, virama and joiner.
CHILLUS = {f"{old}\u0d4d\u200d": new for old, new in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)}
_LEGACY_CHILLU = regex.compile("|".join(CHILLUS))
_CHILLU_DECOMPOSITIONS = {new: old for old, new in CHILLUS.items()}
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}](?:\S*[\p{L}\p{M}\p{N}\u200c\u200d])?")
# Arabic keyboards and legacy fonts give code points that look like a language's own letters.
_URDU_LOOKALIKES = str.maketrans("\u0643\u064a\u0649\u0647", "\u06a9\u06cc\u06cc\u06c1")
_LOOKALIKES = {
    "ur": _URDU_LOOKALIKES,
    "ks": _URDU_LOOKALIKES,
    # Sindhi uses the Arabic yeh, and keheh is another consonant than its swash kaf.
    "sd": str.maketrans("\u0643\u06cc", "\u06aa\u064a"),
}

Range = tuple[int, int]


def normalise(text: str) -> str:
    """Return `text` in NFC, with atomic chillus and without invisible formatting characters.

    Words are separated by one space, and no space precedes closing punctuation.
    """
    text = " ".join(unicodedata.normalize("NFC", INVISIBLE_RUN.sub("", text)).split())
    if "\u200d" in text:
        text = _LEGACY_CHILLU.sub(lambda match: CHILLUS[match[0]], text)
    return str(SPACE_BEFORE_STOP.sub("", text))


def replace_lookalikes(text: str, lang: str) -> str:
    """Return `text` with the letters of `lang` instead of their homoglyphs, at the same offsets."""
    return text.translate(_LOOKALIKES[lang]) if lang in _LOOKALIKES else text


def make_source_key(text: str) -> str:
    """Return a key of `text` that ignores case, punctuation and whitespace."""
    return str(_NON_WORD_RUN.sub("", unicodedata.normalize("NFKC", text).casefold()))


def find_word_ranges(text: str) -> list[Range]:
    """Return the range of each whitespace-separated word of `text`, without outer punctuation."""
    return [match.span() for match in _WORD.finditer(text)]


def move_span(span: Span, old: str, new: str) -> Span:
    """Return `span` over the same words, after small edits changed its text from `old` to `new`."""
    [(start, end)] = move_ranges([(span["start"], span["end"])], old, new)
    return make_span(new, start, end, span["side"], span["type"], span["severity"])


def move_ranges(ranges: Iterable[Range], old: str, new: str) -> list[Range]:
    """Map each of `ranges` from the text `old` to the text `new`; (0, 0) if it was deleted."""
    (old_chars, old_offsets), (new_chars, new_offsets) = _decompose_text(old), _decompose_text(new)
    opcodes: Sequence[tuple[str, int, int, int, int]]
    if old_chars == new_chars:
        opcodes = [("equal", 0, len(old_chars), 0, len(new_chars))]
    else:
        opcodes = SequenceMatcher(None, old_chars, new_chars, autojunk=False).get_opcodes()
    moved_ranges = []
    for old_start, old_end in ranges:
        first, last = bisect_left(old_offsets, old_start), bisect_left(old_offsets, old_end)
        offsets: list[int] = []
        for tag, start, end, new_start, new_end in opcodes:
            overlap = range(max(start, first), min(end, last))
            if overlap and tag == "equal":
                offsets += [new_offsets[new_start + index - start] for index in overlap]
            elif overlap:
                offsets += new_offsets[new_start:new_end]
        moved_ranges.append((offsets[0], offsets[-1] + 1) if offsets else (0, 0))
    return moved_ranges


def _decompose_text(text: str) -> tuple[str, list[int]]:
    """Return the characters of `text` that are invariant under `normalise`, and their offsets."""
    decompositions = [
        "" if char.isspace() or char in _INVISIBLE else unicodedata.normalize("NFD", char)
        for char in text
    ]
    decompositions = [
        _CHILLU_DECOMPOSITIONS.get(decomposition, decomposition) for decomposition in decompositions
    ]
    return "".join(decompositions), [
        offset for offset, decomposition in enumerate(decompositions) for _ in decomposition
    ]


def normalise_table(table: pd.DataFrame) -> pd.DataFrame:
    """Return a copy of `table` with `src`, `mt` and `ref` normalised and span offsets updated."""
    normalised = table.copy()
    for column in ("src", "mt", "ref"):
        normalised[column] = table[column].map(cache(normalise)).astype("str")
    is_changed = (normalised["src"] != table["src"]) | (normalised["mt"] != table["mt"])
    spans = table["spans"].tolist()
    for index in (is_changed & table["spans"].notna()).to_numpy().nonzero()[0]:
        old, new = table.iloc[index], normalised.iloc[index]
        spans[index] = [
            move_span(span, old[span["side"]], new[span["side"]]) for span in spans[index]
        ]
    normalised["spans"] = pd.Series(spans, index=table.index, dtype=object)
    return normalised
