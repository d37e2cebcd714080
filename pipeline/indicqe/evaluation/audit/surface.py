"""Surface features of a text: invisible characters and spacing, which can affect tokenization."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import regex

_INVISIBLE_CHARACTER = regex.compile(
    r"[[\p{Z}\p{C}\p{Default_Ignorable_Code_Point}]--[ ]]", regex.VERSION1
)
_SPACING_PATTERNS = {
    "doubled spaces": regex.compile("  +"),
    "spaces at either end": regex.compile(r"\A | \Z"),
    "spaces before punctuation": regex.compile(r" (?=\p{Terminal_Punctuation})"),
    "commas without a space after": regex.compile(r"[,;।](?=\p{L})"),
}
# Less frequent characters count only towards the total.
_MAX_NAMED_CHARACTERS = 20


def count_surface_features(texts: Iterable[str]) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the name of each feature that occurs in `texts`, and its count in every text."""
    column = pd.Series(texts, dtype=object)
    invisible = column.map(lambda text: "".join(_INVISIBLE_CHARACTER.findall(text)))
    document_frequency = Counter(
        character for matches in invisible for character in dict.fromkeys(matches)
    )
    characters = [
        character for character, _ in document_frequency.most_common(_MAX_NAMED_CHARACTERS)
    ]
    for character in characters:
        yield (
            _format_character(character),
            np.array([matches.count(character) for matches in invisible]),
        )
    if len(characters) > 1:
        code_points = ", ".join(f"U+{ord(character):04X}" for character in characters)
        yield f"all odd characters ({code_points})", invisible.map(len).to_numpy()
    for name, pattern in _SPACING_PATTERNS.items():
        counts = np.array([len(pattern.findall(text)) for text in column])
        if counts.any():
            yield name, counts


def _format_character(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
