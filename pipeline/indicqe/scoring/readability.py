"""Which scripts a model's tokenizers can read. Unknown tokens all look alike to an encoder."""

from functools import cache

import numpy as np
import regex

from indicqe.languages import get_scripts
from indicqe.models.ensemble import Ensemble
from indicqe.scoring.checks.words import compute_foreign_fraction, mask_codes
from indicqe.transliteration import transliterate

# LaBSE and XLM-R have a rate of 1 for Ol Chiki and Meetei Mayek, and under 0.15 for the others.
_MAX_UNKNOWN_RATE = 0.9
# Unicode lists a script's common letters first, and all the supported scripts start below U+AC00.
_PROBE_LETTER_COUNT = 40
_CODE_POINT_LIMIT = 0xAC00


def find_unreadable_scripts(ensemble: Ensemble, lang: str) -> tuple[str, ...]:
    """Return the scripts of `lang` whose letters are unknown tokens to a network of `ensemble`."""
    return tuple(
        script
        for script in get_scripts(lang)
        if _compute_unknown_rate(ensemble, script) > _MAX_UNKNOWN_RATE
    )


def is_unreadable(text: str, unreadable_scripts: tuple[str, ...]) -> bool:
    """Return whether most letters of `text` are in `unreadable_scripts`."""
    return bool(unreadable_scripts) and (
        compute_foreign_fraction(mask_codes(text), unreadable_scripts) < 0.5
        and any(map(str.isalpha, mask_codes(text)))
    )


def _compute_unknown_rate(ensemble: Ensemble, script: str) -> float:
    rates = []
    for network, regressor in zip(ensemble.config.networks, ensemble.regressors, strict=True):
        # Transliteration converts every Brahmi script, whichever of their languages is named.
        letters = [transliterate(letter, "hi", network.script) for letter in _get_letters(script)]
        unknown_id = regressor.backbone.tokenizer.unk_token_id
        tokenized = regressor.backbone.tokenize(letters, add_special_tokens=False)
        rates.append(np.mean([unknown_id in tokens[0].tolist() for tokens in tokenized]))
    return float(max(rates))


@cache
def _get_letters(script: str) -> list[str]:
    characters = "".join(map(chr, range(_CODE_POINT_LIMIT)))
    letters = regex.findall(rf"(?V1)[\p{{Script={script}}}&&\p{{L}}]", characters)
    return letters[:_PROBE_LETTER_COUNT]
